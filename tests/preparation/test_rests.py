"""What the party gets back between fights."""

import pytest

from knockabout import api

FIGHTER = {"class": "fighter", "level": "5", "con": "14"}
WIZARD = {"class": "wizard", "level": "7"}


def state(plan, member="mira"):
    [pc] = [one for one in plan.view["party"] if one["id"] == member]
    return {"hp": pc["hp"], **{pool["name"]: pool["left"] for pool in pc["pools"]}}


def rest(plan, **form):
    plan.edit("short rest", members={"mira": form})
    return state(plan)


def worn(plan, sheet, hp=44, edition=2014, **left):
    plan.edit("heading", edition=edition)
    plan.add_pc(**sheet)
    plan.edit("wounds", member="mira", hp=hp, left=left)


@pytest.mark.parametrize(
    ("rolled", "hp"), [("7", 10 + 7 + 4), ("", 10 + 11 + 4), ("20", 10 + 20 + 4)]
)
def test_hit_dice_heal_what_they_show_with_constitution(plan, rolled, hp):
    worn(plan, FIGHTER, hp=10)
    after = rest(plan, **{"d10 hit dice": "2", "rolled": rolled})
    assert (after["hp"], after["d10 hit dice"]) == (hp, 3)


def test_hit_dice_heal_from_0_and_stop_at_the_maximum(plan):
    worn(plan, FIGHTER, hp=0)
    assert rest(plan)["hp"] == 0
    assert rest(plan, **{"d10 hit dice": "1", "rolled": "3"})["hp"] == 5
    assert rest(plan, **{"d10 hit dice": "4", "rolled": "40"})["hp"] == 44


def test_song_of_rest_adds_one_die_for_each_who_spends_any(plan):
    worn(plan, FIGHTER, hp=1)
    plan.add_pc("Lyr", **{"class": "bard", "level": "9"})
    assert rest(plan, **{"d10 hit dice": "2", "rolled": "28"})["hp"] == 1 + 20 + 8 + 4


def test_pact_slots_come_back_and_other_slots_do_not(plan):
    worn(plan, {"class": "warlock 3, wizard 3"}, **{"level 1 slot": 0, "level 2 slot": 0})
    after = rest(plan)
    assert (after["level 1 slot"], after["level 2 slot"]) == (0, 2)


def test_arcane_recovery_gives_half_the_level_in_slots_once_a_day(plan):
    worn(plan, WIZARD, **{"level 1 slot": 0, "level 3 slot": 0})
    after = rest(plan, **{"arcane recovery": "3, 1"})
    assert [after[pool] for pool in ("level 1 slot", "level 3 slot")] == [1, 1]
    again = plan.refusal("short rest", members={"mira": {"arcane recovery": "1"}})
    assert "no use for that" in again
    plan.edit("long rest")
    assert state(plan)["arcane recovery"] == 1


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"arcane recovery": "3, 1, 1"}, "add up to 5 levels, and the most is 4"),
        ({"arcane recovery": "2"}, "it has spent no level 2 slot"),
        ({"arcane recovery": "6"}, "from 1 to 5"),
        ({"d6 hit dice": "8"}, "it has 7 left"),
        ({"d6 hit dice": "two"}, "not a whole number"),
        ({"d6 hit dice": "2", "rolled": "13"}, "show 2 to 12"),
        ({"rolled": "5"}, "how many Hit Dice"),
    ],
)
def test_a_rest_that_could_not_be_is_refused_whole(plan, form, cause):
    plan.add_pc("Ash", **FIGHTER)
    plan.edit("wounds", member="ash", hp=3)
    worn(plan, WIZARD, hp=5, **{"level 1 slot": 0, "level 3 slot": 0})
    members = {"ash": {"d10 hit dice": "1"}, "mira": form}
    assert cause in plan.refusal("short rest", members=members)


@pytest.mark.parametrize(("edition", "left"), [(2014, (2, 1)), (2024, (2, 5))])
def test_a_long_rest_gives_back_half_the_hit_dice_or_in_2024_all(plan, edition, left):
    spent = {"d10 hit dice": 0, "d6 hit dice": 0}
    worn(plan, {"class": "wizard 5, fighter 2"}, hp=3, edition=edition, **spent)
    plan.edit("long rest")
    after = state(plan)
    assert (after["hp"], after["d10 hit dice"], after["d6 hit dice"]) == (44, *left)


