import pytest

from knockabout.preparation.monsters import look_up


@pytest.mark.parametrize(
    ("query", "edition", "count", "name"),
    [
        ("frost giant", 2014, 1, "Frost Giant"),
        ("6 hobgoblin", 2014, 6, "Hobgoblin"),
        ("  6  HOBGOBLINS ", 2014, 6, "Hobgoblin"),
        ("6x hobgoblin", 2014, 6, "Hobgoblin"),
        ("hobgoblin \u00d76", 2014, 6, "Hobgoblin"),
        ("6 hobgoblin", 2024, 6, "Hobgoblin Warrior"),
        ("3 wolves", 2014, 3, "Wolf"),
        ("2 harpies", 2014, 2, "Harpy"),
        ("4 rats", 2014, 4, "Rat"),
        ("werewolf", 2014, 1, "Werewolf, Hybrid Form"),
        ("goblin boss", 2014, 1, "Goblin Boss"),  # only the other edition has it
    ],
)
def test_what_a_gm_types_finds_the_monster_meant(query, edition, count, name):
    found = look_up(query, edition)
    assert (found["count"], found["creatures"][0]["name"]) == (count, name)


def test_the_bestiary_route_takes_an_edition(gm):
    found = gm.client.get("/bestiary", params={"query": "ogre", "edition": 2024}).json()
    assert [found["creatures"][0][key] for key in ("name", "size", "hp")] == ["Ogre", "large", 68]
    assert gm.client.get("/bestiary", params={"query": "zzz"}).json()["creatures"] == []


def test_a_giant_is_three_squares_wide_and_six_hobgoblins_are_numbered(plan):
    plan.edit("monsters", name="frost giant")
    plan.edit("monsters", name="hobgoblin", count=6)
    assert [(one["name"], one["width"]) for one in plan.view["tokens"]] == [
        ("Frost Giant", 3),
        *[(f"Hobgoblin {number}", 1) for number in range(1, 7)],
    ]


def test_more_of_a_kind_join_its_group(plan):
    plan.edit("monsters", name="ogre")
    view = plan.edit("monsters", name="Ogre", count=2)
    assert [group["ids"] for group in view["groups"]] == [["ogre-1", "ogre-2", "ogre-3"]]


def test_moving_one_of_a_group_shifts_no_other_and_the_fight_starts_so(gm, plan):
    plan.edit("monsters", name="hobgoblin", count=4)
    expected = {key: token["at"] for key, token in plan.tokens.items()}
    plan.move("hobgoblin-1", 0, 0)
    plan.move("hobgoblin-3", 2, 5)
    expected |= {"hobgoblin-1": [0, 0], "hobgoblin-3": [2, 5]}
    assert {one["id"]: one["at"] for one in gm.fight(plan.start())["creatures"]} == expected


def test_removing_one_of_a_group_leaves_the_rest_where_they_are(plan):
    first, _, third = [one["at"] for one in plan.edit("monsters", name="orc", count=3)["tokens"]]
    view = plan.edit("remove", **plan.group_of("orc-2"), id="orc-2")
    assert [one["at"] for one in view["tokens"]] == [first, third]


def test_a_group_can_be_made_smaller_renamed_and_hidden(plan):
    plan.edit("monsters", name="orc", count=5)
    form = {"count": "2", "name": "Sentry", "hp": "20", "hidden": "on"}
    view = plan.edit("describe", **plan.group_of("orc-1"), form=form)
    assert [(one["name"], one["hp"], one["concealed"]) for one in view["tokens"]] == [
        ("Sentry 1", 20, True),
        ("Sentry 2", 20, True),
    ]


def test_a_token_is_refused_a_wall_or_a_taken_square(plan):
    plan.edit("monsters", name="orc", count=2)
    plan.edit("paint", brush="wall", start=[0, 0], end=[0, 0])
    plan.move("orc-2", 1, 0)
    move = plan.group_of("orc-1") | {"id": "orc-1"}
    assert plan.refusal("move", **move, to=[0, 0]) == "Orc 1: at A1 it is inside a wall"
    assert plan.refusal("move", **move, to=[1, 0]) == "Orc 1: at B1 it overlaps Orc 2"


def test_a_stale_page_cannot_remove_the_wrong_creature(plan):
    plan.edit("monsters", name="orc")
    plan.edit("monsters", name="ogre")
    orc = plan.group_of("orc")
    plan.edit("remove", **orc)
    assert "another tab" in plan.refusal("remove", **orc)


def test_more_monsters_than_fit_are_refused(plan):
    assert "no room" in plan.refusal("monsters", name="frost giant", count=30)


def test_a_quick_sheet_gives_the_attacks_of_the_rules(plan):
    weapons = "Maul; +1 longbow,  dagger (off-hand), bite +5 1d6+3 piercing"
    view = plan.add_pc(level="5", str="18", dex="14", attack=weapons, **{"saves.dex": "\u22121"})
    maul, longbow, dagger, bite = view["groups"][0]["stats"]["attacks"]
    # Level 5 has proficiency +3.
    assert maul == "maul: +7, 2d6+4 bludgeoning"
    assert longbow.endswith("+6, range 150/600 ft, 1d8+3 piercing")
    assert dagger.endswith("1d4 piercing")
    assert bite == "bite: +5, 1d6+3 piercing"
    assert plan.file["creature"][0]["saves"] == {"dex": -1}


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"name": " "}, "Give it a name"),
        ({"hp": "lots"}, 'hp: "lots" is not a whole number'),
        ({"hp": ""}, "hp is missing"),
        ({"attack": "mual"}, 'Did you mean "maul"?'),
        ({"spellcasting.spells": "fireball"}, "Choose the ability"),
        ({"monster": "ogre"}, 'no field "monster"'),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(plan, form, message):
    form = {"name": "Mira", "ac": "18", "hp": "44"} | form
    assert message in plan.refusal("creature", pc=True, form=form)


@pytest.mark.parametrize("example", ["bridge", "skirmish", "tavern", "train"])
def test_a_form_keeps_whatever_it_has_no_field_for(gm, example):
    plan = gm.new(example=example)
    before = plan.file["creature"]
    for group in plan.view["groups"]:
        form = group["form"] | {"ac": "9"}
        plan.edit("describe", group=group["group"], label=group["label"], form=form)
    assert plan.file["creature"] == [entry | {"ac": 9} for entry in before]


def test_adding_a_weapon_keeps_the_details_of_the_other_attacks(gm):
    plan = gm.new(example="tavern")
    [group] = [one for one in plan.view["groups"] if one["label"] == "ringleader"]
    form = {"attack": group["form"]["attack"] + ", club"}
    plan.edit("describe", **plan.group_of("ringleader"), form=form)
    _, tankard, club = plan.file["creature"][group["group"]]["attack"]
    assert (tankard["range_ft"], club) == ([20, 60], {"weapon": "club"})


def test_a_caster_uses_its_best_mental_ability_unless_told_otherwise(plan):
    form = {"name": "Odo", "ac": "18", "hp": "44", "wis": "18", "spellcasting.spells": "bless"}
    plan.edit("creature", pc=True, form=form)
    assert plan.file["creature"][0]["spellcasting"]["ability"] == "wis"
