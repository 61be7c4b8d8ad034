"""A character "pc" at B3, whose turn it is, and an "orc" beside it at C3."""

from knockabout.encounters.staging import declared_action
from knockabout.engine.actions.performing import perform
from knockabout.engine.costs import shortfall
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.model.conditions import names_of
from knockabout.engine.model.squares import parse_square
from knockabout.engine.model.terms import ABILITIES
from knockabout.engine.pools import uses_left, with_amount
from knockabout.engine.rolls.d20 import check, saves
from knockabout.engine.turns import begin_fight
from tests.support import Stage, attack, foe, hero

FIELD = " ".join(["." * 16] * 6)
HIT, MISS, CRIT = ("attack", 15), ("attack", 2), ("attack", 20)
CLUB = attack("1d12 bludgeoning", name="club", kind="weapon", reach_ft=5)
BOW = attack("1d8 piercing", name="bow", kind="weapon", range_ft=100)
TRIAL = Ask("trial", "{}")


def dealt(*amounts):
    return [("damage", amount) for amount in amounts]


def character(kind, level, *weapons, **keys):
    """Strength and Dexterity are 16 and 14, and the rest 10, unless `keys` say otherwise."""
    attacks = [{"weapon": one} if isinstance(one, str) else one for one in weapons]
    usual = {"class": kind, "level": level, "str": 16, "dex": 14, "attack": attacks, "at": "B3"}
    return hero("pc", **usual | keys)


def orc(at="C3", creature_id="orc", **keys):
    return foe(creature_id, at, **{"attack": [CLUB, BOW]} | keys)


class Bout(Stage):
    def __init__(self, pc, *others, grid=FIELD, **setting):
        super().__init__(pc, *others or [orc()], grid=grid, **setting)
        self.begin()

    def act(self, name, targets="", *answers, user="pc", at=None, slot=0, option="", amount=0):
        action = declared_action(self.rules, self[user], name, "", slot, option, "", amount)
        action = with_amount(self[user], action, self._all(targets)) if not amount else action
        aim = parse_square(at) if at else None
        return self.play(
            lambda scene: perform(scene, self[user], action, self._all(targets), aim), *answers
        )

    def suffer(self, name, *answers):
        return self.act(name, "pc", *answers, user="orc")

    def lack(self, name):
        return shortfall(self.fight, self["pc"], self.action("pc", name))

    def left(self, pool):
        return uses_left(self["pc"], pool)

    def mode(self, attacker, name, target):
        return self.aim(attacker, name, target).roll_mode

    def mean_hit(self, name):
        chances = self.odds("pc", name, "orc", "hit").damage
        return sum(damage * chance for damage, chance in chances.items())

    def conditions(self, creature_id):
        return set(names_of(self[creature_id].conditions))

    def next_round(self):
        self.end_turn()
        while self.fight.current is not self["pc"]:
            self.end_turn()

    def save(self, ability, *answers, who="pc", **cause):
        """Against DC 15, with the first answer as the die's face. Returns what was asked."""
        first, *rest = answers or (19,)
        abilities = (ABILITIES.index(ability),)
        return self.play(
            lambda scene: saves(scene, TRIAL, self[who], abilities, 15, **cause),
            ("trial", first),
            *rest,
        )

    def passes(self, ability, face, *answers):
        """Whether that save succeeds."""
        results, abilities = [], (ABILITIES.index(ability),)
        self.play(
            lambda scene: results.append(saves(scene, TRIAL, self["pc"], abilities, 15)),
            ("trial", face),
            *answers,
        )
        return results[0]

    def check(self, skill, *answers, dc=15):
        """Returns the grade, and the first question."""
        first, *rest = answers or (19,)
        grades = []
        script = self.play(
            lambda scene: grades.append(check(scene, TRIAL, self["pc"], (skill,), dc)),
            ("trial", first),
            *rest,
        )
        return grades[0], script["trial"]

    def roll_initiative(self, *answers):
        self.fight.round = 0
        return self.play(begin_fight, ("initiative", 15), ("initiative", 5), *answers)


def dice_of(script):
    """Of each roll for damage."""
    return [question.dice for question in script.asked if question.key == "damage"]
