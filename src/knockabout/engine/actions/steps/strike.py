"""One attack, made at once and at no further cost."""

from typing import Final

from knockabout.engine.actions.legality import objection_at_any_distance, target_objection
from knockabout.engine.costs import can_react
from knockabout.engine.grid.space import distance_ft
from knockabout.engine.kernel.events import Noted, StrikesWith
from knockabout.engine.kernel.hit import FINISHED, Hit, Use
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.action import ACTION, ATTACK, Action
from knockabout.engine.model.conditions import GONE, INCAPACITATED, NO_OBSTACLE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.step import Outlook
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.movement.opportunity import guarding_attack
from knockabout.engine.movement.settling import settle
from knockabout.engine.statuses.applying import given_by
from knockabout.engine.statuses.triggers import perform_in_chain

BEST: Final = "best"  # of the user's melee attacks
SAME: Final = "same"  # that has set the trigger off, by whoever made it


class StrikeStep(Runnable):
    def __init__(self, attack: str, servant: str, reacts: bool) -> None:
        self.stage = FINISHED
        self.attack = attack
        self.servant = servant  # the status of a creature of the user's, who makes the attack
        self.reacts = reacts  # that one does so with its reaction

    def run(self, scene: Scene, hit: Hit) -> None:
        use = self._use(scene, hit)
        if use is not None:
            use.user.has_reaction = use.user.has_reaction and not self.reacts
            scene.witness.tell(StrikesWith(use.user, use.action.name))
            scene.witness.used(use.user, use.action)
            perform_in_chain(scene, use)
            settle(scene)
        elif self.servant:
            scene.witness.tell(Noted(hit.attacker, f"has no {self.servant} that can attack there"))

    def may_matter(self, scene: Scene, hit: Hit) -> bool:
        return self._use(scene, hit) is not None

    def _use(self, scene: Scene, hit: Hit) -> Use | None:
        striker, target, cause = hit.attacker, hit.target, hit.use.cause or hit
        if self.servant:
            able = [
                one
                for one, _ in given_by(scene.fight, striker, self.servant)
                if not (one.conditions & GONE or (self.reacts and not can_react(one)))
            ]
            if not able:
                return None
            striker = able[-1]
        if self.attack == SAME:
            striker, action = cause.attacker, _plain_attack(cause.attacker, cause.action)
        elif (own := self._own_attack(scene, striker, target)) is not None:
            action = own
        else:
            return None
        if striker is target or not striker.hp or striker.conditions & INCAPACITATED:
            return None
        if target.conditions & NO_OBSTACLE or (
            target_objection(scene.fight, striker, action, target)
            if scene.has_map
            else objection_at_any_distance(striker, action, target)
        ):
            return None
        return Use(striker, action, [target])

    def _own_attack(self, scene: Scene, user: Creature, target: Creature) -> Action | None:
        if self.attack == BEST:
            return guarding_attack(user, distance_ft(user, target) if scene.has_map else SQUARE_FT)
        return next((one for one in user.stats.actions if one.key == self.attack), None)

    def describe(self) -> str:
        words = {BEST: "one melee attack", SAME: "the same attack again"}
        by = f" by its {self.servant}" if self.servant else ""
        return words.get(self.attack, f"a free {self.attack}") + by

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.hostile = outlook.acts = True


def _plain_attack(attacker: Creature, action: Action) -> Action:
    """Of an action that was more than one attack with a weapon, such as a spell or a sweep."""
    if not action.weapon or action.cost != ACTION:
        return action
    plain = [one for one in attacker.stats.actions if one.weapon == action.weapon]
    return next((one for one in plain if one.cost == ATTACK), action)
