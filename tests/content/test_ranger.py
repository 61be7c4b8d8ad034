"""The ranger, the hunter and their spells."""

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from tests.content.characters import HIT, MISS, Bout, character, dealt, dice_of, orc
from tests.support import attack

EDITIONS = (2014, 2024)
MARK = "hunter's mark"


def ranger(level, *others, edition=2024, spells=(MARK,), **keys):
    """Wisdom is +2."""
    keys = {"wis": 14, "spellcasting": {"spells": list(spells)}} | keys
    return Bout(character("ranger", level, "mace", "longbow", **keys), *others, edition=edition)


def hunter(level, choice, *others, **keys):
    return ranger(level, *others, subclass="hunter", features=[choice] if choice else [], **keys)


@pytest.mark.parametrize(("edition", "damage"), [(2014, 6), (2024, 9)])
def test_a_hunters_mark_is_the_weapons_type_in_2014_and_force_in_2024(edition, damage):
    bout = ranger(2, orc(resist="bludgeoning"), edition=edition)
    bout.act(MARK, "orc")
    assert dice_of(bout.act("mace", "orc", HIT, *dealt(6, 6)))[1] == "1d6"
    assert bout.damage("orc") == damage


def test_the_mark_moves_on_from_one_who_has_dropped_with_its_die():
    bout = ranger(20, orc(hp=5), orc("B2", "other"))
    bout.act(MARK, "orc")
    bout.act("mace", "orc", HIT, *dealt(6, 6))
    bout.next_round()
    bout.act("move hunter's mark", "other")
    script = bout.act("mace", "other", HIT, *dealt(6, 6))
    assert (dice_of(script)[1], script["attack"].roll_mode) == ("1d10", ADVANTAGE)


def test_precise_hunter_needs_the_mark():
    assert ranger(17).mode("pc", "mace", "orc") == STRAIGHT


@pytest.mark.parametrize(("level", "saves"), [(12, [("concentration", 19)]), (13, [])])
def test_damage_cannot_break_a_relentless_hunters_mark(level, saves):
    bout = ranger(level)
    bout.act(MARK, "orc")
    bout.suffer("club", HIT, *dealt(5), *saves)
    assert bout["pc"].concentrating == MARK


def test_an_ensnaring_strike_holds_and_hurts_until_it_is_escaped():
    bout = ranger(5, spells=["ensnaring strike"])
    script = bout.act(
        "mace", "orc", HIT, *dealt(5), ("ensnaring-strike", "level 2 slot"), ("effect.save", 2)
    )
    assert (script["effect.save"].dc, script["effect.save"].roll_mode) == (13, STRAIGHT)
    assert dice_of(bout.end_turn(*dealt(7))) == ["2d6"]
    assert ("restrained" in bout.state("orc"), bout["pc"].concentrating) == (
        True,
        "ensnaring strike",
    )
    assert bout.do("orc", "escape", ("escape", 19))["escape"].dc == 13
    assert (bout.state("orc"), bout["pc"].concentrating) == (set(), "")


def test_a_large_creature_has_advantage_against_it_and_a_save_ends_the_spell():
    bout = ranger(5, orc(size="large"), spells=["ensnaring strike"])
    script = bout.act(
        "mace", "orc", HIT, *dealt(5), ("ensnaring-strike", "level 1 slot"), ("effect.save", 19)
    )
    assert (script["effect.save"].roll_mode, bout["pc"].concentrating) == (ADVANTAGE, "")


def test_roving_gives_10_ft_and_climbs_and_swims_as_fast():
    stats = ranger(6)["pc"].stats
    assert (stats.speed_ft, stats.climb_ft, stats.swim_ft) == (40, 40, 40)


def test_lands_stride_crosses_rough_ground():
    def cost_ft(level):
        bout = Bout(character("ranger", level), orc("A1"), grid="..,, ..,, ..,,", edition=2014)
        return sum(step.cost_ft for step in bout.path("pc", "D3"))

    assert (cost_ft(7), cost_ft(8)) == (20, 10)


def test_tireless_gives_temporary_hp():
    bout = ranger(10)
    assert bout.act("tireless", "", ("temporary-hp", 7))["temporary-hp"].dice == "1d8+2"
    assert bout.left("tireless") == 1


def test_natures_veil_lasts_to_the_end_of_its_next_turn():
    bout = ranger(14)
    bout.act("nature's veil")
    bout.next_round()
    assert "invisible" in bout.state("pc")
    bout.end_turn()
    assert not bout.state("pc")


@pytest.mark.parametrize(
    ("edition", "at", "own", "theirs"),
    [
        (2014, "L3", STRAIGHT, ADVANTAGE),
        (2024, "H3", STRAIGHT, STRAIGHT),
        (2024, "I3", DISADVANTAGE, ADVANTAGE),
    ],
)
def test_feral_senses_find_the_invisible(edition, at, own, theirs):
    bout = ranger(18, orc(at, invisible=True), edition=edition)
    assert (bout.mode("pc", "longbow", "orc"), bout.mode("orc", "bow", "pc")) == (own, theirs)


def test_2014s_feral_senses_need_no_eyes():
    assert ranger(18, edition=2014, conditions=["blinded"]).mode("pc", "mace", "orc") == STRAIGHT


