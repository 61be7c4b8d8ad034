"""What a creature can do, sorted and weighed once for all its fights."""

from typing import Final

from mypy_extensions import i64

from knockabout.engine.health.defences import damage_taken_by
from knockabout.engine.model import conditions as c
from knockabout.engine.model.action import ACTION, ATTACK, BONUS, LEGENDARY, REACTION, Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import Damage, DamagePart
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.step import CERTAIN, Save
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.model.when import When
from knockabout.engine.short_cuts import SHORT_CUTS
from knockabout.engine.statuses.provisos import OutlookAgainst

CASES: Final = 5 * 3 * 2 * 2  # of a matchup: by wounds, edge, extra damage and conditions
_TYPICAL_AC: Final = 16
_TYPICAL_FACES: Final = 12
_LARGEST_FACTOR: Final = 100_000  # of a worth, which has to fit in 64 bits

# What each kind of condition is worth, as a percentage of dropping the target.
_WORTH_PERCENT: Final = (
    (c.HELPLESS | c.INCAPACITATED, 40),
    (c.RESTRAINED | c.BLINDED, 15),
    (c.FRIGHTENED | c.POISONED | c.CHARMED, 10),
    (c.PRONE | c.GRAPPLED, 5),
)


def twice_mean(parts: tuple[DamagePart, ...]) -> int:
    return max(0, sum([part.dice.twice_mean for part in parts]))


class _Riders(OutlookAgainst):
    """What follows a blow that lands on one kind of target, weighed by its chances."""

    def __init__(self, user: StatBlock, unharmed: Creature) -> None:
        super().__init__(unharmed.stats, user.size)
        self._user = user
        self._unharmed = unharmed
        self.twice_damage = 0
        self.control_percent = 0
        self.controls_with = 0  # conditions

    def admits(self, when: When) -> bool:
        at_most = None if when.health is None else when.health.at_most
        is_too_hardy = at_most is not None and self.stats.hp > at_most
        return not (when.after_moving_ft or is_too_hardy) and super().admits(when)

    def chance_to_fail(self, save: Save) -> int:
        return _chance_to_fail(self._user, save, self.stats)

    def add_damage(self, parts: tuple[DamagePart, ...], chance: int) -> None:
        self.twice_damage += _taken(self._unharmed, parts, False) * chance // CERTAIN

    def afflict(self, conditions: int, worth_percent: int, chance: int) -> None:
        given = conditions & ~self.stats.condition_immunities
        worth = max([percent if given & kinds else 0 for kinds, percent in _WORTH_PERCENT])
        worth = max(worth, -worth_percent) * chance // CERTAIN
        if worth > self.control_percent:
            self.controls_with, self.control_percent = given, worth


class Matchup:
    """One action against one target's printed numbers. Damage is doubled, to keep it whole."""

    def __init__(self, user: StatBlock, action: Action, stats: StatBlock) -> None:
        unharmed = Creature(0, "", "", "", False, stats)
        mundane = action.to_hit is not None and action.mundane
        if action.to_hit is not None:
            chance = 20 * min(19, max(1, 21 + action.to_hit - stats.ac))
        else:
            chance = _chance_to_fail(user, action.save, stats)
        # With disadvantage, with neither, and with advantage.
        self.chances = [chance, chance, chance]
        if action.to_hit is not None:
            self.chances[0] = chance * chance // CERTAIN
            self.chances[2] = 2 * chance - self.chances[0]
        self.damage = _taken(unharmed, action.damage, mundane)
        if action.to_hit is None and action.save is None:
            self.damage *= action.strikes
        riders = _Riders(user, unharmed)
        riders.foresee(action.steps)
        self.damage += riders.twice_damage
        self.conditions: i64 = riders.controls_with
        self.control_percent: i64 = riders.control_percent
        # Where it controls by a status and no condition, that is what a target must lack.
        self.status = riders.statuses[0] if self.control_percent and riders.statuses else ""
        self.on_a_save = self.damage // 2 if action.save is not None and action.save.half else 0
        self.pushes_ft: list[tuple[int, int]] | None = None  # for `Leverage` to fill
        self.shares: Final[list[int]] = [-1] * CASES  # for `appraisal.expected_share` to fill


