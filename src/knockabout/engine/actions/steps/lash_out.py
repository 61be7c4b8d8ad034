"""The target makes one melee attack on a creature within its reach, picked by a die."""

from typing import Final

from knockabout.engine.dice.dice import Dice
from knockabout.engine.grid.cover import has_total_cover
from knockabout.engine.kernel.events import StrikesWith
from knockabout.engine.kernel.hit import FINISHED, Hit, Use
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import INCAPACITATED, INSIDE, NO_OBSTACLE
from knockabout.engine.model.step import Outlook
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.movement.opportunity import guarding_attack
from knockabout.engine.statuses.triggers import perform_in_chain

AT_RANDOM: Final = Ask("random.target", "whom it attacks: {}", secret=True)


class LashOutStep(Runnable):
    def __init__(self) -> None:
        self.stage = FINISHED

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, striker = scene.fight, hit.target
        attack = guarding_attack(striker, SQUARE_FT)
        if attack is None or striker.conditions & (INCAPACITATED | INSIDE):
            return
        others = [
            one
            for one in fight.creatures
            if not (one is striker or one.conditions & (NO_OBSTACLE | INSIDE))
            and not (scene.has_map and has_total_cover(fight, striker, one))
        ]
        near = scene.those_near(striker, others, attack.reach_ft)
        if not near:
            return
        names = ", ".join([f"{number} {one}" for number, one in enumerate(near, 1)])
        face = scene.oracle.total(AT_RANDOM, striker, names, Dice(1, len(near))) if near[1:] else 1
        victim = near[max(1, min(face, len(near))) - 1]
        scene.witness.tell(StrikesWith(striker, attack.name))
        perform_in_chain(scene, Use(striker, attack, [victim]))

    def describe(self) -> str:
        return "attacks someone in its reach, at random"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
