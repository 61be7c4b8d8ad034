import re
from pathlib import Path

import pytest

from knockabout.encounters.loading import build_encounter
from knockabout.engine.model.gaits import GAITS
from knockabout.engine.model.occasions import OCCASIONS, ZONE_OCCASIONS
from knockabout.engine.model.status import NUMBERS, POWERS, ROLLS
from knockabout.formats import (
    attack,
    battlemap,
    creature,
    encounter,
    spell_change,
    status,
    training,
    uses,
    when,
)
from knockabout.formats.base import FileModel, validated
from knockabout.formats.steps.kinds import STEP_SPECS
from knockabout.formats.toml_text import parse_toml
from knockabout.rules import known_rules

DOCS = Path(__file__).parents[2] / "docs"
VOCABULARY = [DOCS / f"{name}.md" for name in ("content", "statuses", "moving")]
MANUAL = [
    *VOCABULARY,
    *[DOCS / f"{name}.md" for name in ("encounters", "characters", "items", "entries", "rulings")],
]
PAGES = [*MANUAL, *sorted((DOCS / "rules").glob("*.md"))]
EXAMPLES = [
    pytest.param(text, id=page.stem)
    for page in PAGES
    for text in re.findall(r"```toml\n(.*?)```", page.read_text(), re.DOTALL)
]


@pytest.mark.parametrize("text", EXAMPLES)
def test_each_example_in_the_manual_loads_with_nothing_ignored(text):
    spec = validated(encounter.EncounterSpec, parse_toml(text, ()))
    assert [one for one in build_encounter(spec).ignored if not one.endswith("(in part)")] == []


def test_the_manual_names_every_key():
    page = "".join(one.read_text() for one in MANUAL)
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    modules = (attack, battlemap, creature, encounter, spell_change, status, training, uses, when)
    models = [one for module in modules for one in vars(module).values() if isinstance(one, type)]
    keys = {
        field.alias or name
        for model in (*models, *STEP_SPECS.values())
        if issubclass(model, FileModel)
        for name, field in model.model_fields.items()
    }
    assert keys - in_code - {"spell"} == set()


@pytest.mark.parametrize(
    "rule_id", ["knockdown", "knockback-mass", "knockback-size", "precipice", "npcko"]
)
def test_each_rules_page_has_its_options_and_its_source(rule_id):
    page, rule = (DOCS / "rules" / f"{rule_id}.md").read_text(), known_rules()[rule_id]
    assert [option.key for option in rule.options if f"| `{option.key}` |" not in page] == []
    assert rule.source.split()[-1] in page


def test_the_manual_names_every_kind_of_step_trigger_modifier_and_power():
    page = "".join(one.read_text() for one in VOCABULARY)
    words = [*STEP_SPECS, *OCCASIONS, *ZONE_OCCASIONS, *NUMBERS, *ROLLS, *POWERS, *GAITS]
    assert [word for word in words if f"`{word}`" not in page] == []


def test_each_kind_of_step_has_one_row():
    text = "".join(page.read_text() for page in VOCABULARY)
    tables = "".join(re.findall(r"^\| `do` \|.*?\n\n", text, re.DOTALL | re.MULTILINE))
    first_cells = " ".join(re.findall(r"^\| ([^|]+)", tables, re.MULTILINE))
    kinds = [word for word in re.findall(r"`(.+?)`", first_cells) if word != "do"]
    assert sorted(kinds) == sorted(STEP_SPECS)


def _anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for page in [*DOCS.rglob("*.md"), *DOCS.parent.glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in _anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
