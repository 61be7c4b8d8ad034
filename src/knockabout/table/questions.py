"""The engine's questions in words to say aloud, and the checking of what the GM replies."""

import re
from random import Random

from knockabout.engine.attack.attack_roll import ATTACK_ROLL
from knockabout.engine.dice.dice import ADVANTAGE, STRAIGHT, Dice
from knockabout.engine.dice.favour import Favour
from knockabout.engine.kernel import oracle
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.model.creature import Creature
from knockabout.errors import InputError, unknown
from knockabout.table.messages import Reply
from knockabout.table.records import Answer, Question

# Rulings are stored under these names.
GRADES = {
    "natural 1": oracle.NATURAL_ONE,
    "fail by 5": oracle.FAILED_BADLY,
    "fail": oracle.FAILED,
    "pass": oracle.PASSED,
    "pass by 5": oracle.PASSED_WELL,
    "natural 20": oracle.NATURAL_TWENTY,
}
_GRADE_NAMES = {grade: name for name, grade in GRADES.items()}
_ATTACK_WORDS = {"fail": "miss", "pass": "hit", "pass by 5": "hit by 5"}
_FEET = re.compile(r"\s*([0-9]{1,5})\s*(?:ft\.?|feet|')?\s*", re.IGNORECASE)


class IllegalError(InputError):
    """The rules are against it, but the GM can have it done anyway."""


def roll_question(
    ask: Ask, who: Creature, about: str, dice: Dice, roll_mode: int, cuts: tuple[int, ...] = ()
) -> Question:
    question = _question(ask, who, about)
    question.kind = "band" if cuts else "total"
    question.sides = [dice.sides] * (dice.count if roll_mode == STRAIGHT else 2)
    question.bonus, question.edge, question.cuts = dice.bonus, roll_mode, list(cuts)
    if len(cuts) == 1:
        question.text += f", needs {cuts[0]}"
    return question


def d20_question(
    ask: Ask,
    who: Creature,
    about: str,
    bonus: int,
    dc: int,
    roll_mode: int,
    bonus_dice: tuple[int, ...],
) -> Question:
    question = _question(ask, who, about)
    question.kind = "test"
    question.text += f", {'AC' if ask.key == ATTACK_ROLL.key else 'DC'} {dc}"
    question.sides = [20] * (1 if roll_mode == STRAIGHT else 2) + [abs(one) for one in bonus_dice]
    first = len(question.sides) - len(bonus_dice)
    question.subtracted = [at for at, sides in enumerate(bonus_dice, first) if sides < 0]
    question.margin = ask.margin
    question.bonus, question.edge, question.cuts = bonus, roll_mode, [dc]
    grades = {oracle.FAILED, oracle.PASSED, *ask.grades}
    question.rulings = [name for name, grade in GRADES.items() if grade in grades]
    return question


def choice_question(ask: Ask, who: Creature, about: str, options: tuple[str, ...]) -> Question:
    question = _question(ask, who, about)
    question.options = list(options)
    return question


def _question(ask: Ask, who: Creature, about: str) -> Question:
    text = f"{who}: {ask.title.format(about)}"
    return Question(
        id="", key=ask.key, who=who.id, kind="choice", text=text, about=about, secret=ask.secret
    )


def grade_word(question: Question, grade: int) -> str:
    name = _GRADE_NAMES[grade]
    word = _ATTACK_WORDS.get(name, name) if question.key == ATTACK_ROLL.key else name
    return word.replace("by 5", f"by {question.margin}")


def ruling_title(question: Question, ruling: str) -> str:
    """Beside "hit by 5", a plain "hit" would pass for any hit at all."""
    word = grade_word(question, GRADES[ruling])
    return f"{word} by under {question.margin}" if f"{ruling} by 5" in question.rulings else word


