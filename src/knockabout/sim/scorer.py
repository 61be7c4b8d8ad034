"""Counts what happens in simulated fights."""

from sys import intern
from typing import Final

from mypy_extensions import i64

from knockabout.engine.grid.surfaces import surfaces_of
from knockabout.engine.kernel import witness as counted
from knockabout.engine.kernel.witness import Witness
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight


class Total:
    """One number of a fight's score."""

    def __init__(self, name: str) -> None:
        self.name: Final = name
        self.amount: i64 = 0


class _Count:
    def __init__(self) -> None:
        self.times: i64 = 0


class _Counts:
    """How often each creature, or each square, came up. A list of numbers is slower to add to."""

    def __init__(self, size: int) -> None:
        self._counts: Final[list[_Count | None]] = [None] * size

    def tick(self, index: i64) -> None:
        if index >= len(self._counts):
            return  # one who has been summoned
        count = self._counts[index]
        if count is None:
            count = self._counts[index] = _Count()
        count.times += 1

    def read(self) -> dict[int, int]:
        return {index: count.times for index, count in enumerate(self._counts) if count}


class Mishaps:
    """Over many fights: who suffered what, and where."""

    def __init__(self, fight: Fight) -> None:
        self._ids: Final = [creature.id for creature in fight.creatures]
        self._surfaces: Final = surfaces_of(fight.map)
        creatures, surfaces = len(fight.creatures), self._surfaces.count
        self.drops: Final = _Counts(creatures)
        self.deaths: Final = _Counts(creatures)
        self.throws: Final = _Counts(creatures)
        self.knockdowns: Final = _Counts(creatures)
        self.falls: Final = _Counts(creatures)
        self.drops_at: Final = _Counts(surfaces)
        self.falls_at: Final = _Counts(surfaces)
        self.throws_ft: Final[dict[int, int]] = {}  # how many were of each distance

    def surface_of(self, creature: Creature) -> i64:
        middle = creature.width >> 1
        return self._surfaces.under(creature.x + middle, creature.y + middle, creature.z_ft).id

    def by_square(self, counts: _Counts) -> dict[tuple[int, int], int]:
        squares: dict[tuple[int, int], int] = {}
        for surface_id, times in counts.read().items():
            surface = self._surfaces.all[surface_id]
            squares[surface.x, surface.y] = squares.get((surface.x, surface.y), 0) + times
        return squares

    def by_creature(self) -> dict[tuple[str, str], int]:
        """By its id, and the kind of mishap."""
        kinds = {
            "drops": self.drops,
            "deaths": self.deaths,
            "throws": self.throws,
            "knockdowns": self.knockdowns,
            "falls": self.falls,
        }
        return {
            (self._ids[index], kind): times
            for kind, counts in kinds.items()
            for index, times in counts.read().items()
        }


class Scorer(Witness):
    """Whatever a house rule counts becomes a measure, by the same name."""

    def __init__(self, fight: Fight, party: str) -> None:
        self.party: Final = intern(party)
        self.mishaps = Mishaps(fight)
        self.uses: Final[set[tuple[str, str]]] = set()  # the user's kind, and the action's key
        self._measures: Final[list[Total]] = []
        self._by_name: Final[dict[str, Total]] = {}
        self._attacks: Final = self.measure(counted.ATTACKS)
        self._party_damage: Final = self.measure("party_damage")
        self._pc_drops: Final = self.measure("pc_drops")
        self._throws: Final = self.measure("throws")
        self._thrown_ft: Final = self.measure("thrown_ft")
        self._knockdowns: Final = self.measure("knockdowns")
        self._falls: Final = self.measure("falls")

    def measure(self, name: str) -> Total:
        measure = self._by_name.get(name)
        if measure is None:
            if " " in name:
                measure = self.measure(name.replace(" ", "_"))
            else:
                measure = Total(name)
                self._measures.append(measure)
            self._by_name[name] = measure
        return measure

    def take_score(self) -> dict[str, int]:
        """All since it was last taken. A measure that it lacks is 0."""
        score: dict[str, int] = {}
        for measure in self._measures:
            if measure.amount:
                score[measure.name] = measure.amount
                measure.amount = 0
        return score

    def used(self, user: Creature, action: Action) -> None:
        self.uses.add((user.own_stats.name, action.key))

    def count(self, what: str, creature: Creature, amount: int = 1) -> None:
        if what == counted.ATTACKS:
            self._attacks.amount += amount
        elif what == counted.DAMAGE_TAKEN:
            if creature.side == self.party:
                self._party_damage.amount += amount
        else:
            self._count_rarer(what, creature, amount)

    def _count_rarer(self, what: str, creature: Creature, amount: int) -> None:
        mishaps = self.mishaps
        if what == counted.DROPS:
            if creature.pc:
                self._pc_drops.amount += 1
            mishaps.drops.tick(creature.index)
            mishaps.drops_at.tick(mishaps.surface_of(creature))
        elif what == counted.THROWN_FT:
            self._throws.amount += 1
            self._thrown_ft.amount += amount
            mishaps.throws.tick(creature.index)
            mishaps.throws_ft[amount] = mishaps.throws_ft.get(amount, 0) + 1
        elif what == counted.FLOORED:
            self._knockdowns.amount += amount
            mishaps.knockdowns.tick(creature.index)
        elif what == counted.LEDGE_FALLS:
            self._falls.amount += amount
            mishaps.falls.tick(creature.index)
            mishaps.falls_at.tick(mishaps.surface_of(creature))
        else:
            self.measure(what).amount += amount
