import pytest

GIANT = ("odds", "bridge", "--attacker", "Giant", "--attack", "GREATAXE", "--target", "mira")
CLOSE = (*GIANT, "--at", "giant=J5", "--at", "mira=M5")


def test_the_json_has_the_keys_of_the_interface(knockabout):
    result = knockabout(*CLOSE, "--json").json
    assert list(result) == ["exact", "chance", "push_ft", "damage", "ignored", "warnings"]
    assert list(result["chance"]) == [
        *("hit", "prone", "precarious", "dangling", "falls", "zero_hp"),
        *("dead", "dying", "stable"),
    ]
    assert (result["chance"]["hit"], result["damage"]["0"]) == ("3/5", "2/5")  # +9 against AC 18


def test_the_tables_for_people_give_percentages_and_fractions(knockabout):
    [row] = [line for line in knockabout(*CLOSE).out.splitlines() if "is hit" in line]
    assert row.split()[2::2] == ["60.0%", "3/5"]


def test_rules_and_set_override_the_file(knockabout):
    assert knockabout(*CLOSE, "--rules", "none", "--json").json["push_ft"] == {"0": "1"}
    capped = ("--rules", "knockback-size", "--set", "knockback-size.max_distance_ft=5")
    assert set(knockabout(*CLOSE, *capped, "--json").json["push_ft"]) == {"0", "5"}


def test_an_attacker_out_of_reach_closes_in_with_a_warning(knockabout):
    outcome = knockabout(*GIANT, "--json")
    assert outcome.json["chance"]["hit"] == "3/5"
    assert "Mira is out of reach, so Giant first moves to I5" in outcome.err


def test_an_attack_that_cannot_affect_its_target_draws_a_warning(knockabout):
    outcome = knockabout(
        "odds", "bridge", "--attacker", "pip", "--attack", "shove", "--target", "giant", "--json"
    )
    assert "shove cannot affect a creature of Giant's size or type" in outcome.json["warnings"]


def test_a_slot_and_a_manner_change_the_attack(knockabout):
    darts = ("--attacker", "ilse", "--attack", "magic missile", "--slot", 3, "--rules", "none")
    assert (
        min(
            map(
                int,
                knockabout("odds", "train", *darts, "--target", "ogre", "--json").json["damage"],
            )
        )
        == 10
    )
    gentle = ("--attacker", "mira", "--attack", "maul", "--manner", "non-lethal", "--given", "hit")
    assert list(
        knockabout("odds", "bridge", *gentle, "--target", "giant", "--json").json["damage"]
    ) == ["5", "6", "7", "8"]


def test_a_run_up_makes_a_charge(knockabout, tmp_path):
    path = tmp_path / "charge.toml"
    path.write_text(
        'creature = [{monster = "minotaur", at = "C1"}, {monster = "orc", at = "E1", hp = 99}]'
    )
    gore = (
        "odds",
        path,
        "--attacker",
        "minotaur",
        "--attack",
        "gore",
        "--target",
        "orc",
        "--given",
        "hit",
        "--json",
    )
    assert knockabout(*gore).json["push_ft"] == {"0": "1"}
    assert knockabout(*gore, "--run-up", 10).json["push_ft"] == {"0": "1/2", "10": "1/2"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ("--attacker", "gaint"),
            'bridge: --attacker: unknown creature "gaint". Did you mean "giant"?',
        ),
        (
            ("--attack", "great axe"),
            'bridge: --attack: unknown attack "great axe". Did you mean "greataxe"?',
        ),
        (("--target", "giant"), "bridge: --target: the target is the attacker"),
        (
            ("--attack", "shove", "--given", "crit"),
            "shove has no attack roll, so it cannot be critical",
        ),
        (("--slot", 3), "bridge: --attack: Greataxe cannot be cast with a level 3 slot"),
        (("--at", "mira=A1"), "--at mira=A1: at A1 it is inside a wall"),
        (("--at", "mira"), "--at mira: write it as ID=SQUARE"),
        (("--rules", "knockback-mass,knockback-size"), "only one can be on"),
        (("--rules", "knockdwn"), 'Did you mean "knockdown"?'),
        (
            ("--set", "precipice.min_drop=5"),
            'unknown option "min_drop". Did you mean "min_drop_ft"?',
        ),
        (
            ("--set", "knockback-size.threshold=steep"),
            'threshold: unknown value "steep". Choose from',
        ),
        (("--set", "npcko.brawl=maybe"), "brawl: must be true or false"),
        (("--set", "brawl"), "write it as RULE.OPTION=VALUE"),
    ],
)
def test_a_bad_argument_exits_2_and_names_the_cause(knockabout, arguments, message):
    options = dict(zip(GIANT[2::2] + arguments[::2], GIANT[3::2] + arguments[1::2], strict=True))
    outcome = knockabout(*GIANT[:2], *(word for pair in options.items() for word in pair))
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
