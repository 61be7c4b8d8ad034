"""Rules never roll. They ask an oracle, which stands for a table, for every branch or a seed."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from knockabout.engine.dice.dice import D20, STRAIGHT, Dice
from knockabout.engine.dice.favour import Favour
from knockabout.engine.kernel.hit import Impact
from knockabout.engine.kernel.open_test import OpenTest, Rolled
from knockabout.engine.model.creature import Creature

# How a d20 test went, worst first. Only PASSED and FAILED arise unless the `Ask` wants more.
NATURAL_ONE: Final = 0
FAILED_BADLY: Final = 1
FAILED: Final = 2
PASSED: Final = 3
PASSED_WELL: Final = 4
NATURAL_TWENTY: Final = 5

YES: Final = "yes"
NO: Final = "no"
YES_OR_NO: Final[tuple[str, ...]] = (YES, NO)

_key_numbers: Final[dict[str, int]] = {}


class Ask:
    """A kind of question. Each is a constant beside the rule that asks it.

    `key` is stored in saved fights, so it never changes. `title` is said aloud, with `{}` standing
    for what this one is about. A `secret` question and its answer are for the GM alone. `grades`
    are the finer results that matter, and `margin` is what it takes to pass well or fail badly.
    A `presumed` choice is one that exact odds take as made. A check's `purpose` is for modifiers.
    """

    def __init__(
        self,
        key: str,
        title: str,
        grades: tuple[int, ...] = (),
        secret: bool = False,
        presumed: bool = False,
        margin: int = 5,
        critical_on: int = 20,
        purpose: str = "",
    ) -> None:
        self.key = key
        self.purpose = purpose
        # For oracles that keep a list by key. It depends on the order of imports, so is never kept.
        self.number: i64 = _key_numbers.setdefault(key, len(_key_numbers))
        self.title = title
        self.grades = grades
        self.secret = secret
        self.presumed = presumed
        self.margin = margin
        self.critical_on = critical_on  # the lowest face that counts as a natural 20
        self._natural_one = NATURAL_ONE in grades
        self._natural_twenty = NATURAL_TWENTY in grades
        self._badly = FAILED_BADLY in grades
        self._well = PASSED_WELL in grades

    def grade(self, face: int, total: int, dc: int) -> int:
        if face >= self.critical_on and self._natural_twenty:
            return NATURAL_TWENTY
        if face == 1 and self._natural_one:
            return NATURAL_ONE
        if total >= dc:
            return PASSED_WELL if self._well and total >= dc + self.margin else PASSED
        return FAILED_BADLY if self._badly and total <= dc - self.margin else FAILED


REROLL: Final = Ask("d20.reroll", "the natural 1, rolled again")
BONUS_DIE: Final = Ask("d20.bonus", "further die for the {} roll")


def band_of(total: int, cuts: tuple[int, ...]) -> int:
    """How many of the rising `cuts` the total meets."""
    band = 0
    while band < len(cuts) and total >= cuts[band]:
        band += 1
    return band


@mypyc_attr(allow_interpreted_subclasses=True)
class Oracle:
    """Ask for no more than the rule needs: odds branch once for each answer that can differ."""

    def total(
        self, ask: Ask, who: Creature, about: str, dice: Dice, roll_mode: int = STRAIGHT
    ) -> int:
        """A roll whose number matters, such as damage."""
        raise NotImplementedError

    def favoured(self, ask: Ask, who: Creature, about: str, dice: Dice, favour: Favour) -> int:
        """`total`, of dice that are rolled in the roller's favour."""
        die = Dice(1, dice.sides)
        return sum(favour.faces(dice, lambda: self.total(ask, who, about, die))) + dice.bonus

    def band(
        self,
        ask: Ask,
        who: Creature,
        about: str,
        dice: Dice,
        cuts: tuple[int, ...],
        roll_mode: int = STRAIGHT,
    ) -> int:
        """How many of `cuts` a roll meets."""
        return band_of(self.total(ask, who, about, dice, roll_mode), cuts)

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
        """The grade of d20 + `bonus` + any dice against `dc`. Negative sides are subtracted."""
        raise NotImplementedError

    def open_test(self, ask: Ask, who: Creature, about: str, test: OpenTest) -> Rolled:
        """A d20 test that may yet be changed. Its margin is true as far as any change can reach."""
        if test.rerolls_ones:
            faces = [self.total(ask, who, about, D20) for _ in range(test.d20s)]
        else:
            faces = [self.total(ask, who, about, D20, test.roll_mode)]
        face = test.face(faces, self.total(REROLL, who, about, D20) if test.rerolls(faces) else 0)
        extra = 0
        for sides in test.bonus_dice:
            shown = self.total(BONUS_DIE, who, about, Dice(1, abs(sides)))
            extra += shown if sides > 0 else -shown
        total = test.total(face, extra)
        return Rolled(ask.grade(face, total, test.dc), total - test.dc)

    def declines(self, ask: Ask) -> bool:
        """Whether this offer is sure to be turned down, so that no roll need allow for it."""
        return False

    def read(self, ask: Ask, who: Creature, about: str, ways: dict[str, int]) -> str:
        """A fact about dice that have been totalled, given the ways in which each could be so."""
        left = self.total(ask, who, about, Dice(1, sum(ways.values())))
        for answer, count in ways.items():
            left -= count
            if left <= 0:
                return answer
        raise AssertionError("the roll is within the sum of the ways")

    def impact(self, ask: Ask, about: str, impact: Impact) -> int:
        """The total of a collision or a fall. Odds group the totals that have the same result."""
        return self.total(ask, impact.victims[0], about, impact.dice)

    def choose(self, ask: Ask, who: Creature, about: str, options: tuple[str, ...]) -> str:
        """A decision. The last option is always the one that changes least."""
        raise NotImplementedError

    def open_batch(self) -> None:
        """Until `close_batch`, no question depends on another, so a table asks them together."""

    def close_batch(self) -> None:
        """See `open_batch`."""
