"""Harm that grows with each use of a pool after the first."""

from knockabout.engine.attack.damage_roll import DAMAGE
from knockabout.engine.dice.dice import Dice
from knockabout.engine.health.wounds import suffer
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.damage import Damage, DamagePart, DamageTaken
from knockabout.engine.model.step import Outlook


class StrainStep(Runnable):
    """No defence lessens it."""

    def __init__(self, pool: str, part: DamagePart) -> None:
        self.per_target = False
        self.pool = pool
        self.part = part  # for each use so far

    def run(self, scene: Scene, hit: Hit) -> None:
        user, dice, kind = hit.attacker, self.part.dice, self.part.type
        uses = user.count(self.pool)
        mark = f"strained by {self.pool} {uses}"  # each ray of one spell runs its steps again
        if uses > 1 and not scene.fight.is_marked(user, mark):
            scene.fight.mark(user, mark)
            dice = Dice(dice.count * uses, dice.sides, dice.bonus * uses)
            harm = Damage({kind: scene.oracle.total(DAMAGE, user, self.pool, dice)})
            suffer(scene, user, DamageTaken(harm, harm))

    def describe(self) -> str:
        harm = f"{self.part.dice} {self.part.type}"
        return f"from the second use on, its user takes {harm} for each use so far"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.spends += (self.pool,)
