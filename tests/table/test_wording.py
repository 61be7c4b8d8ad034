import inspect
from pathlib import Path
from random import Random
from string import Formatter

import pytest

import knockabout
from knockabout.engine.kernel import events
from knockabout.engine.kernel.oracle import Ask
from knockabout.table import questions
from knockabout.table.messages import Reply
from knockabout.table.wording import FOR_THE_GM, PLAIN_TO_SEE
from tests.support.stage import duel

WORDS = PLAIN_TO_SEE | FOR_THE_GM
SOURCES = Path(__file__).parents[2] / "src" / knockabout.__name__


def test_every_event_has_words_for_one_audience():
    kinds = {
        kind
        for name, kind in vars(events).items()
        if inspect.isclass(kind) and issubclass(kind, events.Event) and not name.startswith("Of")
    }
    assert kinds - set(WORDS) == {events.Event, events.Remark, events.TakesDamage}
    assert not set(PLAIN_TO_SEE) & set(FOR_THE_GM)


@pytest.mark.parametrize("kind", WORDS, ids=lambda kind: kind.__name__)
def test_the_words_use_only_what_the_event_holds(kind):
    fields = {field for _, field, _, _ in Formatter().parse(WORDS[kind]) if field}
    assert [field for field in fields if not holds(kind, field)] == []


def holds(kind, field):
    """A compiled class has its fields as attributes, and a plain one as parameters."""
    return hasattr(kind, field) or field in inspect.signature(kind.__init__).parameters


def test_the_engine_has_no_words_of_its_own():
    sources = [path for path in (SOURCES / "engine").rglob("*.py") if path.name != "witness.py"]
    assert len(sources) > 50
    speaking = [
        path.name
        for path in sources
        if any(call in path.read_text("utf-8") for call in (".announce(", "witness.note("))
    ]
    assert speaking == []


def test_an_answer_outlasts_a_change_of_wording_but_not_of_subject_or_dc():
    mira = duel("1 fire")["mira"]

    def asked(title, about="Bite", dc=12):
        return questions.d20_question(Ask("save", title), mira, about, 2, dc, 0, ())

    first = asked("save against {}")
    answer = questions.checked_answer(first, Reply(question="save", total=14), Random(0), False)
    assert answer.fits(asked("resist {}"))
    assert not answer.fits(asked("save against {}", about="Claw"))
    assert not answer.fits(asked("save against {}", dc=13))
