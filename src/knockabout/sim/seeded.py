"""Dice with one stream for each seed, fight, creature and kind of question.

So an extra die under one rule set shifts no attack roll, and fight 7 is the same fight
whoever plays it, and in whatever order.
"""

from hashlib import blake2b
from typing import Final

from mypy_extensions import i64

from knockabout.engine.dice.dice import STRAIGHT, Dice
from knockabout.engine.kernel.oracle import Ask, Oracle
from knockabout.engine.model.creature import Creature
from knockabout.tactics.base import Tactics

# Every product stays under 2**63, so that compiled and plain builds roll alike.
_32_BITS: Final = 0xFFFFFFFF
_NEXT_QUESTION: Final = 0x61C88647
_NEXT_DIE: Final = 0x3C6EF35F
_NEXT_FIGHT: Final = 0x2545F491


def _scrambled(bits: i64) -> i64:
    """A 32-bit xorshift-multiply hash."""
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD) & _32_BITS
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & _32_BITS
    return bits ^ (bits >> 15)


class Asked:
    """How often one kind of question has been put in this fight."""

    def __init__(self, key: str) -> None:
        self.key: Final = key
        self.rolls: i64 = 0


class _Stream:
    def __init__(self, seed: int, creature_id: str, asked: Asked) -> None:
        digest = blake2b(f"{seed}\n{creature_id}\n{asked.key}".encode(), digest_size=4).digest()
        self.asked: Final = asked
        self.salt: Final[i64] = int.from_bytes(digest, "big")
        self.last_used: i64 = -1  # a count of the fights started
        self.position: i64 = 0


class SeededOracle(Oracle):
    """Each question takes one place in its stream, however many dice it throws."""

    def __init__(self, seed: int, creatures: int) -> None:
        self.seed: Final = seed
        self.deciders: list[Tactics] = []  # by creature. With none, every offer is declined
        self.asked: Final[list[Asked]] = []
        self._creatures: Final[i64] = creatures
        self._fight: i64 = 0
        self._started: i64 = 0
        self._bits: i64 = 0
        self._streams: Final[list[_Stream | None]] = []  # by `Ask.number`, and then by creature
        self._slots: i64 = 0  # its length
        self._of_newcomers: Final[dict[tuple[str, str], _Stream]] = {}

    def start_fight(self, number: int) -> None:
        self._fight = number
        self._started += 1
        for asked in self.asked:
            asked.rolls = 0

    def _open(self, ask: Ask, who: Creature) -> None:
        slot = ask.number * self._creatures + who.index
        if who.index >= self._creatures:
            stream: _Stream | None = self._newcomers_stream(ask.key, who)
        else:
            stream = self._streams[slot] if slot < self._slots else None
        if stream is None:
            self._streams.extend([None] * (slot + 1 - self._slots))
            self._slots = len(self._streams)
            stream = self._streams[slot] = self._new_stream(ask.key, who)
        if stream.last_used != self._started:
            stream.last_used = self._started
            stream.position = _scrambled((stream.salt + self._fight * _NEXT_FIGHT) & _32_BITS)
        self._bits = stream.position = (stream.position + _NEXT_QUESTION) & _32_BITS
        stream.asked.rolls += 1

    def _newcomers_stream(self, key: str, who: Creature) -> _Stream:
        """By its id, since its index depends on who else has joined in this fight."""
        if (key, who.id) not in self._of_newcomers:
            self._of_newcomers[key, who.id] = self._new_stream(key, who)
        return self._of_newcomers[key, who.id]

    def _new_stream(self, key: str, who: Creature) -> _Stream:
        if not any(asked.key == key for asked in self.asked):
            self.asked.append(Asked(key))
        return _Stream(self.seed, who.id, next(asked for asked in self.asked if asked.key == key))

    def face(self, sides: i64) -> i64:
        bits = _scrambled(self._bits)
        self._bits = (bits + _NEXT_DIE) & _32_BITS
        return (bits * sides >> 32) + 1

    def _better_or_worse(self, sides: i64, roll_mode: i64) -> i64:
        first, second = self.face(sides), self.face(sides)
        return max(first, second) if roll_mode > 0 else min(first, second)

    def total(
        self, ask: Ask, who: Creature, about: str, dice: Dice, roll_mode: int = STRAIGHT
    ) -> int:
        self._open(ask, who)
        total: i64 = dice.bonus
        if dice.count == 1 and not roll_mode:
            return total + self.face(dice.sides)
        for _ in range(dice.count):
            total += (
                self._better_or_worse(dice.sides, roll_mode) if roll_mode else self.face(dice.sides)
            )
        return total

    def test(
        self,
        ask: Ask,
        who: Creature,
        about: str,
        bonus: int,
        dc: int,
        roll_mode: int,
        bonus_dice: tuple[int, ...],
    ) -> int:
        self._open(ask, who)
        face = self._better_or_worse(20, roll_mode) if roll_mode else self.face(20)
        total = face + bonus
        for sides in bonus_dice:
            total += self.face(sides) if sides > 0 else -self.face(-sides)
        return ask.grade(face, total, dc)

    def choose(self, ask: Ask, who: Creature, about: str, options: tuple[str, ...]) -> str:
        if not self.deciders:
            return options[-1]
        return self.deciders[self.player_of(who)].decide(ask, who, options)

    def player_of(self, who: Creature) -> i64:
        """The index of the creature whose tactics play it."""
        if who.index < self._creatures:
            return who.index
        bond = who.statuses[0].source if who.statuses else 0  # to whoever summoned it
        return self.player_of(who.fight_index.everyone[bond]) if bond < who.index else 0
