"""Steps that run only if a proviso holds."""

from knockabout.engine.kernel.hit import GATHERING_DICE, HURT, Hit, Situation
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, any_could_change, in_words, run_steps, runnable
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.model.when import When
from knockabout.engine.statuses.proviso_words import when_in_words
from knockabout.engine.statuses.provisos import holds, suits, takes_effect


class IfStep(Runnable):
    def __init__(
        self, when: When, then: tuple[Step, ...], otherwise: tuple[Step, ...] = (), name: str = ""
    ) -> None:
        self.reads_damage = when.reads_damage()
        self.stage = HURT if self.reads_damage else GATHERING_DICE
        self.when = when
        self.name = name
        self.then = then
        self.otherwise = otherwise
        self.floors = self.reads_damage and any(runnable(step).floors for step in then)

    def run(self, scene: Scene, hit: Hit) -> None:
        if self.reads_damage:
            hit.damage_types = tuple(hit.rolled.by_type)
        cause = hit.use.cause
        fight, when = scene.fight, self.when
        situation = hit if cause is None else _in_trigger(hit, cause)
        is_declined = (
            when.optional
            and scene.narrated
            and holds(fight, when, situation)
            and not scene.adds_rider(hit.attacker, self.name, hit.action)
        )
        met = not is_declined and takes_effect(fight, when, situation)
        run_steps(scene, hit, self.then if met else self.otherwise)

    def could_change(self, hit: Hit) -> bool:
        is_suited = suits(self.when, hit.target.stats, hit.attacker.stats.size)
        is_open = is_suited and any_could_change(self.then, hit)
        return is_open or any_could_change(self.otherwise, hit)

    def describe(self) -> str:
        words, provisos = in_words(self.then), when_in_words(self.when)
        words += f" ({provisos})" if words and provisos else ""
        if otherwise := in_words(self.otherwise):
            words += f", or else {otherwise}" if words else f"for others, {otherwise}"
        return words if self.name.casefold() in words else f"{self.name}: {words}".rstrip(": ")

    def foresee(self, outlook: Outlook, chance: int) -> None:
        admitted = outlook.admits(self.when)
        if admitted:
            outlook.foresee_if(self.when, self.name, self.then, chance)
        outlook.foresee(self.otherwise, 0 if admitted else chance)


def _in_trigger(hit: Hit, cause: Situation) -> Situation:
    """The attack and the damage that set it off, unless the trigger has made its own."""
    attack = cause if hit.action.to_hit is None else hit
    damage = hit if hit.rolled.by_type else cause
    situation = Situation(hit.attacker, attack.action, hit.target)
    situation.take_roll_of(attack)
    situation.damage, situation.damage_types = damage.damage, damage.damage_types
    situation.spell_level = cause.spell_level
    return situation
