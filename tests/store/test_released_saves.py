"""What format 1 saved opens, whole, and plays on. Never regenerate these files."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from knockabout.bestiary import Library, find_monster
from knockabout.preparation.party import Party
from knockabout.preparation.plans import SavedPlan
from knockabout.store.campaign import Campaign
from tests.preparation.conftest import Gm
from tests.table.sitting import Sitting

SAVED = Path(__file__).with_name("released") / "version-1"


@pytest.fixture
def home(data_folder):
    shutil.copytree(SAVED, data_folder, dirs_exist_ok=True)
    return data_folder


@pytest.fixture
def old_table(home):
    table = Sitting.resuming(home / "campaign.sqlite")
    yield table
    table.campaign.close()


def test_a_fight_resumes_at_its_question_with_its_spells_and_its_bodies(old_table):
    assert old_table.asked == ["Oda: try to catch Mira?"]
    assert [zone["name"] for zone in old_table.view["zones"]] == ["grease"]
    assert old_table["oda"]["concentrating"] == "bless"
    assert old_table["hob-1"]["fate"] == "dying, and dead in 3 hours"
    old_table.answer("yes", "pass")
    assert old_table["mira"]["hp"] == 58 - 27
    assert {"dangling", "held"} <= set(old_table["mira"]["badges"])


def test_every_earlier_step_opens(old_table):
    steps = 0
    while old_table.view["can_undo"]:
        old_table.send("undo")
        steps += 1
    # The open attack, initiative, the fate, the cut, bless and grease.
    assert (steps, old_table["hob-1"]["hp"], old_table.view["zones"]) == (6, 11, [])


def test_a_fight_with_no_map_plays_on(old_table):
    old_table.journal = old_table.campaign.fight(2)
    old_table.send("next")
    old_table.send("deed", actor="mira", deed="pull-up")
    old_table.answer("fail by 5")
    assert old_table.view["prompt"]["questions"][0]["dice"] == "2d6"  # from 5 ft down a 30 ft drop


def test_a_prepared_encounter_keeps_its_map_its_picture_and_its_wounded_party(home):
    with closing(Campaign(home / "campaign.sqlite")) as campaign, campaign.transaction():
        plan = Party(campaign).refresh(SavedPlan(campaign, 1).load())
        assert campaign.picture(plan.picture)[0] == "image/png"
    assert plan.battlemap.square(3, 0).height_ft == -20
    [wren] = plan.spec.creatures
    assert (wren.name, wren.current_hp, wren.hp) == ("Wren", 30, 46)


def test_the_library_keeps_its_monster_and_its_map(home):
    ram = find_monster("quarry ram", 2014)
    assert (ram.hp, ram.attacks[0].damage) == (37, "2d6+4 bludgeoning")
    quarry = Library().map("quarry")
    assert (quarry.spec.to_battlemap().columns, quarry.picture[1:4]) == (4, b"PNG")


@pytest.fixture
def old_party(home):
    """Fight 1 left Pip at 1 HP and Ash dead. After a rest, fight 2 hurt Mira, and is unfinished."""
    with closing(Campaign(home / "party.sqlite")) as campaign:
        yield Gm(campaign)


def party_of(gm):
    return {one["id"]: one for one in gm.client.get("/campaign").json()["party"]}


def hp_of(gm):
    return {key: one["hp"] for key, one in party_of(gm).items()}


def test_the_party_has_the_wounds_that_its_release_showed(old_party):
    assert hp_of(old_party) == {"ash": 0, "mira": 30, "oda": 25, "pip": 33}
    ash, mira, *_ = party_of(old_party).values()
    assert (ash["dead"], mira["temp_hp"], mira["exhaustion"]) == (True, 4, 2)
    assert [pool["left"] for pool in mira["pools"]] == [1, 2, 0]


def test_undo_in_the_partys_old_fight_raises_nobody_who_has_since_been_left_out(old_party):
    for _ in range(2):
        old_party.play(1, type="undo")
        assert party_of(old_party)["ash"]["dead"]
    assert old_party.client.get("/campaign").json()["unfinished"] == []


def test_the_partys_paused_fight_still_counts_and_its_old_one_does_not(old_party):
    old_party.play(1, type="edit", creature="pip", hp=2)
    old_party.play(2, type="edit", creature="oda", hp=7)
    old_party.play(2, type="end")
    assert hp_of(old_party) == {"ash": 0, "mira": 30, "oda": 7, "pip": 33}


def test_a_saved_death_can_be_discarded_as_a_rehearsal(old_party):
    old_party.client.delete("/fights/1?rehearsal=true")
    assert hp_of(old_party) == {"ash": 20, "mira": 30, "oda": 25, "pip": 33}
