"""Puts what pydantic finds wrong into plain words, with the place where it is."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from knockabout.engine.model.names import capitalised, folded
from knockabout.errors import InputError

Fault = Mapping[str, Any]

_MOST_FAULTS_SHOWN = 5
_LONGEST_QUOTE = 60
_SPELLINGS = {"ac": "AC", "cr": "CR", "dc": "DC", "hp": "HP", "pcs": "PCs", "ft": "(ft)"}

# By pydantic's name for the fault or, failing that, by its first word. A fault's context fills in.
_CAUSES = {
    "missing": "is missing",
    "value_error": "{error}",
    "extra_forbidden": "is not a known key",
    "int": "must be a whole number, not {found}",
    "int_parsing_size": "has too many digits",
    "float": "must be a number, not {found}",
    "finite_number": "must be an ordinary number, not {found}",
    "greater_than": "must be more than {gt}, not {found}",
    "greater_than_equal": "must be at least {ge}, not {found}",
    "less_than": "must be less than {lt}, not {found}",
    "less_than_equal": "must be at most {le}, not {found}",
    "multiple_of": "must be a multiple of {multiple_of}, not {found}",
    "bool": "must be true or false, not {found}",
    "string_type": "must be text, not {found}",
    "string_unicode": "has a character that cannot be stored",
    "string_too_short": "cannot be blank",
    "string_too_long": "is limited to {max_length:,} characters",
    "too_short": "needs at least {min_length}",
    "too_long": "is limited to {max_length:,}, and has {actual_length}",
    "list": "must be a list, not {found}",
    "tuple": "must be a list, not {found}",
    "dict": "must be a table, not {found}",
    "model": "must be a table, not {found}",
    "literal": "must be {expected}, not {found}",
    "enum": "must be {expected}, not {found}",
    "union_tag_invalid": 'unknown type "{tag:.60}"',
    "union_tag_not_found": "needs a type",
    "json": "is not valid JSON",
}


def file_error(faults: Sequence[Fault], data: object) -> InputError:
    """Each place is spelt as a file spells it."""
    return _error(faults, data, ", ".join)


def request_error(faults: Sequence[Fault], body: object) -> InputError:
    """For a page, which shows it beside its field: only the last key is named, in words."""
    return _error(faults, body, lambda place: capitalised(key_in_words("".join(place[-1:]))))


def key_in_words(key: str) -> str:
    """Such as "temp HP" for `temp_hp`."""
    words = re.split("[._-]", key)
    return " ".join(_SPELLINGS.get(word, word) for word in words)


def as_typed(value: object) -> str:
    """A value as an error quotes it."""
    if value is None or value == "":
        return "blank"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    return f'"{value:.{_LONGEST_QUOTE}}"' if isinstance(value, str) else str(value)[:_LONGEST_QUOTE]


def _error(faults: Sequence[Fault], data: object, spell: Callable[[list[str]], str]) -> InputError:
    lines = [
        ": ".join(filter(None, [spell(_place(fault, data)), _cause(fault)]))
        for fault in faults[:_MOST_FAULTS_SHOWN]
    ]
    field = ".".join(str(step) for step, _ in _steps(faults[0], data))
    return InputError("\n".join(lines), field=field or _field_named_by(faults[0]))


def _field_named_by(fault: Fault) -> str:
    """A check of a whole table may know which of its keys is at fault."""
    error = fault.get("ctx", {}).get("error")
    return error.field if isinstance(error, InputError) else ""


def _cause(fault: Fault) -> str:
    kind, context = fault["type"], dict(fault.get("ctx", {}))
    if "expected" in context:
        context["expected"] = context["expected"].replace("'", '"')
    words = _CAUSES.get(kind) or _CAUSES.get(kind.partition("_")[0], "cannot be {found}")
    return words.format(found=as_typed(fault["input"]), **context)


def _place(fault: Fault, data: object) -> list[str]:
    place: list[str] = []
    for step, entry in _steps(fault, data):
        if isinstance(step, str):
            place.append(step)
        elif place and isinstance(entry, dict):
            name = _entry(entry, "id") or _entry(entry, "name") or _entry(entry, "weapon")
            place[-1] += f' "{name}"' if name else f" {step + 1}"
    return place


def _steps(fault: Fault, data: object) -> Iterator[tuple[int | str, object]]:
    """Each key or index on the way to the fault, with what was given there."""
    tagged = None
    for step in fault["loc"]:
        if data is not tagged and _entry(data, "type") == step:
            tagged = data  # pydantic names the member of a union that it tried, which is no key
        elif step != "[key]":
            data = _entry(data, step)
            yield step, data


def _entry(data: object, step: int | str) -> object:
    if isinstance(data, dict) and isinstance(step, str):
        return next((value for key, value in data.items() if folded(str(key)) == step), None)
    if isinstance(data, list) and isinstance(step, int) and step < len(data):
        return data[step]
    return data if isinstance(step, int) else None
