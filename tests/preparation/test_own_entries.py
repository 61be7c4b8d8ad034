"""The GM's own spells, feats and items: in the library, on sheets, in backups and in exports."""

import tomllib
from contextlib import closing

import pytest

from knockabout import api
from knockabout.bestiary import Library
from knockabout.encounters.own_copies import copiable, copied, copy_of
from knockabout.encounters.own_reading import read_back
from knockabout.formats.base import validated
from knockabout.formats.own import OwnSpec
from knockabout.formats.steps.kinds import STEP_SPECS
from knockabout.formats.when import WhenSpec
from knockabout.preparation import remembering
from knockabout.store.campaign import Campaign
from tests.preparation.conftest import Editor, Gm

MULE = '[[monster]]\nname = "Angry Mule"\nac = 10\nhp = 9\nfeatures = ["mule kick"]\n'


def kick(feet=10, name="Mule Kick"):
    return {"name": name, "action": {"cost": "bonus", "push_ft": feet}}


def save(gm, entry, **more):
    response = gm.client.post("/own", json={"entry": entry, **more})
    assert response.is_success, response.text
    return response.json()


def refusal(gm, entry, **more):
    before = Library().items("own")
    response = gm.client.post("/own", json={"entry": entry, **more})
    assert (response.is_client_error, Library().items("own")) == (True, before)
    return response.json()


def kicks(plan):
    return [one for group in plan.view["groups"] for one in group["stats"]["attacks"]]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (kick(), ["As a bonus action: pushed 10 ft."]),
        ({"name": "Cook", "support": "none"}, ["It has nothing to do in a fight."]),
        (
            {
                "name": "Charm",
                "kind": "item",
                "trait": {"modifiers": [{"to": "saves", "dice": "1d4"}]},
            },
            ["Always: +1d4 to saves."],
        ),
        (
            {
                "name": "Slow Burn",
                "action": {
                    "steps": [
                        {
                            "do": "apply",
                            "rounds": 2,
                            "status": {"modifiers": [{"to": "ac", "add": -2}]},
                        }
                    ]
                },
            },
            ["As an action: slow burn (2 rounds).", "Slow burn: -2 to AC."],
        ),
    ],
)
def test_an_entry_is_read_back_in_words(gm, entry, words):
    assert gm.client.post("/own/readings", json={"entry": entry}).json() == words


SAVE_OR_PUSH = {"do": "save", "ability": "str", "dc": "{dc}"}


@pytest.mark.parametrize(
    ("keys", "field", "cause"),
    [
        ({"action": {"damage": "lots"}}, "action.damage", '"lots" is not a number or dice'),
        (
            {
                "action": {
                    "steps": [SAVE_OR_PUSH | {"fail": [{"do": "push", "distance_ft": "far"}]}]
                }
            },
            "action.steps.0.fail.0.distance_ft",
            "must be a whole number",
        ),
        (
            {"trait": {"modifiers": [{"to": "ac", "dice": "1d4"}]}},
            "trait.modifiers.0",
            "cannot have dice",
        ),
        (
            {"kind": "spell", "save": {"ability": "luck"}, "damage": "3 fire"},
            "save.ability.0",
            "luck",
        ),
        ({"action": {"cost": "free"}}, None, "does nothing yet"),
        (
            {
                "action": {
                    "trigger": "hits",
                    "damage": "3 fire",
                    "effect": [{"save": {"ability": "con"}}],
                }
            },
            "action.effect.0.save.ability",
            "nothing hangs on it",
        ),
        ({"choice": {"name": "colour"}}, "choice", "is not written as the SRDs' entries write it"),
        ({"acton": {}}, None, 'Did you mean "action"?'),
        ({"action": "kick"}, None, "must be a table"),
        ({"pools": {"grit": 3}}, "pools.grit", "must be a table"),
        ({"action": {"damage": "{levle}d6 fire"}}, "action.damage", 'Did you mean "level"?'),
        ({"name": "Fireball", "kind": "spell", "damage": "9d6 fire"}, "name", "a name of its own"),
    ],
)
def test_what_could_not_run_is_refused_at_its_field(gm, keys, field, cause):
    refused = refusal(gm, {"name": "Odd"} | keys)
    assert (refused.get("field") or None, cause in refused["error"]) == (field, True), refused


def test_the_form_is_offered_every_step_and_proviso_that_a_file_can_have(gm):
    words = gm.client.get("/own/form").json()["vocabulary"]
    assert words["steps"].keys() == STEP_SPECS.keys()
    assert len(words["tables"]["when.WhenSpec"]) == len(WhenSpec.model_fields)
    save_keys = words["tables"][words["steps"]["save"]]
    assert save_keys["fail"]["shape"] == {"type": "list", "of": {"type": "step"}}
    assert "dex" in save_keys["ability"]["shape"]["of"]["words"]


