"""What an attack is worth, judged only by what a creature on the field could know."""

from mypy_extensions import i64

from knockabout.engine.model import conditions as c
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.step import CERTAIN
from knockabout.engine.short_cuts import SHORT_CUTS
from knockabout.tactics.matchup import Matchup
from knockabout.tactics.profile import RatedAttack


def visible_foes(creature: Creature) -> list[Creature]:
    """Nobody attacks a body, so nobody needs to know its fate."""
    enemies = creature.team.enemies
    return [
        one
        for one in enemies
        if not one.conditions & (c.NO_OBSTACLE | c.SHUT_AWAY) and not one.hidden
    ]


def expected_share(rated: RatedAttack, target: Creature, roll_mode: i64, with_extra: bool) -> i64:
    """How much of the target it should take out of the fight: CERTAIN * 1000 is all of it.

    `with_extra` counts the dice that it may add once in a turn.
    """
    matchup = rated.matchups[target.index] or rated.against(target)
    full: i64 = target.stats.hp
    case = roll_mode * 4 + 4
    if target.hp < full:
        case += (full - target.hp) * 4 // full * 12  # by the quarters that it seems to have lost
    if with_extra:
        case += 2
    if matchup.control_percent and _could_be_controlled(matchup, target):
        case += 1
    shares, at = matchup.shares, case * 3
    high: i64 = shares[at]
    if not (high and SHORT_CUTS):
        return _remembered_share(rated, matchup, target, roll_mode, case)
    middle: i64 = shares[at + 1]
    low: i64 = shares[at + 2]
    return (high - 1) << 16 | middle << 8 | low


def _remembered_share(
    rated: RatedAttack, matchup: Matchup, target: Creature, roll_mode: i64, case: i64
) -> i64:
    extra_damage = rated.extra_damage if case & 2 else 0
    # By its usual maximum, as the share is remembered for fights in which that is unchanged.
    hp = max(1, target.stats.normal.hp * (4 - case // 12) // 4)
    share = _weigh(matchup, hp, roll_mode, extra_damage, case & 1 == 1)
    matchup.shares[case * 3 : case * 3 + 3] = (share + 2**16).to_bytes(3, "big")
    return share


def _could_be_controlled(matchup: Matchup, target: Creature) -> bool:
    if matchup.conditions:
        return matchup.conditions & ~target.conditions != 0
    return not any(active.status.key == matchup.status for active in target.statuses)


def _weigh(matchup: Matchup, hp: int, roll_mode: int, extra_damage: int, controls: bool) -> int:
    chance, whole = matchup.chances[roll_mode + 1], 2 * hp
    damage = matchup.damage + extra_damage if matchup.damage else 0
    share = _share(damage, whole)
    if controls:
        share = min(1000, share + 10 * matchup.control_percent)
    if matchup.on_a_save:
        return chance * share + (CERTAIN - chance) * _share(matchup.on_a_save, whole)
    return chance * share


def _share(damage: int, hp: int) -> int:
    """In thousandths. About half of the blow that drops a creature is wasted."""
    return min(1000, 1 + 2000 * damage // (2 * hp + damage)) if damage else 0