def counted(question: Question, faces: list[int]) -> list[int]:
    """The faces as they add up: with advantage or disadvantage, only one of the first two."""
    faces = [max(face, Favour(*question.favour).lowest_face) for face in faces]
    signed = [-face if at in question.subtracted else face for at, face in enumerate(faces)]
    if question.edge == STRAIGHT:
        return signed
    return [(max if question.edge == ADVANTAGE else min)(signed[:2]), *signed[2:]]


def span(question: Question) -> tuple[int, int]:
    """The lowest total and the highest."""
    sides = counted(question, question.sides)
    lowest, highest = sum(min(one, 1) for one in sides), sum(max(one, -1) for one in sides)
    return lowest + question.bonus, highest + question.bonus


def notation(question: Question) -> str:
    sides = counted(question, question.sides)
    terms = [
        f"{'-' if one < 0 else '+'}{sides.count(one) if sides.count(one) > 1 else ''}d{abs(one)}"
        for one in dict.fromkeys(sides)
    ]
    return "".join(terms).removeprefix("+") + (f"{question.bonus:+d}" if question.bonus else "")


def arithmetic(question: Question, faces: list[int]) -> str:
    """Such as "(14 and 3) 14 + 7 = 21"."""
    terms = counted(question, faces) + ([question.bonus] if question.bonus else [])
    working = " + ".join(map(str, terms)).replace("+ -", "- ")
    if len(terms) > 1:
        working += f" = {sum(terms)}"
    return working if question.edge == STRAIGHT else f"({faces[0]} and {faces[1]}) {working}"


def thrown(question: Question, dice: Random) -> Answer:
    if any(question.favour):
        like = Dice(len(question.sides), question.sides[0])
        faces = Favour(*question.favour).faces(like, lambda: dice.randint(1, like.sides))
    else:
        faces = [dice.randint(1, sides) for sides in question.sides]
    return Answer(fingerprint=question.fingerprint, about=question.about, by="app", faces=faces)


def checked_answer(question: Question, reply: Reply, dice: Random, anyway: bool) -> Answer:
    given = reply.model_dump(exclude={"question", "remember"}, exclude_none=True)
    if len(given) > 1:
        raise InputError(f"{question.text}: give one of {' and '.join(given)}, not both")
    try:
        if question.takes_feet and reply.choice and reply.choice not in question.options:
            given["choice"] = f"{feet_in(reply.choice)} ft"
        elif question.kind == "choice" or reply.choice is not None:
            _require_among("choice", reply.choice or "", question.options)
        elif reply.ruling is not None:
            _require_among("ruling", reply.ruling, question.rulings)
        elif reply.faces is not None:
            _check_faces(question, reply.faces)
        elif reply.total is None:
            return thrown(question, dice)
        else:
            _check_total(question, reply.total, anyway)
    except InputError as error:
        raise type(error)(f"{question.text}: {error}") from None
    return Answer(fingerprint=question.fingerprint, about=question.about, by="gm", **given)


def _require_among(kind: str, word: str, allowed: list[str]) -> None:
    if word not in allowed:
        raise unknown(kind, word, allowed)


def _check_faces(question: Question, faces: list[int]) -> None:
    if len(faces) != len(question.sides):
        needed = "1 die is" if len(question.sides) == 1 else f"{len(question.sides)} dice are"
        raise InputError(f"{needed} needed, not {len(faces)}")
    for face, sides in zip(faces, question.sides, strict=True):
        if not 1 <= face <= sides:
            raise InputError(f"a d{sides} cannot show {face}")


def _check_total(question: Question, total: int, anyway: bool) -> None:
    """The GM can insist, since any roll may hold a bonus that we do not know of."""
    lowest, highest = span(question)
    if not (anyway or lowest <= total <= highest):
        raise IllegalError(f"{notation(question)} gives {lowest} to {highest}, not {total}")


def feet_in(distance: str) -> int:
    """Such as "70 ft", or a bare "70"."""
    match = _FEET.fullmatch(distance)
    if match is None:
        raise InputError(f'"{distance}" is not a distance. Give 0 to 99999 whole feet, as in 70 ft')
    return int(match[1])
