import pytest

from knockabout.engine.costs import can_react
from tests.support import Stage, attack, duel, foe, hero

HIT, MISS = ("attack", 15), ("attack", 1)


def fight(features, weapon="longsword", edition=2014, orc=None, **mira):
    mira = hero(
        "mira",
        "A1",
        features=features,
        attack={"name": "it", "weapon": weapon},
        **{"level": 5} | mira,
    )
    return Stage(
        mira, foe("orc", "B1", attack=attack("11 slashing"), **(orc or {})), edition=edition
    ).begin()


@pytest.mark.parametrize(("level", "bonus"), [(8, 2), (9, 3), (16, 4)])
def test_rage_adds_damage_and_halves_weapon_damage(level, bonus):
    stage = fight("rage", level=level)
    stage.use("mira", "rage")
    stage.use("mira", "it", "orc", HIT, ("damage", 5))
    stage.use("orc", "strike", "mira", HIT)
    assert (stage.damage("orc"), stage.damage("mira")) == (5 + bonus, 5)


def test_rage_adds_nothing_to_a_dexterity_attack_and_bars_spells():
    stage = fight("rage", "rapier", dex=16, spellcasting={"ability": "int", "spells": "fire bolt"})
    stage.use("mira", "rage")
    assert stage.objections("mira", "fire bolt", "orc") == ["Mira cannot cast spells while raging"]
    stage.use("mira", "it", "orc", HIT, ("damage", 5))
    assert stage.damage("orc") == 5


def test_sneak_attack_scales_doubles_on_a_critical_hit_and_comes_once_a_turn():
    stage = fight("sneak attack", "rapier", orc={"conditions": "prone"})
    assert (
        stage.use("mira", "it", "orc", ("attack", 20), ("damage", 5), ("damage", 6)).asked[2].dice
        == "6d6"
    )
    stage.use("mira", "it", "orc", HIT, ("damage", 5))
    stage.end_turn()
    assert stage.use("mira", "it", "orc", HIT, ("damage", 5), ("damage", 6)).asked[2].dice == "3d6"


def test_sneak_attack_needs_a_finesse_or_ranged_weapon():
    stage = fight("sneak attack", "mace", orc={"conditions": "prone"})
    stage.use("mira", "it", "orc", HIT, ("damage", 5))
    assert stage.damage("orc") == 5


@pytest.mark.parametrize(
    ("edition", "level", "kind", "dice"),
    [
        (2014, 1, "beast", "2d8"),
        (2014, 1, "fiend", "3d8"),
        (2014, 5, "undead", "6d8"),
        (2024, 5, "undead", "7d8"),
    ],
)
def test_divine_smite_spends_a_slot_and_in_2024_the_bonus_action(edition, level, kind, dice):
    casting = {"ability": "cha", "slots": [1, 0, 0, 0, 1]}
    stage = fight("divine smite", edition=edition, orc={"type": kind}, spellcasting=casting)
    slot = f"level {level} slot"
    asked = stage.use(
        "mira", "it", "orc", HIT, ("divine-smite", slot), ("damage", 5), ("damage", 9)
    )
    assert (asked.asked[-1].dice, stage["mira"].count(slot)) == (dice, 1)
    assert stage["mira"].has_bonus_action == (edition == 2014)


def test_action_surge_gives_another_action_once():
    stage = fight("action surge")
    stage.use("mira", "it", "orc", MISS)
    stage.use("mira", "action surge")
    assert stage.objections("mira", "it", "orc") == []
    assert stage.objections("mira", "action surge") == ["no action surge is left"]


@pytest.mark.parametrize(("edition", "uses"), [(2014, 1), (2024, 3)])
def test_second_wind_heals_a_d10_plus_level(edition, uses):
    stage = fight("second wind", edition=edition, current_hp=50)
    assert stage.use("mira", "second wind", "", ("healing", 9))["healing"].dice == "1d10+5"
    assert (stage["mira"].hp, stage["mira"].stats.pools["second wind"]) == (59, uses)


def test_uncanny_dodge_halves_one_attack():
    stage = fight("uncanny dodge")
    stage.use("orc", "strike", "mira", HIT, ("reaction.uncanny-dodge", "yes"))
    stage.use("orc", "strike", "mira", HIT)
    assert stage.damage("mira") == 5 + 11


def test_uncanny_dodge_needs_sight_of_the_attacker():
    stage = fight("uncanny dodge", orc={"conditions": "invisible"})
    stage.use("orc", "strike", "mira", HIT)
    assert stage.damage("mira") == 11


