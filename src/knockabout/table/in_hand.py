"""The action that the GM is declaring: how it is aimed, and what can be chosen about it."""

from typing import Literal

from typing_extensions import TypedDict

from knockabout.engine.actions.attack_modes import attack_modes_of
from knockabout.engine.actions.legality import user_objection
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.pools import most_amount, slot_levels_left, takes_slot
from knockabout.table.action_list import action_in_short
from knockabout.table.declaring import declared
from knockabout.table.messages import Use
from knockabout.table.state import TableState

Aim = Literal["none", "creature", "square"]


class AmountsView(TypedDict):
    least: int
    most: int
    unit: str


class InHand(TypedDict):
    name: str
    summary: str
    warning: str
    aim: Aim
    goes_anywhere: bool  # it only leaves a mark, which a square can take as well
    shows_aim: bool  # where it would fall is worth seeing first
    several: bool
    most_targets: int  # 0 for an area
    repeats: bool  # a target may be named once for each dart
    rolls_to_hit: bool
    hostile: bool
    manners: list[str]
    options: list[str]
    takes_form: bool
    slots: list[int]  # 0 for a casting that takes none
    changes: list[str]  # such as metamagic, of which several may be chosen
    amounts: AmountsView | None


def in_hand(state: TableState, command: Use) -> InHand:
    """With the slot, the option and all else that the command has chosen so far."""
    rules, user = state.encounter.rules, state.fight.creature(command.actor)
    printed = user.stats.action(command.action)
    action = declared(state, command.model_copy(update={"manner": ""}), has_yet_to_aim=True)
    variants = printed.variants
    # Each ray is a command of its own, however many the action has.
    most = max(action.targets, action.strikes if action.to_hit is None else 1)
    return {
        "name": printed.name,
        "summary": " \u00b7 ".join([*_prices(action), action_in_short(rules, user.stats, action)]),
        "warning": user_objection(state.fight, user, action) or _what_it_ends(user, action),
        "aim": _aim(action, state.mapless),
        "goes_anywhere": action.only_marks and not (action.on_self or action.area),
        "shows_aim": action.outlook.walls and not state.mapless,
        "several": most > 1 or (action.area is not None and action.to_hit is None),
        "most_targets": 0 if action.area else most,
        "repeats": action.strikes > 1,
        "rolls_to_hit": action.to_hit is not None,
        "hostile": action.hostile,
        "manners": list(attack_modes_of(rules, user, action)),
        "options": list(variants.options) if variants else [],
        "takes_form": bool(variants and variants.takes_form),
        "slots": _slots(user, printed),
        "changes": list(variants.changes(action.spell_level, command.option)) if variants else [],
        "amounts": _amounts(user, action),
    }


def _prices(action: Action) -> list[str]:
    prices = action.casting.prices if action.casting else ()
    return [f"{one.name}: {one.points} \u00d7 {one.pool}" for one in prices]


def _slots(user: Creature, action: Action) -> list[int]:
    if not action.uses_slots:
        return []
    if takes_slot(user, action):
        return slot_levels_left(user, action.spell_level)
    return [0, *slot_levels_left(user, action.spell_level + 1)]


def _amounts(user: Creature, action: Action) -> AmountsView | None:
    amounts = action.variants and action.variants.amounts
    if not amounts:
        return None
    return {"least": amounts.least, "most": most_amount(user, action), "unit": amounts.unit}


def _what_it_ends(user: Creature, action: Action) -> str:
    is_dropped = action.concentration and user.concentrating
    return f"this ends {user}'s {user.concentrating}" if is_dropped else ""


def _aim(action: Action, mapless: bool) -> Aim:
    if action.needs_square and not mapless:
        return "square"
    # With no map, the GM says who is in an area.
    has_targets = mapless if action.area else not action.needs_square
    return "creature" if has_targets and not action.on_self else "none"
