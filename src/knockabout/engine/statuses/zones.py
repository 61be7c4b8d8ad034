"""Spells that stay on the map, such as grease and web."""

from typing import Final

from knockabout.engine.attack.blow import deal_blow
from knockabout.engine.grid.areas import touches
from knockabout.engine.health.wounds import keep_concentrating
from knockabout.engine.kernel.hit import Blast, can_fall_prone
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import Owned
from knockabout.engine.model.action import Action, Area, Zone
from knockabout.engine.model.conditions import ALOFT, NO_OBSTACLE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import ActiveZone, Fight
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.statuses.applying import end_concentration

_MARKER: Final = Action("", area=Area("cube", SQUARE_FT), zone=Zone())


def action_of(fight: Fight, zone: ActiveZone) -> Action:
    if zone.marker:
        return _MARKER
    return fight.creatures[zone.source].stats.action(zone.action)


def lay_zone(fight: Fight, caster: Creature, action: Action, blast: Blast, level_ft: int) -> None:
    assert action.zone is not None
    zone = ActiveZone(
        caster.index, action.name, blast.squares, blast.origin, level_ft, action.zone.rounds + 1
    )
    fight.zones = (*fight.zones, zone)


def zones_over(fight: Fight, creature: Creature) -> list[ActiveZone]:
    return [zone for zone in fight.zones if _is_over(fight, zone, creature)]


def zones_over_each(fight: Fight) -> list[list[ActiveZone]]:
    return [zones_over(fight, creature) for creature in fight.creatures]


def _is_over(fight: Fight, zone: ActiveZone, creature: Creature) -> bool:
    area = action_of(fight, zone).area
    assert area is not None
    if zone.origin is None and zone.source == creature.index:
        return False
    near_ft = SQUARE_FT if creature.conditions & ALOFT and area.size_ft <= 10 else area.size_ft
    return abs(creature.z_ft - zone.level_ft) < near_ft and touches(creature, zone.squares)


def trigger_zones(scene: Scene, creature: Creature, zones: list[ActiveZone], trigger: str) -> None:
    """Each zone acts on a creature at most once in a turn."""
    fight = scene.fight
    for zone in zones:
        action = action_of(fight, zone)
        mark = f"zone: {zone.source} {zone.action}"
        if (
            action.zone is not None
            and trigger in action.zone.triggers
            and zone in fight.zones
            and not creature.conditions & NO_OBSTACLE
            and not fight.is_marked(creature, mark)
        ):
            fight.mark(creature, mark)
            caster = fight.creatures[zone.source]
            scene.witness.announce("{} is caught in {}.", creature, Owned(caster, action.name))
            if _could_change(action, zone, creature):
                blast = Blast(zone.origin, zone.squares, ongoing=True)
                deal_blow(scene, caster, action, [creature], blast)
            if action.zone.distracts and action.save and trigger == "start":
                keep_concentrating(scene, creature, action.save.dc)


def _could_change(action: Action, zone: ActiveZone, creature: Creature) -> bool:
    """Grease asks no save of one who is prone, nor a web of one who is stuck in it."""
    stuck = any(one.name == zone.action and one.source == zone.source for one in creature.effects)
    return bool(action.damage) or any(
        effect.damage
        or effect.push_ft
        or effect.pull_ft
        or (effect.prone and can_fall_prone(creature))
        or (effect.conditions and not stuck)
        or (effect.breaks_concentration and creature.concentrating)
        for effect in action.effects
    )


def enter_zones(scene: Scene, creature: Creature, before: list[ActiveZone]) -> None:
    entered = [zone for zone in zones_over(scene.fight, creature) if zone not in before]
    trigger_zones(scene, creature, entered, "enter")


def age_zones(scene: Scene, caster: Creature) -> None:
    """At the end of the caster's turn."""
    fight = scene.fight
    aged = [
        zone._replace(turns=zone.turns - 1) if zone.source == caster.index else zone
        for zone in fight.zones
    ]
    fight.zones = tuple([zone for zone in aged if zone.turns > 0])
    if any(zone.turns <= 0 and zone.action == caster.concentrating for zone in aged):
        end_concentration(scene, caster)
