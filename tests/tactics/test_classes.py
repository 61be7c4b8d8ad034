"""The default tactics with characters' spells, features and items."""

import pytest

from knockabout.engine.model.conditions import PARALYZED
from knockabout.engine.model.creature import DEAD
from knockabout.engine.pools import draw_on, uses_left
from knockabout.tactics.appraisal import expected_share
from knockabout.tactics.profile import CombatProfile
from tests.content.gm import FIELD, caster
from tests.support import Stage, attack, foe, hero, monster
from tests.tactics.audit import first_turn, play_fights
from tests.tactics.parties import CLASSES, player

editions = pytest.mark.parametrize("edition", [2014, 2024])
CLUB = [attack("2d8+4 bludgeoning", to_hit=6)]


def bron(at="B8", **keys):
    return hero("bron", at, **{"level": 9, "attack": CLUB, "attacks_per_action": 2} | keys)


def brute(at="H6", creature_id="brute", **keys):
    usual = {"hp": 200, "attack": CLUB, "attacks_per_action": 2, "type": "humanoid"}
    return foe(creature_id, at, **usual | keys)


def brutes(*squares, **keys):
    return [brute(at, f"b{number}", **keys) for number, at in enumerate(squares)]


def staged(*creatures, edition=2014):
    return Stage(*creatures, grid=FIELD, edition=edition)


def used(stage):
    """What the first creature uses in its turn, without its moves."""
    return [one for one in first_turn(stage) if one not in ("move", "dodge", "dash")]


def next_round(stage):
    first = stage.fight.creatures[0]
    first.actions_left, first.has_bonus_action, first.attacks_made = 1, True, ()
    stage.fight.this_turn = ()


def slots_spent(creature):
    return [level for level in range(1, 10) if creature.count(f"level {level} slot")]


@pytest.mark.parametrize("spells", [("heroism", "haste"), ("haste", "heroism")])
def test_it_gives_the_best_boon_whichever_is_listed_first(spells):
    assert used(staged(caster(*spells, "fire bolt"), bron(), brute())) == ["haste bron"]


def test_it_finishes_a_fight_that_is_nearly_won_with_a_cantrip():
    ilse = caster("haste", "fireball", "fire bolt")
    assert used(staged(ilse, bron(), brute(hp=4, ac=5))) == ["fire bolt brute"]


def test_it_keeps_up_a_spell_that_is_worth_more_than_the_next():
    stage = staged(caster("haste", "bless", "fire bolt"), bron(), brute())
    stage.use("ilse", "haste", "bron")
    next_round(stage)
    assert used(stage) == ["fire bolt brute"]


def test_it_gives_up_a_small_spell_for_a_great_one():
    ilse = caster("shield of faith", "hypnotic pattern")
    stage = staged(ilse, bron(), *brutes("L5", "L6", "M5", "M6"))
    stage.use("ilse", "shield of faith", "bron")
    next_round(stage)
    assert used(stage) == ["hypnotic pattern"]


@pytest.mark.parametrize(("squares", "slot"), [(("H6",), 2), (("H6", "H7"), 3)])
def test_a_higher_slot_is_spent_only_for_a_further_target(squares, slot):
    stage = staged(caster("hold person", slots=(4, 3, 3)), bron(), *brutes(*squares))
    first_turn(stage)
    assert slots_spent(stage["ilse"]) == [slot]


def test_it_picks_the_option_that_its_target_does_not_resist():
    stage = staged(caster("chromatic orb"), brute(ac=1, immune=["fire", "acid"]), edition=2024)
    first_turn(stage)
    assert stage.damage("brute") > 0


