import re
from pathlib import Path

import pytest

from knockabout.encounters.loading import build_encounter
from knockabout.engine.model.occasions import OCCASIONS, ZONE_OCCASIONS
from knockabout.engine.model.status import NUMBERS, POWERS, ROLLS
from knockabout.formats import attack, battlemap, creature, encounter, status, when
from knockabout.formats.base import FileModel, validated
from knockabout.formats.steps.kinds import STEP_SPECS
from knockabout.formats.toml_text import parse_toml
from knockabout.rules import known_rules

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [
    DOCS / "encounters.md",
    DOCS / "content.md",
    DOCS / "moving.md",
    *sorted((DOCS / "rules").glob("*.md")),
]
EXAMPLES = [
    pytest.param(text, id=page.stem)
    for page in PAGES
    for text in re.findall(r"```toml\n(.*?)```", page.read_text(), re.DOTALL)
]


@pytest.mark.parametrize("text", EXAMPLES)
def test_each_example_in_the_manual_loads_with_nothing_ignored(text):
    spec = validated(encounter.EncounterSpec, parse_toml(text, ()))
    assert build_encounter(spec).ignored == []


def test_the_manual_names_every_key():
    names = ("encounters", "content", "characters", "entries", "moving")
    page = "".join((DOCS / f"{name}.md").read_text() for name in names)
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    modules = (attack, battlemap, creature, encounter, status, when)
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
    page = (DOCS / "content.md").read_text()
    words = [*STEP_SPECS, *OCCASIONS, *ZONE_OCCASIONS, *NUMBERS, *ROLLS, *POWERS]
    assert [word for word in words if f"`{word}`" not in page] == []
