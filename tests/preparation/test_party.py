import pytest

CLERIC = {
    "spellcasting.ability": "wis",
    "spellcasting.slots": "4 2",
    "spellcasting.spells": "thunderwave",
    "features": "second wind",
}


@pytest.fixture
def fight(gm, plan):
    """Mira has lost 14 of her 44 HP, and spent three slots and her second wind."""
    plan.add_pc(**CLERIC)
    fight = plan.start()
    left = {"level 1 slot": 1, "second wind": 0}
    gm.play(fight, type="edit", creature="mira", hp=30, exhaustion=2, uses_left=left)
    return fight


def mira(gm):
    return gm.new().file["creature"][0]


def test_the_next_fight_starts_with_the_wounds_of_the_last(gm, fight):
    second = gm.new().start()
    [creature] = gm.fight(second)["creatures"]
    pools = gm.client.get(f"/fights/{second}/choices?creature=mira").json()["pools"]
    assert (creature["hp"], creature["max_hp"], creature["exhaustion"]) == (30, 44, 2)
    left = {pool["name"]: pool["left"] for pool in pools}
    assert left == {"level 1 slot": 1, "level 2 slot": 2, "second wind": 0}


def test_an_encounter_prepared_earlier_gets_the_wounds_too(plan, fight):
    assert plan.tokens["mira"]["hp"] == 30


def test_a_long_rest_heals_and_leaves_the_paused_fight_alone(gm, plan, fight):
    before = gm.fight(fight)
    plan.edit("long rest")
    rested = mira(gm)
    assert (rested.keys() & {"current_hp", "spent"}, rested["exhaustion"]) == (set(), 1)
    assert gm.fight(fight) | {"party": before["party"]} == before


def test_wounds_outlast_the_fight_in_which_they_came(gm, fight):
    gm.client.delete(f"/fights/{fight}")
    assert mira(gm)["current_hp"] == 30


def test_wounds_can_be_set_by_hand_after_a_short_rest(gm, plan, fight):
    plan.edit("wounds", member="mira", hp=40, left={"level 1 slot": 1, "second wind": 1})
    assert [mira(gm)[key] for key in ("current_hp", "spent")] == [40, {"level 1 slot": 3}]
    assert plan.refusal("wounds", member="mira", hp=45) == "HP: the most is 44"


def test_a_new_level_reaches_every_plan_and_keeps_the_damage(gm, plan, fight):
    other = gm.new()
    plan.edit("describe", **plan.group_of("mira"), form={"hp": "52", "name": "Mira Vale"})
    assert [other.tokens["mira"][key] for key in ("name", "hp", "max_hp")] == ["Mira Vale", 38, 52]


def test_where_a_pc_stands_or_hides_belongs_to_one_plan(gm, plan):
    plan.add_pc()
    plan.move("mira", 0, 0)
    plan.edit("describe", **plan.group_of("mira"), form={"hidden": "on"})
    here, elsewhere = plan.tokens["mira"], gm.new().tokens["mira"]
    assert (here["at"], here["concealed"]) == ([0, 0], True)
    assert elsewhere["at"] != [0, 0]
    assert not elsewhere["concealed"]


def test_the_dead_sit_out_until_they_are_given_hp(gm, plan, fight):
    plan.edit("monsters", name="orc")
    gm.play(fight, type="edit", creature="mira", hp=0, life="dead")
    plan.edit("long rest")
    assert [one["id"] for one in gm.fight(plan.start())["creatures"]] == ["orc"]
    plan.edit("wounds", member="mira", hp=1)
    assert [one["hp"] for one in gm.fight(plan.start())["creatures"]] == [1, 15]


def test_uses_spent_in_one_edition_do_not_break_a_fight_in_the_other(gm, plan):
    plan.add_pc(level="4", features="open hand")
    gm.play(plan.start(), type="edit", creature="mira", uses_left={"ki": 1})
    view = plan.edit("heading", edition=2024)
    assert [pool["name"] for pool in view["party"][0]["pools"]] == ["focus point"]
    assert gm.fight(plan.start())["edition"] == 2024


def test_two_pcs_can_share_a_name(plan):
    plan.add_pc()
    view = plan.edit("creature", pc=True, form={"name": "Mira", "ac": "9", "hp": "9"}, anyway=True)
    assert [one["name"] for one in view["tokens"]] == ["Mira", "Mira"]


def test_a_pc_can_sit_one_fight_out_or_leave_for_good(gm, plan):
    plan.add_pc()
    other = gm.new()
    plan.edit("remove", **plan.group_of("mira"))
    assert (list(plan.tokens), list(other.tokens)) == ([], ["mira"])
    assert len(plan.edit("join", member="mira")["tokens"]) == 1
    plan.edit("dismiss", member="mira")
    assert plan.tokens == other.tokens == {}


def test_the_party_takes_the_squares_of_an_examples_pcs(gm, plan):
    plan.add_pc("Ash")
    bridge = gm.new(example="bridge")
    view = bridge.edit("swap party")
    assert [(one["name"], one["at"]) for one in view["tokens"] if one["pc"]] == [("Ash", [6, 4])]


def test_a_pc_from_a_file_can_join_the_party(gm):
    bridge = gm.new(example="bridge")
    bridge.edit("adopt", **bridge.group_of("pip"))
    assert [(one["name"], one["hp"]) for one in gm.new().view["tokens"]] == [("Pip", 39)]
