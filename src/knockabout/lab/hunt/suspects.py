"""The kinds of trouble: what counts as each, how bad a case is, and how to say so."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from knockabout.engine.model.terms import STR
from knockabout.lab.hunt.examining import ABSURD_FT, Facts, Outcome
from knockabout.lab.hunt.pairings import Entrant, Pairing

_NOT_RARE = Fraction(1, 20)
_LOCKED = Fraction(2, 3)
_HITS_TO_MATTER = 4  # a lock on one who drops sooner than this is no lock
_MUCH_AFFECTED = Fraction(1, 3)
_CLEAR_LEAD = Fraction(1, 10)


class Row(NamedTuple):
    pairing: Pairing
    facts: Facts


class Suspect(NamedTuple):
    row: Row
    badness: tuple[Fraction | int, ...]  # the first number is the measure, and the rest break ties
    subject: str  # only the worst case of each subject is reported
    claim: str
    rival: Entrant | None = None  # takes the target's place in the file


@dataclass(frozen=True)
class Kind:
    key: str
    title: str
    meaning: str
    find: Callable[[list[Row]], Iterator[Suspect]]
    # To be confirmed, the mean of this over fresh hits must be clearly above `bar`.
    signal: Callable[[Outcome], int]
    signal_title: str
    bar: float = 0
    walled: bool = False


def share(chance: Fraction) -> str:
    if chance == 1:
        return "every hit"
    if chance.denominator <= 20:
        return f"{chance} of hits"
    return f"{min(float(chance), 0.99):.0%} of hits"


def _blow(pairing: Pairing) -> str:
    dice = " + ".join(str(part.dice) for part in pairing.action.damage)
    return f"The {pairing.attacker.name}'s {pairing.attack.lower()} ({dice})"


def _distances(rows: list[Row]) -> Iterator[Suspect]:
    for row in rows:
        pairing, facts = row
        if facts.absurd >= _NOT_RARE:
            strength = pairing.target.stats.scores[STR]
            claim = (
                f"{_blow(pairing)} throws the {pairing.target.name} (Strength {strength}) "
                f"up to {facts.longest_ft:,} ft, and {float(facts.mean_ft):,.0f} ft on average."
            )
            yield Suspect(row, (facts.longest_ft, -strength), pairing.target.name, claim)


def _hopeless_saves(rows: list[Row]) -> Iterator[Suspect]:
    for row in rows:
        pairing, facts = row
        if facts.hopeless == facts.rolls >= _NOT_RARE:
            claim = (
                f"{_blow(pairing)} makes the {pairing.target.name} roll to stay up on "
                f"{share(facts.hopeless)}, and the roll can never succeed: the DC is at least "
                f"{facts.lowest_dc}, against {facts.bonus:+d}."
            )
            yield Suspect(row, (facts.lowest_dc, facts.hopeless), pairing.target.name, claim)


def _prone_locks(rows: list[Row]) -> Iterator[Suspect]:
    for row in rows:
        pairing, facts = row
        lasts = int(pairing.target.stats.hp // facts.damage) if facts.damage else 0
        if facts.floored >= _LOCKED and lasts >= _HITS_TO_MATTER and not pairing.action.pool:
            claim = (
                f"{_blow(pairing)} floors the {pairing.target.name} on {share(facts.floored)}, "
                f"and it takes about {lasts} hits to drop it."
            )
            yield Suspect(row, (facts.floored, lasts), pairing.target.name, claim)


def _collisions(rows: list[Row]) -> Iterator[Suspect]:
    for row in rows:
        pairing, facts = row
        if pairing.target.stats.hp > facts.damage > 0 and facts.collision_damage > facts.damage:
            claim = (
                f"{_blow(pairing)} does {float(facts.damage):.0f} damage to the "
                f"{pairing.target.name}, and a wall behind it does "
                f"{float(facts.collision_damage):.0f} more."
            )
            yield Suspect(row, (facts.collision_damage / facts.damage,), pairing.target.name, claim)


def _dominant_weapons(rows: list[Row]) -> Iterator[Suspect]:
    """Each melee weapon is set against the meekest one that rolls as much damage, or more."""
    duels = [row for row in rows if row.pairing.target.level and row.pairing.action.reach_ft]
    for row in duels:
        pairing, facts = row
        peers = [
            other
            for other in duels
            if other.pairing.attacker.level == pairing.attacker.level
            and other.facts.damage >= facts.damage
            and other.pairing.action.reach_ft == pairing.action.reach_ft
        ]
        rival = min(peers, key=lambda other: (other.facts.upset, other.facts.damage))
        if (lead := facts.upset - rival.facts.upset) >= _CLEAR_LEAD:
            claim = (
                f"At level {pairing.attacker.level}, the {pairing.attack} throws or floors "
                f"an equal on {share(facts.upset)}. "
                f"The {rival.pairing.attack} does no less damage, but "
                + (f"manages {share(rival.facts.upset)}." if rival.facts.upset else "never does.")
            )
            yield Suspect(row, (lead,), pairing.attack, claim, rival.pairing.attacker)


def _equal_monsters(rows: list[Row]) -> Iterator[Suspect]:
    for row in rows:
        pairing, facts = row
        twins = pairing.attacker == pairing.target and not pairing.attacker.level
        if twins and facts.upset >= _MUCH_AFFECTED and pairing.target.stats.hp > facts.damage:
            claim = f"{_blow(pairing)} throws or floors one of its own kind on {share(facts.upset)}"
            claim += (
                f", and {float(facts.mean_ft):.0f} ft on average." if facts.mean_ft >= 1 else "."
            )
            yield Suspect(row, (facts.upset, facts.mean_ft), pairing.target.name, claim)


def _equal_pcs(rows: list[Row]) -> Iterator[Suspect]:
    for row in rows:
        pairing, facts = row
        if pairing.attacker.level and facts.troubled >= _MUCH_AFFECTED:
            target = (
                "an equal" if pairing.target.level else f"an {pairing.target.name} (Strength 10)"
            )
            claim = (
                f"{_blow(pairing)} makes {target} roll to stay up, or worse, "
                f"on {share(facts.troubled)}."
            )
            yield Suspect(row, (facts.troubled,), pairing.attacker.name, claim)


KINDS = (
    Kind(
        "distance",
        "Absurd distances",
        f"One hit in twenty, or more, throws its target at least {ABSURD_FT} ft.",
        _distances,
        lambda hit: hit.thrown_ft >= ABSURD_FT,
        f"threw it {ABSURD_FT} ft or more",
    ),
    Kind(
        "hopeless-save",
        "Saves that cannot be made",
        "Whenever the target has to roll, even a 20 fails.",
        _hopeless_saves,
        lambda hit: hit.hopeless,
        "forced a roll that could not succeed",
    ),
    Kind(
        "prone-lock",
        "Prone locks",
        f"Two hits in three floor a target that can take {_HITS_TO_MATTER} or more.",
        _prone_locks,
        lambda hit: hit.floored,
        "floored it",
        bar=0.5,
    ),
    Kind(
        "collision",
        "Collisions that outdo the blow",
        "On average the wall does more damage than a hit that the target would survive.",
        _collisions,
        lambda hit: hit.twice_impact > 2 * hit.damage,
        "did less damage than the wall",
        bar=0.25,
        walled=True,
    ),
    Kind(
        "weapon",
        "Weapons that dominate",
        "It upsets an equal on one more hit in ten than a weapon that does no less damage.",
        _dominant_weapons,
        lambda hit: hit.upset,
        "threw or floored it",
    ),
    Kind(
        "equal-monsters",
        "Equal monsters who are much affected",
        "One hit in three, or more, throws or floors the attacker's twin.",
        _equal_monsters,
        lambda hit: hit.upset,
        "threw or floored it",
        bar=0.25,
    ),
    Kind(
        "equal-pcs",
        "PCs who much affect an equal",
        "One hit in three, or more, calls for a roll to stay up, or needs none.",
        _equal_pcs,
        lambda hit: hit.upset or hit.dc > 0,
        "forced a roll, or worse",
        bar=0.25,
    ),
)


def worst_cases(suspects: list[Suspect]) -> Iterator[tuple[Suspect, list[str]]]:
    """Worst first, each with the other subjects that are as bad. No attack or subject repeats."""
    left = sorted(suspects, key=lambda one: one.badness, reverse=True)
    while left:
        worst = left[0]
        as_bad = {one.subject for one in left if one.badness[0] == worst.badness[0]}
        yield worst, sorted(as_bad - {worst.subject})
        blow = _blow(worst.row.pairing)
        left = [one for one in left if one.subject not in as_bad and _blow(one.row.pairing) != blow]
