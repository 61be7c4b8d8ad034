"""The spells of levels 4 to 9 that wound or kill."""

from fractions import Fraction

import pytest

from knockabout.engine.dice.dice import DISADVANTAGE
from tests.content.archmage import FAIL, PASS, Bout, bron, orc

BOTH = (2014, 2024)
# The spell, its editions, a slot, the save, the dice, and the most that they can deal.
HALF_ON_A_SAVE = [
    ("blight", BOTH, 4, "Constitution", ["8d8 necrotic"], 64),
    ("blight", BOTH, 6, "Constitution", ["10d8 necrotic"], 80),
    ("vitriolic sphere", [2024], 5, "Dexterity", ["12d4 acid"], 48),
    ("phantasmal killer", [2024], 5, "Wisdom", ["5d10 psychic"], 50),
    ("cloudkill", [2024], 6, "Constitution", ["6d8 poison"], 48),
    ("flame strike", [2014], 7, "Dexterity", ["6d6 fire", "4d6 radiant"], 60),
    ("flame strike", [2024], 6, "Dexterity", ["6d6 fire", "6d6 radiant"], 72),
    ("insect plague", BOTH, 6, "Constitution", ["5d10 piercing"], 50),
    ("chain lightning", BOTH, 6, "Dexterity", ["10d8 lightning"], 80),
    ("circle of death", [2014], 7, "Constitution", ["10d6 necrotic"], 60),
    ("circle of death", [2024], 7, "Constitution", ["10d8 necrotic"], 80),
    ("freezing sphere", BOTH, 8, "Constitution", ["12d6 cold"], 72),
    ("harm", BOTH, 6, "Constitution", ["14d6 necrotic"], 84),
    ("sunbeam", BOTH, 6, "Constitution", ["6d8 radiant"], 48),
    ("conjure celestial", [2024], 8, "Dexterity", ["7d12 radiant"], 84),
    ("delayed blast fireball", BOTH, 8, "Dexterity", ["13d6 fire"], 78),
    ("finger of death", BOTH, 7, "Constitution", ["7d8+30 necrotic"], 86),
    ("fire storm", BOTH, 7, "Dexterity", ["7d10 fire"], 70),
    ("symbol", BOTH, 7, "Constitution", ["10d10 necrotic"], 100),
    ("befuddlement", [2024], 8, "Intelligence", ["10d12 psychic"], 120),
    ("incendiary cloud", BOTH, 8, "Dexterity", ["10d8 fire"], 80),
    ("sunburst", BOTH, 8, "Constitution", ["12d6 radiant"], 72),
    ("meteor swarm", BOTH, 9, "Dexterity", ["20d6 fire", "20d6 bludgeoning"], 240),
    ("weird", [2024], 9, "Wisdom", ["10d10 psychic"], 100),
]