@pytest.mark.parametrize("edition", [2014, 2024])
def test_a_copy_of_any_srd_entry_is_accepted(edition):
    refused = {}
    for listed in copiable(edition):
        try:
            read_back(validated(OwnSpec, copied(listed)), edition, may_be_idle=True)
        except api.InputError as error:
            refused[listed.name] = str(error)
    assert refused == {}


def test_a_copy_is_of_the_editions_own_version(gm):
    old, new = (
        gm.client.get(f"/own/copy?name=Cure Wounds&edition={year}").json() for year in (2014, 2024)
    )
    assert (old["heal"][:3], new["heal"][:3], "in_2024" in new) == ("1d8", "2d8", False)


def test_a_name_that_is_taken_is_replaced_only_if_asked(gm):
    save(gm, kick())
    assert refusal(gm, kick(15))["kind"] == "illegal"
    assert "15 ft" in save(gm, kick(15), replace=True)["about"]


def test_an_edit_of_what_another_tab_has_changed_is_refused(gm):
    first = save(gm, kick())
    save(gm, kick(15), version=first["version"])
    assert "changed elsewhere" in refusal(gm, kick(20), version=first["version"])["error"]


def test_a_name_is_to_define_until_the_library_has_it(gm, plan):
    form = {"class": "wizard", "features": "mule kick", "spellcasting.spells": "sleep, frost lash"}
    plan.add_pc(**form)
    assert plan.view["groups"][0]["stats"]["to_define"] == [
        {"name": "mule kick", "kind": "feat"},
        {"name": "frost lash", "kind": "spell"},
    ]
    save(gm, kick())
    assert gm.client.get("/own").json()["to_define"] == [{"name": "frost lash", "kind": "spell"}]
    assert "mule kick: pushed 10 ft" in kicks(plan)


@pytest.mark.parametrize("pc", [True, False])
def test_a_sheet_follows_an_edit_and_a_new_name_and_outlasts_a_deletion(gm, plan, pc):
    saved = save(gm, kick())
    plan.edit(
        "creature", pc=pc, form={"name": "Mira", "ac": "18", "hp": "44", "features": "mule kick"}
    )
    saved = save(gm, kick(15, "Hoof"), version=saved["version"])
    assert kicks(plan) == ["hoof: pushed 15 ft"]
    assert gm.client.post("/own/removals", json={"version": saved["version"]}).is_success
    assert kicks(plan) == ["hoof: pushed 15 ft"]


def test_the_table_offers_what_it_did_last_and_what_has_been_defined_since_it_began(gm, plan):
    plan.add_pc(**{"class": "fighter", "features": "mule kick, iron brow"})
    fight = plan.start()
    for damage in ("3 fire", "4 cold", "3 fire"):
        own = {"name": "an effect", "action": {"cost": "free", "damage": damage}}
        gm.play(fight, type="improvise", own=own, targets=["mira"])
    save(gm, kick())
    at_hand = gm.client.get(f"/fights/{fight}/own?creature=mira").json()
    assert [one["about"] for one in at_hand["remembered"]] == [
        "For free: 3 fire.",
        "For free: 4 cold.",
        "As a bonus action: pushed 10 ft.",
    ]
    assert at_hand["to_define"] == [{"name": "iron brow", "kind": "feat"}]


def test_a_copy_goes_when_nothing_names_it(gm, plan):
    save(gm, kick())
    plan.add_pc(features="mule kick")
    plan.edit("describe", **plan.group_of("mira"), form={"features": ""})
    assert "own" not in plan.file["creature"][0]


def test_a_later_edit_changes_no_fight_that_has_begun(gm, plan):
    saved = save(gm, {"name": "Thick Skin", "trait": {"modifiers": [{"to": "ac", "add": 1}]}})
    plan.add_pc(features="thick skin")
    fight = plan.start()
    save(
        gm,
        saved["entry"] | {"trait": {"modifiers": [{"to": "ac", "add": 4}]}},
        version=saved["version"],
    )
    began_as = gm.client.get(f"/fights/{fight}/source").json()["creature"][0]
    assert began_as["own"][0]["trait"]["modifiers"][0]["add"] == 1
    assert api.table(campaign=gm.campaign.path).creature("mira")["ac"] == 19
    assert plan.view["groups"][0]["stats"]["ac"] == 22