@pytest.mark.parametrize(
    ("spell", "keys"),
    [
        ("hold person", {"type": "giant"}),
        ("dominate person", {"condition_immune": ["charmed"]}),
        ("hold person", {"conditions": ["paralyzed"]}),
        ("fireball", {"immune": ["fire"]}),
    ],
)
def test_it_wastes_no_turn_on_what_cannot_work(spell, keys):
    stage = staged(caster(spell, "ray of frost"), bron(), *brutes("L6", "L7", **keys))
    assert used(stage) == ["ray of frost b0"]


@pytest.mark.parametrize("spell", ["banishment", "dominate person", "hypnotic pattern"])
@pytest.mark.parametrize("count", [1, 2])
def test_it_puts_aside_any_foe_but_the_last(spell, count):
    stage = staged(caster(spell, "fire bolt"), bron(), *brutes(*("L6", "L7")[:count]))
    assert used(stage)[0].startswith(spell if count > 1 else "fire bolt")


def test_it_leaves_a_foe_whom_a_blow_would_wake():
    stage = staged(
        caster("hypnotic pattern", "fire bolt"), brute("L2", "dazed", hp=9), brute("L11")
    )
    stage.use("ilse", "hypnotic pattern", "", ("save", 1), at="L2")
    assert used(stage) == ["fire bolt brute"]


def test_no_spell_is_cast_on_a_friend_whom_it_would_harm():
    crowd = brutes("K5", "K7", "L5", "L7", "M6", "J6")
    stage = staged(caster("shatter", "fire bolt"), hero("page", "L6"), hero("maid", "K6"), *crowd)
    first_turn(stage)
    assert stage.damage("page") == stage.damage("maid") == 0


@pytest.mark.parametrize(("hp", "spell"), [(200, "fire bolt"), (90, "power word kill")])
def test_a_power_word_waits_until_its_target_looks_weak_enough(hp, spell):
    ilse = caster("power word kill", "fire bolt", slots=(0,) * 8 + (1,))
    assert used(staged(ilse, brute(current_hp=hp))) == [f"{spell} brute"]


@editions
@pytest.mark.parametrize(
    ("spell", "again"),
    [
        ("spiritual weapon", "strike with the weapon"),
        ("call lightning", "call another bolt"),
        ("arcane hand", "move the hand"),
        ("flaming sphere", "ram with the sphere"),
    ],
)
def test_it_uses_the_action_that_its_spell_has_given_it(edition, spell, again):
    stage = staged(caster(spell, "fire bolt"), brute("L6", hp=400, speed_ft=0), edition=edition)
    assert used(stage)[0].split(" brute")[0] in (spell, "fire bolt")
    next_round(stage)
    assert any(one.startswith(again) for one in used(stage))


def test_a_moonbeam_is_moved_after_a_foe_who_has_left_it():
    stage = staged(caster("moonbeam"), brute("L6"))
    stage.use("ilse", "moonbeam", "", at="L11")
    assert used(stage) == ["move the moonbeam"]


def test_mass_healing_goes_to_all_who_need_it():
    hurt = [hero(name, at, current_hp=0) for name, at in (("ada", "C2"), ("bo", "C3"))]
    stage = staged(caster("healing word", "mass healing word"), *hurt, bron(), brute())
    assert used(stage) == ["mass healing word ada bo"]


def test_the_dead_are_revived():
    stage = staged(caster("revivify", "fire bolt"), bron(current_hp=0), brute("T6"))
    stage["bron"].life = DEAD
    assert first_turn(stage)[:2] == ["move", "revivify bron"]
    assert stage["bron"].hp == 1


def test_a_paralysed_friend_is_cured():
    stage = staged(caster("lesser restoration", "fire bolt"), bron("B7"), brute())
    stage["bron"].set_flags(on=PARALYZED)
    assert used(stage) == ["lesser restoration bron"]


@editions
@pytest.mark.parametrize(
    ("name", "level", "expected"),
    [
        ("barbarian", 7, "rage barbarian"),
        ("bard", 3, "bardic inspiration bron"),
        ("fighter", 7, "action surge fighter"),
        ("monk", 7, "flurry of blows brute"),
        ("ranger", 7, "hunter's mark brute"),
    ],
)
def test_a_class_uses_what_it_is_known_for(edition, name, level, expected):
    stage = staged(player(name, level, edition, at="E6"), bron(), brute(), edition=edition)
    assert expected in used(stage)