@pytest.mark.parametrize(
    ("option", "ability", "square", "state"),
    [("push", "Strength", "E1", set()), ("topple", "Dexterity", "B1", {"prone"})],
)
def test_open_hand_pushes_15_ft_or_floors(option, ability, square, state):
    stage = fight("open hand", dex=16, wis=16)
    asked = stage.use(
        "mira",
        "flurry of blows",
        "orc",
        HIT,
        ("effect.option", option),
        ("damage", 5),
        ("effect.save", 12),
    )
    assert (asked["damage"].dice, asked["effect.save"].about, asked["effect.save"].dc) == (
        "1d6+3",
        ability,
        13,
    )
    assert (stage.square("orc"), stage.state("orc")) == (square, state)


@pytest.mark.parametrize(("edition", "reacts"), [(2014, False), (2024, True)])
def test_open_hand_stops_reactions_in_2014_and_opportunity_attacks_in_2024(edition, reacts):
    stage = fight("open hand", edition=edition)
    stage.use("mira", "flurry of blows", "orc", HIT, ("effect.option", "addle"), ("damage", 5))
    stage.move("mira", "A4")
    assert can_react(stage["orc"]) == reacts


def test_a_flurry_is_two_blows_for_one_point():
    stage = fight("open hand")
    for _ in range(2):
        assert stage.objections("mira", "flurry of blows", "orc") == []
        stage.use("mira", "flurry of blows", "orc", MISS)
    assert stage["mira"].count("ki") == 1
    assert stage.objections("mira", "flurry of blows", "orc") == ["Mira has used its bonus action"]


def paladin(edition=2014, slots=(1,), **setting):
    casting = {"ability": "cha", "slots": list(slots)}
    attacker = {"features": "divine smite", "spellcasting": casting}
    return duel("4 slashing", attacker=attacker, edition=edition, **setting).begin()


def test_a_smite_is_radiant_and_is_asked_for_by_name():
    stage = paladin(target={"vulnerable": "radiant"})
    script = stage.hit(("divine-smite", "level 1 slot"), ("damage", 5))
    assert (script["damage"].about, stage.damage("mira")) == ("Divine Smite", 4 + 2 * 5)


def test_a_smite_that_is_declined_or_has_no_slot_adds_nothing():
    declining, drained = paladin(), paladin(slots=())
    declining.hit(("divine-smite", "no"))
    drained.hit()
    assert (declining.damage("mira"), drained.damage("mira")) == (4, 4)


def test_in_2024_a_smite_needs_the_paladins_own_turn_and_bonus_action():
    off_turn, spent = paladin(2024), paladin(2024)
    off_turn.end_turn()
    spent["brute"].has_bonus_action = False
    for stage in (off_turn, spent):
        stage.hit()
        assert stage.damage("mira") == 4


@pytest.mark.parametrize(("edition", "bonus"), [(2014, 0), (2024, 2)])
def test_rage_adds_to_a_thrown_weapon_only_in_2024(edition, bonus):
    stage = duel(
        "4 piercing",
        strike={"weapon": "javelin"},
        attacker={"conditions": "raging"},
        target={"at": "D1"},
        edition=edition,
    )
    stage.hit()
    assert stage.damage("mira") == 4 + bonus
    assert ("Rage adds 2." in stage.transcript.private) == bool(bonus)


@pytest.mark.parametrize("extra", ["sneak_attack", "martial_advantage"])
@pytest.mark.parametrize(
    ("strike", "rolls"), [({"weapon": "shortbow"}, [("damage", 6)]), ({"kind": "spell"}, [])]
)
def test_extra_dice_take_a_bows_damage_type_and_are_not_for_spells(extra, strike, rolls):
    stage = duel(
        "4 piercing",
        foe("ally", "D2"),
        strike=strike,
        attacker={extra: "1d6"},
        target={"at": "D1", "resist": "piercing"},
    )
    stage.hit(*rolls)
    assert stage.damage("mira") == (4 + 6 * len(rolls)) // 2


@pytest.mark.parametrize(("conditions", "taken"), [([], 4), (["incapacitated"], 8)])
def test_in_2024_evasion_fails_the_incapacitated(conditions, taken):
    breath = {"save": {"ability": "dex", "half": True}}
    rogue = {"features": "evasion", "conditions": conditions}
    stage = duel("8 fire", strike=breath, target=rogue, edition=2024)
    stage.use("brute", "strike", "mira", ("save", 1))
    assert stage.damage("mira") == taken
