"""The GM's edits, on creatures in every state."""

import re

import pytest

from knockabout import api
from knockabout.errors import ImpossibleError
from tests.table.sitting import begun

HALL = """
[[creature]]
id = "oran"
pc = true
at = "C3"
ac = 10
hp = 40
initiative = 20
level = 9
features = ["aura of protection"]
attack = [{ weapon = "longbow" }]
spellcasting = { ability = "wis", spells = ["misty step", "polymorph", "conjure animals"] }
[[creature]]
id = "brute"
name = "Old Tom"
at = "D3"
ac = 10
hp = 50
cr = "1"
[[creature.attack]]
name = "gulp"
steps = [{ do = "apply", conditions = ["inside", "blinded"] }]
[[creature]]
id = "goblin"
monster = "goblin"
at = "H8"
"""
SQUARE = re.compile(r"\b[A-Z]{1,2}[0-9]+\b")


def statuses(table, creature="oran"):
    return table.creature(creature)["statuses"]


def use(table, actor, action, **fields):
    table.send("use", actor=actor, action=action, anyway=True, **fields)
    while table.questions:
        table.answer("fail" if table.questions[0].kind == "test" else None)


@pytest.fixture
def grappled():
    table = begun(HALL, mapless=True)
    table.send("add-condition", creature="oran", condition="grappled", source="brute")
    return table


@pytest.mark.parametrize("thrown", ["oran", "brute"])
def test_without_a_map_a_given_grapple_ends_when_either_is_thrown_clear(grappled, thrown):
    grappled.send(
        "improvise", actor="goblin", attack={"name": "a gust", "push_ft": 15}, targets=[thrown]
    )
    grappled.answer("open ground")
    assert "grappled" not in statuses(grappled)


@pytest.mark.parametrize("how", ["given", "taken"])
def test_without_a_map_a_teleport_ends_a_grapple(how):
    table = begun(HALL, mapless=True)
    if how == "given":
        table.send("add-condition", creature="oran", condition="grappled", source="brute")
    else:
        table.send("use", actor="brute", action="grapple", targets=["oran"], anyway=True)
        while table.questions:
            table.answer([20 if table.questions[0].who == "brute" else 1])
    assert "grappled" in statuses(table)
    table.send("use", actor="oran", action="misty step")
    assert "grappled" not in statuses(table)


def test_without_a_map_a_given_grappler_hinders_a_shot(grappled):
    grappled.send("use", actor="oran", action="longbow", targets=["goblin"])
    assert grappled.questions[0].sides == [20, 20]


def test_without_a_map_bringing_back_names_no_square():
    table = begun(HALL, mapless=True)
    table.send("remove", creature="oran")
    table.send("place", creature="oran")
    assert not table.creature("oran")["gone"]
    assert table.told and not SQUARE.search(" ".join(table.told))


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("move", {"actor": "oran", "to": "A1"}),
        ("place", {"creature": "oran", "to": "A1"}),
        ("paint", {"corner": "A1", "opposite": "A1", "square": {}}),
        ("door", {"at": "A1", "side": "north"}),
        ("damage-object", {"at": "A1", "amount": 1}),
        ("reinforce", {"creature": {"monster": "ogre", "at": "ZZ9"}}),
    ],
)
def test_without_a_map_what_needs_a_square_says_so(kind, fields):
    with pytest.raises(api.InputError, match=r"^this fight has no map$"):
        begun(HALL, mapless=True).send(kind, **fields)


def test_a_condition_is_not_said_to_end_while_it_has_another_cause():
    table = begun(HALL)
    table.send("add-condition", creature="goblin", condition="prone", rounds=1)
    table.send("edit", creature="oran", hp=40)
    for hp in (0, 5):
        table.send("edit", creature="goblin", hp=hp)
    told = []
    for _ in range(3):
        table.send("next")
        told += table.told
    assert "prone" in statuses(table, "goblin")
    assert [line for line in told if "prone" in line] == [
        "Goblin is still prone, from another cause."
    ]


@pytest.mark.parametrize(
    "attack", [{"damage": "-7 fire"}, {"damage": "1d4-7 fire"}, {"heal": "-7"}]
)
def test_improvised_amounts_cannot_be_negative(attack):
    with pytest.raises(api.InputError, match="less than 0") as refusal:
        begun(HALL).send("improvise", attack={"name": "a slip", **attack}, targets=["oran"])
    assert refusal.value.field == f"attack.{next(iter(attack))}"


