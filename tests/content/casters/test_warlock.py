from fractions import Fraction

import pytest

from knockabout.engine.dice.dice import ADVANTAGE
from knockabout.errors import InputError
from tests.content.casters.party import both_editions, caster, dice_of, drain, left, objection
from tests.support import attack, foe, hero

BLADE = {"attack": {"weapon": "mace"}}


def warlock(level, edition, *features, others=(), **keys):
    keys = {"spells": "eldritch blast", "grid": "." * 12, **keys}
    return caster("warlock", level, edition, *others, features=list(features), **keys)


@both_editions
def test_odds_count_agonizing_and_repelling_blast(edition):
    stage = warlock(2, edition, "agonizing blast", "repelling blast")
    odds = stage.odds("me", "eldritch blast", "ogre", given="hit")
    assert odds.damage == {total: Fraction(1, 10) for total in range(5, 15)}
    assert odds.push_ft == {10: 1}


@pytest.mark.parametrize(("edition", "push_ft"), [(2014, 10), (2024, 0)])
def test_in_2024_a_huge_creature_is_not_repelled(edition, push_ft):
    giant = foe("giant", "B1", size="huge")
    stage = warlock(2, edition, "repelling blast", others=[giant], grid="........ " * 3)
    assert stage.odds("me", "eldritch blast", "giant", given="hit").push_ft == {push_ft: 1}


def test_in_2024_another_cantrip_can_be_the_agonizing_one():
    keys = {
        "spells": "eldritch blast, poison spray",
        "choices": {"agonizing blast": "poison spray"},
    }
    stage = warlock(2, 2024, "agonizing blast", **keys)
    assert dice_of(stage, "poison spray") == "1d12+4 poison"
    assert dice_of(stage, "eldritch blast") == "1d10 force"


@pytest.mark.parametrize(("edition", "range_ft"), [(2014, 300), (2024, 120 + 7 * 30)])
def test_eldritch_spear_lengthens_the_range(edition, range_ft):
    assert warlock(7, edition, "eldritch spear").action("me", "eldritch blast").range_ft == range_ft


@pytest.mark.parametrize(
    ("invocation", "spell", "levels", "on_self"),
    [
        ("armor of shadows", "mage armor", (2, 1), True),
        ("ascendant step", "levitate", (9, 5), True),
        ("otherworldly leap", "jump", (9, 2), True),
        ("fiendish vigor", "false life", (2, 2), True),
        ("master of myriad forms", "alter self", (15, 5), True),
        ("mask of many faces", "disguise self", (2, 2), True),
        ("misty visions", "silent image", (2, 2), False),
        ("visions of distant realms", "arcane eye", (15, 9), False),
        ("whispers of the grave", "speak with dead", (9, 7), False),
    ],
)
def test_an_invocation_casts_its_spell_at_will_from_its_level(invocation, spell, levels, on_self):
    for edition, level in zip((2014, 2024), levels, strict=True):
        action = warlock(level, edition, invocation).action("me", spell)
        assert not action.pool
        assert action.on_self or not on_self
        if level > 2:
            with pytest.raises(InputError, match=f"needs warlock level {level}"):
                warlock(level - 1, edition, invocation)


@pytest.mark.parametrize(
    ("invocation", "spell"),
    [
        ("bewitching whispers", "compulsion"),
        ("dreadful word", "confusion"),
        ("minions of chaos", "conjure elemental"),
        ("mire the mind", "slow"),
        ("sculptor of flesh", "polymorph"),
        ("sign of ill omen", "bestow curse"),
        ("thief of five fates", "bane"),
    ],
)
def test_an_invocation_of_2014_casts_its_spell_once_with_a_slot(invocation, spell):
    stage = warlock(9, 2014, invocation)
    assert stage.action("me", spell).uses_slots
    drain(stage, invocation)
    assert f"takes 1 from {invocation}" in objection(stage, spell) or spell == "conjure elemental"


def test_fiendish_vigor_of_2024_gives_the_most():
    stage = warlock(2, 2024, "fiendish vigor")
    stage.use("me", "false life")
    assert stage["me"].temp_hp == 12


