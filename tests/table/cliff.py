"""A fight for play without a map. The PCs have Mass 10, so 17 damage throws one 5 ft, and 22 10."""

CLIFF = """
name = "The cliff"
edition = 2024
rules = ["knockback-mass", "precipice"]
[[creature]]
id = "giant"
monster = "frost giant"
initiative = 30
[[creature]]
id = "ogre"
monster = "ogre"
initiative = -30
""" + "".join(
    f"""
[[creature]]
id = "{name}"
side = "{side}"
pc = true
ac = 10
hp = 200
attack = [{{ name = "club", to_hit = 5, damage = "1d100 bludgeoning" }}, {{ weapon = "shortbow" }}]
{more}
"""
    for name, side, more in [
        ("oran", "party", ""),
        ("brynn", "party", ""),
        ("cade", "party", ""),
        (
            "wren",
            "party",
            'spellcasting = { ability = "int", slots = [2], spells = ["feather fall"] }',
        ),
        ("bandit", "foes", ""),
        ("thug", "foes", 'features = ["pack tactics"]'),
    ]
)


def say(table, *answers):
    for answer in answers:
        table.answer(answer)


def asked(table):
    return table.questions[0].text if table.questions else None


def statuses(table, creature):
    return set(table.creature(creature)["statuses"])
