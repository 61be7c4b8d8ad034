"""The user takes as much damage as has set the trigger off."""

from knockabout.engine.health.wounds import suffer
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.damage import Damage, DamageTaken
from knockabout.engine.model.step import Outlook


class ShareDamageStep(Runnable):
    """The amount is the same, so none of the user's own defences count."""

    def __init__(self) -> None:
        self.per_target = False

    def run(self, scene: Scene, hit: Hit) -> None:
        cause = hit.use.cause
        if cause is not None and cause.target is not hit.attacker:
            shared = Damage({cause.damage_types[0]: cause.damage})
            suffer(scene, hit.attacker, DamageTaken(shared, shared))

    def describe(self) -> str:
        return "its source takes as much"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