def test_chains_of_carceri_hold_only_three_types():
    others = [foe("ogre", "B1"), foe("imp", "C1", type="fiend")]
    stage = warlock(15, 2014, "pact of the chain", "chains of carceri", others=others)
    assert stage.objections("me", "hold monster", "ogre")
    assert not stage.objections("me", "hold monster", "imp")


@pytest.mark.parametrize(("edition", "to_hit", "damage"), [(2014, 2, "1d6"), (2024, 6, "1d6+4")])
def test_a_pact_weapon_gets_past_resistance_and_in_2024_uses_charisma(edition, to_hit, damage):
    wight = foe("wight", "B1", resist=["nonmagical bludgeoning"])
    stage = warlock(3, edition, "pact of the blade", others=[wight], **BLADE)
    script = stage.use("me", "mace", "wight", ("attack", 15), ("damage", 6))
    assert (script["attack"].bonus, script["damage"].dice, stage.damage("wight")) == (
        to_hit,
        damage,
        6,
    )


def test_thirsting_and_devouring_blade_add_attacks():
    assert warlock(5, 2014, "pact of the blade", "thirsting blade")["me"].stats.most_attacks == 2
    blades = ("pact of the blade", "thirsting blade", "devouring blade")
    assert warlock(12, 2024, *blades)["me"].stats.most_attacks == 3


def test_lifedrinker_of_2014_adds_charisma_to_each_hit():
    stage = warlock(12, 2014, "pact of the blade", "lifedrinker", **BLADE)
    stage.use("me", "mace", "ogre", ("attack", 15), ("damage", 6))
    assert stage.damage("ogre") == 10


def test_lifedrinker_of_2024_adds_a_d6_and_may_spend_a_hit_die():
    stage = warlock(9, 2024, "pact of the blade", "lifedrinker", **BLADE)
    stage["me"].hp = 50
    dice = ("damage", 6), ("damage", 2), ("lifedrinker-(hit-die)", "yes"), ("healing", 5)
    stage.use("me", "mace", "ogre", ("attack", 15), *dice)
    assert (stage.damage("ogre"), stage["me"].hp, left(stage, "d8 hit dice")) == (8, 55, 8)


def test_eldritch_smite_adds_a_d8_more_than_the_slots_level_and_floors():
    stage = warlock(5, 2024, "pact of the blade", "eldritch smite", **BLADE)
    answers = ("eldritch-smite", "level 3 slot"), ("damage", 6), ("damage", 20)
    assert stage.use("me", "mace", "ogre", ("attack", 15), *answers).asked[-1].dice == "4d8"
    assert (stage.damage("ogre"), stage.state("ogre")) == (26, {"prone"})


def test_eldritch_mind_gives_advantage_to_keep_concentrating():
    stage = warlock(1, 2024, "eldritch mind", others=[foe("ogre", "B1", attack=attack("1 fire"))])
    stage["me"].concentrate_on("hex")
    script = stage.use("ogre", "strike", "me", ("attack", 15), ("concentration", 15))
    assert script["concentration"].roll_mode == ADVANTAGE


def test_invocations_give_senses_and_a_swim_speed():
    stats = warlock(15, 2024, "devil's sight", "witch sight", "gift of the depths")["me"].stats
    assert (stats.darkness_sight_ft, stats.truesight_ft, stats.swim_ft) == (120, 30, 30)


def test_gift_of_the_protectors_keeps_one_ally_at_1_hp():
    others = [foe("ogre", "C1", attack=attack("8 fire")), hero("al", "B1", hp=7)]
    stage = warlock(9, 2024, "pact of the tome", "gift of the protectors", others=others)
    stage.use("ogre", "strike", "al", ("attack", 15), ("gift-of-the-protectors", "yes"))
    assert stage["al"].hp == 1
    stage.use("ogre", "strike", "al", ("attack", 15))
    assert stage["al"].hp == 0


@both_editions
def test_pact_of_the_chain_calls_an_imp(edition):
    stage = warlock(3, edition, "pact of the chain")
    stage.use("me", "call familiar", at="C1")
    assert (stage.fight.creatures[-1].stats.name, stage.fight.creatures[-1].side) == (
        "Imp",
        "party",
    )


