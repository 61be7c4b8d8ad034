from fractions import Fraction

import pytest

from knockabout import api
from knockabout.engine.dice.dice import ADVANTAGE, STRAIGHT
from knockabout.engine.movement.walking import stand_up
from tests.support import Stage, attack, duel, foe, hero, monster


def figures(creature, name, **options):
    """The knockdown die and DC of one attack, or None if it has no die."""
    stage = Stage(creature, rules="knockdown", options={"knockdown": options})
    stats = stage.fight.creatures[0].stats
    found = stage.rules.all[0].attack_figures(stats, stats.action(name))
    return (found["knockdown die"], found["knockdown DC"]) if found else None


def wielding(weapon, how=None, **keys):
    return hero("mira", "A1", attack={"name": "it", "weapon": weapon, **(how or {})}, **keys)


def caster(spell):
    return hero("ilse", "A1", int=18, str=6, spellcasting={"ability": "int", "spells": [spell]})


@pytest.mark.parametrize(
    ("weapon", "how", "sides"),
    [
        ("mace", {}, 8),
        ("maul", {}, 14),
        ("greatsword", {}, 12),
        ("shortsword", {}, 6),
        ("dagger", {}, 3),
        ("shortbow", {}, 4),
        ("longsword", {}, 8),
        ("longsword", {"two_handed": True}, 10),
        ("longsword", {"damage": "1d10+3 slashing"}, 10),
        ("longsword", {"plus": 3}, 8),
        ("longsword", {"damage": "1d8 slashing + 4d6 fire"}, 8),
        ("heavy crossbow", {}, 8),
        ("war pick", {}, 6),
        ("whip", {}, 4),
        ("unarmed strike", {}, 3),
        ("mace", {"knockdown_die": "d20"}, 20),
    ],
)
def test_a_weapon_starts_from_its_die_and_steps_by_type(weapon, how, sides):
    assert figures(wielding(weapon, how), "it")[0] == sides


@pytest.mark.parametrize(
    ("size", "sides"),
    [
        ("tiny", 6),
        ("small", 8),
        ("medium", 8),
        ("large", 10),
        ("huge", 12),
        ("gargantuan", 14),
        ("titanic", 14),
    ],
)
def test_the_wielders_size_adds_steps(size, sides):
    assert figures(wielding("mace", size=size), "it")[0] == sides


@pytest.mark.parametrize(
    ("damage", "size", "sides"),
    [
        ("2d8 bludgeoning", "medium", 12),
        ("3d6 piercing", "medium", 8),
        ("1d8 fire", "medium", 8),
        ("1d4 piercing", "tiny", 3),
        ("9d12 bludgeoning", "gargantuan", 30),
        ("4d12 bludgeoning", "medium", 24),
        ("1d3 piercing", "large", 3),  # down off the ladder and up again: clamped only at the end
    ],
)
def test_a_natural_attack_steps_up_for_each_further_die(damage, size, sides):
    assert figures(foe("it", "A1", size=size, attack=attack(damage)), "strike")[0] == sides


@pytest.mark.parametrize(
    ("name", "weapon", "die_and_dc"),
    [
        ("owlbear", "claws", (12, 15)),
        ("owlbear", "beak", (10, 15)),
        ("ogre", "greatclub", (12, 14)),
        ("frost giant", "greataxe", (16, 17)),
        ("frost giant", "rock", (30, 17)),  # d10, +1 type, +2 size, +3 dice
        ("ancient red dragon", "bite", (16, 25)),
        ("ancient red dragon", "claw", (14, 25)),
        ("ancient red dragon", "tail", (20, 25)),
        ("ancient red dragon", "fire breath", (16, 24)),  # 26d6 is five steps, with its own DC
    ],
)
def test_monsters_have_the_dice_of_the_rule_page(name, weapon, die_and_dc):
    assert figures(monster(name, "A1"), weapon) == die_and_dc


@pytest.mark.parametrize(
    ("spell", "sides"), [("fireball", 8), ("thunderwave", 8), ("fire bolt", 10), ("ice storm", 10)]
)
def test_a_spell_steps_up_for_every_five_dice_and_uses_the_casting_modifier(spell, sides):
    assert figures(caster(spell), spell) == (sides, 14)


