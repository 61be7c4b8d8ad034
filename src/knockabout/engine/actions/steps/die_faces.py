"""Steps that depend on what the single dice of a hit's main damage show."""

from typing import Final

from knockabout.engine.actions.steps.damage import add_rolled_damage
from knockabout.engine.attack.damage_roll import DAMAGE
from knockabout.engine.dice.dice import Dice
from knockabout.engine.dice.faces import ways_by_highest_faces, ways_by_matching
from knockabout.engine.grid.cover import has_total_cover
from knockabout.engine.grid.space import distance_ft
from knockabout.engine.kernel.hit import ADDING_DAMAGE, FINISHED, Hit, Use
from knockabout.engine.kernel.oracle import NO, YES, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, runnable
from knockabout.engine.model.conditions import NO_OBSTACLE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import Damage
from knockabout.engine.model.step import Outlook

HIGHEST: Final = Ask("dice.highest", "how many of the dice for {} show their highest face?")
MATCHING: Final = Ask("dice.matching", "do two of the dice for {} show the same number?")
LEAP: Final = Ask("leap.target", "to whom does {} leap?")
_NOBODY_ELSE: Final = "nobody"


class ExplodeStep(Runnable):
    """Each die that shows its highest face adds another, which may do the same."""

    def __init__(self, most: int) -> None:
        self.stage = ADDING_DAMAGE
        self.most = most

    def run(self, scene: Scene, hit: Hit) -> None:
        dice, total = _main_roll(hit)
        ways = ways_by_highest_faces(dice.count, dice.sides, total)
        if not (self.most and any(ways)):
            return
        counts = tuple([str(count) for count in range(len(ways))])
        owed = _read(scene, HIGHEST, hit, counts, ways)
        kind, die, added = hit.action.damage[0].type, Dice(1, dice.sides), 0
        while added < min(owed, self.most):
            face = scene.oracle.total(DAMAGE, hit.attacker, kind, die)
            add_rolled_damage(scene, hit, Damage({kind: face}))
            owed += 1 if face == die.sides else 0
            added += 1

    def describe(self) -> str:
        return f"a die on its highest face adds another, up to {self.most}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True


class LeapStep(Runnable):
    """If two dice match, the blow is struck again at an enemy whom it has not yet targeted."""

    def __init__(self, within_ft: int, times: int) -> None:
        self.stage = FINISHED
        self.within_ft = within_ft
        self.times = times

    def run(self, scene: Scene, hit: Hit) -> None:
        struck, blow = (*hit.use.earlier_targets, hit.target), hit.action.outlook.blow
        others = self._candidates(scene, hit, struck) if len(struck) <= self.times else []
        dice, total = _main_roll(hit)
        ways = ways_by_matching(dice.count, dice.sides, total)
        if blow is None or not (others and _read(scene, MATCHING, hit, (NO, YES), ways)):
            return
        names = (*[one.name for one in others], _NOBODY_ELSE)
        chosen = scene.oracle.choose(LEAP, hit.attacker, hit.action.name, names)
        if chosen != _NOBODY_ELSE:
            use = Use(hit.attacker, hit.action, [others[names.index(chosen)]])
            use.earlier_targets, use.origin = struck, (hit.target.x, hit.target.y)
            runnable(blow).perform(scene, use)

    def _candidates(self, scene: Scene, hit: Hit, struck: tuple[Creature, ...]) -> list[Creature]:
        """With no map, the GM knows who is near enough."""
        return [
            foe
            for foe in hit.attacker.team.enemies
            if not (foe in struck or foe.hidden or foe.conditions & NO_OBSTACLE)
            and not (scene.has_map and distance_ft(hit.target, foe) > self.within_ft)
            and not (scene.has_map and has_total_cover(scene.fight, hit.target, foe))
        ]

    def describe(self) -> str:
        times = "once" if self.times == 1 else f"up to {self.times} times"
        return f"if two dice match, it leaps {self.within_ft} ft to another, {times}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True


def _main_roll(hit: Hit) -> tuple[Dice, int]:
    """The dice and what they show, without any bonus. That is 0 if they were not rolled."""
    if not hit.action.damage:
        return Dice(1, 1), 0
    main = hit.action.damage[0]
    dice = main.critical_dice if hit.critical else main.dice
    bonus = dice.bonus + sum([one.dice.bonus for one in hit.parts if one.type == main.type])
    return dice, max(0, hit.rolled.by_type.get(main.type, 0) - bonus)


def _read(scene: Scene, ask: Ask, hit: Hit, answers: tuple[str, ...], ways: tuple[int, ...]) -> int:
    """The position of the true answer. Nothing is asked if the total has settled it."""
    possible = [position for position, count in enumerate(ways) if count]
    if len(possible) < 2:
        return possible[0] if possible else 0
    options = {answers[position]: ways[position] for position in reversed(possible)}
    return answers.index(scene.oracle.read(ask, hit.attacker, hit.action.name, options))
