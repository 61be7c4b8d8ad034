"""Damage to objects on the map."""

from knockabout.engine.grid.objects import object_on, without_object
from knockabout.engine.kernel.events import IsSmashed, ObjectIsDamaged
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.fight import Fight


def object_hp(fight: Fight, surface_id: int) -> int:
    breakable = object_on(fight.map, surface_id)
    return breakable.hp - dict(fight.object_damage).get(surface_id, 0) if breakable else 0


def damage_object(scene: Scene, surface_id: int, amount: int) -> None:
    fight = scene.fight
    breakable = object_on(fight.map, surface_id)
    if breakable is None:
        return
    hp = object_hp(fight, surface_id) - amount
    others = [entry for entry in fight.object_damage if entry[0] != surface_id]
    if hp > 0:
        fight.object_damage = tuple(sorted([*others, (surface_id, breakable.hp - hp)]))
        scene.witness.tell(ObjectIsDamaged(breakable.name, amount, hp))
    else:
        fight.object_damage = tuple(others)
        fight.map = without_object(fight.map, surface_id)
        scene.witness.tell(IsSmashed(breakable.name))
