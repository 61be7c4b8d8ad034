"""Characters and actions under the names that players give them. Numbers are from the SRDs."""

from fractions import Fraction

import pytest

from knockabout import api, content
from knockabout.content.filling import in_edition
from knockabout.encounters.catalogue import catalogue
from tests.content.characters import FIELD, HIT, Bout, character, dealt, orc
from tests.support import Stage, attack, hero

both_editions = pytest.mark.parametrize("edition", [2014, 2024])


def seated(pc, *others, edition=2024, mapless=False):
    """At the table, in the turn of "pc". The others follow in the order given."""
    stage = Stage(pc, *others or [orc()], grid=FIELD, edition=edition)
    table, order = api.table(stage.encounter, mapless=mapless), stage.fight.creatures
    table.send("start")
    while table.questions:
        table.answer(15 - [one.id for one in order].index(table.questions[0].who))
    return table


def use(table, action, *answers, actor="pc", **fields):
    table.send("use", actor=actor, action=action, **fields)
    for answer in answers:
        table.answer(answer)


def mean_hit(pc, name, edition):
    encounter = Stage(pc, orc(), grid=FIELD, edition=edition).encounter
    chances = api.odds(encounter, "pc", name, "orc", given="hit").damage
    return sum(damage * chance for damage, chance in chances.items())


def stats_of(pc, edition):
    return Stage(pc, edition=edition)["pc"].stats


@pytest.mark.parametrize(
    ("kind", "edition", "keys"),
    [
        ("cleric", 2014, {"subclass": "life"}),
        ("cleric", 2024, {"features": ["blessed strikes: divine strike"]}),
        ("druid", 2024, {"features": ["primal strike"]}),
    ],
)
def test_odds_count_a_rider_that_is_only_for_the_attackers_own_turn(kind, edition, keys):
    assert mean_hit(character(kind, 8, "mace", **keys), "mace", edition) == 3.5 + 3 + 4.5


@pytest.mark.parametrize(
    "name",
    ["Fighting Style: Archery", "Fighting Style (Archery)", "archery fighting style"],
)
def test_a_fighting_style_is_found_under_its_heading(name):
    stats = stats_of(character("fighter", 1, "longbow", features=[name]), 2014)
    assert (stats.action("longbow").to_hit, stats.ignored) == (2 + 2 + 2, ())


def test_an_option_is_chosen_under_its_heading_or_in_brackets():
    prey = character("ranger", 3, subclass="hunter", features=["Hunter's Prey: Horde Breaker"])
    assert stats_of(prey, 2024).ignored == ()
    keys = {"features": ["Agonizing Blast (Chill Touch)"], "cha": 18}
    warlock = character("warlock", 2, spellcasting={"spells": ["chill touch"]}, **keys)
    assert mean_hit(warlock, "chill touch", 2024) == Fraction(11, 2) + 4


@pytest.mark.parametrize("feat", ["lucky", "weapon master"])
def test_a_feat_from_another_book_is_kept_though_it_looks_like_a_slip(feat):
    assert stats_of(character("fighter", 4, features=[feat]), 2024).ignored == (feat,)


@pytest.mark.parametrize(
    ("name", "size", "speed_ft", "trait"),
    [
        ("mountain dwarf", "medium", 25, "dwarven resilience"),
        ("stout halfling", "small", 25, "brave"),
        ("wood elf", "medium", 30, "fey ancestry"),
        ("drow", "medium", 30, "fey ancestry"),
    ],
)
def test_a_subrace_that_the_srd_lacks_has_its_species_traits(name, size, speed_ft, trait):
    stats = stats_of(character("fighter", 1, species=name), 2014)
    assert (stats.size_name, stats.speed_ft, stats.ignored) == (size, speed_ft, (name,))
    assert trait in [status.key for status, _ in stats.borne]


def test_without_a_class_flurry_of_blows_is_the_open_hands():
    table = seated(hero("pc", "B3", level=3, features=["flurry of blows"]))
    use(table, "flurry of blows", "pass", targets=["orc"])
    assert list(table.questions[0].options) == ["push", "topple", "addle", "none"]


