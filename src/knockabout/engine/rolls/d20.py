"""Saving throws and ability checks."""

from typing import Final

from knockabout.engine.dice.dice import ADVANTAGE, D4, D20, DISADVANTAGE, STRAIGHT, Dice
from knockabout.engine.kernel.oracle import FAILED_BY_FIVE, PASSED, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import (
    BLESSED,
    DODGING,
    GRAPPLED,
    HELPLESS,
    POISONED,
    RAGING,
    RESTRAINED,
)
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.features import MAGIC_RESISTANCE, SURE_FOOTED
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.terms import ABILITY_NAMES, DEX, SKILLS, STR
from knockabout.engine.statuses.fear import is_cowed

LEGENDARY_RESISTANCE: Final = Ask(
    "legendary.resistance", "use Legendary Resistance on the {} save?", secret=True
)
CONTEST: Final = Ask("contest", "{} check to set the mark")
RESISTANCES_USED: Final = "legendary resistance"
_SKILL_NAMES: Final = {skill: skill.title() for skill in SKILLS}


def roll_mode_of(advantage: bool, disadvantage: bool) -> int:
    if advantage == disadvantage:
        return STRAIGHT
    return ADVANTAGE if advantage else DISADVANTAGE


def boon_of(creature: Creature) -> Dice | None:
    return D4 if creature.conditions & BLESSED else None


def exhaustion_penalty(edition: int, creature: Creature) -> int:
    return 2 * creature.exhaustion if edition == 2024 else 0


def saves(
    scene: Scene,
    ask: Ask,
    who: Creature,
    abilities: tuple[int, ...],
    dc: int,
    advantage: bool = False,
    magical: bool = False,
    against_prone: bool = False,
    cover: int = 0,
    disadvantage: bool = False,
) -> bool:
    """Rolls whichever of `abilities` is likeliest to succeed."""
    edition, conditions, features = scene.fight.edition, who.conditions, who.stats.features
    advantage = advantage or (magical and MAGIC_RESISTANCE in features)
    disadvantage = disadvantage or (edition == 2014 and who.exhaustion >= 3)
    best_chance, best_ability, best_bonus, best_mode = -1, abilities[0], 0, STRAIGHT
    for ability in abilities:
        if ability <= DEX and conditions & HELPLESS:
            continue
        bonus = who.stats.saves[ability] + (cover if ability == DEX else 0)
        roll_mode = roll_mode_of(
            advantage
            or (ability == STR and bool(conditions & RAGING))
            or (ability == DEX and conditions & (DODGING | GRAPPLED | RESTRAINED) == DODGING)
            or (ability <= DEX and against_prone and SURE_FOOTED in features),
            disadvantage or (ability == DEX and bool(conditions & RESTRAINED)),
        )
        # The bonus settles a tie, as when neither save can succeed without a boon.
        chance = _chance_in_400(dc - bonus, roll_mode) * 1000 + bonus + 500
        if chance > best_chance:
            best_chance, best_ability, best_bonus, best_mode = chance, ability, bonus, roll_mode
    about = ABILITY_NAMES[best_ability]
    if best_chance < 0:
        scene.witness.note("{} is helpless, and fails the {} save.", who, about)
    else:
        bonus = best_bonus - exhaustion_penalty(edition, who)
        if scene.oracle.test(ask, who, about, bonus, dc, best_mode, boon_of(who)) >= PASSED:
            return True
    return who.stats.legendary_resistance > 0 and _resists(scene, who, about)


def _resists(scene: Scene, who: Creature, about: str) -> bool:
    used = who.count(RESISTANCES_USED)
    if used >= who.stats.legendary_resistance or not scene.agrees(LEGENDARY_RESISTANCE, who, about):
        return False
    who.set_count(RESISTANCES_USED, used + 1)
    left = who.stats.legendary_resistance - used - 1
    scene.witness.note("{} succeeds by Legendary Resistance, with {} left.", who, left)
    return True


def _chance_in_400(face_needed: int, roll_mode: int) -> int:
    passing = 0 if face_needed > 20 else 20 if face_needed < 1 else 21 - face_needed
    if roll_mode == STRAIGHT:
        return passing * 20
    failing = 20 - passing
    return 400 - failing * failing if roll_mode == ADVANTAGE else passing * passing


def check(
    scene: Scene, ask: Ask, who: Creature, skills: tuple[str, ...], dc: int, advantage: bool = False
) -> int:
    """The grade of a check with whichever of `skills` is likeliest to succeed."""
    if who.conditions & HELPLESS:
        scene.witness.note("{} is helpless, and fails the check.", who)
        return FAILED_BY_FIVE
    best_chance, best_skill, best_bonus, best_mode = -1, skills[0], 0, STRAIGHT
    for skill in skills:
        bonus = who.stats.skill(skill) - exhaustion_penalty(scene.fight.edition, who)
        roll_mode = check_roll_mode(scene.fight, who, SKILLS[skill], advantage)
        chance = _chance_in_400(dc - bonus, roll_mode)
        if chance > best_chance:
            best_chance, best_skill, best_bonus, best_mode = chance, skill, bonus, roll_mode
    return scene.oracle.test(ask, who, _SKILL_NAMES[best_skill], best_bonus, dc, best_mode, None)


def check_roll_mode(
    fight: Fight, who: Creature, ability: int, advantage: bool = False, disadvantage: bool = False
) -> int:
    return roll_mode_of(
        advantage or (ability == STR and bool(who.conditions & RAGING)),
        disadvantage
        or bool(who.conditions & POISONED)
        or is_cowed(fight, who)
        or (fight.edition == 2014 and who.exhaustion > 0),
    )


def check_dice(edition: int, who: Creature, bonus: int) -> Dice:
    """For a check whose total matters, and not just whether it passes."""
    return D20.plus(bonus - exhaustion_penalty(edition, who))


def athletics_total(scene: Scene, who: Creature) -> int:
    """One side of a contest."""
    fight = scene.fight
    dice = check_dice(fight.edition, who, who.stats.skill("athletics"))
    return scene.oracle.total(CONTEST, who, "Athletics", dice, check_roll_mode(fight, who, STR))
