import pytest

from knockabout.engine.dice.dice import ADVANTAGE
from knockabout.engine.turns import begin_fight
from tests.support import Stage, duel, hero, monster

MISS = ("attack", 1)


def test_monsters_of_a_kind_share_initiative_and_a_tie_goes_to_the_higher_bonus():
    stage = Stage(monster("orc", "A1", count=2), hero("mira", "F1", dex=18), hero("oda", "F2"))
    stage.play(begin_fight, ("initiative", 12), ("initiative", 12), ("initiative", 13))
    assert [stage.fight.creatures[index].id for index in stage.fight.order] == [
        "oda",
        "mira",
        "orc-1",
        "orc-2",
    ]


def test_initiative_is_not_shared_across_sides_or_among_pcs_of_one_kind():
    stage = Stage(
        monster("orc", "A1", id="raider"),
        monster("orc", "B1", id="turncoat", side="party"),
        monster("orc", "C1", id="grok", side="party", pc=True),
        monster("orc", "D1", id="thrak", side="party", pc=True),
        monster("orc", "E1", id="scout"),
    )
    stage.play(begin_fight, *[("initiative", total) for total in (5, 6, 7, 8)])
    assert [one.initiative for one in stage.fight.creatures] == [5, 6, 7, 8, 5]


def test_acting_out_of_turn_draws_an_objection():
    assert duel("1 fire").begin().objections("mira", "unarmed strike", "brute") == [
        "it is not Mira's turn"
    ]


def test_a_readied_attack_spends_the_reaction():
    stage = duel("1 fire").begin()
    stage.do("brute", "ready")
    stage.end_turn()
    assert stage.objections("brute", "strike", "mira") == []
    stage.hit()
    assert (stage["brute"].has_reaction, stage.state("brute")) == (False, set())


def test_dodge_helps_dexterity_saves_until_the_dodgers_next_turn():
    stage = duel("1 fire", strike={"save": {"ability": "dex"}}).begin()
    stage.end_turn()
    stage.do("mira", "dodge")
    stage.end_turn()
    assert stage.use("brute", "strike", "mira", ("save", 20))["save"].roll_mode == ADVANTAGE
    stage.end_turn()
    assert stage.state("mira") == set()


def test_a_multiattack_allows_just_its_own_attacks_in_any_order():
    stage = Stage(monster("owlbear", "A1"), hero("mira", "C1")).begin()
    stage.use("owlbear", "claws", "mira", MISS)
    assert stage.objections("owlbear", "claws", "mira") == ["Owlbear has used its action"]
    assert stage.objections("owlbear", "beak", "mira") == []


def test_a_loading_weapon_fires_once_in_an_action():
    arms = [{"weapon": "heavy crossbow"}, {"weapon": "javelin"}]
    stage = Stage(
        hero("mira", "A1", attacks_per_action=2, attack=arms), monster("orc", "E1")
    ).begin()
    stage.use("mira", "heavy crossbow", "orc", MISS)
    assert stage.objections("mira", "heavy crossbow", "orc") == ["Mira has used its action"]
    assert stage.objections("mira", "javelin", "orc") == []


@pytest.mark.parametrize(("face", "objections"), [(4, ["strike has not recharged"]), (5, [])])
def test_a_recharge_is_rolled_at_the_start_of_the_turn(face, objections):
    stage = duel("1 fire", strike={"recharge": 5}).begin()
    stage.hit()
    stage.end_turn()
    stage.end_turn(("recharge", face))
    assert stage.objections("brute", "strike", "mira") == objections


def test_legendary_actions_are_spent_on_others_turns_and_come_back():
    legendary = {"cost": "legendary", "legendary_cost": 2}
    stage = duel("1 fire", strike=legendary, attacker={"legendary_actions": 3}).begin()
    assert stage.objections("brute", "strike", "mira") == [
        "legendary actions come after another creature's turn"
    ]
    stage.end_turn()
    stage.hit()
    assert stage.objections("brute", "strike", "mira") == ["Brute has 1 legendary actions"]
    stage.end_turn()
    stage.end_turn()
    assert stage.objections("brute", "strike", "mira") == []


@pytest.mark.parametrize(
    ("ending", "turn_ends"),
    [
        ({"until": "target start"}, 1),
        ({"until": "target end"}, 2),
        ({"until": "source start"}, 2),
        ({"until": "source end"}, 3),
        ({"rounds": 3}, 6),
    ],
)
def test_a_condition_ends_on_time(ending, turn_ends):
    stage = duel("1 fire", strike={"effect": {"conditions": "poisoned", **ending}}).begin()
    stage.hit()
    for _ in range(turn_ends):
        assert "poisoned" in stage.state("mira")
        stage.end_turn()
    assert stage.state("mira") == set()


def test_an_immune_creature_makes_no_save_against_a_condition():
    venom = {"save": {"ability": "con"}, "conditions": "poisoned"}
    stage = duel("1 fire", strike={"effect": venom}, target={"condition_immune": "poisoned"})
    stage.hit()
    assert stage.state("mira") == set()
