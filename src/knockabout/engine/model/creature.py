"""One creature in a fight: its stat block, and all that has happened to it."""

from dataclasses import dataclass
from sys import intern
from typing import Final, NamedTuple

from mypy_extensions import i64, mypyc_attr

from knockabout.engine.model.conditions import ALOFT, BEATEN, GRAPPLED, with_implied
from knockabout.engine.model.fight_index import FightIndex, Team
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.terms import SQUARE_FT, WIDTHS

NOBODY: Final = -1

ALIVE: Final = "alive"
DYING: Final = "dying"
STABLE: Final = "stable"
DEAD: Final = "dead"
UNDECIDED: Final = "undecided"  # at 0 HP, and a house rule has yet to roll its fate


class ActiveStatus(NamedTuple):
    """Conditions from one cause, and what will end them."""

    name: str
    conditions: int = 0
    source: int = NOBODY
    # It ends when `clock` has started (or, with `at_end`, ended) this many `turns`.
    clock: int = NOBODY
    at_end: bool = False
    turns: int = 0
    # A save at the end of each of the bearer's turns, if there is a DC.
    save_ability: int = 0
    save_dc: int = 0
    magical: bool = False
    escape_dc: int = 0
    concentration: bool = False
    data: tuple[int, ...] = ()  # for the rule that made it


@mypyc_attr(serializable=True)
@dataclass(init=False, unsafe_hash=True)
class KillingBlow:
    """What took a creature to 0 HP. Never changed."""

    damage: tuple[tuple[str, int], ...]
    critical: bool
    massive: bool  # the damage left over reached the HP maximum
    manner: str
    weapon: str

    def __init__(
        self,
        damage: tuple[tuple[str, int], ...],
        critical: bool,
        massive: bool,
        manner: str,
        weapon: str,
    ) -> None:
        self.damage = damage
        self.critical = critical
        self.massive = massive
        self.manner = manner
        self.weapon = weapon


class RunUp(NamedTuple):
    """A straight run from a square, for charges."""

    x: int
    y: int
    length_ft: int


# In the order of `Creature.snapshot`. Every value is immutable, so it is hashable and safe to keep.
Snapshot = tuple[
    i64, i64, i64, i64, int, int, int, i64, i64, i64, bool, bool, str,
    tuple[tuple[str, int], ...], tuple[str, ...], KillingBlow | None, RunUp | None,
    i64, tuple[ActiveStatus, ...], str, bool,
]  # fmt: skip

# For a creature that has yet to join a fight.
_NO_FIGHT: Final = FightIndex()
_NO_SIDE: Final = Team([])


