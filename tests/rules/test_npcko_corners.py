"""What less lethal attacks keep and lose, and what becomes of a body."""

import pytest

from knockabout.engine.actions.attack_modes import attack_modes_of
from knockabout.engine.dice.dice import DISADVANTAGE, STRAIGHT
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.damage import format_damage
from knockabout.engine.time_passing import pass_hours
from tests.support import duel

NPC = {"pc": False, "hp": 50, "current_hp": 1}


def beating(damage="5 slashing", rules="npcko", **setting):
    """Here Mira is an NPC, with 1 HP left."""
    return duel(damage, rules=rules, **{"target": NPC} | setting)


def secrets(stage, who="mira"):
    return stage.rules.all[0].secrets(stage.fight, stage[who])


def fate(face, hours):
    return ("npcko.fate", face), ("npcko.hours", hours)


@pytest.mark.parametrize(
    ("strike", "manners"),
    [
        ({"weapon": "mace"}, ["non-lethal"]),
        ({"weapon": "longbow"}, ["less-lethal"]),
        ({"weapon": "javelin"}, ["non-lethal", "less-lethal"]),
        ({"weapon": "baton"}, []),
        ({"kind": "spell", "reach_ft": 5}, []),
    ],
)
def test_which_attacks_can_be_made_less_lethal(strike, manners):
    stage = beating(strike=strike)
    assert (
        list(attack_modes_of(stage.rules, stage["brute"], stage.action("brute", "strike")))
        == manners
    )


def test_a_javelin_is_swung_if_non_lethal_and_thrown_if_less_lethal():
    stage = beating(strike={"weapon": "javelin"})
    swung, thrown = (stage.action("brute", "strike", one) for one in ("non-lethal", "less-lethal"))
    assert (swung.reach_ft, swung.range_ft, swung.long_range_ft) == (5, 0, 0)
    assert (thrown.reach_ft, thrown.range_ft, thrown.long_range_ft) == (0, 30, 120)
    assert "a non-lethal blow" in stage.aim("brute", "strike", "mira", "non-lethal").disadvantages
    assert "a less-lethal shot" in stage.aim("brute", "strike", "mira", "less-lethal").disadvantages


@pytest.mark.parametrize(
    ("printed", "strength", "pulled"),
    [
        ("1d4 piercing + 2 bludgeoning", 10, "1d4 bludgeoning + 2 bludgeoning"),
        ("9 slashing", 14, "3 bludgeoning"),
        ("9 slashing", 4, "1 bludgeoning"),
    ],
)
def test_the_damage_of_a_non_lethal_blow(printed, strength, pulled):
    stage = beating(printed, attacker={"str": strength})
    assert format_damage(stage.action("brute", "strike", "non-lethal").damage) == pulled


def test_a_bloodied_attackers_blow_is_non_lethal_too():
    stage = beating("2d8 fire", strike={"bloodied_damage": "1d8 fire"}, attacker={"current_hp": 1})
    assert stage.hit(("damage", 1), manner="non-lethal")["damage"].dice == "1d4"


def test_a_non_lethal_maul_has_the_knockdown_die_of_a_d4_of_bludgeoning():
    stage = beating("2d6 bludgeoning", "knockdown npcko", strike={"weapon": "maul"})
    blow = stage.action("brute", "strike", "non-lethal")
    assert stage.rules.all[0].attack_figures(stage["brute"].stats, blow)["knockdown die"] == 6


@pytest.mark.parametrize(
    ("manner", "taken"), [("less-lethal", 1 + 2 + 4 + 8), ("non-lethal", 1 + 8)]
)
def test_only_the_allowed_types_of_extra_damage_add(manner, taken):
    effects = [
        {"damage": "4 slashing + 16 fire"},
        {"damage": "8 bludgeoning + 32 poison", "save": {"ability": "con"}},
    ]
    javelin = {"weapon": "javelin", "effect": effects}
    stage = beating("1 piercing + 2 slashing", strike=javelin, target={"pc": False})
    stage.hit(("effect.save", 1), manner=manner)
    assert stage.damage("mira") == taken


@pytest.mark.parametrize("kind", ["necrotic", "radiant"])
def test_these_types_kill_with_no_roll(kind):
    stage = beating(f"5 {kind}")
    stage.hit()
    stage.play(lambda scene: pass_hours(scene, 1))
    assert secrets(stage) == ["dead"]


def test_an_examiner_can_find_a_body_dead():
    stage = beating()
    stage.hit()
    script = stage.do("brute", "examine", ("npcko.examine", 7), *fate(10, 1), on="mira")
    assert script["npcko.examine"].about == "Mira"
    assert stage.transcript.public[-1] == "Brute finds that Mira is dead."


@pytest.mark.parametrize(
    ("edition", "dice", "edge"), [(2014, "1d20", DISADVANTAGE), (2024, "1d20-2", STRAIGHT)]
)
def test_exhaustion_hampers_an_examiner(edition, dice, edge):
    stage = beating(attacker={"exhaustion": 1}, edition=edition)
    stage.hit()
    check = stage.do("brute", "examine", ("npcko.examine", 1), on="mira")["npcko.examine"]
    assert (check.dice, check.roll_mode) == (dice, edge)


def test_the_hours_count_down():
    stage = beating()
    stage.hit()
    stage.play(lambda scene: pass_hours(scene, 2), *fate(11, 3))
    assert secrets(stage) == ["dying, and dead in 1 hour"]


def test_only_a_fallen_npc_has_a_secret():
    stage = beating(target={"current_hp": 1})
    stage.hit()
    assert secrets(stage, "mira") == secrets(stage, "brute") == []


def test_a_survivor_that_is_healed_and_dropped_again_has_a_new_fate():
    healer = {"spellcasting": {"ability": "wis", "spells": "cure wounds"}}
    stage = beating(attacker=healer)
    stage.hit()
    stage.play(stage.rules.all[0].rulings()[1].run, *fate(11, 1))
    assert secrets(stage) == ["crawled away"]
    stage["mira"].set_flags(off=GONE)  # the GM brings it back
    stage.use("brute", "cure wounds", "mira", ("healing", 1))
    stage.hit()
    stage.do("mira", "fate", *fate(16, 4))
    assert secrets(stage) == ["stable, and awake in 4 hours"]


def test_a_beaten_brawler_gives_up_its_spell_too():
    half_spent = {"pc": False, "current_hp": 55}
    stage = beating(target=half_spent, options={"npcko": {"brawl": True}})
    stage["mira"].concentrate_on("hex")
    stage.hit(("concentration", 20))
    assert (stage["mira"].concentrating, stage.state("mira")) == ("", {"gone", "incapacitated"})


def test_one_who_was_made_stable_and_is_dropped_again_has_a_new_fate():
    healer = {
        "features": "healer's kit",
        "spellcasting": {"ability": "wis", "spells": "cure wounds"},
    }
    stage = beating(attacker=healer)
    stage.hit()
    stage.do("brute", "stabilise", *fate(11, 1), ("npcko.hours", 4), on="mira")
    stage.use("brute", "cure wounds", "mira", ("healing", 1))
    stage.hit()
    stage.do("mira", "fate", *fate(11, 2))
    assert secrets(stage) == ["dying, and dead in 2 hours"]


def test_a_body_spared_by_a_baton_is_stable_before_its_hours_are_rolled():
    stage = beating("1 bludgeoning", strike={"weapon": "baton"})
    stage.hit()
    assert secrets(stage) == ["stable"]
