"""The monsters that an action may turn a creature into, or summon."""

from typing_extensions import TypedDict

from knockabout.bestiary import search
from knockabout.encounters.describing import action_in_full
from knockabout.encounters.staging import declared_action
from knockabout.engine.actions.steps.summon import SummonStep
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.names import folded
from knockabout.errors import InputError
from knockabout.formats.creature import CreatureSpec
from knockabout.table.state import TableState


class FormView(TypedDict):
    name: str
    summary: str


def forms(
    state: TableState, user: Creature, name: str, slot: int = 0, option: str = ""
) -> list[FormView]:
    """The default first. Each monster is tried, so this is too slow to be among the `choices`."""
    rules = state.encounter.rules
    usual = declared_action(rules, user, name, slot=slot, option=option)
    if not (usual.variants and usual.variants.takes_form):
        return []
    in_words = action_in_full(usual)
    # The user's own come first, and hide the SRD's of the same name.
    monsters = {folded(one.name or ""): one for one in search("", state.fight.edition)[::-1]}
    found: list[FormView] = []
    for key, monster in sorted(monsters.items()):
        try:
            action = declared_action(rules, user, name, slot=slot, option=option, form=key)
        except InputError:
            continue
        if action.outlook.form_objection:
            continue
        place = 0 if action_in_full(action) == in_words else len(found)
        found.insert(place, {"name": monster.name or key, "summary": _summary(monster, action)})
    return found


def _summary(monster: CreatureSpec, action: Action) -> str:
    count = sum(step.count for step in action.steps if isinstance(step, SummonStep))
    parts = [
        monster.size.title(),
        f"CR {monster.cr}" if monster.cr else "",
        f"{monster.hp} HP" if monster.hp else "",
        f"{count} of them" if count > 1 else "",
    ]
    return ", ".join(filter(None, parts))
