"""What a PC takes away from a fight that ends while it is not itself."""

import pytest

from knockabout import api


@pytest.fixture
def cast(gm, plan):
    """Mira, at 30 of 44 HP, casts a spell with her one slot, and the fight ends at once."""

    def cast_(edition, spell, level, told, hp_then=None, **how):
        plan.edit("heading", edition=edition)
        slots = ", ".join(["0"] * (level - 1) + ["1"])
        magic = {"spellcasting.spells": spell, "spellcasting.slots": slots}
        plan.add_pc(level="9", wis="18", **magic)
        plan.edit("wounds", member="mira", hp=30)
        plan.move("mira", 5, 5)
        plan.start()
        with api.table(campaign=gm.campaign.path) as table:
            table.send("start")
            table.answer(10)
            table.send("use", actor="mira", action=spell, **how)
            while table.questions:
                table.answer()
            assert any(told in line for line in table.told), table.told
            if hp_then:
                table.send("edit", creature="mira", hp=hp_then)
            table.send("end")
        [mira] = plan.view["party"]
        return mira["hp"], mira["temp_hp"], sum(pool["left"] for pool in mira["pools"])

    return cast_


def test_a_beasts_hit_points_are_not_the_pcs(cast):
    assert cast(2014, "polymorph", 4, "form", hp_then=1, targets=["mira"]) == (30, 0, 0)


def test_a_beasts_temporary_hit_points_end_with_its_form(cast):
    assert cast(2024, "polymorph", 4, "form", targets=["mira"]) == (30, 0, 0)


def test_an_enlarged_pc_keeps_its_own_wounds(cast):
    assert cast(2014, "enlarge/reduce", 2, "enlarge", hp_then=21, targets=["mira"]) == (21, 0, 0)


def test_summons_do_not_join_the_party(cast):
    assert cast(2014, "conjure animals", 3, "Wolf", aim=[5, 7]) == (30, 0, 0)


MAW = """
[[creature]]
name = "Maw"
size = "huge"
ac = 10
hp = 50

[[creature.attack]]
name = "gulp"
reach_ft = 60
steps = [{ do = "apply", conditions = ["inside"] }, { do = "damage", damage = "7 acid" }]
"""


def test_a_swallowed_pc_keeps_its_wounds_and_starts_the_next_fight_outside(gm):
    plan = gm.load(MAW)
    plan.add_pc()
    plan.start()
    with api.table(campaign=gm.campaign.path) as table:
        table.send("use", actor="maw", action="gulp", targets=["mira"], anyway=True)
        assert "gulp" in table.creature("mira")["statuses"]
        table.send("end")
    plan.start()
    with api.table(campaign=gm.campaign.path) as table:
        mira = table.creature("mira")
        assert (mira["hp"], list(mira["statuses"])) == (44 - 7, [])


def test_a_pc_that_fits_only_the_other_edition_is_told_so_and_can_keep_to_it(plan):
    plan.add_pc(**{"class": "warlock 5", "choices.pact boon": "pact of the chain"})
    [group] = plan.edit("heading", edition=2024)["groups"]
    assert "set Rules to that" in group["problem"]
    [group] = plan.edit("describe", group=0, label="mira", form={"edition": "2014"})["groups"]
    assert (group["problem"], group["edition"], group["stats"]["classes"]) == (
        "",
        2014,
        "warlock 5",
    )


@pytest.mark.parametrize(
    ("lists", "left"), [(["3 potions of healing"], "2"), (["", "potion of healing"], "1")]
)
def test_a_new_potion_is_full_whether_the_empty_one_stays_listed_or_not(plan, lists, left):
    plan.add_pc(items="potion of healing")
    plan.edit("wounds", member="mira", hp=44, left={"potion of healing": 0})
    for items in lists:
        view = plan.edit("describe", group=0, label="mira", form={"items": items})
    assert view["party"][0]["form"]["left.potion of healing"] == left
