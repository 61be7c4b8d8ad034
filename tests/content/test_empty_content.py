"""What would do nothing is refused, and what would run is not."""

import pytest

from knockabout.errors import InputError
from tests.content.gm import Gm, fighter, orc


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"attack": {"name": "glare", "steps": []}}, "steps is empty"),
        (
            {"attack": {"name": "glare", "steps": [{"do": "save", "ability": "wis", "dc": 12}]}},
            "needs fail or pass",
        ),
        ({"trait": [{"name": "Chill", "aura": {"size_ft": 10}}]}, "does nothing"),
    ],
)
def test_what_would_do_nothing_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        Gm(fighter(**keys), orc())


def test_steps_may_name_a_pool_and_an_attack_that_only_a_status_grants():
    spark = {"name": "spark", "uses": 1, "damage": "1 fire"}
    status = {"name": "charged", "actions": [spark]}
    charge = {"name": "charge", "on_self": True, "steps": [{"do": "apply", "status": status}]}
    spend = {"do": "spend", "pool": "spark", "then": [{"do": "damage", "damage": "4 fire"}]}
    zap = {"name": "zap", "cost": "bonus", "steps": [spend, {"do": "follow up", "attack": "spark"}]}
    gm = Gm(fighter(attack=[charge, zap]), orc())
    gm.use("bron", "charge")
    gm.use("bron", "zap", "orc")
    assert gm.lost("orc") == 4