def test_flat_damage_has_no_die():
    assert figures(foe("it", "A1", attack=attack("14 bludgeoning")), "strike") is None
    assert figures(wielding("baton"), "it") is None


def test_a_flat_unarmed_strike_takes_no_steps():
    assert figures(foe("it", "A1", size="huge"), "unarmed strike")[0] == 3


@pytest.mark.parametrize(
    ("weapon", "how", "wielder", "dc"),
    [
        ("mace", {}, {"str": 12}, 11),
        ("maul", {}, {"str": 20, "proficiency": 3}, 16),
        ("shortsword", {}, {"str": 9, "dex": 20}, 9),
        ("longbow", {}, {"str": 14, "dex": 20}, 12),
        ("hand crossbow", {}, {"str": 20}, 10),
        ("light crossbow", {}, {"str": 20}, 11),
        ("heavy crossbow", {}, {"str": 3}, 12),
        ("mace", {"proficient": False}, {"str": 16}, 11),
        ("mace", {"plus": 3}, {"str": 16}, 13),
        ("club", {"off_hand": True}, {"str": 16}, 10),
        ("club", {"off_hand": True}, {"str": 6}, 8),
        ("club", {"off_hand": True}, {"str": 16, "features": "two-weapon fighting"}, 13),
        ("club", {"off_hand": True}, {"str": 16, "features": "dual wielder"}, 13),
        ("mace", {"knockdown_dc_bonus": 1}, {"knockdown_dc_bonus": 2}, 13),
    ],
)
def test_the_dc_is_eight_plus_strength_plus_proficiency(weapon, how, wielder, dc):
    assert figures(wielding(weapon, how, **wielder), "it")[1] == dc


def test_a_creature_can_have_steps_of_its_own():
    assert figures(wielding("mace", knockdown_steps=2), "it")[0] == 12


def test_the_tables_of_dice_and_steps_can_be_overwritten():
    assert figures(wielding("whip"), "it", weapon_dice={"whip": 10})[0] == 10
    assert figures(wielding("shortsword"), "it", weapon_dice={"whip": 10})[0] == 6
    assert figures(wielding("mace"), "it", type_steps={"bludgeoning": 3})[0] == 12


def test_spells_and_breath_can_be_left_out():
    assert figures(caster("fireball"), "fireball", spells=False) is None
    assert figures(monster("ancient red dragon", "A1"), "fire breath", spells=False) is None


def test_a_maul_floors_a_hobgoblin_on_two_hits_in_five():
    stage = Stage(
        wielding("maul", str=20, proficiency=3),
        monster("hobgoblin", "B1", hp=99),
        rules="knockdown",
    )
    assert stage.odds("mira", "it", "hobgoblin", "hit").chance["prone"] == Fraction(
        8, 14
    ) * Fraction(14, 20)
    rolls = ("attack", 15), ("damage", 9), ("knockdown.die", 10), ("knockdown.save", 13)
    save = stage.use("mira", "it", "hobgoblin", *rolls)["knockdown.save"]
    assert (save.bonus, save.dc) == (1, 16)
    assert "prone" in stage.state("hobgoblin")


@pytest.mark.parametrize(
    ("size", "threshold"),
    [("tiny", 3), ("small", 5), ("medium", 7), ("large", 9), ("huge", 11), ("gargantuan", 13)],
)
def test_the_die_must_meet_the_threshold_of_the_targets_size(size, threshold):
    stage = duel(
        "5 slashing", strike={"knockdown_die": 20}, target={"size": size}, rules="knockdown"
    )
    stage.hit(("knockdown.die", threshold - 1))
    stage.hit(("knockdown.die", threshold), ("knockdown.save", 10))
    assert "prone" not in stage.state("mira")
    stage.hit(("knockdown.die", threshold), ("knockdown.save", 9))
    assert "prone" in stage.state("mira")


def test_the_thresholds_can_be_overwritten():
    stage = duel(
        "1d4 slashing", rules="knockdown", options={"knockdown": {"thresholds": {"medium": 4}}}
    )
    assert stage.odds("brute", "strike", "mira", "hit").chance["prone"] == Fraction(
        1, 4
    ) * Fraction(9, 20)


