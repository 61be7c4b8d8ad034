"""Reactions that soften a blow or a fall. All of a creature's reactions share the one use."""

from typing import Final

from knockabout.engine.costs import draw_on, is_in_stock, pool_for
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.action import Action
from knockabout.engine.model.conditions import BLINDED, FEATHER_FALLING, INVISIBLE, RAGING, SHIELDED
from knockabout.engine.model.creature import DEAD, ActiveStatus, Creature
from knockabout.engine.model.features import SLOW_FALL
from knockabout.engine.statuses.applying import add_status, can_react

SHIELD: Final = Ask("reaction.shield", "cast {}?")
DODGE: Final = Ask("reaction.uncanny-dodge", "use Uncanny Dodge against {}?")
FEATHER_FALL: Final = Ask("reaction.feather-fall", "cast feather fall on {}?")
SLOW: Final = Ask("reaction.slow-fall", "use Slow Fall?")

SHIELD_BONUS: Final = 5
_FEATHER_TO_SPARE: Final = "feather fall to spare"


def reacts(scene: Scene, ask: Ask, who: Creature, about: str) -> bool:
    """Offers a reaction to one who has it, and spends it if it is taken."""
    if not can_react(scene.fight.edition, who) or not scene.agrees(ask, who, about):
        return False
    who.has_reaction = False
    return True


def ready_spell(edition: int, caster: Creature, trigger: str) -> Action | None:
    for action in caster.stats.reactions:
        if action.trigger == trigger and is_in_stock(caster, action):
            return action if can_react(edition, caster) and not caster.conditions & RAGING else None
    return None


def _casts(scene: Scene, ask: Ask, caster: Creature, spell: Action, about: str) -> bool:
    if not reacts(scene, ask, caster, about):
        return False
    if spell.pool:
        draw_on(caster, pool_for(caster, spell))
    scene.witness.announce("{} casts {}.", caster, spell.name)
    return True


def raises_shield(scene: Scene, target: Creature) -> bool:
    spell = ready_spell(scene.fight.edition, target, "hit")
    if spell is None or not _casts(scene, SHIELD, target, spell, spell.name):
        return False
    shield = ActiveStatus(spell.name, SHIELDED, target.index, clock=target.index, turns=1)
    add_status(scene, target, shield)
    return True


def dodges_uncannily(scene: Scene, target: Creature, attacker: Creature, attack: Action) -> bool:
    """For a target that has Uncanny Dodge."""
    unseen = target.conditions & BLINDED or attacker.conditions & INVISIBLE
    if unseen or not reacts(scene, DODGE, target, attack.name):
        return False
    scene.witness.announce("{} rolls with the blow: Uncanny Dodge halves it.", target)
    return True


def floats_down(scene: Scene, faller: Creature) -> bool:
    """Feather fall. One casting covers up to five who fall in the same turn."""
    if faller.conditions & FEATHER_FALLING:
        return True
    fight = scene.fight
    for caster in fight.creatures:
        if not caster.stats.reactions or caster.side != faller.side or faller.life == DEAD:
            continue
        spell = next((one for one in caster.stats.reactions if one.trigger == "fall"), None)
        if spell is None or not scene.is_in_range(caster, faller, spell.range_ft):
            continue
        if fight.is_marked(caster, _FEATHER_TO_SPARE):
            fight.unmark(caster, _FEATHER_TO_SPARE)
            return True
        if ready_spell(fight.edition, caster, "fall") and _casts(
            scene, FEATHER_FALL, caster, spell, faller.name
        ):
            for _ in range(spell.targets - 1):
                fight.mark(caster, _FEATHER_TO_SPARE)
            return True
    return False


def slows_fall_by(scene: Scene, faller: Creature) -> int:
    if SLOW_FALL not in faller.stats.features or not reacts(scene, SLOW, faller, ""):
        return 0
    scene.witness.announce("{} uses Slow Fall.", faller)
    return 5 * faller.stats.level
