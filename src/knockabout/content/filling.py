"""Fills a creature's numbers into content, and picks what holds for its edition and level."""

import re
from collections.abc import Mapping
from typing import Any

from knockabout.engine.dice.amount import Amount
from knockabout.errors import InputError

Values = Mapping[str, Any]  # whole numbers, and for some content words or lists of them

SLOT = "slot"  # not known until a spell is cast, so what depends on it can be left for later
AMOUNT = "amount"  # likewise, until an action is declared
_GAP = re.compile(r"\{([^{}:]+)(:\+)?\}")
_WORD = re.compile(r"[a-z_]+")
_PROSE = ("text", "unread")
_DEEPEST = 40


def filled(template: Any, values: Values, depth: int = 0) -> Any:
    """`values` must have the edition."""
    if depth > _DEEPEST:
        raise InputError(f"is nested more than {_DEEPEST} deep")
    if isinstance(template, str):
        return _filled_text(template, values)
    if isinstance(template, list | tuple):
        return [filled(item, values, depth + 1) for item in _wanted(template, values)]
    if not isinstance(template, dict):
        return template
    key = next(iter(template), "")
    if len(template) == 1 and key.startswith("by_") and key[3:] in values:
        return filled(_reached(template[key], _number(key[3:], values)), values, depth + 1)
    if "for_each" in template:
        return {
            name: filled(template.get("steps", []), {**values, "option": name, **gaps}, depth + 1)
            for name, gaps in _options(template["for_each"]).items()
        }
    table = {
        key: kept
        for key, item in in_edition(template, values["edition"]).items()
        for kept in _wanted([item], values)
    }
    return {
        _filled_text(str(key), values): item if key in _PROSE else filled(item, values, depth + 1)
        for key, item in table.items()
    }


def _options(given: Any) -> dict[str, dict[str, Any]]:
    """Each with the gaps that it fills, besides {option}."""
    if isinstance(given, list) and all(isinstance(one, str) for one in given):
        return {name: {} for name in given}
    if isinstance(given, dict) and all(isinstance(one, dict) for one in given.values()):
        return given
    raise InputError('for_each needs names, such as ["acid", "cold"], or a table for each name')


def in_edition(table: dict[str, Any], edition: int) -> dict[str, Any]:
    """With that edition's keys in place of their neighbours. Tables within it are left alone."""
    if "in_2014" not in table and "in_2024" not in table:
        return table
    table = dict(table)
    changes = {year: table.pop(f"in_{year}", {}) for year in (2014, 2024)}
    for year, changed in changes.items():
        if not isinstance(changed, dict):
            raise InputError(f"in_{year} must be a table of what differs in that edition")
    return table | dict(changes[edition])


def _wanted(items: list[Any] | tuple[Any, ...], values: Values) -> list[Any]:
    """Less the tables whose `only_if` is not above 0. One with only a `value` stands for that."""
    wanted = []
    for item in items:
        if not (isinstance(item, dict) and "only_if" in item):
            wanted.append(item)
        elif _number(str(item["only_if"]), values) > 0:
            rest = {key: value for key, value in item.items() if key != "only_if"}
            wanted.append(rest["value"] if list(rest) == ["value"] else rest)
    return wanted


def _reached(table: Any, number: int) -> Any:
    """The entry with the highest key that the number reaches."""
    keys = [str(key) for key in table] if isinstance(table, dict) else []
    if not keys or not all(key.isdecimal() for key in keys):
        raise InputError('needs entries by number, such as { 1 = "1d6", 5 = "1d8" }')
    reached = [key for key in keys if int(key) <= number] or [min(keys, key=int)]
    return table[max(reached, key=int)]


def _filled_text(text: str, values: Values) -> Any:
    if (whole := _GAP.fullmatch(text)) and isinstance(values.get(whole[1]), list):
        return values[whole[1]]
    return _GAP.sub(lambda gap: _filled_gap(gap[1].lower(), gap[2] or "", values), text)


def _filled_gap(expression: str, sign: str, values: Values) -> str:
    given = values.get(expression)
    if isinstance(given, str | list):
        return given if isinstance(given, str) else " or ".join(given)
    if any(word in (SLOT, AMOUNT) and word not in values for word in _WORD.findall(expression)):
        known = _WORD.sub(lambda word: str(values.get(word[0], word[0])), expression)
        return f"{{{known}{sign}}}"
    return format(_number(expression, values), sign[1:])


def _number(expression: str, values: Values) -> int:
    """A list counts as its length."""
    numbers = {
        name: int(value) if isinstance(value, int) else len(value) for name, value in values.items()
    }
    return Amount(expression, numbers).value(numbers)