@pytest.mark.parametrize(
    ("edition", "killer", "at", "temp_hp"),
    [
        (2014, "me", "H1", 11),
        (2014, "al", "C1", 0),
        (2024, "al", "C1", 11),
        (2024, "al", "D1", 0),
        (2024, "me", "H1", 11),
    ],
)
def test_dark_ones_blessing_comes_of_a_kill_or_in_2024_of_one_within_10_ft(
    edition, killer, at, temp_hp
):
    bolt = attack("5 fire", range_ft=60)
    others = [hero("al", "B1", attack=bolt), foe("rat", at, hp=5)]
    stage = warlock(7, edition, others=others, sub=True, attack=bolt)
    stage.use(killer, "strike", "rat", ("attack", 19))
    assert stage["me"].temp_hp == temp_hp


@pytest.mark.parametrize(("edition", "uses"), [(2014, 1), (2024, 4)])
def test_dark_ones_own_luck_adds_a_d10_to_a_save(edition, uses):
    ogre = foe("ogre", "B1", attack=attack("8 fire", save={"ability": "dex", "dc": 15}))
    stage = warlock(6, edition, others=[ogre], sub=True)
    luck = ("dark-one's-own-luck", "yes"), ("change.die", 10)
    stage.use("ogre", "strike", "me", ("save", 5), *luck)
    assert (stage.damage("me"), left(stage, "dark one's own luck")) == (0, uses - 1)


@pytest.mark.parametrize(("edition", "warded"), [(2014, "nonmagical slashing"), (2024, "slashing")])
def test_fiendish_resilience_resists_the_type_that_is_chosen(edition, warded):
    stage = warlock(10, edition, sub=True, choices={"fiendish resilience": "slashing"})
    assert stage["me"].stats.warded == {warded}


def test_hurl_through_hell_of_2014_hurts_as_the_target_comes_back():
    stage = warlock(
        14, 2014, sub=True, attack=attack("1 fire"), others=[foe("ogre", "B1"), foe("orc", "L1")]
    ).begin()
    stage.use("me", "strike", "ogre", ("attack", 15), ("hurl-through-hell", "yes"))
    assert "away" in stage.state("ogre")
    stage.end_turn()
    while stage.fight.current.id != "me":
        stage.end_turn()
    assert stage.end_turn(("damage", 55))["damage"].dice == "10d10"
    assert (stage.damage("ogre"), stage.state("ogre")) == (56, set())


def test_hurl_through_hell_of_2024_allows_a_save_and_takes_a_slot_the_second_time():
    stage = warlock(
        14, 2024, sub=True, attack=attack("1 fire"), others=[foe("ogre", "B1"), foe("orc", "L1")]
    )
    hurl = ("attack", 15), ("hurl-through-hell", "yes")
    stage.use("me", "strike", "ogre", *hurl, ("effect.save", 17))
    stage.fight.this_turn = ()
    script = stage.use("me", "strike", "ogre", *hurl, ("effect.save", 16), ("damage", 40))
    assert (script["damage"].dice, stage.damage("ogre"), left(stage, "level 5 slot")) == (
        "8d10",
        42,
        2,
    )
    assert "away" in stage.state("ogre")


@pytest.mark.parametrize(
    ("edition", "level", "name", "slots"),
    [
        (2024, 9, "magical cunning", 1),
        (2024, 11, "magical cunning", 2),
        (2024, 20, "magical cunning", 4),
        (2014, 20, "eldritch master", 4),
    ],
)
def test_a_minutes_rite_gives_slots_back(edition, level, name, slots):
    stage = warlock(level, edition)
    drain(stage, "level 5 slot")
    stage.use("me", name)
    assert left(stage, "level 5 slot") == slots


def test_a_familiar_attacks_only_when_it_is_told_to():
    stage = warlock(5, 2024, "pact of the chain", "investment of the chain master")
    stage.use("me", "call familiar", at="C1")
    assert stage.objections("me-imp-1", "sting", "ogre")
    stage.use("me", "familiar's attack", "ogre", ("attack", 1))
    stage.use("me", "familiar's attack", "ogre")  # its reaction is spent
    assert stage.transcript.private[-1] == "Me has no familiar that can attack there."
    script = stage.use("me", "familiar's quick attack", "ogre", ("attack", 1))
    assert script["attack"].who == "me-imp-1"
