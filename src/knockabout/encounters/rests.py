"""What a short or a long rest gives one creature back."""

from collections.abc import Mapping
from dataclasses import dataclass

from knockabout.encounters.derived_keys import hit_dice, hit_dice_pool
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.stat_blocks import spec_of
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.stat_block import StatBlock
from knockabout.errors import at_place
from knockabout.formats.base import FileModel, Name, validated
from knockabout.formats.values import Count, DiceText

HIGHEST_SLOT_RECOVERED = 5

Uses = dict[str, int]  # by pool


class RecoverySpec(FileModel):
    """A feature's `on_short_rest`."""

    pool: Name | None = None  # if it spends a use, and so is the player's choice
    slot_levels: Count = 0  # of slots that it gives back, added up
    regain: dict[Name, Count] = {}
    healing: DiceText | None = None  # for everyone in the party who spends a Hit Die
    exhaustion: Count = 0  # levels that it takes off


@dataclass(frozen=True)
class Resting:
    stats: StatBlock
    hit_dice: dict[str, int]  # the sides of those in each pool, largest first
    recoveries: dict[str, RecoverySpec]  # by the feature's name

    @classmethod
    def of(cls, stats: StatBlock) -> "Resting":
        spec = spec_of(stats)
        has = Repertoire(spec, spec.edition or 2014)
        recoveries = {}
        for feature in has.features:
            if table := has.filled(feature, "on_short_rest", None):
                with at_place(feature.name):
                    recoveries[feature.name] = validated(RecoverySpec, table)
        return cls(stats, {hit_dice_pool(sides): sides for sides in hit_dice(has)}, recoveries)

    def regained_in_short_rest(self) -> Uses:
        """The most, with no choice made."""
        spec = spec_of(self.stats)
        uses = {one.pool: self.stats.pools[one.pool] for one in self.stats.actions if one.recharge}
        uses |= {name: self._amount(name, pool.short_rest) for name, pool in spec.pools.items()}
        for recovery in self.recoveries.values():
            for name, count in recovery.regain.items() if recovery.pool is None else ():
                uses[name] = uses.get(name, 0) + count
        return {name: count for name, count in uses.items() if count}

    def limits_of_long_rest(self, spent: Mapping[str, int]) -> Uses:
        """The most that it regains, for each pool that does not simply fill up."""
        spec = spec_of(self.stats)
        pools = {name: pool for name, pool in spec.pools.items() if pool.long_rest != "all"}
        limits = {name: self._amount(name, pool.long_rest) for name, pool in pools.items()}
        if spec.edition == 2014:
            dice = max(1, spec.level // 2)
            for name in self.hit_dice:
                limits[name] = min(dice, spent.get(name, 0))
                dice -= limits[name]
        return limits

    def _amount(self, pool: str, regained: str) -> int:
        """Dice give their average, rounded down."""
        if regained == "all":
            return self.stats.pools.get(pool, 0)
        return parse_dice(regained).twice_mean // 2
