"""A prepared encounter means the same creatures, whatever becomes of the library."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from knockabout.bestiary import Library
from knockabout.encounters.loading import build_encounter, parse_encounter
from knockabout.formats.creature import CreatureSpec
from knockabout.preparation.own_monsters import keep_monsters
from knockabout.preparation.party import Party
from knockabout.store.campaign import Campaign
from tests.preparation.conftest import Editor, Gm

SRD_HP, OWN_HP = 59, 200


def import_monster(name="Ogre", hp=OWN_HP, **how):
    spec = CreatureSpec(name=name, ac=12, hp=hp, attack=[{"weapon": "maul"}])
    Library().save_creatures([(spec, f"{name}, as typed")], **how)


def correct(gm, name, /, **changes):
    place = {"url": "/stores/library/creature", "params": {"name": name}}
    item = gm.client.get(**place).json()
    change = {"version": item["version"], "spec": item["spec"] | changes}
    assert gm.client.patch(**place, json=change).is_success


def delete(gm, name):
    gm.client.post("/stores/library/removals", json={"items": [["creature", name]]})


def cast(plan):
    return [(token["name"], token["max_hp"]) for token in plan.view["tokens"]]


def hit_points_in(text):
    return [one.stats.hp for one in build_encounter(parse_encounter(text)).fight.creatures]


def only_in_campaign(gm):
    return gm.client.get("/campaign-monsters").json()


@pytest.fixture
def new_machine(tmp_path, monkeypatch):
    """Call it to leave the library behind. It gives the GM of an empty campaign."""
    with closing(Campaign(tmp_path / "other.sqlite")) as campaign:

        def move():
            monkeypatch.setenv("KNOCKABOUT_HOME", str(tmp_path / "new machine"))
            return Gm(campaign)

        yield move


@pytest.fixture
def ogre_plan(plan):
    import_monster()
    plan.edit("monsters", name="ogre")
    return plan


def restored(gm, plan, new_machine):
    backup = gm.client.get("/backup").content
    other = new_machine()
    assert other.client.post("/uploads/backup", content=backup).is_success
    return other, Editor(other.client, plan.id)


@pytest.mark.parametrize("has_another_ogre", [False, True])
def test_a_backup_restored_on_a_new_machine_has_the_same_ogre(
    gm, ogre_plan, new_machine, has_another_ogre
):
    other, plan = restored(gm, ogre_plan, new_machine)
    if has_another_ogre:
        import_monster(hp=7)
    assert cast(plan) == [("Ogre", OWN_HP)]
    assert [one["hp"] for one in other.fight(plan.start())["creatures"]] == [OWN_HP]


def test_a_backup_has_a_change_that_the_command_line_made(gm, ogre_plan, new_machine):
    import_monster(hp=120, replace=True)
    assert cast(restored(gm, ogre_plan, new_machine)[1]) == [("Ogre", 120)]


def test_an_encounter_follows_a_new_name_and_a_correction_through_undo_too(gm, ogre_plan):
    ogre_plan.edit("monsters", name="goblin")
    correct(gm, "Ogre", name="McGregor XIV", hp=90)
    assert cast(ogre_plan) == [("McGregor XIV", 90), ("Goblin", 7)]
    ogre_plan.rewind("undo")
    assert cast(ogre_plan) == [("McGregor XIV", 90)]
    ogre_plan.edit("monsters", name="mcgregor xiv")
    assert [group["name"] for group in ogre_plan.view["groups"]] == ["McGregor XIV"]
    assert [one["hp"] for one in gm.fight(ogre_plan.start())["creatures"]] == [90, 90]


def test_two_monsters_that_swap_names_stay_themselves(gm, ogre_plan):
    import_monster("Troll", 30)
    ogre_plan.edit("monsters", name="troll")
    for old, new in [("Ogre", "Spare"), ("Troll", "Ogre"), ("Spare", "Troll")]:
        correct(gm, old, name=new)
    assert cast(ogre_plan) == [("Troll", OWN_HP), ("Ogre", 30)]


def test_a_deleted_monster_stays_as_it_last_was(gm, ogre_plan):
    import_monster(hp=90, replace=True)
    delete(gm, "Ogre")
    assert cast(ogre_plan) == cast(gm.new(plan=ogre_plan.id)) == [("Ogre", 90)]


def test_an_import_does_not_replace_the_srd_monster_that_a_plan_meant(plan):
    plan.edit("monsters", name="ogre")
    import_monster()
    assert hit_points_in(plan.text) == [SRD_HP]
    plan.edit("monsters", name="ogre")
    assert [hp for _, hp in cast(plan)] == [SRD_HP, OWN_HP]


def test_a_new_namesake_joins_the_one_that_is_carried(gm, ogre_plan):
    delete(gm, "Ogre")
    import_monster(hp=7)
    for _ in range(2):
        ogre_plan.edit("monsters", name="ogre")
    assert cast(ogre_plan) == [("Ogre", OWN_HP), ("Ogre (2) 1", 7), ("Ogre (2) 2", 7)]


@pytest.mark.parametrize(("own_ogre", "name"), [(None, "Ogre"), (7, "Ogre (2)")])
def test_a_carried_monster_goes_back_into_the_library_and_is_followed_there(
    gm, ogre_plan, new_machine, own_ogre, name
):
    assert only_in_campaign(gm) == []
    other, plan = restored(gm, ogre_plan, new_machine)
    if own_ogre:
        import_monster(hp=own_ogre)
    [row] = only_in_campaign(other)
    other.client.post("/campaign-monsters/acceptances", json={"keys": [row["key"]]})
    assert Library().item(name, "creature").original == "Ogre, as typed"
    assert only_in_campaign(other) == []
    correct(other, name, hp=150)
    assert cast(plan) == [(name, 150)]


def test_an_exported_file_holds_its_monster(gm, ogre_plan, new_machine):
    text = ogre_plan.text
    other = new_machine()
    assert hit_points_in(text) == [OWN_HP]
    assert cast(other.load(text)) == [("Ogre", OWN_HP)]


def test_a_loaded_file_follows_the_library_only_if_they_agree(gm, ogre_plan):
    same, changed = gm.load(ogre_plan.text), gm.load(ogre_plan.text.replace("hp = 200", "hp = 5"))
    correct(gm, "Ogre", hp=90)
    assert (cast(same), cast(changed)) == ([("Ogre", 90)], [("Ogre", 5)])


def test_cards_use_the_carried_monster(gm, ogre_plan):
    delete(gm, "Ogre")
    source = gm.client.get(f"{ogre_plan.path}/source").json()
    assert f">{OWN_HP}<" in gm.client.post("/cards", json=source).text


@pytest.mark.parametrize("from_a_plan", [True, False])
def test_a_fights_copy_and_export_have_the_monster_that_fought(gm, ogre_plan, from_a_plan):
    if from_a_plan:
        fight = ogre_plan.start()
    else:
        encounter = build_encounter(parse_encounter('[[creature]]\nmonster = "ogre"\ncount = 1'))
        with gm.campaign.transaction():
            fight = gm.campaign.start_fight(encounter).id
    correct(gm, "Ogre", hp=90)
    assert hit_points_in(gm.client.get(f"/fights/{fight}/encounter").text) == [OWN_HP]
    assert cast(gm.new(fight=fight)) == [("Ogre", OWN_HP)]


def test_a_monster_that_joins_the_party_needs_no_library(gm, ogre_plan):
    ogre_plan.edit("adopt", **ogre_plan.group_of("ogre"))
    delete(gm, "Ogre")
    assert cast(gm.new()) == [("Ogre", OWN_HP)]


def test_a_pc_that_only_named_its_monster_is_given_the_stat_block(gm, plan):
    import_monster()
    with gm.campaign.transaction():
        Party(gm.campaign).enrol("grub", {"name": "Grub", "monster": "ogre", "ac": 15}, 2014)
    delete(gm, "Ogre")
    assert cast(gm.new()) == [("Grub", OWN_HP)]


def test_a_plan_that_only_named_its_monsters_is_tied_to_them(gm, plan):
    import_monster()
    entries = [{"monster": "ogre", "at": "A1"}, {"monster": "goblin", "at": "C1"}]
    as_in_version_1 = {"data": {"map": {"grid": "....\n...."}, "creature": entries}}
    with gm.campaign.transaction():
        gm.campaign.documents.save(f"plan {plan.id}", "0", as_in_version_1)
    correct(gm, "Ogre", name="Brute")
    import_monster("Goblin", 99)
    assert cast(plan) == [("Brute", OWN_HP), ("Goblin", 7)]


def test_a_damaged_library_leaves_the_plan_playable(gm, ogre_plan):
    ogre_plan.edit("monsters", name="goblin")
    Library().path.write_bytes(b"garbage" * 1000)
    assert cast(ogre_plan) == [("Ogre", OWN_HP), ("Goblin", 7)]
    ogre_plan.move("ogre", 0, 0)
    ogre_plan.start()
    assert all(gm.client.get(path).is_success for path in ("/campaign", "/vocabulary"))


def test_a_damaged_copy_is_mended_from_the_library_and_is_never_the_srds(gm, ogre_plan):
    with closing(sqlite3.connect(gm.campaign.path)) as database, database:
        database.execute("UPDATE documents SET document = '{' WHERE kind = 'monster'")
    assert cast(ogre_plan) == [("Ogre", OWN_HP)]
    Library().delete("Ogre")
    assert "ogre (damaged)" in ogre_plan.view["groups"][0]["problem"]


def test_a_copy_goes_when_nothing_can_use_it(gm, ogre_plan):
    gm.client.delete(ogre_plan.path)
    with gm.campaign.transaction():
        assert len(gm.campaign.documents.keys("monster")) == 1
        keep_monsters(gm.campaign)
        assert gm.campaign.documents.keys("monster") == []


def test_a_damaged_library_leaves_the_srds_monsters_to_those_who_ask_for_them(gm, ogre_plan):
    Library().path.write_bytes(b"garbage" * 1000)
    found = gm.client.get("/bestiary", params={"query": "ogre"}).json()
    assert (found["creatures"][0]["hp"], "damaged" in found["library_problem"]) == (59, True)
    assert "damaged" in ogre_plan.refusal("monsters", name="ogre")
    ogre_plan.edit("monsters", name="ogre", srd=True)
    assert [hp for _, hp in cast(ogre_plan)] == [OWN_HP, 59]


def test_a_group_can_be_edited_from_a_page_that_knows_its_monsters_old_name(ogre_plan):
    group, library = ogre_plan.group_of("ogre"), Library()
    old = library.item("ogre", "creature")
    library.revise(old, replace(old, name="Grulk"))
    ogre_plan.edit("describe", **group, form={"name": "Ogre", "hp": "5"}, shown={"name": "Ogre"})
    assert cast(ogre_plan) == [("Grulk", 5)]