def test_a_backup_holds_what_was_defined_after_the_sheet_was_entered(
    gm, plan, tmp_path, monkeypatch
):
    plan.add_pc(features="mule kick")
    plan.edit(
        "creature", pc=False, form={"name": "Rival", "ac": "9", "hp": "9", "features": "mule kick"}
    )
    saved = save(gm, kick())
    backup = tmp_path / "backup.sqlite"
    backup.write_bytes(gm.client.get("/backup").content)

    monkeypatch.setenv("KNOCKABOUT_HOME", str(tmp_path / "another machine"))
    with closing(Campaign(backup)) as campaign:
        other = Gm(campaign)
        restored = Editor(other.client, plan.id)
        assert kicks(restored) == ["mule kick: pushed 10 ft"] * 2
        [row] = other.client.get("/own").json()["entries"]
        assert (row["version"], row["entry"]) == (None, saved["entry"])
        save(other, row["entry"] | kick(20))
        assert kicks(restored) == ["mule kick: pushed 20 ft"] * 2


def test_a_library_monster_takes_its_entries_into_the_campaign(gm, plan, knockabout, tmp_path):
    path = tmp_path / "mule.toml"
    path.write_text(MULE)
    saved = save(gm, kick())
    assert knockabout("import", path).code == 0
    for _ in range(2):
        plan.edit("monsters", name="angry mule")
    assert gm.client.post("/own/removals", json={"version": saved["version"]}).is_success
    assert (kicks(plan), len(plan.tokens)) == (["mule kick: pushed 10 ft"], 2)


def test_an_exported_encounter_needs_no_library(gm, plan, tmp_path, monkeypatch):
    save(gm, kick())
    plan.add_pc(features="mule kick")
    plan.edit("monsters", name="goblin", srd=True)
    path = tmp_path / "fight.toml"
    path.write_text(plan.text, "utf-8")
    monkeypatch.setenv("KNOCKABOUT_HOME", str(tmp_path / "another machine"))
    assert "mule kick" in [one["name"] for one in api.table(path).actions("mira")]


def test_an_export_imports_back_the_same(gm, knockabout, tmp_path):
    save(gm, kick())
    save(gm, copy_of("thunderwave", 2024) | {"name": "Gale"})
    before, text = [one.spec for one in Library().items("own")], gm.client.get("/own/file").text
    assert "library_id" not in text
    for name in ("gale", "mule kick"):
        assert knockabout("library", "remove", name).code == 0
    assert gm.client.post("/uploads/library", content=text).json()["own"] == ["Gale", "Mule Kick"]
    assert [one.spec for one in Library().items("own")] == before
    assert knockabout("library").out.splitlines() == ["Gale (spell)", "Mule Kick (feat)"]


def test_a_creatures_export_brings_the_entries_that_it_names(gm, knockabout, tmp_path):
    path = tmp_path / "mule.toml"
    path.write_text(MULE)
    save(gm, kick())
    save(gm, kick(name="Another"))
    assert knockabout("import", path).code == 0
    exported = tomllib.loads(knockabout("library", "export", "angry mule").out)
    assert [one["name"] for one in exported["own"]] == ["Mule Kick"]


def test_an_entry_that_cannot_run_is_left_out_of_an_import(knockabout, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        '[[own]]\nname = "A"\naction.damage = "lots"\n[[own]]\nname = "B"\naction.push_ft = 5\n'
    )
    outcome = knockabout("import", path)
    assert ("Imported 1 feat." in outcome.out, 'A: damage: "lots"' in outcome.err) == (True, True)
    assert Library().names("own") == ["B"]


@pytest.mark.parametrize(("level", "words"), [(0, "It is a cantrip."), (2, "a level 2 slot.")])
def test_a_spell_is_read_back_with_its_price(level, words):
    spell = {"name": "Lance", "kind": "spell", "spell_level": level, "damage": "3d8 cold"}
    assert read_back(validated(OwnSpec, spell), 2014)[-1].endswith(words)


def test_a_character_is_compiled_once_until_the_library_changes(gm, plan, monkeypatch):
    plan.add_pc(**{"class": "fighter 3", "features": "mule kick"})
    with monkeypatch.context() as patch:
        patch.delattr(remembering, "compiled")
        plan.move("mira", 1, 1)
    version = save(gm, kick())["version"]
    assert any("pushed 10 ft" in one for one in kicks(plan))
    save(gm, kick(20), version=version)
    assert any("pushed 20 ft" in one for one in kicks(plan))


def test_a_magic_weapon_of_your_own_is_read_back_on_one_and_tied_to_its_owners(gm, plan):
    entry = copy_of("giant slayer", 2014) | {"name": "Trollbane"}
    assert read_back(validated(OwnSpec, entry), 2014)[0].startswith(
        "Longsword. As one attack: +7, 1d8+4 slashing"
    )
    assert '"sword"?' in refusal(gm, entry | {"weapon": {"of": ["swrod"]}})["error"]
    assert "only an item" in refusal(gm, entry | {"kind": "feat"})["error"]
    save(gm, entry)
    plan.add_pc(attack="greataxe", items="trollbane")
    assert kicks(plan)[0].startswith("greataxe: +3, 1d12+1 slashing")
