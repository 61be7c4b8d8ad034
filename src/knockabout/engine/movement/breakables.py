"""Damage to objects on the map."""

from knockabout.engine.kernel import events
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.fight import Fight


def object_hp(fight: Fight, index: int) -> int:
    breakable = fight.map.squares[index].breakable
    return breakable.hp - dict(fight.object_damage).get(index, 0) if breakable else 0


def damage_object(scene: Scene, index: int, amount: int) -> None:
    fight = scene.fight
    breakable = fight.map.squares[index].breakable
    if breakable is None:
        return
    hp = object_hp(fight, index) - amount
    others = [entry for entry in fight.object_damage if entry[0] != index]
    if hp > 0:
        fight.object_damage = tuple(sorted([*others, (index, breakable.hp - hp)]))
        scene.witness.tell(events.ObjectIsDamaged(breakable.name, amount, hp))
    else:
        fight.object_damage = tuple(others)
        fight.map = fight.map.without_breakable(index)
        scene.witness.tell(events.IsSmashed(breakable.name))
