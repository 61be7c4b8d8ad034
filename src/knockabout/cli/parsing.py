"""Bad options, in plain words. A repeated one is bad, as the parser would keep only the last."""

from collections import Counter
from typing import Any

from typer import BadParameter
from typer.core import TyperGroup, TyperOption

from knockabout.errors import InputError


class CheckedGroup(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BadParameter as error:
            from pydantic import ValidationError

            from knockabout.formats.faults import file_error

            # Typer checks values with pydantic, and would pass on its wording.
            if error.param and isinstance(error.__cause__, ValidationError):
                cause = file_error(error.__cause__.errors(), None)
                raise InputError(f"{error.param.opts[0]}: {cause}") from None
            raise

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
