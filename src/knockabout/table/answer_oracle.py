"""The table's oracle: it answers from the answers so far, and stops at the first gap."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from knockabout.engine.attack.attack_roll import ATTACK_ROLL
from knockabout.engine.dice.dice import D20, STRAIGHT, Dice
from knockabout.engine.dice.favour import Favour
from knockabout.engine.kernel.open_test import RULED, SETTLED, OpenTest, Rolled
from knockabout.engine.kernel.oracle import (
    FAILED,
    NATURAL_ONE,
    PASSED,
    REROLL,
    YES,
    YES_OR_NO,
    Ask,
    Oracle,
    band_of,
)
from knockabout.engine.model.creature import Creature
from knockabout.engine.time_passing import HOURS
from knockabout.table import questions
from knockabout.table.narrator import Narrator
from knockabout.table.records import Answer, Question, SavedState

NATURAL = Ask("natural", "was that a natural {}?")


class Suspended(Exception):
    """The command needs answers. It is run again from the start when they come."""

    def __init__(self, asked: list[Question], draft: SavedState) -> None:
        self.questions = asked
        self.draft = draft


class AnswerOracle(Oracle):
    """`auto_answer` may supply an answer that the GM has not given, such as an automatic roll."""

    def __init__(
        self,
        answers: dict[str, Answer],
        narrator: Narrator,
        auto_answer: Callable[[Question, Creature], Answer | None],
    ) -> None:
        self.answers = answers
        self.narrator = narrator
        self.auto_answer = auto_answer
        self.used: dict[str, Answer] = {}
        self._times_asked: Counter[tuple[str, str]] = Counter()
        self._batch_depth = 0
        self._missing: list[Question] = []
        self._draft: SavedState | None = None

    def total(
        self, ask: Ask, who: Creature, about: str, dice: Dice, roll_mode: int = STRAIGHT
    ) -> int:
        total = self._roll(questions.roll_question(ask, who, about, dice, roll_mode), who)
        # The GM may insist on any total, but no fall heals, and no wait is over before it starts.
        least = min(dice.lowest, 1 if ask.key.endswith(HOURS.key) else 0)
        if total >= least or dice.sides == 20:
            return total
        self.narrator.rolled(f"{total} counts as {least}.")
        return least

    def favoured(self, ask: Ask, who: Creature, about: str, dice: Dice, favour: Favour) -> int:
        question = questions.roll_question(ask, who, about, dice, STRAIGHT)
        question.text += f", {favour.in_words()}"
        question.favour = (favour.reroll_up_to, favour.lowest_face, favour.twice)
        return max(self._roll(question, who), min(dice.lowest, 0))

    def band(
        self,
        ask: Ask,
        who: Creature,
        about: str,
        dice: Dice,
        cuts: tuple[int, ...],
        roll_mode: int = STRAIGHT,
    ) -> int:
        if band_of(dice.lowest, cuts) == band_of(dice.highest, cuts):
            return band_of(dice.lowest, cuts)
        question = questions.roll_question(ask, who, about, dice, roll_mode, cuts)
        return band_of(self._roll(question, who), cuts)

    def _roll(self, question: Question, who: Creature) -> int:
        answer = self._answer(question, who)
        if answer is None:
            return questions.span(question)[0]
        total, shown = _total_of(question, answer)
        self.narrator.rolled(f"{question.text} ({questions.notation(question)}): {shown}.")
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
        return self.open_test(ask, who, about, OpenTest(bonus, dc, roll_mode, bonus_dice)).grade

    def open_test(self, ask: Ask, who: Creature, about: str, test: OpenTest) -> Rolled:
        bonus, dc = test.bonus, test.dc
        question = questions.d20_question(
            ask, who, about, bonus, dc, test.roll_mode, test.bonus_dice
        )
        lowest, highest = questions.span(question)
        worst = max(1, test.least_face)
        least, most = test.total(worst, lowest - 1 - bonus), test.total(20, highest - 20 - bonus)
        grade = ask.grade(worst, least - test.most_taken, dc)
        if grade == ask.grade(20, most + test.most_added, dc):
            verb = "fail" if grade >= PASSED else "succeed"
            self.narrator.rolled(f"{question.text}: at {bonus:+d} it cannot {verb}.")
            return Rolled(grade, least - dc)
        answer = self._answer(question, who)
        if answer is None:
            return Rolled(PASSED, SETTLED)  # a stand-in within a batch, that leads to no question
        if answer.ruling is not None:
            grade = questions.GRADES.get(answer.ruling, FAILED)
            if grade == NATURAL_ONE and test.rerolls_ones:
                return self.open_test(ask, who, about, replace(test, rerolls_ones=False))
            rolled, shown = Rolled(grade, RULED), ""
        else:
            rolled, shown = self._as_rolled(ask, who, test, question, answer)
        word = questions.grade_word(question, rolled.grade)
        self.narrator.rolled(f"{question.text}: {shown}{word}.")
        return rolled

    def _as_rolled(
        self, ask: Ask, who: Creature, test: OpenTest, question: Question, answer: Answer
    ) -> tuple[Rolled, str]:
        """With its arithmetic. A typed total shows a 1 only if it is the lowest that there is."""
        first, shown = _total_of(question, answer)
        lowest = questions.span(question)[0]
        if answer.faces:
            faces, face = answer.faces[: test.d20s], questions.counted(question, answer.faces)[0]
        elif test.rerolls_ones and first == lowest:
            faces, face = [1], 1
        elif test.least_face:
            face = max(1, min(20, first - test.bonus))
            faces = [face]
        else:
            faces, face = [], self._face_behind(first, ask, question, who)
        extra = first - test.bonus - face
        if faces:
            again = self.total(REROLL, who, "", D20) if test.rerolls(faces) else 0
            face = test.face(faces, again)
        total = test.total(face, extra)
        shown += ", " if total == first else f", which becomes {total}, "
        return Rolled(ask.grade(face, total, test.dc), total - test.dc), shown

    def _face_behind(self, total: int, ask: Ask, question: Question, who: Creature) -> int:
        """A typed total is no die face, as it may hold a bonus that we do not know of.

        So the GM is asked about one that looks like a natural 1 or 20. Any other face is 0.
        """
        lowest, highest = questions.span(question)
        faces = {highest - 20 + face: face for face in range(ask.critical_on, 21)} | {lowest: 1}
        face, dc = faces.get(total, 0), question.cuts[0]
        natural, plain = ask.grade(face, total, dc), ask.grade(0, total, dc)
        misses_anyway = ask.key == ATTACK_ROLL.key and max(natural, plain) < PASSED
        if natural == plain or misses_anyway:
            return 0
        return face if self.choose(NATURAL, who, str(face), YES_OR_NO) == YES else 0

    def choose(self, ask: Ask, who: Creature, about: str, options: tuple[str, ...]) -> str:
        return self._choice(questions.choice_question(ask, who, about, options), who)

    def read(self, ask: Ask, who: Creature, about: str, ways: dict[str, int]) -> str:
        """The dice are there to be looked at, on the table or in the narration."""
        return self.choose(ask, who, about, tuple(ways))

    def measure(self, ask: Ask, who: Creature, about: str, options: tuple[str, ...]) -> str:
        """A choice that may also be any distance, for `questions.feet_in` to read."""
        question = questions.choice_question(ask, who, about, options)
        question.takes_feet = True
        return self._choice(question, who)

    def _choice(self, question: Question, who: Creature) -> str:
        answer = self._answer(question, who)
        return answer.choice if answer and answer.choice else question.options[-1]

    def open_batch(self) -> None:
        self._batch_depth += 1

    def close_batch(self) -> None:
        self._batch_depth -= 1
        if self._draft is not None and not self._batch_depth:
            raise Suspended(self._missing, self._draft)

    def _answer(self, question: Question, who: Creature) -> Answer | None:
        """None only within a batch, which goes on so as to find the rest of its questions."""
        self._times_asked[question.key, who.id] += 1
        question.id = f"{question.key}/{who.id}/{self._times_asked[question.key, who.id]}"
        answer = self.answers.get(question.id)
        if answer is None or not answer.fits(question):
            answer = self.auto_answer(question, who)
        if answer is not None:
            self.answers[question.id] = self.used[question.id] = answer
            return answer
        self._missing.append(question)
        self._draft = self._draft or self.narrator.saved_state()
        if not self._batch_depth:
            raise Suspended(self._missing, self._draft)
        return None


def _total_of(question: Question, answer: Answer) -> tuple[int, str]:
    """The total, and how to show it."""
    if answer.faces is None:
        return answer.total or 0, str(answer.total)
    total = sum(questions.counted(question, answer.faces)) + question.bonus
    return total, questions.arithmetic(question, answer.faces)
