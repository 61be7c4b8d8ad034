"""One PC's wounds, as a record of the fights, rests and corrections that led to them."""

from dataclasses import dataclass, field
from typing import Literal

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

    @classmethod
    def of(cls, creature: Creature) -> "Wounds":
        spent = {pool: used for pool in creature.stats.pools if (used := creature.count(pool))}
        damage, dead = creature.stats.hp - creature.hp, creature.life == DEAD
        return cls(damage, creature.temp_hp, min(creature.exhaustion, 5), spent, dead)

    def after_long_rest(self) -> "Wounds":
        return self if self.dead else Wounds(exhaustion=max(0, self.exhaustion - 1))


@dataclass
class ByHand:
    wounds: Wounds
    kind: Literal["hand"] = "hand"


@dataclass
class Rest:
    kind: Literal["rest"] = "rest"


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
    kind: Literal["fight"] = "fight"

    @property
    def is_unsaved(self) -> bool:
        return self.now != (self.saved or self.began)

    def overtakes(self, earlier: "InFight") -> bool:
        """A fight that was started and then left alone does not shut out one that is still open."""
        is_elsewhere = self.absent and not self.began.dead  # the party may have split up
        took_place = self.now != self.began or (self.fought and self.over and not is_elsewhere)
        return not self.rehearsal and (took_place or earlier.fight not in self.alongside)


Entry = ByHand | Rest | InFight


@dataclass
class Record:
    """Entries are in the order in which they began. One that is overtaken changes no more."""

    entries: list[Entry] = field(default_factory=list)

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

    def overtaken_by(self, entry: InFight) -> Entry | None:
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

    def add(self, entry: Entry) -> None:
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

    def rehearse(self, entry: InFight, rehearsal: bool) -> None:
        entry.rehearsal = rehearsal
        self._save()

    def insist(self, entry: InFight) -> None:
        """Makes an old fight the latest."""
        self.entries.remove(entry)
        entry.began, entry.saved = self.carried, entry.now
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


def _sum_up(entries: list[Entry], as_they_stand: list[InFight]) -> Wounds:
    wounds = Wounds()
    for entry in entries:
        if isinstance(entry, ByHand):
            wounds = entry.wounds
        elif isinstance(entry, Rest):
            wounds = wounds.after_long_rest()
        elif not entry.rehearsal:
            left = entry.now if entry in as_they_stand else entry.saved
            if left and left != entry.began:
                wounds = left
    return wounds
