"""An entry of the GM's own, in the hands of a creature whose stat block does not have it."""

from knockabout.encounters.feature_actions import traits_of
from knockabout.encounters.own_reading import read_back, with_only
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.stat_blocks import compiler_for, spec_of
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.names import folded
from knockabout.engine.movement.settling import settle
from knockabout.engine.statuses.applying import add_status
from knockabout.errors import ImpossibleError, InputError
from knockabout.formats.attack import AttackSpec
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.own import OwnSpec
from knockabout.table.context import CommandContext

_ONLY_ON_A_SHEET = ("pools", "spells", "innate", "features", "replaces", "saves", "sets", "adds")


def tried_on(entry: OwnSpec, user: Creature, edition: int) -> CreatureSpec:
    """A completed stat block with the user's numbers, and only what the entry gives."""
    owner = spec_of(user.stats)
    edition = owner.edition or edition
    try:
        read_back(entry, edition, owner, may_be_idle=True)
    except InputError as error:
        error.field = f"own.{error.field}" if error.field else ""
        raise
    return with_only(entry, owner, edition)


def deed_in(tried: CreatureSpec) -> AttackSpec | None:
    """What it does at once. None for what only counts later, such as a rider or a bonus."""
    return next((one for one in tried.attacks if not one.trigger), None)


def _granted(attack: AttackSpec, to: Creature) -> dict[str, object]:
    """It draws on a slot or a pool only if that is its own, or its user has one of that name."""
    data = attack.to_data()
    if attack.uses is None and not attack.recharge and attack.pool not in to.stats.pools:
        data.pop("pool", None)
    return data


def give(context: CommandContext, entry: OwnSpec, tried: CreatureSpec, to: Creature) -> None:
    """As a status, so that it lasts for the fight and the GM can end it."""
    name, edition = folded(entry.name), tried.edition or context.fight.edition
    if name in to.stats.features or any(one.key == name for one in to.stats.actions):
        raise ImpossibleError(f"{to} already has {name}, as it was when the fight began")
    if keys := [key for key in _ONLY_ON_A_SHEET if key in (entry.model_extra or {})]:
        context.refuse_for([f"its {' and '.join(keys)} would count only if it were on a sheet"])
    trait = next(iter(traits_of(Repertoire(tried, edition))), {})
    actions = [*trait.get("actions", []), *(_granted(one, to) for one in tried.attacks)]
    compiler = compiler_for(spec_of(to.own_stats), context.fight.edition)
    status = compiler.status(trait | {"name": name, "actions": actions})
    to.set_statuses(tuple(one for one in to.statuses if one.status.key != name))
    add_status(context, to, ActiveStatus(name, status, source=to.index))
    context.witness.note("{} has {} for this fight.", to, name)
    settle(context)
