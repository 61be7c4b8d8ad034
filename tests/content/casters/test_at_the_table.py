"""Casters played through `api.table`, where each step is saved and loaded again."""

from contextlib import nullcontext

import pytest
import tomli_w

from knockabout import api
from tests.content.casters.party import ABILITY, SUBCLASS, both_editions
from tests.support import attack, foe, hero


@pytest.fixture
def seat(tmp_path):
    """Starts a fight in which "me" goes first, then Al at B1, and then the ogre at D1."""
    tables = []

    def start(name, level, edition, spells="", **keys):
        keys |= {"class": name, "level": level, "subclass": SUBCLASS[name]}
        keys |= {ABILITY.get(name, "cha"): 18, "spellcasting": {"spells": spells.split(", ")}}
        creatures = [
            hero("me", "A1", **keys),
            hero("al", "B1", attack=[attack("1 slashing", reach_ft=10)]),
            foe("ogre", "D1", ac=15, attack=[attack("4d6 slashing", reach_ft=20)]),
        ]
        path = tmp_path / "fight.toml"
        path.write_text(tomli_w.dumps({"edition": edition, "creature": creatures}))
        table = api.table(path)
        tables.append(table)
        table.send("start")
        for total in (20, 15, 10):
            table.answer(total)
        return table

    yield start
    for table in tables:
        table.close()


def use(table, actor, action, *answers, **declared):
    """The answers must be all that is asked."""
    table.send("use", actor=actor, action=action, **declared)
    for answer in answers:
        table.answer(answer)
    assert not table.questions


@both_editions
def test_an_inspired_attack_takes_two_more_answers_and_undo_gives_the_die_back(seat, edition):
    table = seat("bard", 7, edition, "healing word")
    use(table, "me", "bardic inspiration", targets="al")
    table.send("next")
    use(table, "al", "strike", 11, "yes", 4, targets="ogre")
    assert (table.creature("ogre")["hp"], table.creature("al")["statuses"]) == (99, [])
    assert "short" not in str(table.players_view)
    table.send("undo")
    assert "inspired" in table.creature("al")["statuses"]


@pytest.mark.parametrize(("edition", "hp"), [(2014, 9), (2024, 97)])
def test_a_wild_shape_is_saved_with_the_druids_pools_and_concentration(seat, edition, hp):
    table = seat(
        "druid",
        7,
        edition,
        "spike growth",
        choices={"land": "desert" if edition == 2014 else "arid"},
    )
    use(table, "me", "spike growth", aim="J8")
    use(table, "me", "wild shape", form="warhorse", anyway=True)
    table.send("next")
    table.send("next")
    use(table, "ogre", "strike", 19, 10, 15, targets="me")
    me = table.creature("me")
    assert (me["hp"], me["size"], me["concentrating"]) == (hp, "large", "spike growth")


def test_a_form_beyond_the_limits_is_illegal_until_the_gm_insists(seat):
    table = seat("druid", 2, 2014, "cure wounds")
    with pytest.raises(api.IllegalError, match="above challenge rating 1/4"):
        use(table, "me", "wild shape", form="brown bear")
    use(table, "me", "wild shape", form="brown bear", anyway=True)
    assert table.creature("me")["size"] == "large"


@both_editions
def test_two_blasts_ask_only_for_their_rolls(seat, edition):
    table = seat(
        "warlock", 7, edition, "eldritch blast", features=["agonizing blast", "repelling blast"]
    )
    use(table, "me", "eldritch blast", 20, 9, 20, 9, targets=["ogre", "ogre"])
    assert (table.creature("ogre")["hp"], table.creature("ogre")["at"]) == (82, "H1")


@both_editions
def test_a_sculpted_fireball_asks_nothing_of_the_ally(seat, edition):
    table = seat("wizard", 13, edition, "fireball")
    use(table, "me", "fireball", "fail", 30, aim="F1")
    assert (table.creature("al")["hp"], table.creature("ogre")["hp"]) == (100, 70)


@both_editions
def test_metamagic_is_declared_and_a_made_slot_is_saved(seat, edition):
    table = seat("sorcerer", 13, edition, "fireball", features=["empowered spell", "careful spell"])
    table.send("use", actor="me", action="fireball", aim="H1", changes=["empowered spell"])
    table.answer("fail")
    assert table.questions[0].text.endswith("rerolling up to 4 low dice")
    table.answer(35)
    use(table, "me", "create spell slot", option="level 5")
    pools = table.creature("me")["pools"]
    assert (pools["sorcery point"], pools["level 5 slot"]) == (5, 3)


@pytest.mark.parametrize(
    ("edition", "first", "second", "allowed"),
    [
        (2014, "healing word", "cure wounds", False),
        (2014, "cure wounds", "healing word", False),
        (2014, "healing word", "spare the dying", True),
        (2024, "healing word", "cure wounds", False),
        (2024, "cure wounds", "healing word", False),
        (2024, "healing word", "spare the dying", True),
    ],
)
def test_two_spells_share_a_turn_only_if_one_is_a_cantrip(seat, edition, first, second, allowed):
    table = seat("cleric", 13, edition, "healing word, spare the dying")
    use(table, "me", first, None, targets="al")
    if allowed:
        use(table, "me", second, targets="al")
    else:
        with pytest.raises(api.IllegalError, match="cannot share a turn"):
            use(table, "me", second, None, targets="al")


def test_in_2024_a_spell_that_takes_no_slot_can_share_a_turn_with_one_that_does(seat):
    table = seat("cleric", 13, 2024, "healing word")
    use(table, "me", "healing word", None, targets="al")
    use(table, "me", "cure wounds", None, targets="al", changes=["divine intervention"])
    assert table.creature("me")["pools"]["level 1 slot"] == 3


@pytest.mark.parametrize(("edition", "allowed"), [(2014, True), (2024, False)])
def test_only_in_2014_can_a_second_action_cast_a_second_slot(seat, edition, allowed):
    table = seat("cleric", 13, edition, "healing word", features=["action surge"])
    use(table, "me", "cure wounds", None, targets="al")
    use(table, "me", "action surge")
    with nullcontext() if allowed else pytest.raises(api.IllegalError, match="share a turn"):
        use(table, "me", "cure wounds", None, targets="al")
