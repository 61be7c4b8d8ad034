"""One PC's wounds, as a record of the fights, rests and corrections that led to them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from knockabout.engine.model.active_status import lives_on_temp_hp
from knockabout.engine.model.creature import DEAD, Creature

# Older entries are summed up in one, and can no longer be put back.
LONGEST_RECORD = 50


@dataclass(frozen=True)
class Wounds:
    """Counted from full health, so that they still make sense when a PC gains a level."""

    damage: int = 0
    temp_hp: int = 0
    exhaustion: int = 0
    spent: dict[str, int] = field(default_factory=dict)
    dead: bool = False
    down: bool = False  # at 0 HP, whatever its maximum becomes

    @classmethod
    def of(cls, creature: Creature) -> "Wounds":
        """Those of its own form, as if every status had ended."""
        stats, hp, temp_hp = creature.own_stats, creature.hp, creature.temp_hp
        for active in creature.statuses:
            if active.own_hp:
                hp = active.own_hp
            elif lives_on_temp_hp(active):
                temp_hp = 0
        # A slot that it has made above its full number is not kept.
        spent = {pool: used for pool in stats.pools if (used := creature.count(pool)) > 0}
        exhaustion, dead = min(creature.exhaustion, 5), creature.life == DEAD
        hp = 0 if dead else hp
        return cls(max(0, stats.hp - hp), temp_hp, exhaustion, spent, dead, down=hp == 0)

    def after_change(self, before: "Wounds", after: "Wounds") -> "Wounds":
        """These, less or more by as much as `before` became `after`. One who dropped stays down."""
        if self == before:
            return after

        def moved(own: int, old: int, new: int) -> int:
            return max(0, own + new - old)

        pools = self.spent | before.spent | after.spent
        spent = {
            pool: moved(*(one.spent.get(pool, 0) for one in (self, before, after)))
            for pool in pools
        }
        dead = self.dead if before.dead == after.dead else after.dead
        is_still_down = self.down and after.damage >= before.damage
        down = is_still_down if before.down == after.down else after.down
        gained_temp_hp = after.temp_hp > before.temp_hp  # which replace any others
        return Wounds(
            moved(self.damage, before.damage, after.damage),
            after.temp_hp if gained_temp_hp else moved(self.temp_hp, before.temp_hp, after.temp_hp),
            min(5, moved(self.exhaustion, before.exhaustion, after.exhaustion)),
            {pool: used for pool, used in spent.items() if used},
            dead,
            down or dead,
        )

    def after_setting(self, before: "Wounds", after: "Wounds") -> "Wounds":
        """These, with only the figures that differ between the two set as in `after`."""
        spent = self.spent | {
            pool: after.spent.get(pool, 0)
            for pool in before.spent | after.spent
            if before.spent.get(pool) != after.spent.get(pool)
        }
        is_hp_set = (
            before.damage != after.damage or before.dead != after.dead or before.down != after.down
        )
        return replace(
            after if is_hp_set else self,
            temp_hp=(after if before.temp_hp != after.temp_hp else self).temp_hp,
            exhaustion=(after if before.exhaustion != after.exhaustion else self).exhaustion,
            spent={pool: used for pool, used in spent.items() if used},
        )


@dataclass
class ByHand:
    wounds: Wounds
    before: Wounds | None = None  # if given, only the figures that differ from it were set
    kind: Literal["hand"] = "hand"


@dataclass
class Rest:
    """A long one."""

    limits: dict[str, int] = field(default_factory=dict)  # for pools that it does not just fill
    kind: Literal["rest"] = "rest"

    def after(self, wounds: Wounds) -> Wounds:
        spent = {pool: wounds.spent.get(pool, 0) - most for pool, most in self.limits.items()}
        spent = {pool: used for pool, used in spent.items() if used > 0}
        return Wounds(exhaustion=max(0, wounds.exhaustion - 1), spent=spent)


@dataclass
class ShortRest:
    healed: int | None  # off its damage, if it regained any HP
    regained: dict[str, int]  # the most, by pool
    used: dict[str, int]
    exhaustion: int = 0  # levels lost
    kind: Literal["short rest"] = "short rest"

    def after(self, wounds: Wounds) -> Wounds:
        spent = {
            pool: max(0, wounds.spent.get(pool, 0) - self.regained.get(pool, 0))
            + self.used.get(pool, 0)
            for pool in wounds.spent | self.used
        }
        return replace(
            wounds,
            damage=max(0, wounds.damage - (self.healed or 0)),
            down=wounds.down and self.healed is None,
            exhaustion=max(0, wounds.exhaustion - self.exhaustion),
            spent={pool: used for pool, used in spent.items() if used},
        )


@dataclass
class InFight:
    fight: int
    name: str
    began: Wounds
    now: Wounds  # as the fight stands, whether or not that counts
    saved: Wounds | None = None  # what the record has taken from it
    fought: bool = False  # initiative has been rolled
    over: bool = False
    rehearsal: bool = False
    absent: bool = False  # the party fought without this PC
    alongside: list[int] = field(default_factory=list)  # fights still open when it began
    # What it would have begun with, now that an earlier fight is or is no longer a rehearsal.
    rebased_on: Wounds | None = None
    kind: Literal["fight"] = "fight"

    def for_record(self, wounds: Wounds) -> Wounds:
        """What these wounds in the fight come to in the record."""
        return (self.rebased_on or self.began).after_change(self.began, wounds)

    @property
    def is_unsaved(self) -> bool:
        return self.now != (self.saved or self.began)

    def overtakes(self, earlier: "InFight") -> bool:
        """A fight that was started and then left alone does not shut out one that is still open."""
        is_elsewhere = self.absent and not self.began.dead  # the party may have split up
        took_place = self.now != self.began or (self.fought and self.over and not is_elsewhere)
        return not self.rehearsal and (took_place or earlier.fight not in self.alongside)


RecordEntry = ByHand | Rest | ShortRest | InFight


@dataclass
class Record:
    """Entries are in the order in which they began. One that is overtaken changes no more."""

    entries: list[RecordEntry] = field(default_factory=list)

    @property
    def wounds(self) -> Wounds:
        return _sum_up(self.entries, [])

    @property
    def carried(self) -> Wounds:
        """What the next fight starts with: these count the fights that nobody has ended."""
        return _sum_up(self.entries, self.current())

    def fights(self) -> list[InFight]:
        return [entry for entry in self.entries if isinstance(entry, InFight)]

    def in_fight(self, fight_id: int) -> InFight | None:
        return next((entry for entry in self.fights() if entry.fight == fight_id), None)

    def overtaken_by(self, entry: InFight) -> RecordEntry | None:
        """The latest thing that has made this fight an old one."""
        for later in reversed(self.entries):
            if later is entry:
                break
            if not isinstance(later, InFight) or later.overtakes(entry):
                return later
        return None

    def current(self) -> list[InFight]:
        """The fights that may still change the record."""
        return [one for one in self.fights() if not one.rehearsal and not self.overtaken_by(one)]

    def begin(self, entry: InFight) -> None:
        entry.alongside = [one.fight for one in self.current() if not one.over]
        self.add(entry)

    def add(self, entry: RecordEntry) -> None:
        """The party moves on, and takes with it the wounds of any fight that it never ended."""
        if not (isinstance(entry, InFight) and entry.rehearsal):
            self._save(unfinished_too=True)
        self.entries.append(entry)
        if len(self.entries) > LONGEST_RECORD:
            self._shorten()

    def follow(self, entry: InFight, now: Wounds, fought: bool, over: bool) -> None:
        has_just_ended = over and not entry.over and not entry.rehearsal
        if entry.over and not over and entry in self.current():
            entry.saved = None  # the end has been undone
        entry.now, entry.fought = now, fought
        if has_just_ended:
            # First, since its end may overtake a fight that was open beside it.
            self._save(unfinished_too=True)
        entry.over = over
        self._save()

    def rehearse(self, entry: InFight, rehearsal: bool, fitted: Callable[[Wounds], Wounds]) -> None:
        """Each later fight keeps what it did itself. `fitted` is `Member.fitted`."""
        if entry.rehearsal == rehearsal:
            return
        entry.rehearsal = rehearsal
        if not rehearsal and entry.saved is None and self.overtaken_by(entry):
            entry.saved = entry.now
        self._save()
        for position in range(self.entries.index(entry), len(self.entries)):
            later = self.entries[position]
            if isinstance(later, InFight):
                later.rebased_on = fitted(self._start_of(later, self.entries[:position]))

    def _start_of(self, entry: InFight, earlier: list[RecordEntry]) -> Wounds:
        """A fight that was open beside it may have gone on since, and that is no part of it."""
        beside = [
            one for one in self.fights() if one.fight in entry.alongside and not one.rehearsal
        ]
        return beside[-1].for_record(entry.began) if beside else _sum_up(earlier, [])

    def insist(self, entry: InFight, fitted: Callable[[Wounds], Wounds]) -> None:
        """Makes an old fight the latest."""
        self.rehearse(entry, True, fitted)
        self.entries.remove(entry)
        entry.began, entry.saved, entry.rebased_on = self.carried, entry.now, None
        entry.rehearsal, entry.alongside = False, []
        self.add(entry)

    def close(self, entry: InFight) -> None:
        """For a fight that is being deleted. Its wounds stay, unless it was a rehearsal."""
        if entry in self.current():
            entry.saved = entry.now
        entry.now, entry.over = entry.saved or entry.began, True
        if entry.rehearsal or entry.now == entry.began:
            self.entries.remove(entry)
        self._save()

    def _save(self, unfinished_too: bool = False) -> None:
        for entry in self.current():
            if entry.over or unfinished_too:
                entry.saved = entry.now

    def _shorten(self) -> None:
        """Old rehearsals go first, so that no number of them pushes out a paused fight."""
        rehearsals = [one for one in self.fights()[: -LONGEST_RECORD // 2] if one.rehearsal]
        if rehearsals:
            self.entries.remove(rehearsals[0])
        else:
            self.entries[:2] = [ByHand(_sum_up(self.entries[:2], self.current()))]


def _sum_up(entries: list[RecordEntry], as_they_stand: list[InFight]) -> Wounds:
    wounds = Wounds()
    for entry in entries:
        if isinstance(entry, ByHand):
            wounds = wounds.after_setting(entry.before or wounds, entry.wounds)
        elif isinstance(entry, Rest | ShortRest):
            wounds = wounds if wounds.dead else entry.after(wounds)
        elif not entry.rehearsal:
            left = entry.now if entry in as_they_stand else entry.saved
            if left and left != entry.began:
                wounds = entry.for_record(left)
    return wounds
