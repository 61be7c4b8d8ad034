"""Which action a name means, when it is an item's, or that of a spell which only an item casts."""

from knockabout.encounters.item_names import item_named
from knockabout.encounters.stat_blocks import spec_of
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.names import folded
from knockabout.errors import InputError


def action_meant(user: Creature, name: str, option: str, has_targets: bool) -> tuple[str, str]:
    """The action's own name, and the option unless that has served to pick the action.

    A name that means nothing comes back as it is.
    """
    wanted, picked = folded(name), folded(option)
    own = next((one for one in user.stats.actions if one.key == wanted), None)
    if own is not None and (not own.weapon or (has_targets and not picked)):
        return name, option
    found = _of_item(user, wanted)
    if own is None and not found:
        found = [one for one in _of_items(user) if one.key.startswith(f"{wanted} (")]
    for action in found:
        if picked in (action.key, action.key.partition(" (")[0]):
            return action.name, ""
    weapons = [one for one in found if one.weapon]
    others = [one for one in found if not one.weapon]
    if weapons and (has_targets or not others):
        return (own or weapons[0]).name, option
    if len(others) > 1:
        names = ", ".join(one.key for one in others)
        raise InputError(f"{wanted} can be used in several ways. Choose from: {names}")
    return (others[0].name if others else name), option


def _of_items(user: Creature) -> list[Action]:
    """Less those that are only ever offered."""
    gear = user.own_stats.gear
    return [one for one in user.stats.actions if one.key in gear and one.trigger is None]


def _of_item(user: Creature, name: str) -> list[Action]:
    if not user.own_stats.gear:
        return []
    spec = spec_of(user.own_stats)
    names = {name}
    if name not in user.own_stats.gear and (item := item_named(spec, name, user.edition)):
        names.add(item.entry["name"])
    keys = {
        folded(one.name or "")
        for one in spec.attacks
        if {one.name, one.source, (one.source or "").removesuffix(f" {one.weapon}")} & names
    }
    return [one for one in _of_items(user) if one.key in keys]
