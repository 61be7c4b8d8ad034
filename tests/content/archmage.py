"""A fight in which each roll goes as the test says, and is written down.

Ilse is level 17, with +11 to hit, a save DC of 19 and a modifier of +5. Unless the test says
otherwise, every attack hits, every save fails and all dice show their highest.
"""

from knockabout.encounters.staging import declared_action
from knockabout.engine.actions.legality import objections
from knockabout.engine.actions.performing import perform
from knockabout.engine.dice.dice import STRAIGHT
from knockabout.engine.kernel.oracle import Oracle
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.squares import parse_square
from knockabout.engine.movement.walking import travel
from knockabout.engine.pools import uses_left, with_amount
from knockabout.engine.turns import next_turn
from tests.support import Stage, attack, foe, hero

FIELD = " ".join(["." * 26] * 14)
CLUB = attack("1d8 bludgeoning", name="club", kind="weapon")
PASS, FAIL, CRITICAL = 19, 2, 20


class Ruled(Oracle):
    """`faces` are for d20 tests and `totals` for other rolls, each in their order."""

    def __init__(self, faces=(), totals=(), choices=()):
        self.faces, self.totals, self.choices = list(faces), list(totals), list(choices)
        self.dice = []  # such as "8d8 necrotic"
        self.tests = []  # such as "orc Constitution 19"
        self.modes, self.bonuses = [], []

    def total(self, ask, who, about, dice, roll_mode=STRAIGHT):
        self.dice.append(f"{dice} {about}" if ask.key == "damage" else str(dice))
        self.modes.append(roll_mode)
        return self.totals.pop(0) if self.totals else dice.highest

    def test(self, ask, who, about, bonus, dc, roll_mode, bonus_dice):
        is_attack = ask.key == "attack"
        self.tests.append(f"{who.id} attack {bonus:+d}" if is_attack else f"{who.id} {about} {dc}")
        self.modes.append(roll_mode)
        self.bonuses.append(bonus)
        face = self.faces.pop(0) if self.faces else PASS if is_attack else FAIL
        return ask.grade(face, dc if face >= PASS else dc - 1, dc)

    def choose(self, ask, who, about, options):
        return self.choices.pop(0) if self.choices else options[0]


def orc(at="D6", creature_id="orc", **keys):
    return foe(creature_id, at, **{"hp": 500, "attack": CLUB} | keys)


def bron(at="B7", **keys):
    return hero("bron", at, **{"level": 17, "attack": CLUB} | keys)


class Bout(Stage):
    """Ilse, at B6, has the first turn. The orc is there unless `others` are given."""

    def __init__(self, spells, *others, edition=2014, rules="", grid=FIELD, **keys):
        casting = {"ability": "int", "slots": [3] * 9, "spells": spells.split(",")}
        usual = {"level": 17, "proficiency": 6, "int": 20}
        ilse = hero("ilse", "B6", **usual | ({"spellcasting": casting} if spells else {}) | keys)
        super().__init__(ilse, *others or [orc()], grid=grid, edition=edition, rules=rules)
        self.begin()

    def act(self, user, name, targets="", at=None, slot=0, option="", form="", amount=0, **rolls):
        who, aim = self[user], parse_square(at) if at else None
        action = declared_action(self.rules, who, name, "", slot, option, form, amount)
        if action.amount_is_open:
            action = with_amount(who, action, self._all(targets))
        return self._run(lambda scene: perform(scene, who, action, self._all(targets), aim), rolls)

    def cast(self, name, targets="", **keys):
        """On the orc, or at its square."""
        action = self["ilse"].stats.action(name)
        if action.needs_square:
            keys.setdefault("at", "D6")
        elif not (action.area or action.on_self):
            targets = targets or "orc"
        return self.act("ilse", name, targets, **keys)

    def against(self, name, targets):
        action = self["ilse"].stats.action(name)
        return objections(self.fight, self["ilse"], action, self._all(targets))

    def turns(self, count=1, **rolls):
        return self._run(lambda scene: [next_turn(scene) for _ in range(count)], rolls)

    def walk(self, mover, square, **rolls):
        path = self.path(mover, square)
        return self._run(lambda scene: travel(scene, self[mover], path, False), rolls)

    def lost(self, creature_id="orc"):
        return self[creature_id].own_stats.hp - self[creature_id].hp

    def left(self, pool):
        return uses_left(self["ilse"], pool)

    def summoned(self):
        return [one for one in self.fight.creatures if one.id.startswith("ilse-")]

    def _run(self, rule, rolls):
        oracle = Ruled(**rolls)
        rule(Scene(self.fight, self.rules, oracle, self.transcript))
        assert not (oracle.faces or oracle.totals or oracle.choices), "an answer is left over"
        return oracle
