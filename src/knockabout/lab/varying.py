"""What a sweep varies: a rule's option, or a value of a creature's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from knockabout.encounters.placement import label_of
from knockabout.engine.kernel.options import CHOICE, SWITCH
from knockabout.engine.model.names import folded, shown_name
from knockabout.errors import InputError, unknown
from knockabout.formats.base import validated
from knockabout.formats.encounter import EncounterSpec, PlacedCreature
from knockabout.formats.faults import key_in_words
from knockabout.lab.naming import rules_title
from knockabout.rules import known_rules

_RANGE = re.compile(r"([+-]?\d{1,9}) ?\.\. ?([+-]?\d{1,9})(?: ?: ?(\d{1,9}))?")
_FORMS = "write it like giant.hp=100..200:25 or knockback-size.threshold=flat,strength"


@dataclass(frozen=True)
class Variation:
    owner: str
    keys: list[str]
    values: Sequence[str | int]
    entry: int | None  # the position of a creature's entry, or None for a rule's option

    @property
    def path(self) -> str:
        return ".".join([self.owner, *self.keys])

    @property
    def title(self) -> str:
        owner = rules_title([self.owner]) if self.is_option else shown_name(self.owner)
        return f"{owner}: {key_in_words('.'.join(self.keys))}"

    @property
    def is_option(self) -> bool:
        return self.entry is None

    def setting(self, value: str | int) -> str:
        """For `--set`. Commas part the values here, so `+` joins the items of one."""
        return f"{self.path}={re.sub(r'(?<=[a-z]) ?[+] ?', ',', str(value))}"

    def applied(self, spec: EncounterSpec, value: str | int) -> EncounterSpec:
        assert self.entry is not None
        data = spec.creatures[self.entry].to_data()
        _put(data, self.keys, value)
        creatures = spec.creatures.copy()
        creatures[self.entry] = validated(PlacedCreature, data)
        return spec.model_copy(update={"creatures": creatures})


def parse_variation(spec: EncounterSpec, text: str) -> Variation:
    path, _, listed = folded(text).partition("=")
    owner, *keys = [name.strip() for name in path.split(".")]
    if not keys or not all(keys):
        raise InputError(_FORMS)
    entries = [_hyphenated(label_of(entry)) for entry in spec.creatures]
    owner = _hyphenated(owner)
    if owner in known_rules():
        if owner not in map(_hyphenated, spec.rules):
            raise InputError(f"{owner} is off in this fight. Turn it on with --rules")
        return Variation(owner, keys, _values(listed) or _all_choices(owner, keys[0]), None)
    if owner not in entries:
        raise unknown("rule or creature", owner, [*known_rules(), *entries])
    if entries.count(owner) > 1:
        raise InputError(f'more than one [[creature]] is called "{owner}". Give each an id')
    values = _values(listed)
    if not values:
        raise InputError(f"it needs values: {_FORMS}")
    return Variation(owner, keys, values, entries.index(owner))


def _hyphenated(name: str) -> str:
    return re.sub("[ _]", "-", folded(name))


def _values(text: str) -> Sequence[str | int]:
    if span := _RANGE.fullmatch(text.strip()):
        low, high, step = int(span[1]), int(span[2]), int(span[3] or 1)
        if low > high or not step:
            raise InputError("a range runs upward, in steps of 1 or more")
        return range(low, high + 1, step)
    return [value.strip() for value in text.split(",") if value.strip()]


def _all_choices(rule_id: str, key: str) -> list[str]:
    """The default comes first, as the baseline."""
    options = {_hyphenated(option.key): option for option in known_rules()[rule_id].options}
    if _hyphenated(key) not in options:
        raise unknown("option", key, [option.key for option in options.values()])
    option = options[_hyphenated(key)]
    if option.kind not in (SWITCH, CHOICE):
        raise InputError(f"it needs values: {_FORMS}")
    choices = option.choices if option.kind == CHOICE else ("true", "false")
    return list(dict.fromkeys([str(option.default).lower(), *choices]))


def _put(data: dict[str, Any], keys: list[str], value: str | int) -> None:
    """`saves.str` is an entry of a table, and `attack.maul.plus` a key of the attack so named."""
    key, *rest = keys
    key = re.sub("[ -]", "_", key)
    if not rest:
        data[key] = value
    elif key == "attack" and len(rest) > 1:
        attacks = data.setdefault(key, [])
        named = {folded(one.get("name") or one["weapon"]): one for one in attacks}
        if rest[0] not in named:
            if "monster" not in data:
                raise unknown("attack", rest[0], named)
            attacks.append(named.setdefault(rest[0], {"name": rest[0]}))
        _put(named[rest[0]], rest[1:], value)
    elif isinstance(data.setdefault(key, {}), dict):
        _put(data[key], rest, value)
    else:
        raise InputError(f"{key} has no part called {rest[0]}")
