"""What a caster's features do to the saves against its spell."""

from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.model.action import SPELL
from knockabout.engine.model.creature import Creature


def dc_bonus(hit: Hit) -> int:
    bonus = hit.attacker.stats.spell_dc_bonus
    return bonus if bonus and hit.action.kind == SPELL else 0


def later_saves_are_hard(hit: Hit) -> bool:
    casting = hit.action.casting
    return (
        casting is not None and casting.hinders_later_saves and hit.target is hindered_by(hit.use)
    )


def spared_by(use: Use) -> list[Creature]:
    """Its caster's allies, who are in its area, those with fewest HP first."""
    casting, user = use.action.casting, use.user
    if casting is None or not casting.spares or use.action.area is None:
        return []
    allies = [one for one in use.targets if one.side == user.side and one is not user]
    return sorted(allies, key=_hp_of)[: casting.spares]


def hindered_by(use: Use) -> Creature | None:
    """The enemy that is named first or, in an area, the one with the highest HP maximum."""
    casting = use.action.casting
    if casting is None or not casting.hinders_first_save:
        return None
    enemies = [one for one in use.targets if one.side != use.user.side]
    if not enemies:
        return None
    return enemies[0] if use.action.area is None else max(enemies, key=_max_hp_of)


def _hp_of(creature: Creature) -> int:
    return creature.hp


def _max_hp_of(creature: Creature) -> int:
    return creature.max_hp
