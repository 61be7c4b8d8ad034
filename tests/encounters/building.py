"""Encounters from plain data, and what the table offers in them."""

from knockabout.encounters.loading import build_encounter
from knockabout.formats.base import validated
from knockabout.formats.encounter import EncounterSpec
from knockabout.table.choices import choices
from knockabout.table.state import TableState

DUMMY = {"id": "dummy", "side": "party", "ac": 10, "hp": 500, "at": "B1"}


def encounter_of(*creatures, **keys):
    return build_encounter(validated(EncounterSpec, {"creature": list(creatures), **keys}))


def offered(encounter):
    """To its first creature."""
    return choices(TableState(encounter), encounter.fight.creatures[0])