def test_a_monk_with_no_ki_still_strikes_with_its_bonus_action():
    stage = staged(player("monk", 7, 2014, at="G6"), brute())
    draw_on(stage["monk"], "ki", 7)
    assert used(stage)[-1] == "martial arts brute"


def test_a_rogue_dashes_as_a_bonus_action_to_strike_in_the_same_turn():
    rogue = player("rogue", 7, 2014, at="B6", attack=[{"weapon": "rapier"}])
    assert used(staged(rogue, brute("M6"))) == ["cunning action rogue", "rapier brute"]


def test_a_druid_with_no_spell_to_cast_takes_a_wild_shape():
    druid = player("druid", 2, 2014, at="B6", spellcasting={"spells": ["produce flame"]})
    assert used(staged(druid, brute()))[0] == "wild shape druid"


def test_lay_on_hands_spends_no_more_than_is_needed():
    stage = staged(player("paladin", 7, 2024, at="B7"), bron(hp=12, current_hp=0), brute())
    assert "lay on hands bron" in used(stage)
    assert (stage["bron"].hp, uses_left(stage["paladin"], "lay on hands")) == (12, 35 - 12)


@pytest.mark.parametrize(("hp", "drinks"), [(10, True), (60, False)])
def test_a_potion_is_kept_until_it_is_needed(hp, drinks):
    stage = staged(bron(hp=70, current_hp=hp, items=["potion of healing"]), brute(), edition=2024)
    assert ("potion of healing bron" in used(stage)) == drinks


def test_a_sorcerer_quickens_a_spell_to_add_a_cantrip():
    spells = {"spells": ["fireball", "fire bolt"]}
    stage = staged(player("sorcerer", 7, 2014, at="B6", spellcasting=spells), *brutes("L6", "L7"))
    assert sorted(one.split(" b")[0] for one in used(stage)) == ["fire", "fireball"]


@pytest.mark.parametrize(("hp", "is_reckless"), [(68, True), (5, False)])
def test_a_barbarian_is_reckless_only_while_it_can_take_the_blows(hp, is_reckless):
    stage = staged(player("barbarian", 7, 2014, at="G6", current_hp=hp), brute())
    first_turn(stage)
    assert ("reckless" in stage.state("barbarian")) == is_reckless


@pytest.mark.parametrize(("hp", "slots"), [(200, [1]), (4, [])])
def test_a_paladin_smites_only_a_foe_whom_the_blow_would_not_drop(hp, slots):
    paladin = player("paladin", 2, 2014, at="G6", spellcasting={"spells": []})
    stage = staged(paladin, brute(hp=hp, ac=1))
    first_turn(stage)
    assert stage.damage("brute") > 0
    assert slots_spent(stage["paladin"]) == slots


@pytest.mark.parametrize(("conditions", "spends"), [([], True), (["paralyzed"], False)])
def test_a_monk_stuns_only_a_foe_who_can_still_act(conditions, spends):
    stage = staged(player("monk", 5, 2014, at="G6"), brute(ac=1, conditions=conditions))
    first_turn(stage)
    assert (stage["monk"].count("ki") > 1) == spends  # one is for the flurry


@editions
@pytest.mark.parametrize("name", ["mage", "lich"])
def test_a_monster_that_casts_blasts_a_crowd(edition, name):
    party = [hero(f"pc-{row}", f"B{row}", hp=30, attack=CLUB) for row in range(3, 9)]
    stage = staged(monster(name, "T6"), *party, edition=edition)
    assert stage.action(name, used(stage)[0].split(" pc-")[0]).spell_level >= 3