@pytest.mark.parametrize(
    ("sheet", "edition", "pool", "left"),
    [
        (FIGHTER, 2014, "second wind", 1),
        (FIGHTER, 2024, "second wind", 1),  # of 3
        (FIGHTER, 2024, "action surge", 1),
        ({"class": "monk 5"}, 2014, "ki", 5),
        ({"class": "barbarian 5"}, 2014, "rage", 0),
        ({"class": "barbarian 5"}, 2024, "rage", 1),
        ({"class": "bard 4", "cha": "16"}, 2014, "bardic inspiration", 0),
        ({"class": "bard 5", "cha": "16"}, 2014, "bardic inspiration", 3),
        ({"class": "druid 6"}, 2014, "wild shape", 2),
        ({"class": "druid 6"}, 2024, "wild shape", 1),
        ({"class": "sorcerer 20"}, 2014, "sorcery point", 4),
    ],
)
def test_a_short_rest_gives_back_what_a_feature_says(plan, sheet, edition, pool, left):
    worn(plan, sheet, edition=edition, **{pool: 0})
    assert rest(plan)[pool] == left


def test_natural_recovery_is_as_arcane_recovery(plan):
    worn(plan, {"class": "druid 5", "subclass": "land"}, **{"level 3 slot": 0})
    assert rest(plan, **{"natural recovery": "3"})["level 3 slot"] == 1


def test_sorcerous_restoration_in_2024_waits_to_be_asked_for(plan):
    worn(plan, {"class": "sorcerer 7"}, edition=2024, **{"sorcery point": 0})
    assert rest(plan)["sorcery point"] == 0
    assert rest(plan, **{"sorcerous restoration": "on"})["sorcery point"] == 3


def test_each_pool_has_its_own_way_back(gm):
    plan = gm.load("""
        [[creature]]
        id = "mira"
        pc = true
        ac = 10
        hp = 9
        pools.grit = { size = 5, short_rest = 2 }
        pools.luck = { size = 3, short_rest = "all" }
        pools.wand = { size = 7, long_rest = "1d6+1" }
        pools.vials = { size = 2, long_rest = 0 }
        spent = { grit = 5, luck = 3, wand = 7, vials = 1 }
    """)
    plan.edit("adopt", **plan.group_of("mira"))
    assert rest(plan) == {"hp": 9, "grit": 2, "luck": 3, "wand": 0, "vials": 1}
    plan.edit("long rest")
    assert state(plan) == {"hp": 9, "grit": 5, "luck": 3, "wand": 4, "vials": 1}


def test_a_rest_can_be_undone_and_is_not_taken_twice(plan):
    worn(plan, FIGHTER, hp=10)
    message = {"party_revision": plan.view["party_revision"]}
    message["members"] = {"mira": {"d10 hit dice": "1"}}
    plan.edit("short rest", **message)
    plan.refusal("short rest", 409, **message)
    plan.rewind("undo")
    assert (state(plan)["hp"], state(plan)["d10 hit dice"]) == (10, 5)


def test_the_next_fight_starts_as_the_rest_left_them(gm, plan):
    worn(plan, FIGHTER, hp=10)
    rest(plan, **{"d10 hit dice": "1", "rolled": "6"})
    plan.start()
    with api.table(campaign=gm.campaign.path) as table:
        assert table.creature("mira")["hp"] == 18
        table.send("edit", creature="mira", hp=4)
        table.send("end")
    assert (state(plan)["hp"], state(plan)["d10 hit dice"]) == (4, 4)


def test_a_new_level_loses_no_wounds(plan):
    worn(plan, WIZARD, hp=30, **{"level 3 slot": 1})
    plan.edit("describe", **plan.group_of("mira"), form={"level": "9", "hp": "52"})
    after = state(plan)
    assert [after[key] for key in ("hp", "level 3 slot", "level 5 slot")] == [38, 1, 1]


def test_a_wand_regains_charges_at_dawn_and_potions_stay_drunk(plan):
    items = "wand of fireballs, 3 potions of healing"
    worn(plan, WIZARD | {"items": items}, **{"wand of fireballs": 1, "potion of healing": 1})
    plan.edit("long rest")
    assert (state(plan)["wand of fireballs"], state(plan)["potion of healing"]) == (1 + 4, 1)
