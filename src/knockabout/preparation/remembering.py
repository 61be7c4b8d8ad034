"""Characters are slow to compile, and every edit to a plan lays the same ones out again."""

import json
from functools import lru_cache

from knockabout.bestiary import Library
from knockabout.bestiary.library_file import LibraryError
from knockabout.encounters.stat_blocks import compiled
from knockabout.engine.model.stat_block import StatBlock
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec


def remembered_stats(spec: CreatureSpec, edition: int) -> StatBlock:
    if not spec.class_levels:
        return compiled(spec, edition)
    try:
        library_state = Library().state()
    except LibraryError:
        return compiled(spec, edition)
    return _compiled(json.dumps(spec.to_data()), edition, library_state)


@lru_cache(maxsize=64)
def _compiled(text: str, edition: int, _library_state: str) -> StatBlock:
    """The library has a part in it, by the entries and the forms that the sheet names."""
    return compiled(validated(CreatureSpec, json.loads(text)), edition)