def test_a_fear_that_rage_suppresses_keeps_nobody_away():
    mage = caster("fear", creature_id="mage", at="H6", side="foes", pc=False)
    stage = staged(player("barbarian", 7, 2014, at="C6"), mage)
    stage.use("mage", "fear", "", ("save", 1), at="C6")
    stage.use("barbarian", "rage")
    assert "greataxe mage" in used(stage)


def _party_fight(names, level, edition, foes):
    party = [
        player(name, level, edition, at=at)
        for name, at in zip(names, ("E5", "D7", "B4", "B8"), strict=True)
    ]
    monsters = [
        monster(name, at, id=f"m{number}")
        for number, (name, at) in enumerate(zip(foes, ("P5", "N2", "N8"), strict=False))
    ]
    ledge = " ".join(["." * 22] * 10 + ["v" * 22] * 2)
    rules = "knockdown knockback-mass precipice"
    return Stage(*party, *monsters, grid=ledge, rules=rules, edition=edition).encounter


@editions
@pytest.mark.parametrize("names", [CLASSES[start::3] for start in range(3)])
@pytest.mark.parametrize(
    ("level", "foes", "tactics"),
    [
        (7, ("troll", "mage", "priest"), "default"),
        pytest.param(3, ("ogre", "druid", "wolf"), "ruthless", marks=pytest.mark.slow),
        pytest.param(13, ("adult red dragon",), "ruthless", marks=pytest.mark.slow),
        pytest.param(18, ("lich", "pit fiend"), "default", marks=pytest.mark.slow),
    ],
)
def test_a_real_party_fights_legally_and_to_an_end(edition, names, level, foes, tactics):
    assert all(play_fights(_party_fight(names, level, edition, foes), tactics, 2))


def test_a_sorcerer_with_no_slot_left_makes_one():
    sorcerer = player("sorcerer", 7, 2014, at="B6", features=[])
    stage = staged(sorcerer, brute())
    for level in range(1, 5):
        draw_on(stage["sorcerer"], f"level {level} slot", 4)
    assert used(stage)[0] == "create spell slot sorcerer"


@pytest.mark.parametrize(("hp", "cuts"), [(20, True), (400, False)])
def test_a_bard_spends_a_die_only_against_a_blow_that_tells(hp, cuts):
    def spends_a_die(ac):
        ogre = brute("C8", attack=[attack("8 bludgeoning")], attacks_per_action=1)
        stage = staged(ogre, bron(hp=hp, ac=ac), player("bard", 3, 2014, at="L8"))
        assert used(stage) == ["strike bron"]
        return stage["bard"].count("bardic inspiration") > 0

    # Whatever the d20 shows, it only just beats one of these.
    assert any(spends_a_die(ac) for ac in (2, 7, 12, 17)) == cuts


def test_a_raised_hp_maximum_leaves_nothing_behind_for_a_later_fight():
    def share_after(aided_first):
        stage = staged(brute(), bron(hp=20), caster("aid"))
        rated = CombatProfile(stage["brute"].stats, 3).attacks[0]
        start = stage.fight.snapshot()
        if aided_first:
            stage.use("ilse", "aid", "bron")
            expected_share(rated, stage["bron"], 0, False)
            stage.fight.restore(start)
        return expected_share(rated, stage["bron"], 0, False)

    assert share_after(True) == share_after(False)


@pytest.mark.parametrize(("hp", "is_poisoned"), [(400, True), (12, False)])
def test_a_rogue_gives_up_dice_for_an_effect_only_against_a_foe_who_will_last(hp, is_poisoned):
    foe_in_reach = brute(hp=hp, ac=1, saves={"con": -10, "dex": 30})
    stage = staged(player("rogue", 5, 2024, at="G6"), bron("I6"), foe_in_reach, edition=2024)
    first_turn(stage)
    assert any("Cunning Strike" in line for line in stage.transcript.public) == is_poisoned
