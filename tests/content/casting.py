"""Spells cast with scripted dice, and no table.

Ilse is at B6. She is level 9, with +8 to hit, a save DC of 16 and a modifier of +4.
"""

import pytest

from knockabout.encounters.staging import declared_action
from knockabout.engine.actions.performing import perform
from knockabout.engine.model.squares import parse_square, square_name
from tests.content.gm import FIELD, caster, fighter, orc
from tests.support import Stage

EDITIONS = (2014, 2024)
both_editions = pytest.mark.parametrize("edition", EDITIONS)

HIT, MISS, CRITICAL = ("attack", 15), ("attack", 1), ("attack", 20)
FAILS, SAVES = ("save", 1), ("save", 20)
KEEPS_CONCENTRATING = ("concentration", 20)


def damage(total):
    return ("damage", total)


class Casting(Stage):
    """Beside Ilse is Bron, and beyond him an orc, unless `others` take their places."""

    def __init__(self, spells, *others, ilse=None, **setting):
        known = caster(*spells.split(","), **{"slots": [4] * 9} | (ilse or {}))
        super().__init__(known, *(others or (fighter(), orc())), **{"grid": FIELD} | setting)

    def cast(self, name, targets="", *answers, user="ilse", at=None, slot=0, option="", form=""):
        action = declared_action(self.rules, self[user], name, "", slot, option, form)
        aim = parse_square(at) if at else None
        return self.play(
            lambda scene: perform(scene, self[user], action, self._all(targets), aim), *answers
        )

    def club(self, user, target, total, *answers):
        return self.use(user, "club", target, HIT, damage(total), *answers)

    def mode(self, attacker, target, action="club"):
        return self.aim(attacker, action, target).roll_mode

    def has(self, creature_id, status):
        return status in {name.lower() for name in self.state(creature_id)}

    def pass_to(self, creature_id):
        self.end_turn()
        while self.fight.current.id != creature_id:
            self.end_turn()

    def zone(self, name):
        return next((one for one in self.fight.zones if one.zone.name == name), None)

    def middle_of(self, name):
        return square_name(*self.zone(name).origin)

    def end_spell(self, *answers):
        self.do("ilse", "end-spell", *answers)