@pytest.mark.parametrize("face", [FAIL, PASS])
@pytest.mark.parametrize(
    ("spell", "edition", "slot", "save", "dice", "most"),
    [(spell, edition, *rest) for spell, editions, *rest in HALF_ON_A_SAVE for edition in editions],
)
def test_a_save_halves_the_damage(spell, edition, slot, save, dice, most, face):
    bout = Bout(spell, orc("N6"), edition=edition)
    bout["ilse"].x = 1 if spell == "sunbeam" else 0
    aim = {"at": "N6"} if bout["ilse"].stats.action(spell).needs_square else {}
    rolls = bout.cast(spell, slot=slot, faces=[face], **aim)
    assert (rolls.tests, rolls.dice) == ([f"orc {save} 19"], dice)
    assert bout.lost() == (most if face == FAIL else most // 2)


def test_blight_of_2014_spares_the_undead_and_does_its_worst_to_a_plant():
    bout = Bout("blight", orc(type="undead"), orc("D7", "shrub", type="plant"))
    assert not bout.cast("blight").tests
    assert bout.cast("blight", "shrub").modes == [DISADVANTAGE]
    assert (bout.lost(), bout.lost("shrub")) == (0, 64)


def test_a_plant_has_no_save_against_the_blight_of_2024():
    bout = Bout("blight", orc(type="plant"), edition=2024)
    assert not bout.cast("blight", totals=[30]).tests
    assert bout.lost() == 30


def test_vitriolic_sphere_burns_once_more_as_the_targets_next_turn_ends():
    bout = Bout("vitriolic sphere", orc("K6"), edition=2024)
    bout.cast("vitriolic sphere", at="K6")
    assert bout.turns(6).dice == ["5d4 acid"]


def test_chain_lightning_leaps_30_ft_from_its_first_target_to_three_others():
    orcs = [orc(at, f"o{n}") for n, at in enumerate(["K6", "Q6", "K1", "K12", "R6"])]
    bout = Bout("chain lightning", *orcs)
    assert bout.against("chain lightning", "o0,o1,o2,o3") == []
    assert "35 ft from" in bout.against("chain lightning", "o0,o4")[0]
    assert "at most 4" in bout.against("chain lightning", "o0,o1,o2,o3,o4")[0]
    assert bout.action("ilse", "chain lightning", slot=8).targets == 6


@pytest.mark.parametrize("edition", BOTH)
def test_disintegrate_leaves_dust_that_only_true_resurrection_restores(edition):
    spells = "disintegrate,resurrection,true resurrection"
    bout = Bout(spells, bron(hp=110), edition=edition)
    assert bout.cast("disintegrate", "bron", faces=[PASS]).dice == []
    assert bout.cast("disintegrate", "bron", slot=7).dice == ["13d6+40 force"]
    bout.cast("resurrection", "bron")
    assert bout["bron"].life == "dead"
    bout.cast("true resurrection", "bron")
    assert (bout["bron"].life, bout["bron"].hp) == ("alive", 110)


@pytest.mark.parametrize(("edition", "life", "hp"), [(2014, "alive", 1), (2024, "dead", 0)])
def test_only_the_harm_of_2014_leaves_a_hit_point(edition, life, hp):
    bout = Bout("harm", orc(hp=40), edition=edition)
    bout.cast("harm")
    assert (bout["orc"].life, bout["orc"].hp) == (life, hp)


@pytest.mark.parametrize("edition", BOTH)
def test_harm_lowers_the_maximum_by_each_failed_saves_damage_until_it_is_restored(edition):
    bout = Bout("harm,greater restoration", edition=edition)
    for face in (FAIL, PASS, FAIL):
        bout.cast("harm", faces=[face], totals=[50])
    assert (bout["orc"].hp, bout["orc"].max_hp) == (375, 400)
    bout.cast("greater restoration", option="lowered hp maximum")
    assert (bout["orc"].hp, bout["orc"].max_hp) == (375, 500)


@pytest.mark.parametrize(
    ("edition", "hp", "left"), [(2014, 100, 0), (2014, 101, 101), (2024, 100, 0), (2024, 200, 56)]
)
def test_power_word_kill_slays_at_100_hp_and_in_2024_wounds_above_that(edition, hp, left):
    bout = Bout("power word kill", edition=edition)
    bout["orc"].hp = hp
    bout.cast("power word kill")
    assert bout["orc"].hp == left


@pytest.mark.parametrize(
    ("hp", "state"),
    [
        (51, set()),
        (50, {"deafened"}),
        (40, {"deafened", "blinded"}),
        (30, {"deafened", "blinded", "stunned"}),
        (20, {"down"}),
    ],
)
@pytest.mark.parametrize("edition", BOTH)
def test_divine_word_goes_by_the_hit_points_that_are_left(edition, hp, state):
    bout = Bout("divine word", orc(hp=hp), bron(hp=10), edition=edition)
    assert bout.cast("divine word").tests == ["orc Charisma 19"]
    assert bout.state("orc") & {"deafened", "blinded", "stunned", "down"} == state


def test_divine_word_sends_a_fiend_home_whatever_its_hit_points():
    bout = Bout("divine word", orc(type="fiend"))
    bout.cast("divine word")
    assert "gone" in bout.state("orc")


@pytest.mark.parametrize(("kind", "risen"), [("humanoid", ["Zombie"]), ("beast", [])])
def test_a_humanoid_slain_by_finger_of_death_rises_on_the_casters_next_turn(kind, risen):
    bout = Bout("finger of death", orc(hp=50, type=kind), orc("M6", "other"))
    bout.cast("finger of death")
    bout.turns()
    assert not bout.summoned()
    bout.turns()
    assert [one.stats.name for one in bout.summoned()] == risen
    assert all((one.side, one.x, one.y) == ("party", 3, 5) for one in bout.summoned())


def test_meteor_swarm_falls_four_times_for_one_slot_and_burns_each_creature_once():
    bout = Bout("meteor swarm", orc("N6"), orc("Z6", "far"))
    for square in ("N6", "O6", "Z6", "Z7"):
        assert not bout.objections("ilse", "meteor swarm", at=square)
        bout.cast("meteor swarm", at=square)
    assert (bout.lost(), bout.lost("far"), bout.left("level 9 slot")) == (240, 240, 2)
    assert bout.objections("ilse", "meteor swarm", at="N6")


@pytest.mark.parametrize(("edition", "count"), [(2014, 10), (2024, 12)])
@pytest.mark.parametrize(
    ("face", "kind"), list(enumerate(["fire", "acid", "lightning", "poison", "cold"], 1))
)
def test_the_d8_picks_which_ray_of_a_prismatic_spray_burns(edition, count, face, kind):
    bout = Bout("prismatic spray", edition=edition)
    rolls = bout.cast("prismatic spray", totals=[face], faces=[PASS])
    assert (rolls.dice, bout.lost()) == (["1d8", f"{count}d6 {kind}"], count * 3)


def test_an_8_is_two_more_rays_that_cannot_be_8():
    rolls = Bout("prismatic spray").cast("prismatic spray", totals=[8, 1, 5])
    assert rolls.dice == ["1d8", "1d7", "1d7", "10d6 fire", "10d6 cold"]


def test_the_indigo_ray_petrifies_on_a_third_failure():
    bout = Bout("prismatic spray")
    bout.cast("prismatic spray", totals=[6])
    bout.turns(4)
    assert bout.state("orc") & {"restrained", "petrified"} == {"restrained"}
    bout.turns(2)
    assert bout.state("orc") & {"restrained", "petrified"} == {"petrified"}


@pytest.mark.parametrize(("face", "state"), [(PASS, set()), (FAIL, {"gone"})])
def test_the_violet_ray_blinds_until_a_wisdom_save_keeps_its_target_on_the_plane(face, state):
    bout = Bout("prismatic spray")
    bout.cast("prismatic spray", totals=[7])
    assert "blinded" in bout.state("orc")
    assert bout.turns(2, faces=[face]).tests == ["orc Wisdom 19"]
    assert bout.state("orc") & {"blinded", "gone"} == state


@pytest.mark.parametrize("edition", BOTH)
def test_a_sunbeam_blinds_until_the_next_turn_when_it_can_shine_again_with_no_slot(edition):
    bout = Bout("sunbeam", edition=edition)
    bout.cast("sunbeam")
    assert "blinded" in bout.state("orc")
    bout.turns(2)
    assert "blinded" not in bout.state("orc")
    assert bout.cast("another sunbeam").dice == ["6d8 radiant"]
    assert bout.left("level 6 slot") == 2


@pytest.mark.parametrize("spell", ["sunbeam", "sunburst"])
def test_in_2014_the_undead_save_against_sunlight_with_disadvantage(spell):
    bout = Bout(spell, orc("N6", type="undead"))
    assert bout.cast(spell, at="Y6").modes[0] == DISADVANTAGE
    assert "blinded" in bout.state("orc")


@pytest.mark.parametrize(
    ("spell", "edition", "again", "dice"),
    [
        ("arcane sword", 2014, "swing the arcane sword", "3d10 force"),
        ("arcane sword", 2024, "swing the arcane sword", "4d12+5 force"),
        ("conjure fey", 2024, "send the fey spirit", "3d12+5 psychic"),
    ],
)
def test_a_conjured_attacker_strikes_as_it_comes_and_for_a_bonus_action(
    spell, edition, again, dice
):
    bout = Bout(spell, orc("K6"), edition=edition)
    first = bout.cast(spell)
    bout.turns(2)
    for rolls in (first, bout.cast(again)):
        assert (rolls.tests, rolls.dice) == (["ilse attack +11"], [dice])
    assert (bout["ilse"].actions_left, bout["ilse"].has_bonus_action) == (1, False)


@pytest.mark.parametrize("edition", BOTH)
def test_contact_other_plane_can_break_its_casters_mind(edition):
    bout = Bout("contact other plane", edition=edition)
    rolls = bout.cast("contact other plane")
    assert (rolls.tests, rolls.dice) == (["ilse Intelligence 15"], ["6d6 psychic"])
    assert "insane" in bout.state("ilse")


def test_the_odds_of_a_table_count_each_row():
    # Five faces of the d8 deal damage, and so does an 8 unless both its rays are 6 or 7.
    bout = Bout("prismatic spray", orc(hp=1))
    dropped = bout.odds("ilse", "prismatic spray", "orc", most_branches=200, samples=400).chance
    assert abs(dropped["zero_hp"] - (Fraction(5, 8) + Fraction(1, 8) * Fraction(45, 49))) < 0.07
