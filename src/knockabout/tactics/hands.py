"""The things that tactics can do. Each is the engine's own function."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from knockabout.combat.acting import carry_out
from knockabout.combat.deeds import do_deed
from knockabout.combat.doors import open_doors
from knockabout.combat.house_rule import Deed
from knockabout.combat.movement import stand_up, travel
from knockabout.combat.routes import Step
from knockabout.combat.scene import Scene
from knockabout.model.action import Action
from knockabout.model.creature import Creature


@mypyc_attr(allow_interpreted_subclasses=True)
class Hands:
    """A replay extends these to pause after each, and a test to check that each is legal."""

    def __init__(self, scene: Scene) -> None:
        self.scene: Final = scene
        self.uses: i64 = 0  # of attacks, spells and features, so far

    def use(
        self, user: Creature, action: Action, targets: list[Creature], aim: tuple[int, int] | None
    ) -> None:
        self.uses += 1
        carry_out(self.scene, user, action, targets, aim)

    def move(self, mover: Creature, path: list[Step], flying: bool) -> None:
        travel(self.scene, mover, path, flying)

    def stand(self, creature: Creature) -> None:
        stand_up(self.scene, creature)

    def do(self, doer: Creature, deed: Deed, target: Creature) -> None:
        do_deed(self.scene, doer, deed, target)

    def open_doors(self, creature: Creature) -> None:
        open_doors(self.scene, creature)

    def turn_changed(self) -> None:
        """A turn has begun, or the fight has ended."""