def hp_maximum(edition: int, printed_hp: int, exhaustion: int) -> int:
    return max(1, printed_hp // 2) if exhaustion >= 4 and edition == 2014 else printed_hp


class Creature:
    # With this many attributes, the interpreter is quick to find them only in slots.
    __slots__ = (
        "actions_left",
        "attacks_made",
        "concentrating",
        "conditions",
        "counters",
        "dashes",
        "edition",
        "effects",
        "exhaustion",
        "fight_index",
        "first_of_kind",
        "flags",
        "has_bonus_action",
        "has_reaction",
        "height_ft",
        "hidden",
        "hp",
        "id",
        "index",
        "initiative",
        "is_unsettled",
        "killing_blow",
        "life",
        "moved_ft",
        "name",
        "pc",
        "run_ft",
        "run_x",
        "run_y",
        "side",
        "stats",
        "swims",
        "team",
        "temp_hp",
        "width",
        "x",
        "y",
        "z_ft",
    )  # fmt: skip

    def __init__(
        self, index: int, creature_id: str, name: str, side: str, pc: bool, stats: StatBlock
    ) -> None:
        self.index: Final[i64] = index
        self.id: Final = creature_id
        self.name: Final = name
        self.side: Final = intern(side)  # so that allies compare at a glance
        self.pc: Final = pc
        self.stats: Final = stats
        self.width: i64 = WIDTHS[stats.size]
        self.height_ft: i64 = self.width * SQUARE_FT
        self.swims = stats.swim_ft > 0

        self.x: i64 = 0
        self.y: i64 = 0
        self.z_ft: i64 = 0
        self.hp: i64 = stats.hp
        self.temp_hp = 0
        self.life = ALIVE
        self.killing_blow: KillingBlow | None = None
        self.hidden = False  # in a simulated fight, cleared through `reveal`
        self.initiative = 0

        self.flags: i64 = 0  # conditions with no cause or end to remember, such as prone
        self.effects: tuple[ActiveStatus, ...] = ()
        self.conditions: i64 = 0  # the two above, with all that they imply
        self.exhaustion = 0
        self.concentrating = ""  # set through `concentrate_on`
        self.counters: tuple[tuple[str, int], ...] = ()  # uses spent, and house rules' notes

        self.actions_left: i64 = 1
        self.has_bonus_action = True
        self.has_reaction = True
        self.attacks_made: tuple[str, ...] = ()  # in the Attack action under way
        self.moved_ft: i64 = 0
        self.dashes: i64 = 0
        self.run_x: i64 = 0  # `run`, in parts, since each step changes it
        self.run_y: i64 = 0
        self.run_ft: i64 = 0

        self.edition: i64 = 0  # its fight's
        self.fight_index = _NO_FIGHT
        self.team = _NO_SIDE
        self.first_of_kind: i64 = index  # the first of those with whom it shares initiative
        self.is_unsettled = False  # see `FightIndex.unsettled`

    @property
    def max_hp(self) -> int:
        """Its HP maximum as it now is. `stats.hp` is the printed one."""
        return hp_maximum(self.edition, self.stats.hp, self.exhaustion)

    @property
    def run(self) -> RunUp | None:
        return RunUp(self.run_x, self.run_y, self.run_ft) if self.run_ft else None

    @run.setter
    def run(self, run: RunUp | None) -> None:
        if run is None:
            self.run_ft = 0
        else:
            self.run_x, self.run_y, self.run_ft = run

    def join(self, fight_index: FightIndex, edition: int) -> None:
        self.edition = edition
        self.fight_index, self.team = fight_index, fight_index.enlist(self)
        self.first_of_kind = self.team.first_of_kind(self)
        self.conditions, self.is_unsettled = 0, False
        self._refresh()

    def snapshot(self) -> Snapshot:
        return (
            self.x, self.y, self.z_ft, self.hp, self.temp_hp, self.initiative, self.exhaustion,
            self.actions_left, self.moved_ft, self.dashes, self.has_bonus_action, self.has_reaction,
            self.life, self.counters, self.attacks_made, self.killing_blow,
            self.run,
            self.flags, self.effects, self.concentrating, self.hidden,
        )  # fmt: skip

    def restore(self, snapshot: Snapshot) -> None:
        (
            self.x, self.y, self.z_ft, self.hp, self.temp_hp, self.initiative, self.exhaustion,
            self.actions_left, self.moved_ft, self.dashes, self.has_bonus_action, self.has_reaction,
            self.life, self.counters, self.attacks_made, self.killing_blow,
            run,
            flags, effects, concentrating, hidden,
        ) = snapshot  # fmt: skip
        if run is not None or self.run_ft:
            self.run = run
        if (
            flags != self.flags
            or effects is not self.effects
            or concentrating != self.concentrating
        ):
            self.flags, self.effects, self.concentrating = flags, effects, concentrating
            self._refresh()
        if hidden != self.hidden:
            self.hidden = hidden
            self.fight_index.report_change(self.team, 0)

    def set_flags(self, on: i64 = 0, off: i64 = 0) -> None:
        self.flags = (self.flags | on) & ~off
        self._refresh()

    def set_effects(self, effects: tuple[ActiveStatus, ...]) -> None:
        self.effects = effects
        self._refresh()

    def concentrate_on(self, spell: str) -> None:
        self.concentrating = spell
        self._refresh()

    def reveal(self) -> None:
        self.hidden = False
        self.fight_index.report_change(self.team, 0)

    def _refresh(self) -> None:
        fight_index, conditions = self.fight_index, self.flags
        for effect in self.effects:
            conditions |= effect.conditions
        if conditions:
            conditions = with_implied(conditions)
        was, now = self.conditions & BEATEN, conditions & BEATEN
        if was != now:
            fight_index.report_change(self.team, -1 if not was else 0 if now else 1)
        self.conditions = conditions
        unsettled = True if self.effects or self.concentrating else self.flags & ALOFT != 0
        if unsettled != self.is_unsettled:
            self.is_unsettled = unsettled
            fight_index.recount_unsettled()

    def effect(self, name: str) -> ActiveStatus | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def end_effect(self, name: str) -> None:
        for effect in self.effects:
            if effect.name == name:
                self.remove_effect(effect)

    def remove_effect(self, lasting: ActiveStatus) -> None:
        self.set_effects(tuple([effect for effect in self.effects if effect != lasting]))

    def is_grappled_by(self, other: "Creature") -> bool:
        return any(one.conditions & GRAPPLED and one.source == other.index for one in self.effects)

    def count(self, key: str) -> int:
        for counted, value in self.counters:
            if counted == key:
                return value
        return 0

    def set_count(self, key: str, value: int) -> None:
        """They stay sorted by key, so that equal states are equal snapshots."""
        if value != self.count(key):
            counters = [counter for counter in self.counters if counter[0] != key]
            if value:
                counters.append((key, value))
                counters.sort()
            self.counters = tuple(counters)

    def __str__(self) -> str:
        return self.name
