"""Those of a fight's preferences that last for the campaign's later fights."""

from contextlib import suppress

from knockabout.encounters.loading import Encounter
from knockabout.store.damage import DamagedError, reading
from knockabout.store.documents import Documents
from knockabout.store.journal import SavedFight
from knockabout.table.messages import Preferences
from knockabout.table.saving import load_table
from knockabout.table.table import opening_preferences

_TABLE = "table"
_HIDING = "hide until first turn"
_STANDING_ANSWERS = "standing answers"  # of the PCs, by id


def kept_preferences(documents: Documents, encounter: Encounter) -> Preferences:
    """For a new fight. What cannot be read is taken to be whatever gives least away."""
    try:
        hiding = bool(documents.get(_TABLE, _HIDING))
    except DamagedError:
        hiding = True
    kept = _standing_answers(documents)
    own = {one.id: kept[one.id] for one in encounter.fight.creatures if one.pc and one.id in kept}
    return opening_preferences(encounter, hiding).model_copy(update={"reactions": own})


def keep_preferences(documents: Documents, fight: SavedFight, before: Preferences) -> None:
    """Only what has just changed, since another fight may have changed the rest."""
    now = fight.preferences()
    if now.hide_until_first_turn != before.hide_until_first_turn:
        documents.save(_TABLE, _HIDING, now.hide_until_first_turn)
    if now.reactions == before.reactions:
        return
    kept = _standing_answers(documents)
    for creature in load_table(fight.head().saved).fight.creatures:
        was, own = (one.reactions.get(creature.id, {}) for one in (before, now))
        for key in (was | own) if creature.pc else ():
            if key not in own:
                kept.get(creature.id, {}).pop(key, None)
            elif own[key] != was.get(key):
                kept.setdefault(creature.id, {})[key] = own[key]
    documents.save(_TABLE, _STANDING_ANSWERS, kept)


def _standing_answers(documents: Documents) -> dict[str, dict[str, str]]:
    with suppress(DamagedError), reading("the standing answers"):
        return Preferences(reactions=documents.get(_TABLE, _STANDING_ANSWERS) or {}).reactions
    return {}
