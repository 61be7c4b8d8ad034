"""What the players see. It is built field by field, so that whatever is new stays secret."""

from collections import Counter
from collections.abc import Container
from itertools import chain, islice

from knockabout.engine.model import conditions as c
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.table.map_view import map_view, zone_views
from knockabout.table.overruling import base_of_altitude_ft
from knockabout.table.records import Data, Journal
from knockabout.table.saving import load_table
from knockabout.table.secrets import Secrets
from knockabout.table.state import PLAIN_TO_SEE, TableState

NARRATION_LINES = 40


def player_view(journal: Journal) -> Data | None:
    """It holds no revision or count of steps, since a gap in one would be a secret told.

    Nor does it hold the fight's name, which may well be "The innkeeper's ambush".
    """
    pending = journal.pending()
    draft = pending.draft if pending and pending.has_begun else None
    board = load_table(draft or journal.head().saved)
    fight, secrets = board.fight, Secrets(board, journal.preferences())
    if not secrets.shown:
        return None
    names = {key: name for key, name in secrets.names().items() if key in secrets.audience.in_sight}
    ids = _public_ids(names)
    seeming_round, acting = _turn_as_it_seems(fight, ids)
    in_order = [fight.creatures[at] for at in fight.order] if seeming_round else fight.creatures
    steps = chain([draft.lines] if draft else [], journal.lineage())
    lines = (line for lines in steps for line in reversed(lines))
    told = (
        line.for_the_players for line in lines if line.public and line.starts_round <= seeming_round
    )
    return {
        "round": seeming_round,
        "over": fight.over,
        "current": ids[acting.id] if acting and not fight.over else None,
        "focus": ids.get(secrets.audience.focus),
        "map": None if board.mapless else map_view(fight.map),
        "zones": [] if board.mapless else zone_views(fight, named_if_cast_by=secrets.sees),
        "creatures": [
            _creature(board, one)
            | {"id": ids[one.id], "name": names[one.id], "side": secrets.allegiance(one)}
            for one in in_order
            if one.id in ids
        ],
        "narration": list(islice(told, NARRATION_LINES))[::-1],
    }


def _public_ids(names: dict[str, str]) -> dict[str, str]:
    """By the true id, which for the innkeeper may be "doppelganger"."""
    ids, namesakes = {}, Counter[str]()
    for true_id, name in names.items():
        key = name.casefold()
        ids[true_id] = key + "'" * namesakes[key]
        namesakes[key] += 1
    return ids


def _turn_as_it_seems(fight: Fight, seen_ids: Container[str]) -> tuple[int, Creature | None]:
    """While a hidden creature acts, the round and the turn seem to stay with the one before it."""
    for ago in range(len(fight.order)):
        rounds_back, turn = divmod(fight.turn - ago, len(fight.order))
        creature, its_round = fight.creatures[fight.order[turn]], fight.round + rounds_back
        could_act = ago == 0 or not creature.conditions & c.NO_OBSTACLE
        if its_round > 0 and could_act and creature.id in seen_ids:
            return its_round, creature
    return max(0, fight.round - 1), None


def token(fight: Fight, creature: Creature, mapless: bool) -> Data:
    """What it takes to draw the creature."""
    placed = not mapless and not creature.conditions & c.GONE
    return {
        "id": creature.id,
        "name": creature.name,
        "side": creature.side,
        "pc": creature.pc,
        "width": creature.width,
        "at": (creature.x, creature.y) if placed else None,
        "altitude_ft": creature.z_ft - base_of_altitude_ft(fight, creature) if placed else 0,
        "down": bool(creature.conditions & c.DOWN),
        "gone": bool(creature.conditions & c.GONE),
    }


def _creature(board: TableState, creature: Creature) -> Data:
    # All bodies look the same, so none shows what else ails it.
    badges = [] if creature.hp == 0 else c.names_of(creature.conditions & PLAIN_TO_SEE)
    badges = [one.status.title for one in creature.statuses if one.status.plain] + badges
    view = token(board.fight, creature, board.mapless) | {"badges": badges}
    if creature.pc:
        view |= {"hp": creature.hp, "max_hp": creature.max_hp, "life": creature.life}
    return view