def _taken(target: Creature, parts: tuple[DamagePart, ...], mundane: bool) -> int:
    rolled: dict[str, int] = {}
    for part in parts:
        rolled[part.type] = rolled.get(part.type, 0) + max(0, part.dice.twice_mean)
    return damage_taken_by(target, Damage(rolled), mundane).total


def _chance_to_fail(user: StatBlock, save: Save | None, target: StatBlock) -> int:
    if save is None:
        return CERTAIN
    if save.contest:
        lead = user.skill("athletics") - max(target.skill("athletics"), target.skill("acrobatics"))
        return sum([min(20, max(0, face + lead - 1)) for face in range(1, 21)])
    bonus = max([target.saves[ability] for ability in save.abilities])
    return 20 * min(20, max(0, save.dc - bonus - 1))


class RatedAttack:
    """One hostile action."""

    def __init__(self, stats: StatBlock, action: Action, creatures: int) -> None:
        self.stats: Final = stats
        self.action: Final = action
        self.reach_ft: i64 = action.reach_ft
        self.farthest_ft: i64 = max(action.reach_ft, action.long_range_ft)
        self.rolls_to_hit = action.to_hit is not None
        self.damage = twice_mean(action.damage)
        # With all that follows when it opens an Attack action or a Multiattack.
        self.turn_damage = max(self.damage * action.strikes, _best_routine(stats, action))
        self.opening_percent: i64 = 100
        if self.damage and self.rolls_to_hit:
            self.opening_percent = min(_LARGEST_FACTOR, 100 * self.turn_damage // self.damage)
        if action.pool and not action.recharge:
            self.opening_percent = self.opening_percent * 3 // 4  # worth keeping for a better time
        # A chain, or a spell that it keeps up, is worth as much again for each further target.
        self.most_targets: i64 = action.targets if action.concentration or action.chain_ft else 1
        self.extra_damage: i64 = _extra_damage(stats) if self.rolls_to_hit else 0
        self.was_used = False  # the one thing here that play changes. No choice goes by it
        # Those met so far, by target.
        self.matchups: list[Matchup | None] = [None] * creatures
        self._by_kind: dict[StatBlock, Matchup] = {}

    def against(self, target: Creature) -> Matchup:
        if not SHORT_CUTS:
            return Matchup(self.stats, self.action, target.stats.normal)
        matchup = self.matchups[target.index]
        if matchup is None:
            stats = target.stats.normal  # with no passing defence, which a foe cannot count on
            matchup = self._by_kind.get(stats) or Matchup(self.stats, self.action, stats)
            self.matchups[target.index] = self._by_kind[stats] = matchup
        return matchup


def _extra_damage(stats: StatBlock) -> int:
    """That its traits add to one hit in a turn."""
    modifiers = [borne.modifier for borne in stats.on_damage]
    return sum([one.dice.twice_mean for one in modifiers if one.dice and one.when.once_per_turn])


def _best_routine(stats: StatBlock, opener: Action) -> int:
    """One who opens from afar can count only on its other ranged attacks."""
    best = twice_mean(opener.damage) * stats.routines[0][0].count if opener.cost == ATTACK else 0
    for routine in stats.routines[1:]:
        total, opens = 0, False
        for slot in routine:
            choices = [stats.action(name) for name in slot.names]
            damages = [
                twice_mean(one.damage)
                for one in choices
                if not one.pool and (opener.reach_ft or one.range_ft)
            ]
            each = max(damages) if damages else 0
            total += each * slot.count
            if opener.name in slot.names and not opens:
                total, opens = total - each + twice_mean(opener.damage), True
        if opens:
            best = max(best, total)
    return best


def is_curse(action: Action) -> bool:
    """It needs no roll, and costs no attack."""
    needs_no_roll = action.to_hit is None and action.save is None and not action.damage
    is_aimed = action.area is None and not action.on_self
    return (
        action.cost == BONUS
        and needs_no_roll
        and is_aimed
        and action.outlook.worth_percent < 0
        and not action.target_has
    )


class CombatProfile:
    def __init__(self, stats: StatBlock, creatures: int) -> None:
        self.attacks: Final[list[RatedAttack]] = []  # on its own turn
        self.legendary: Final[list[RatedAttack]] = []
        self.aids: Final[list[Action]] = []  # healing, boons and extra actions
        self.curses: Final[list[Action]] = []  # bonus actions to cast on whom it is about to attack
        self.shove = RatedAttack(stats, stats.action("shove"), creatures)
        for action in stats.actions:
            if action.basic or action.cost == REACTION or action.trigger or action.other_hand:
                continue
            if action.only_marks or action.casting_time:
                continue
            if action.outlook.walls:
                self.aids.append(action)
            elif is_curse(action):
                self.curses.append(action)
            elif action.hostile and not action.on_self and action.outlook.worth_percent <= 0:
                candidates = self.legendary if action.cost == LEGENDARY else self.attacks
                candidates.append(RatedAttack(stats, action, creatures))
            elif action.cost != LEGENDARY and action.area is None and not action.outlook.teleports:
                self.aids.append(action)

        self.emanations: Final = [
            one.action
            for one in self.attacks
            if one.action.outlook.is_ongoing and one.action.area and not one.action.needs_square
        ]
        self.at_will = all(rated.action.at_will for rated in self.attacks)
        self.only_melee = SHORT_CUTS and all(
            one.action.area is None and SQUARE_FT <= one.reach_ft == one.farthest_ft
            for one in self.attacks + self.legendary
        )
        self.reach_ft: i64 = 0
        self.range_ft = 0
        self.blow_damage = 0  # of its best single melee attack
        self.blow_threat = 0  # the same, allowing for misses
        melee_damage = ranged_damage = 0
        for rated in self.attacks:
            action = rated.action
            if action.cost not in (ATTACK, ACTION) or action.pool or action.area is not None:
                continue
            if action.reach_ft:
                self.reach_ft = max(self.reach_ft, action.reach_ft)
                self.blow_damage = max(self.blow_damage, rated.damage)
                threat = rated.damage * _usual_faces(action) // _TYPICAL_FACES
                self.blow_threat = max(self.blow_threat, threat)
                melee_damage = max(melee_damage, rated.turn_damage)
            if action.range_ft:
                self.range_ft = max(self.range_ft, action.range_ft)
                ranged_damage = max(ranged_damage, rated.turn_damage)
        self.prefers_melee = not self.range_ft or melee_damage * 10 > ranged_damage * 11
        # Hands that are full for a melee are not emptied for a shot that is no better.
        if melee_damage >= ranged_damage and any(action.other_hand for action in stats.actions):
            self.prefers_melee = True
        # What it does in a turn, and so how much it matters to stop it.
        heaviest = at_will = 0
        self.weapon_threat = 0  # the same, of the attacks that an Attack action is made of
        for rated in self.attacks:
            action = rated.action
            expected = (rated.turn_damage + rated.extra_damage // 2) * _usual_faces(action)
            heaviest = max(heaviest, expected)
            if action.cost == ATTACK:
                self.weapon_threat = max(self.weapon_threat, expected)
            at_will = at_will if action.pool else max(at_will, expected)
        self.threat: i64 = min(
            _LARGEST_FACTOR, max(1, (at_will + heaviest) // (2 * _TYPICAL_FACES))
        )

    def forget_matchups(self, creatures: int) -> None:
        for rated in (self.shove, *self.attacks, *self.legendary):
            rated.matchups = [None] * creatures

    def those_it_can_hurt(self, foes: list[Creature]) -> list[Creature]:
        for foe in foes:
            if not self._can_hurt(foe):
                return [other for other in foes if self._can_hurt(other)]
        return foes

    def _can_hurt(self, target: Creature) -> bool:
        for rated in self.attacks:  # noqa: SIM110 - a generator costs more than the search
            if rated.against(target).damage:
                return True
        return False


def _usual_faces(action: Action) -> int:
    """On how many faces of a d20 it lands, against a common sort of target."""
    if action.to_hit is None:
        return _TYPICAL_FACES
    return min(19, max(1, 21 + action.to_hit - _TYPICAL_AC))