def test_a_halflings_shortsword_rolls_only_against_the_small():
    halfling = wielding("shortsword", size="small", str=9, dex=16)
    stage = Stage(halfling, foe("orc", "B1"), foe("kobold", "A2", size="small"), rules="knockdown")
    hit = ("attack", 15), ("damage", 5)
    stage.use("mira", "it", "orc", *hit)
    asked = stage.use("mira", "it", "kobold", *hit, ("knockdown.die", 5), ("knockdown.save", 9))
    assert (asked["knockdown.die"].dice, asked["knockdown.save"].dc) == ("1d6", 9)


def test_a_shortbow_never_floors_an_ogre():
    stage = Stage(wielding("shortbow"), monster("ogre", "E1"), rules="knockdown")
    assert stage.odds("mira", "it", "ogre").chance["prone"] == 0


def test_an_owlbears_second_attack_on_a_floored_target_has_advantage_and_no_die():
    stage = Stage(monster("owlbear", "A1"), hero("mira", "C1"), rules="knockdown")
    hit = ("attack", 15), ("damage", 10)
    stage.use("owlbear", "claws", "mira", *hit, ("knockdown.die", 7), ("knockdown.save", 14))
    assert stage.use("owlbear", "beak", "mira", *hit)["attack"].roll_mode == ADVANTAGE


@pytest.mark.parametrize(
    ("target", "about", "edge"),
    [
        ({"str": 14}, "Strength", STRAIGHT),
        ({"dex": 14}, "Dexterity", STRAIGHT),
        ({"dex": 14, "legs": 3}, "Dexterity", ADVANTAGE),
        ({"dex": 14, "fly_ft": 10}, "Dexterity", ADVANTAGE),
        ({"dex": 14, "features": "sure-footed"}, "Dexterity", ADVANTAGE),
        ({"dex": 14, "conditions": "raging"}, "Strength", ADVANTAGE),
    ],
)
def test_the_target_takes_its_better_save_and_the_steady_have_advantage(target, about, edge):
    stage = duel("1d8 slashing", target=target, rules="knockdown")
    save = stage.hit(("damage", 4), ("knockdown.die", 8), ("knockdown.save", 20))["knockdown.save"]
    assert (save.about, save.roll_mode) == (about, edge)


@pytest.mark.parametrize(
    "target", [{"conditions": "prone"}, {"condition_immune": "prone"}, {"immune": "slashing"}]
)
def test_no_die_is_rolled_for_the_prone_the_immune_or_the_unhurt(target):
    damage = [] if "immune" in target else [("damage", 4)]
    asked = duel("1d12 slashing", target=target, rules="knockdown").hit(*damage).asked
    assert "knockdown.die" not in [question.key for question in asked]


def test_a_dire_wolf_has_only_its_own_save():
    stage = Stage(monster("dire wolf", "A1"), hero("mira", "C1"), rules="knockdown")
    assert stage.odds("dire wolf", "bite", "mira", "hit").chance["prone"] == Fraction(12, 20)


def test_a_pounce_replaces_the_die_only_after_a_run():
    stage = Stage(
        monster("lion", "A1"), hero("mira", "G1"), grid="....... .......", rules="knockdown"
    )
    stage.move("lion", "E1")
    stage.use("lion", "claw", "mira", ("attack", 15), ("damage", 5), ("effect.save", 20))
    stage.use("lion", "claw", "mira", ("attack", 15), ("damage", 5), ("knockdown.die", 1))
    assert "prone" not in stage.state("mira")


def test_topple_replaces_the_die_unless_it_is_held_back():
    stage = Stage(
        wielding("maul", masteries="maul"), foe("orc", "B1"), rules="knockdown", edition=2024
    )
    assert stage.odds("mira", "it", "orc", "hit").chance["prone"] == Fraction(9, 20)
    held_back = stage.odds("mira", "it", "orc", "hit", manner="hold back")
    assert held_back.chance["prone"] == Fraction(8, 14) * Fraction(9, 20)


