"""Bringing creatures to the square that the action is aimed at. They vanish when it ends."""

from typing import Final

from knockabout.engine.grid.room import nearest_free
from knockabout.engine.kernel.events import Appears
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.names import slug
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.step import Outlook
from knockabout.engine.rolls.initiative import roll_initiative
from knockabout.engine.statuses.applying import deadline
from knockabout.engine.statuses.standard import SUMMONED

MOST_CREATURES: Final = 200


class SummonStep(Runnable):
    def __init__(self, form: StatBlock, count: int, range_ft: int, rounds: int) -> None:
        self.per_target = False
        self.form = form
        self.count = count
        self.range_ft = range_ft
        self.rounds = rounds

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, user = scene.fight, hit.attacker
        x, y = hit.use.aim or (user.x, user.y)
        summoned: list[Creature] = []
        for _ in range(min(self.count, MOST_CREATURES - len(fight.creatures))):
            creature = self._new_creature(fight, user)
            free = nearest_free(fight, creature, x, y, user.z_ft) if scene.has_map else (0, 0)
            if free is None:
                break
            fight.add(creature)
            scene.make_place_for(creature, free[0], free[1])
            creature.gain(self._bond(fight, hit, creature))
            scene.witness.tell(Appears(creature))
            summoned.append(creature)
        if fight.order:
            roll_initiative(scene, summoned)

    def _new_creature(self, fight: Fight, user: Creature) -> Creature:
        """Its id is that of its dice streams, so it does not depend on others' summons."""
        stem, number = f"{user.id}-{slug(self.form.name)}-", 1
        while any(one.id == f"{stem}{number}" for one in fight.creatures):
            number += 1
        name, index = f"{user}'s {self.form.name} {number}", len(fight.creatures)
        return Creature(index, f"{stem}{number}", name, user.own_side, False, self.form)

    def _bond(self, fight: Fight, hit: Hit, creature: Creature) -> ActiveStatus:
        user, action = hit.attacker, hit.action
        clock, at_end, turns = deadline(
            fight, user, creature, "", self.rounds, action.concentration
        )
        return ActiveStatus(
            action.name,
            SUMMONED,
            0,
            user.index,
            clock,
            at_end,
            turns,
            concentration=action.concentration,
        )

    def describe(self) -> str:
        return f"summons {self.count} \u00d7 {self.form.name.lower()}, or others"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.square_within_ft = self.range_ft
        outlook.summons = outlook.acts = True