def test_a_2014_foe_slayer_adds_wisdom_once_a_turn():
    bout = ranger(20, edition=2014)
    bout.act("mace", "orc", HIT, ("foe-slayer", "yes"), *dealt(5))
    bout.act("mace", "orc", HIT, *dealt(5))
    assert bout.damage("orc") == 12


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_colossus_slayer_adds_a_d8_once_a_turn_on_the_wounded(edition):
    bout = hunter(3, "colossus slayer", edition=edition)
    rolls = [dice_of(bout.act("mace", "orc", HIT, *dealt(*one))) for one in ([5], [5, 5], [5])]
    assert rolls[1] == ["1d6+3", "1d8"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_horde_breaker_strikes_a_foe_beside_the_first_once_a_turn(edition):
    bout = hunter(
        5, "horde breaker", orc("H3"), orc("I4", "beside"), orc("L3", "alone"), edition=edition
    )
    bout.act("longbow", "alone", MISS)
    bout.act("longbow", "orc", MISS, ("horde-breaker", "yes"), HIT, *dealt(7))
    bout.act("longbow", "orc", MISS)
    assert bout.damage("beside") == 7


def test_a_horde_breaker_is_not_offered_a_foe_beyond_its_reach():
    hunter(3, "horde breaker", orc(), orc("D3", "behind")).act("mace", "orc", MISS)


@pytest.mark.parametrize(
    ("size", "answers"), [("large", [("reaction.giant-killer", "yes"), MISS]), ("medium", [])]
)
def test_a_giant_killer_answers_a_large_attacker_even_on_a_miss(size, answers):
    hunter(3, "giant killer", orc(size=size), edition=2014).suffer("club", MISS, *answers)


def test_escaping_the_horde_hampers_only_opportunity_attacks():
    bout = hunter(7, "escape the horde")
    assert (
        bout.move("pc", "A1", ("reaction.opportunity", "yes"), MISS)["attack"].roll_mode
        == DISADVANTAGE
    )
    assert bout.mode("orc", "bow", "pc") == STRAIGHT


@pytest.mark.parametrize(("edition", "then"), [(2014, (-4, STRAIGHT)), (2024, (0, DISADVANTAGE))])
def test_multiattack_defense_hampers_the_rest_of_that_turn(edition, then):
    bout = hunter(7, "multiattack defense", edition=edition)
    bout.end_turn()
    bout.suffer("club", MISS)
    assert bout.suffer("club", HIT, *dealt(5))["attack"].roll_mode == STRAIGHT
    asked = bout.suffer("club", MISS)["attack"]
    assert (asked.bonus, asked.roll_mode) == then
    bout.end_turn()
    assert not bout.state("orc")


def test_steel_will_is_against_fear():
    bout = hunter(7, "steel will", edition=2014)
    assert bout.save("wis", against=("frightened",))["trial"].roll_mode == ADVANTAGE
    assert bout.save("wis")["trial"].roll_mode == STRAIGHT


def test_a_volley_and_a_whirlwind_roll_for_each_foe():
    foes = orc(), orc("A2", "near"), orc("K3", "far"), orc("L4", "farther")
    bout = hunter(11, "whirlwind attack", *foes, edition=2014)
    bout.act("whirlwind attack", "", HIT, *dealt(5), HIT, *dealt(6))
    assert [bout.damage(one["id"]) for one in foes] == [5, 6, 0, 0]
    bout = hunter(11, "volley", *foes, edition=2014)
    assert dice_of(bout.act("volley", "", MISS, HIT, *dealt(6), at="K3")) == ["1d8+2"]
    assert [bout.damage(one["id"]) for one in foes] == [0, 0, 0, 6]


def test_the_marks_damage_spreads_to_a_foe_within_30_ft():
    bout = hunter(11, "", orc(), orc("I3", "near"), orc("J3", "far"))
    bout.act(MARK, "orc")
    bout.act("mace", "orc", HIT, *dealt(5, 3), ("superior-hunter's-prey", "yes"), *dealt(4))
    assert bout.damage("near") == 4


def test_a_2024_hunter_resists_that_type_for_the_rest_of_the_turn():
    breath = attack("10 fire", save={"ability": "con", "dc": 30})
    bout = hunter(15, "", orc(attack=[breath, attack("10 cold", name="chill")]))
    bout.suffer("strike", ("save", 2), ("reaction.superior-hunter's-defense", "yes"))
    bout.suffer("strike", ("save", 2))
    bout.suffer("chill", HIT)
    assert bout.damage("pc") == 20


def test_standing_against_the_tide_turns_a_miss_on_another_foe():
    bout = hunter(
        15, "stand against the tide", orc(), orc("D3", "other"), orc("H3", "far"), edition=2014
    )
    script = bout.suffer("club", MISS, ("reaction.stand-against-the-tide", "yes"), HIT, *dealt(12))
    assert (script.asked[-1].who, bout.damage("other")) == ("orc", 12)


def test_a_horde_breaker_follows_a_volley_with_one_plain_shot():
    foes = orc("K3"), orc("L4", "other")
    bout = ranger(11, *foes, subclass="hunter", features=["volley", "horde breaker"], edition=2014)
    script = bout.act("volley", "", MISS, MISS, ("horde-breaker", "yes"), MISS, at="K3")
    assert script.asked[-1].about == "longbow"


def test_lands_stride_helps_against_conjured_plants():
    vines = attack("1 piercing", name="entangle", save={"ability": "str", "dc": 10})
    bout = ranger(8, orc(attack=[vines, vines | {"name": "web"}]), edition=2014)
    modes = [bout.suffer(one, ("save", 19))["save"].roll_mode for one in ("entangle", "web")]
    assert modes == [ADVANTAGE, STRAIGHT]
