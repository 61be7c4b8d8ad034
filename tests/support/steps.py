"""Steps as a GM writes them, and a fight in which to try them."""

from tests.support.stage import Stage, foe, hero

FLOOR = {"do": "floor"}
PUSH = {"do": "push", "distance_ft": 10}
PULL = {"do": "pull", "distance_ft": 10}


def damage(dice, **keys):
    return {"do": "damage", "damage": dice, **keys}


def apply(**keys):
    return {"do": "apply", **keys}


def roll(*hit, miss=()):
    """An attack at +0."""
    return {"do": "attack", "to_hit": 0, "hit": list(hit), "miss": list(miss)}


def save(*fail, success=(), **keys):
    """Dexterity, DC 12, unless `keys` say otherwise."""
    branches = {"fail": list(fail), "pass": list(success)}
    return {"do": "save", "ability": "dex", "dc": 12, **branches, **keys}


def act(*steps, **keys):
    return {"name": "act", "reach_ft": 30, "steps": list(steps), **keys}


def trait(name="gift", **keys):
    return {"trait": [{"name": name, **keys}]}


def triggered(trigger, *steps, **keys):
    return trait(actions=[{"name": "gift", "trigger": trigger, "steps": list(steps), **keys}])


def facing(actions, *others, brute=None, mira=None, **setting):
    """A foe "brute" at A1 with these actions, and a PC "mira" 15 ft away at D1."""
    return Stage(
        foe("brute", **{"at": "A1", "attack": actions} | (brute or {})),
        hero("mira", **{"at": "D1"} | (mira or {})),
        *others,
        **setting,
    )
