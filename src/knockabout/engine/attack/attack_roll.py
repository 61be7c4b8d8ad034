"""The attack roll: advantage and its reasons, cover, and Shield."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from knockabout.engine.attack.reactions import SHIELD_BONUS, raises_shield, ready_spell
from knockabout.engine.dice.dice import STRAIGHT
from knockabout.engine.grid.areas import touches
from knockabout.engine.grid.cover import (
    COVER_NAMES,
    NO_COVER,
    THREE_QUARTERS_COVER,
    cover_from,
)
from knockabout.engine.grid.space import distance_ft, has_ally_beside, has_foe_beside
from knockabout.engine.kernel.oracle import (
    FAILED,
    NATURAL_ONE,
    NATURAL_TWENTY,
    PASSED,
    PASSED_BY_FIVE,
    Ask,
)
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import ATTACKS
from knockabout.engine.model import conditions as c
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import NOBODY, ActiveStatus, Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.terms import DEX, SMALL, SQUARE_FT, STR
from knockabout.engine.rolls.d20 import boon_of, exhaustion_penalty, roll_mode_of
from knockabout.engine.statuses import rage
from knockabout.engine.statuses.applying import end_conditions, speed_now_ft
from knockabout.engine.statuses.fear import is_cowed

ATTACK_ROLL: Final = Ask("attack", "{} attack", grades=(NATURAL_ONE, NATURAL_TWENTY))
# Shield is offered only when it would turn the hit into a miss.
_SHIELDABLE_ROLL: Final = Ask(
    "attack", "{} attack", grades=(NATURAL_ONE, PASSED_BY_FIVE, NATURAL_TWENTY)
)

_EXPOSED: Final[i64] = c.HELPLESS | c.RESTRAINED | c.BLINDED | c.GUIDED
_HAMPERED: Final[i64] = c.PRONE | c.RESTRAINED | c.POISONED | c.FRIGHTENED | c.BLINDED | c.SAPPED
_EXPOSED_IN_WORDS: Final = [
    (c.ALL_STATES[name], f"the target is {name}") for name in c.names_of(_EXPOSED)
]
_HAMPERED_IN_WORDS: Final = [
    (c.ALL_STATES[name], f"the attacker is {name}") for name in c.names_of(_HAMPERED)
]
_DEFENCELESS: Final[i64] = c.PARALYZED | c.UNCONSCIOUS
_OPENINGS: Final[i64] = c.GUIDED | c.VEXED | c.DISTRACTED


def armour_class(creature: Creature) -> int:
    """As it now is, before any cover."""
    return (
        creature.stats.ac + SHIELD_BONUS if creature.conditions & c.SHIELDED else creature.stats.ac
    )


@mypyc_attr(free_list_len=1)
class AttackContext:
    """How one attack stands against one target, before the roll."""

    __slots__ = ("ac", "advantages", "cover", "disadvantages", "distance_ft", "melee", "roll_mode")

    def __init__(self, fight: Fight, attacker: Creature, action: Action, target: Creature) -> None:
        self.distance_ft: i64 = distance_ft(attacker, target)
        # A weapon that can be thrown is swung while the target is in reach.
        self.melee = not action.range_ft or (
            action.reach_ft > 0 and self.distance_ft <= action.reach_ft
        )
        self.advantages: tuple[str, ...] = ()
        self.disadvantages: tuple[str, ...] = ()
        self.roll_mode = STRAIGHT
        self.cover = NO_COVER
        self.ac = armour_class(target)
        if attacker.conditions or target.conditions:
            self._weigh_conditions(fight, attacker, target)
        if action.disadvantage:
            self.disadvantages += (action.disadvantage,)
        if action.heavy or action.unwieldy:
            self._weigh_weapon(fight.edition, attacker, action)
        if not self.melee:
            self._weigh_range(attacker, action)
        if attacker.stats.pack_tactics and has_ally_beside(attacker, target):
            self.advantages += ("Pack Tactics",)
        if attacker.exhaustion >= 3 and fight.edition == 2014:
            self.disadvantages += ("exhaustion",)
        if fight.zones and (is_obscured(fight, attacker) or is_obscured(fight, target)):
            self.advantages += ("the target cannot see the attacker",)
            self.disadvantages += ("the attacker cannot see the target",)
        if self.advantages or self.disadvantages:
            self.roll_mode = roll_mode_of(bool(self.advantages), bool(self.disadvantages))
        if self.distance_ft > SQUARE_FT or not fight.map.is_bare:
            self.cover = cover_from(fight, attacker, target)
            # A GM who allows a shot at a creature in total cover is taken to mean the next best.
            self.ac += min(self.cover, THREE_QUARTERS_COVER)

    def _weigh_conditions(self, fight: Fight, attacker: Creature, target: Creature) -> None:
        theirs, own = target.conditions, attacker.conditions
        if own & c.FRIGHTENED and not is_cowed(fight, attacker):
            own &= ~c.FRIGHTENED
        if theirs & c.PRONE:
            if self.distance_ft <= SQUARE_FT:
                self.advantages += ("the target is prone",)
            else:
                self.disadvantages += ("the target is prone, and over 5 ft away",)
        if theirs & _EXPOSED:
            self.advantages += _reasons(_EXPOSED_IN_WORDS, theirs)
        if own & _HAMPERED:
            self.disadvantages += _reasons(_HAMPERED_IN_WORDS, own)
        if own & c.INVISIBLE:
            self.advantages += ("the attacker is invisible",)
        if theirs & c.INVISIBLE:
            self.disadvantages += ("the target is invisible",)
        if (
            theirs & c.DODGING
            and not (theirs & c.BLINDED or own & c.INVISIBLE)
            and speed_now_ft(fight.edition, target, 1000)
        ):
            self.disadvantages += ("the target is dodging",)
        for effect in target.effects:
            if effect.conditions & (c.VEXED | c.DISTRACTED) and _opens(fight, effect, attacker):
                self.advantages += (effect.name,)
        if own & c.GRAPPLED and fight.edition == 2024 and not attacker.is_grappled_by(target):
            self.disadvantages += ("the attacker is grappled by someone else",)

    def _weigh_weapon(self, edition: int, attacker: Creature, action: Action) -> None:
        stats = attacker.stats
        if action.unwieldy and self.distance_ft <= SQUARE_FT:
            self.disadvantages += ("a lance within 5 ft",)
        if action.heavy and attacker.pc:
            ability = DEX if "ranged" in action.properties else STR
            if stats.size <= SMALL if edition == 2014 else stats.scores[ability] < 13:
                self.disadvantages += ("the weapon is too heavy",)

    def _weigh_range(self, attacker: Creature, action: Action) -> None:
        if self.distance_ft > action.range_ft:
            self.disadvantages += ("long range",)
        if has_foe_beside(attacker):
            self.disadvantages += ("an enemy is within 5 ft",)


def _reasons(words: list[tuple[int, str]], conditions: int) -> tuple[str, ...]:
    return tuple([reason for condition, reason in words if conditions & condition])


def is_obscured(fight: Fight, creature: Creature) -> bool:
    for active in fight.zones:
        if active.marker:
            continue
        zone = fight.creatures[active.source].stats.action(active.action).zone
        if zone and zone.obscures and touches(creature, active.squares):
            return True
    return False


def _opens(fight: Fight, effect: ActiveStatus, attacker: Creature) -> bool:
    """Whether an opening in the target's guard is this attacker's to use."""
    if effect.source == NOBODY or effect.conditions & c.GUIDED:
        return True
    source = fight.creatures[effect.source]
    if effect.conditions & c.VEXED:
        return source is attacker
    return source is not attacker and source.side == attacker.side


def roll_to_hit(
    scene: Scene, attacker: Creature, action: Action, target: Creature, aim: AttackContext
) -> int:
    """FAILED for a miss, PASSED for a hit, and NATURAL_TWENTY for a critical hit."""
    fight = scene.fight
    scene.witness.count(ATTACKS, attacker)
    if attacker.counters:
        rage.on_attack(fight, attacker, target)
    if scene.narrated:
        _explain(scene, target, aim)
    can_shield = ready_spell(fight.edition, target, "hit") if target.stats.reactions else None
    ask = _SHIELDABLE_ROLL if can_shield else ATTACK_ROLL
    bonus = 0 if action.to_hit is None else action.to_hit
    if attacker.exhaustion:
        bonus -= exhaustion_penalty(fight.edition, attacker)
    boon = boon_of(attacker) if attacker.conditions else None
    grade = scene.oracle.test(ask, attacker, action.name, bonus, aim.ac, aim.roll_mode, boon)
    if attacker.conditions or target.conditions:
        _use_up_openings(fight, attacker, target)
    if grade < PASSED or (can_shield and grade == PASSED and raises_shield(scene, target)):
        return FAILED
    if target.conditions & _DEFENCELESS and aim.distance_ft <= SQUARE_FT:
        return NATURAL_TWENTY
    return NATURAL_TWENTY if grade == NATURAL_TWENTY else PASSED


def _explain(scene: Scene, target: Creature, aim: AttackContext) -> None:
    if aim.advantages:
        scene.witness.note("Advantage: {}.", list(aim.advantages))
    if aim.disadvantages:
        scene.witness.note("Disadvantage: {}.", list(aim.disadvantages))
    if aim.cover in COVER_NAMES:
        scene.witness.note("{} has {} cover.", target, COVER_NAMES[aim.cover])


def _use_up_openings(fight: Fight, attacker: Creature, target: Creature) -> None:
    end_conditions(attacker, c.SAPPED)
    if target.conditions & _OPENINGS:
        kept = [
            effect
            for effect in target.effects
            if not (effect.conditions & _OPENINGS and _opens(fight, effect, attacker))
        ]
        target.set_effects(tuple(kept))
