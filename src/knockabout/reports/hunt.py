"""A hunt as one HTML file that needs nothing else."""

from pathlib import Path

from knockabout.formats.faults import key_in_words
from knockabout.lab.hunt.findings import Hunt
from knockabout.lab.hunt.pairings import LEVELS
from knockabout.lab.hunt.suspects import KINDS
from knockabout.reports import charts, hunt_words
from knockabout.reports.templating import render


def hunt_html(hunt: Hunt, folder: Path) -> str:
    """`folder` is where the findings' encounter files are."""
    overview = [
        charts.ranking(
            haul.rule_set.title,
            [(key_in_words(kind.key), haul.subjects.get(kind.key, 0)) for kind in KINDS],
            "suspect creatures, weapons or levels",
        )
        for haul in hunt.results
    ]
    return render(
        "lab_hunt.html",
        hunt=hunt,
        answer=hunt_words.answer(hunt),
        overview=overview,
        folder=folder,
        levels=list(LEVELS),
        words=hunt_words,
    )