def test_reinforcing_onto_someone_names_them():
    with pytest.raises(ImpossibleError, match="Old Tom"):
        begun(HALL).send("reinforce", creature={"monster": "orc", "at": "D3"})


@pytest.fixture
def swallowed():
    table = begun(HALL)
    use(table, "brute", "gulp", targets=["oran"])
    assert "inside" in statuses(table)
    return table


def test_placing_the_swallowed_takes_it_out(swallowed):
    swallowed.send("place", creature="oran", to="A1")
    assert swallowed.creature("oran")["at"] == "A1"
    assert not {"inside", "blinded"} & set(statuses(swallowed))


def test_the_swallowed_goes_where_its_swallower_is_put(swallowed):
    swallowed.send("place", creature="brute", to="F6")
    assert swallowed.creature("oran")["at"] == "F6"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("edit", {"creature": "brute", "hp": 0}),
        ("end-condition", {"creature": "oran", "name": "gulp"}),
        ("end-condition", {"creature": "oran", "name": "inside"}),
    ],
)
def test_the_swallowed_can_be_let_out(swallowed, kind, fields):
    swallowed.send(kind, **fields)
    assert not {"inside", "blinded"} & set(statuses(swallowed))


def test_an_npc_inside_a_concealed_creature_does_not_show_where_that_is():
    table = begun(HALL)
    use(table, "brute", "gulp", targets=["goblin"])
    table.send("edit", creature="brute", hidden=True)
    before = table.players_view
    table.send("place", creature="brute", to="F6")
    assert table.players_view == before


@pytest.mark.parametrize(("edition", "edit"), [(2014, {"hp": 0}), (2024, {"temp_hp": 0})])
def test_taking_away_a_forms_hit_points_ends_only_the_form(edition, edit):
    table = begun(f"edition = {edition}\n{HALL}")
    use(table, "oran", "polymorph", targets=["brute"], form="brown bear")
    assert table.creature("brute")["size"] == "large"
    table.send("edit", creature="brute", **edit)
    brute = table.creature("brute")
    assert (brute["hp"], brute["size"], brute["life"]) == (50, "medium", "alive")


def test_one_in_another_form_can_be_ruled_dead():
    table = begun(HALL)
    use(table, "oran", "polymorph", targets=["brute"], form="brown bear")
    table.send("edit", creature="brute", life="dead")
    brute = table.creature("brute")
    assert (brute["hp"], brute["size"], brute["life"]) == (0, "medium", "dead")


@pytest.mark.parametrize("mapless", [False, True])
def test_a_pcs_summons_are_the_partys_and_go_when_the_gm_says(mapless):
    table = begun(HALL, mapless)
    use(table, "oran", "conjure animals", form="dire wolf", aim="C6")
    wolves = [one for one in table.players_view["creatures"] if "Wolf" in one["name"]]
    assert [one["side"] for one in wolves] == ["party"] * 2
    table.send("edit", creature="oran-dire-wolf-1", hp=0)
    assert [table.creature(f"oran-dire-wolf-{nth}")["gone"] for nth in (1, 2)] == [True, False]
    table.send("remove", creature="oran")
    assert table.creature("oran-dire-wolf-2")["gone"]


def test_an_aura_follows_the_gms_edits_and_cannot_be_ended_by_itself():
    table = begun(HALL)
    table.send("reinforce", creature={"monster": "guard", "side": "party", "at": "C4"})
    table.answer(10)
    assert "aura of protection" in statuses(table, "guard")
    with pytest.raises(api.InputError, match="for as long as"):
        table.send("end-condition", creature="guard", name="aura of protection")
    table.send("place", creature="oran", to="L10")
    assert statuses(table, "guard") == []
    table.send("place", creature="oran", to="C3")
    table.send("remove", creature="oran")
    assert statuses(table, "guard") == []


def test_a_summons_that_is_removed_and_brought_back_still_ends_with_its_spell():
    table = begun(HALL)
    use(table, "oran", "conjure animals", form="dire wolf", aim="C6")
    table.send("remove", creature="oran-dire-wolf-1")
    table.send("place", creature="oran-dire-wolf-1")
    table.send("edit", creature="oran", concentrating="")
    assert table.creature("oran-dire-wolf-1")["gone"]
