import pytest

# Mira's Mass is (18 + 16) / 2 = 17, and her Acrobatics +1.
FIGHT = """
rules = {rules}
[[creature]]
id = "mira"
pc = true
ac = 18
hp = 60
current_hp = 1
str = 18
dex = 12
con = 16
attack = [{{ name = "kick", to_hit = 5, damage = "1d4+7 bludgeoning" }}]
[[creature]]
id = "golem"
count = 3
size = "large"
ac = 10
hp = 90
attack = [
    {{ name = "slap", to_hit = 0, damage = "2d6+10 bludgeoning" }},
    {{ name = "slam", to_hit = 0, damage = "27 bludgeoning" }},
    {{ name = "blast", save = {{ ability = "con", dc = 5 }}, damage = "40 psychic", push_ft = 5 }},
]
[[creature]]
monster = "commoner"
"""
MASS = ["knockback-mass"]


def chances(gm, rules, **query):
    plan = gm.load(FIGHT.format(rules=rules))
    answer = gm.client.get(f"{plan.path}/forecast", params={"attacker": "golem-1", **query}).json()
    return [
        [one[key] for key in ("floored", "thrown", "teeters", "over")] for one in answer["targets"]
    ]


def test_the_hardest_hit_throws_her_ten_feet_and_floors_her_on_eight_rolls_in_twenty(gm):
    assert chances(gm, MASS) == [[0.4, 1, 0, 1]]


def test_a_lighter_attack_reaches_her_mass_on_seven_or_more(gm):
    [found] = chances(gm, MASS, attack="slap")
    assert found == pytest.approx([21 / 36 * 0.4, 21 / 36, 0, 21 / 36])


@pytest.mark.parametrize(("edge_ft", "teeters", "over"), [(0, 0, 1), (5, 1, 0), (10, 0, 0)])
def test_what_happens_at_the_edge_depends_on_how_far_off_it_is(gm, edge_ft, teeters, over):
    assert chances(gm, [*MASS, "precipice"], edge_ft=edge_ft) == [[0.4, 1, teeters, over]]


def test_with_no_rules_only_a_push_moves_her_and_a_save_is_taken_as_failed(gm):
    assert chances(gm, []) == [[0, 0, 0, 0]]
    assert chances(gm, [], attack="blast") == [[0, 1, 0, 1]]


def test_a_pc_is_set_against_each_kind_of_monster_once(gm):
    # 8 to 11 damage never reaches the golem's Mass of 15. It drops the commoner, of Mass 10.
    assert chances(gm, MASS, attacker="mira") == [[0, 0, 0, 0], [1, 0.5, 0, 0.5]]
    line_up = gm.load(FIGHT.format(rules=MASS)).view["line_up"]
    assert [one["name"] for one in line_up["others"]] == ["Golem", "Commoner"]


def test_a_charge_gets_its_run_up(gm, plan):
    plan.add_pc(hp="99")
    plan.edit("monsters", name="minotaur")
    for rule in ("knockdown", "knockback-mass"):
        plan.edit("rule", rule=rule, on=False)
    answer = gm.client.get(f"{plan.path}/forecast?attacker=minotaur&attack=gore").json()
    # A +0 Strength save misses DC 14 on 13 rolls in 20.
    assert (answer["run_up_ft"], answer["targets"][0]["thrown"]) == (10, 0.65)


@pytest.mark.parametrize(
    ("trait", "weapon"),
    [("martial_advantage", "mace"), ("sneak_attack", "dagger"), ("sneak_attack", "shortbow")],
)
def test_the_dice_that_an_ally_allows_are_counted(gm, trait, weapon):
    fight = FIGHT.format(rules=MASS) + (
        f'[[creature]]\nid = "thug"\nac = 10\nhp = 10\n{trait} = "2d6"\n'
        f'attack = {{ weapon = "{weapon}", damage = "10 bludgeoning" }}'
    )
    answer = gm.client.get(f"{gm.load(fight).path}/forecast?attacker=thug").json()
    # 10 + 2d6 reaches her Mass of 17 on 21 rolls in 36.
    assert answer["targets"][0]["thrown"] == pytest.approx(21 / 36)
    assert "an ally beside the target" in answer["summary"]
