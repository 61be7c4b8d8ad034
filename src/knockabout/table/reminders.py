"""What a GM with five people waiting is apt to forget."""

from typing import Literal

from typing_extensions import TypedDict

from knockabout.engine.costs import has_legendary_action, is_owed, legendary_actions_left
from knockabout.engine.model.conditions import INCAPACITATED
from knockabout.engine.model.creature import Creature
from knockabout.table.state import TableState

Remedy = Literal["select", "reveal"]


class Reminder(TypedDict):
    creature: str
    remedy: Remedy
    text: str


def reminders(state: TableState) -> list[Reminder]:
    """Each is about one creature. Its `remedy` is to select that creature, or to reveal it."""
    fight = state.fight
    if fight.current is None:
        return []
    found: list[tuple[Creature, Remedy, str]] = []
    for creature in fight.creatures:
        if creature.conditions & INCAPACITATED:
            continue
        for action in creature.stats.actions:
            if is_owed(fight, creature, action):
                found.append((creature, "select", f"more of {action.name} to come. Tap a target"))
        if has_legendary_action(creature) and creature is not fight.current:
            left = legendary_actions_left(creature)
            found.append((creature, "select", f"a legendary action after this turn? {left} left"))
        if creature.hidden and creature is fight.current:
            found.append((creature, "reveal", "hidden from the players. Reveal it?"))
    return [
        {"creature": creature.id, "remedy": remedy, "text": f"{creature}: {words}"}
        for creature, remedy, words in found
    ]
