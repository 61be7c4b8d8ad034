"""Our own export: TOML with `[[monster]]` and `[[own]]` tables, as in an encounter file."""

import re
import tomllib
from collections.abc import Iterable

import tomli_w

from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.own import OwnSpec
from knockabout.importers import limits
from knockabout.importers.data import Data

VERSION = 1

_MARK = re.compile(
    r"^[ \t]*(?:\[\[(?:monster|own)\]\]|knockabout_export ?=)", re.MULTILINE | re.IGNORECASE
)
_LONG_KEY = re.compile(rf"\.(?:[ \t]*+[^.\s]{{1,40}}+[ \t]*+\.){{{limits.DEEPEST_NESTING}}}")


def write(creatures: Iterable[CreatureSpec], own: Iterable[OwnSpec] = ()) -> str:
    document = {"knockabout_export": VERSION, "monster": [one.to_data() for one in creatures]}
    if entries := [one.model_copy(update={"library_id": None}).to_data() for one in own]:
        document = {key: value for key, value in document.items() if value} | {"own": entries}
    return tomli_w.dumps(document)


def recognises(text: str) -> bool:
    return bool(_MARK.search(text))


def tables_in(text: str) -> tuple[list[Data], list[Data]]:
    """Its creatures, and its spells, feats and items."""
    limits.check_value_count([text])
    if _LONG_KEY.search(text):
        raise InputError(f"its TOML is nested more than {limits.DEEPEST_NESTING} deep")
    limits.check_creature_count(text.count("[[monster]]"))
    try:
        document = Data(tomllib.loads(text))
    except RecursionError:
        raise InputError("its TOML is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"its TOML is broken: {error}") from None
    if document["knockabout_export"].whole > VERSION:
        raise InputError("was exported by a newer Knockabout. Upgrade to read it")
    creatures, own = list(document["monster"]), list(document["own"])
    limits.check_creature_count(len(creatures) + len(own))
    return creatures, own


def read(table: object) -> CreatureSpec:
    return whole(validated(CreatureSpec, table))


def whole(spec: CreatureSpec) -> CreatureSpec:
    """The spec, if it has all that a library creature needs."""
    for field in ("name", "ac", "hp"):
        if getattr(spec, field) is None:
            raise InputError(f"{field}: is missing")
    return spec
