"""Refuses a repeated option, of which the parser would keep only the last."""

from collections import Counter
from typing import Any

from typer.core import TyperGroup, TyperOption

from knockabout.errors import InputError


class GroupWithoutRepeats(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None:
            # A resilient parser leaves every other fault to the real one, which follows.
            trial = command.context_class(command, parent=ctx, resilient_parsing=True)
            _, _, given = command.make_parser(trial).parse_args(list(rest))
            for option, times in Counter(given).items():
                if times > 1 and _takes_one_value(option):
                    raise InputError(
                        f"{option.opts[0]} is given more than once, and {name} takes only one"
                    )
        return name, command, rest


def _takes_one_value(parameter: object) -> bool:
    return isinstance(parameter, TyperOption) and not (parameter.multiple or parameter.is_flag)