@pytest.mark.parametrize(
    "keys",
    [
        {"choices": {"magic initiate": "magic missile"}},
        {"features": ["magic initiate (magic missile)"]},
        {"features": ["Magic Initiate (Wizard)"], "spellcasting": {"spells": ["magic missile"]}},
        {"spellcasting": {"innate": [{"spell": "magic missile", "uses": 1}]}},
    ],
)
def test_a_magic_initiate_casts_its_spell_once_without_a_slot(keys):
    stats = stats_of(character("fighter", 1, **{"features": ["magic initiate"]} | keys), 2024)
    spells = [one for one in stats.actions if one.spell_level]
    assert [(one.name, stats.pools[one.pool]) for one in spells] == [("magic missile", 1)]
    assert stats.ignored == ()


def test_a_magic_initiate_with_slots_can_spend_them_on_its_spell_too():
    keys = {"features": ["magic initiate"], "choices": {"magic initiate": "bless"}}
    table = seated(character("wizard", 1, **keys))
    for slots_left in (2, 1):
        use(table, "bless", targets=["pc"], anyway=True)
        assert table.creature("pc")["pools"]["level 1 slot"] == slots_left


def test_a_magic_initiate_chooses_among_three_classes_spells_of_level_1():
    spells = [one for one in catalogue("spell", 2024) if one.entry["spell_level"] == 1]
    suited = {one.name for one in spells if {"cleric", "druid", "wizard"} & set(one.classes)}
    assert set(in_edition(content.FEATS["magic initiate"], 2024)["choice"]["options"]) == suited


@pytest.mark.parametrize(
    "named",
    [
        {"action": "Channel Divinity: Sacred Weapon"},
        {"action": "channel divinity", "option": "sacred weapon"},
    ],
)
def test_a_use_of_channel_divinity_answers_to_that_name(named):
    table = seated(character("paladin", 3, subclass="devotion"))
    table.send("use", actor="pc", **named)
    assert "sacred weapon" in table.creature("pc")["statuses"]


@both_editions
def test_metamagic_can_be_given_as_the_option(edition):
    keys = {"features": ["quickened"], "spellcasting": {"spells": ["fire bolt"]}}
    table = seated(character("sorcerer", 3, **keys), edition=edition)
    use(table, "fire bolt", "fail", targets=["orc"], option="quickened spell")
    use(table, "fire bolt", "fail", targets=["orc"])
    assert table.creature("pc")["pools"]["sorcery point"] == 3 - 2


def test_a_part_of_an_option_names_the_whole():
    table = seated(character("monk", 2))
    use(table, "patient defense", option="dodge")
    assert table.creature("pc")["pools"]["focus point"] == 1


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("stunning strike", "the table offers it when it applies"),
        ("ki", "pays for flurry of blows, patient defense, step of the wind"),
        ("subtle spell", "Use the spell"),
        ("breath weapon", "choose its draconic ancestry"),
    ],
)
def test_what_is_not_an_action_says_how_it_is_used(name, advice):
    keys = {"features": ["subtle spell"], "spellcasting": {"spells": ["fire bolt"]}}
    keys["species"] = "dragonborn"
    table = seated(hero("pc", "B3", classes={"monk": 5, "sorcerer": 3}, **keys), edition=2014)
    with pytest.raises(api.InputError, match=advice):
        use(table, name, targets=["orc"])


def test_yes_to_a_smite_spends_the_lowest_slot():
    table = seated(character("paladin", 5, "mace"), edition=2014)
    use(table, "mace", "pass", "yes", targets=["orc"])
    assert [8, 8] in [list(one.sides) for one in table.questions]


