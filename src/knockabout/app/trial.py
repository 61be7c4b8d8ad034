"""The work behind "test this fight". It is slow, so each door runs it apart from the table."""

from collections.abc import Callable
from dataclasses import replace

from typing_extensions import TypedDict

from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.encounter import EncounterSpec
from knockabout.lab import studies
from knockabout.lab.workers import Workers
from knockabout.reports import words
from knockabout.table.records import Data

Tell = Callable[[Data], None]


class ReplayView(TypedDict):
    fight: int
    seed: int
    tactics: str


class ExampleView(TypedDict):
    title: str
    story: str
    replay: ReplayView


class Verdict(TypedDict):
    answer: list[str]  # the first is the headline
    ignored: list[str]
    unused: list[str]  # a line for each kind of creature
    examples: list[ExampleView]
    report: str


def run_trial(wanted: Data, tell: Tell) -> None:
    """Tells of its progress, and then gives a verdict or an error."""
    try:
        tell({"verdict": _verdict(tell, **wanted)})
    except InputError as error:
        tell({"error": str(error)})


def _verdict(tell: Tell, encounter: Data, fights: int, tactics: str) -> Verdict:
    """With house rules on, the fight is also played without them, on the same dice."""
    spec = validated(EncounterSpec, encounter)
    run = studies.Run(
        fights,
        tactics=tactics,
        workers=Workers(1),
        progress=lambda done, of: tell({"done": done, "of": of}),
    )
    has_rules = any(rule != "none" for rule in spec.rules)
    study = studies.compare(spec, run) if has_rules else studies.simulate(spec, run)
    # The plotting library is slow to load, so it waits until the progress bar has run.
    from knockabout.reports.study import study_html

    as_prepared = replace(study, kind="sim", arms=study.arms[-1:])
    return {
        "answer": words.answer(as_prepared) + (words.answer(study)[:1] if has_rules else []),
        "ignored": study.ignored,
        "unused": words.unused(study),
        "examples": [
            {
                "title": f"Watch the {kind} fight",
                "story": f"The {kind}: {words.outline(example)}.",
                "replay": {"fight": example.number, "seed": run.seed, "tactics": tactics},
            }
            for kind, example in study.examples(study.arms[-1]).items()
        ],
        "report": study_html(study),
    }