def test_a_spell_rolls_the_die_only_on_a_failed_save():
    stage = Stage(caster("fireball"), foe("orc", "K1"), rules="knockdown")
    failed, die, save = Fraction(13, 20), Fraction(2, 8), Fraction(13, 20)
    assert stage.odds("ilse", "fireball", "orc").chance["prone"] == failed * die * save


def stand(stage, *answers):
    return stage.play(lambda scene: stand_up(scene, stage["mira"]), *answers)


def test_standing_provokes_an_attack_with_advantage_and_no_die():
    far = foe("far", "E1", attack=attack("1d12 slashing"))
    stage = duel("1d12 slashing", far, target={"conditions": "prone"}, rules="knockdown")
    asked = stand(stage, ("reaction.opportunity", "yes"), ("attack", 15), ("damage", 12))
    assert asked["attack"].roll_mode == ADVANTAGE
    assert "prone" not in stage.state("mira")
    assert not stage["brute"].has_reaction


def test_disengaging_first_makes_standing_safe():
    stage = duel("1d12 slashing", target={"conditions": "prone"}, rules="knockdown")
    stage.do("mira", "disengage")
    assert stand(stage).asked == []


def test_standing_can_be_made_safe_for_all():
    options = {"knockdown": {"standing_provokes": False}}
    stage = duel(
        "1d12 slashing", target={"conditions": "prone"}, rules="knockdown", options=options
    )
    assert stand(stage).asked == []


@pytest.mark.parametrize(
    ("roll", "dc"),
    [({"save": {"ability": "dex", "dc": 15}}, 15), ({"to_hit": 9}, 8 + 9), ({}, 8 + 3 + 2)],
)
def test_a_spells_dc_is_its_own_and_takes_the_gms_bonus(roll, dc):
    spell = {"name": "zap", "kind": "spell", "ability": "int", "damage": "1d8 fire", **roll}
    mage = foe("mage", "A1", int=16, knockdown_dc_bonus=1, attack=spell)
    stage = Stage(mage, rules="knockdown")
    figures = stage.rules.all[0].attack_figures(stage["mage"].stats, stage.action("mage", "zap"))
    assert figures["knockdown DC"] == dc + 1


@pytest.mark.parametrize(("sides", "die"), [(6, 8), (0, None)])
def test_a_weapons_own_die_grows_with_its_wielder_unless_it_has_none(sides, die):
    ogre = foe("ogre", "A1", size="large", attack={"weapon": "whip"})
    stage = Stage(ogre, rules="knockdown", options={"knockdown": {"weapon_dice": {"whip": sides}}})
    figures = stage.rules.all[0].attack_figures(stage["ogre"].stats, stage.action("ogre", "whip"))
    assert figures.get("knockdown die") == die


@pytest.mark.parametrize("provokes", [True, False])
def test_tactics_are_told_whether_standing_provokes(provokes):
    options = {"knockdown": {"standing_provokes": provokes}}
    stage = Stage(foe("it", "A1"), rules="knockdown", options=options)
    assert stage.rules.all[0].standing_provokes() == provokes


@pytest.mark.parametrize(("sides", "die"), [(24, 24), (30, 30), (100, 30)])
def test_the_top_of_the_ladder(sides, die):
    stage = Stage(foe("it", "A1", attack=attack(f"1d{sides} slashing")), rules="knockdown")
    assert stage.rules.all[0].die(stage["it"].stats, stage.action("it", "strike")) == die


@pytest.mark.parametrize(
    ("actor", "keys", "sides"),
    [("brute", {}, [[12]]), (None, {}, []), (None, {"knockdown_die": "d20"}, [[20]])],
)
def test_a_hazard_rolls_only_a_die_that_the_gm_gives_it(actor, keys, sides):
    rock = {"name": "rock", "to_hit": 0, "damage": "1d10 bludgeoning", **keys}
    with api.table(duel("1 fire", rules="knockdown").encounter) as table:
        table.send("improvise", actor=actor, attack=rock, targets=["mira"], anyway=True)
        table.answer(15)
        table.answer(4)
        assert [question.sides for question in table.questions] == sides
