"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from knockabout.encounters.loading import example_names
from knockabout.rulekit import NUMBER, HouseRule, Option, Settings

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "NOTICE.md", *sorted((ROOT / "docs").rglob("*.md"))]
# Those that need no file of the reader's, and that end.
RUNNABLE = re.compile(
    rf"^(?:knockabout|python3 scripts/play.py) ((?:bestiary|content|"
    rf"(?:odds|sim|compare|sweep|cards) (?:{'|'.join(example_names())})\b)(?:.*\\\n)*.*)",
    re.MULTILINE,
)
COMMANDS = sorted(
    {
        command
        for page in PAGES
        for command in RUNNABLE.findall(page.read_text("utf-8"))
        if "--scheduler" not in command
    }
)


def test_the_api_page_runs():
    result = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_in_the_manual_runs(command, knockabout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = shlex.split(command.replace("\\\n", " "), comments=True)
    brief = ["--fights", 10, "--workers", 1] if words[0] in ("sim", "compare", "sweep") else []
    outcome = knockabout(*words, *brief)
    assert outcome.code == 0, outcome.err


def test_the_tutorial_quotes_its_example_exactly():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "examples/stagger").glob("*.*"))
    quoted = re.findall(
        r"```(?:python|toml)\n(.*?)```", (ROOT / "docs/sixth-rule.md").read_text(), re.S
    )
    assert len(quoted) == 3
    assert [block for block in quoted if block not in source] == []


def test_the_card_in_the_manual_can_be_made():
    [program] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/cards.md").read_text("utf-8"), re.S
    )
    made = {}
    exec(program, made)
    rule = HouseRule(Settings((Option("limit", NUMBER, 12, ""),), {}))
    assert made["card"](rule, 2014).passages[0].table[1] == [12, "1 turn"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings_that_exist(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings
            ]
