"""A creature's actions as its panel lists them. `in_hand` has more of the one in use."""

from functools import lru_cache
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from knockabout.encounters.describing import action_in_full
from knockabout.encounters.sheet import attack_figures, figures_proviso
from knockabout.engine.actions.legality import can_use
from knockabout.engine.kernel.scene import Rulebook
from knockabout.engine.model.action import ATTACK, FEATURE, SPELL, Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.pools import is_in_stock
from knockabout.table.state import TableState
from knockabout.table.texts import is_of_an_item

# What a status grants is gone when that ends. The basic ones are those that every creature has.
Group = Literal["granted", "attacks", "features", "spells", "items", "basic"]


class ActionRow(TypedDict):
    """A key that would be false or empty is left out, since a caster has dozens of these."""

    name: str
    group: Group
    cost: str
    level: NotRequired[int]
    concentration: NotRequired[bool]
    pool: NotRequired[str]  # unless it takes a slot
    summary: NotRequired[str]  # of an attack
    triggered: NotRequired[bool]  # it is offered when its moment comes, and never declared
    barred: NotRequired[bool]  # the rules are against it now


def action_rows(state: TableState, user: Creature) -> list[ActionRow]:
    rows = []
    for action, row in _rows_of(user.stats, user.edition, state.encounter.rules):
        is_open = (
            is_in_stock(user, action) if action.trigger else can_use(state.fight, user, action)
        )
        rows.append(row if is_open else row | {"barred": True})
    return rows


def action_in_short(rules: Rulebook, stats: StatBlock, action: Action) -> str:
    """What the engine does with it, and then the house rules' figures."""
    figures = attack_figures(rules.all, stats, action)
    shown = [f"{name} {'d' * name.endswith('die')}{value}" for name, value in figures.items()]
    parts = [action_in_full(action), *shown, figures_proviso(rules.all, stats, action)]
    return " \u00b7 ".join(filter(None, parts))


@lru_cache(maxsize=256)
def _rows_of(stats: StatBlock, edition: int, rules: Rulebook) -> list[tuple[Action, ActionRow]]:
    """Shared, so never change the result."""
    listed = [one for one in stats.actions if not one.trigger or one.kind == SPELL]
    return [
        (action, _row(stats, rules, action, _group(stats, edition, action))) for action in listed
    ]


def _row(stats: StatBlock, rules: Rulebook, action: Action, group: Group) -> ActionRow:
    row: ActionRow = {"name": action.name, "group": group, "cost": action.cost}
    if group == "spells":
        row["level"] = action.spell_level
    elif group in ("granted", "attacks"):
        row["summary"] = action_in_short(rules, stats, action)
    if action.concentration:
        row["concentration"] = True
    if pool := action.free_pool or ("" if action.uses_slots else action.pool):
        row["pool"] = pool
    if action.trigger:
        row["triggered"] = True
    return row


def _group(stats: StatBlock, edition: int, action: Action) -> Group:
    if action.basic:
        return "basic"
    if action not in stats.normal.actions:
        return "granted"
    if action.cost != ATTACK and is_of_an_item(stats, edition, action):
        return "items"
    if action.kind == SPELL:
        return "spells"
    return "features" if action.kind == FEATURE and action.cost != ATTACK else "attacks"
