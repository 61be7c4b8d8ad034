"""The open questions as the GM sees them, and the command that is waiting for them."""

from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from knockabout.engine.grid.areas import blast_of
from knockabout.engine.kernel.oracle import YES_OR_NO
from knockabout.table import messages, questions
from knockabout.table.map_view import Position
from knockabout.table.records import Pending, Question
from knockabout.table.state import TableState


class RulingView(TypedDict):
    key: str
    title: str


class QuestionView(TypedDict):
    id: str
    who: str
    kind: Literal["total", "band", "test", "choice"]
    text: str
    secret: bool
    # Of a choice,
    options: list[str]
    can_remember: bool
    takes_feet: bool
    # and of a roll.
    edge: int
    dice: str
    lowest: int
    highest: int
    rulings: list[RulingView]


class CommandView(TypedDict):
    """What the page needs of a command in order to point at it, or to declare it again."""

    type: str
    actor: NotRequired[str]
    action: NotRequired[str]
    targets: NotRequired[list[str]]
    aim: NotRequired[Position]
    manner: NotRequired[str]
    slot: NotRequired[int]
    option: NotRequired[str]
    form: NotRequired[str]
    direction: NotRequired[messages.Direction]
    edge: NotRequired[Literal["advantage", "disadvantage"]]
    from_afar: NotRequired[bool]


class PromptView(TypedDict):
    command: CommandView
    has_begun: bool
    has_narration: bool
    can_go_back: bool
    app_rolls: bool
    questions: list[QuestionView]
    ahead: list[QuestionView]
    area: list[Position]
    waiting: int


_COMMAND_FIELDS = set(CommandView.__annotations__)


def prompt_view(state: TableState, pending: Pending, app_rolls_for: list[str]) -> PromptView:
    command, fight = pending.command, state.fight
    area = []
    if isinstance(command, messages.Use) and not state.mapless:
        user = fight.creature(command.actor)
        action = user.stats.action(command.action)
        if action.area is not None:
            area = sorted(blast_of(fight, user, action, command.aim or (user.x, user.y)).squares)
    return {
        "command": cast(
            CommandView, command.model_dump(include=_COMMAND_FIELDS, exclude_none=True)
        ),
        "has_begun": pending.has_begun,
        "has_narration": bool(pending.draft and pending.draft.lines),
        "can_go_back": any(answer.by == "gm" for answer in pending.answers.values()),
        "app_rolls": fight.creature(pending.questions[0].who).side in app_rolls_for,
        "questions": [_question(question) for question in pending.questions],
        "ahead": [_question(question) for question in pending.ahead],
        "area": area,
        "waiting": len(pending.waiting),
    }


def _question(question: Question) -> QuestionView:
    is_roll = question.kind != "choice"
    lowest, highest = questions.span(question) if is_roll else (0, 0)
    is_reaction = question.key.startswith("reaction.") and tuple(question.options) == YES_OR_NO
    return {
        "id": question.id,
        "who": question.who,
        "kind": question.kind,
        "text": question.text,
        "secret": question.secret,
        "options": question.options,
        "can_remember": is_reaction,
        "takes_feet": question.takes_feet,
        "edge": question.edge,
        "dice": questions.notation(question) if is_roll else "",
        "lowest": lowest,
        "highest": highest,
        "rulings": [
            {"key": name, "title": questions.ruling_title(question, name)}
            for name in question.rulings
        ],
    }