def test_the_action_of_a_2024_surge_cannot_cast_a_spell():
    fighter = character("fighter", 2, "mace", spellcasting={"spells": ["fire bolt"]})
    for edition, is_barred in ((2014, False), (2024, True)):
        bout = Bout(fighter, edition=edition)
        bout.act("fire bolt", "orc", ("attack", 2))
        bout.act("action surge", "pc")
        assert (bool(bout.lack("fire bolt")), bout.lack("mace")) == (is_barred, "")


def frenzied():
    table = seated(character("barbarian", 3, "greataxe", subclass="berserker"), edition=2014)
    use(table, "rage")
    use(table, "frenzy")
    return table


def test_a_frenzy_costs_one_level_of_exhaustion_when_the_fight_ends_first():
    table = frenzied()
    table.send("end")
    assert table.creature("pc")["exhaustion"] == 1
    table.send("hours", hours=1)
    assert table.creature("pc")["exhaustion"] == 1


def test_a_2014_rage_can_be_ended_with_a_bonus_action():
    table = frenzied()
    with pytest.raises(api.IllegalError, match="bonus action"):
        use(table, "end rage")
    use(table, "end rage", anyway=True)
    assert (table.creature("pc")["statuses"], table.creature("pc")["exhaustion"]) == ([], 1)


@pytest.mark.parametrize(
    ("species", "begin", "end"),
    [
        ("stone goliath", "large form", "end large form"),
        ("red dragonborn", "draconic flight", "dismiss wings"),
    ],
)
def test_a_species_form_can_be_ended_with_no_action(species, begin, end):
    table = seated(character("fighter", 5, species=species))
    use(table, begin)
    use(table, end)
    assert (table.creature("pc")["statuses"], table.creature("pc")["size"]) == ([], "medium")


def test_a_2014_monk_can_renew_a_stun_in_its_next_turn():
    bout = Bout(character("monk", 5), edition=2014)
    for _ in range(2):
        stun = ("stunning-strike", "yes"), ("effect.save", 2)
        bout.act("unarmed strike", "orc", HIT, *dealt(5), *stun)
        bout.next_round()
    assert "stunned" in bout.state("orc")


def test_a_cleansing_touch_ends_only_the_spell_that_is_chosen():
    keys = {"spellcasting": {"spells": ["shield of faith", "aid"]}}
    table = seated(character("paladin", 14, **keys), edition=2014)
    for spell in ("shield of faith", "aid"):
        use(table, spell, targets=["pc"], anyway=True)
    use(table, "cleansing touch", "aid", targets=["pc"], anyway=True)
    assert {"shield of faith", "aid"} & set(table.creature("pc")["statuses"]) == {"shield of faith"}


@pytest.mark.parametrize(("is_near", "is_frightened"), [("yes", False), ("no", True)])
def test_without_a_map_the_gm_says_who_is_in_an_aura_of_courage(is_near, is_frightened):
    scare = {"name": "scare", "kind": "feature", "effect": {"conditions": "frightened"}}
    others = orc(attack=[scare]), hero("al", "B4")
    table = seated(character("paladin", 10), *others, mapless=True)
    use(table, "scare", is_near, actor="orc", targets=["al"], anyway=True)
    assert ("frightened" in table.creature("al")["statuses"]) == is_frightened


def test_wild_resurgence_cannot_be_wasted():
    bout = Bout(character("druid", 5), edition=2024)
    assert (bool(bout.lack("regain wild shape")), bout.lack("wild shape to slot")) == (True, "")
    bout["pc"].set_count("wild shape", 2)
    assert (bout.lack("regain wild shape"), bool(bout.lack("wild shape to slot"))) == ("", True)


@pytest.mark.parametrize(("hp", "is_asked"), [(8, True), (9, False)])
def test_cutting_words_are_offered_against_a_hits_damage_only_if_it_would_drop(hp, is_asked):
    bard = character("bard", 3, subclass="lore", current_hp=hp, ac=10)
    table = seated(bard, orc(attack=[attack("1d12 slashing", name="axe")]))
    use(table, "axe", "pass", "no", 8, actor="orc", targets=["pc"], anyway=True)
    assert bool(table.questions) == is_asked
