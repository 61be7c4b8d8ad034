"""A critical hit staggers its target, which then has disadvantage on its next attack."""

from knockabout.rulekit import (
    ATTACKS,
    CON,
    DISADVANTAGE,
    NUMBER,
    ActiveStatus,
    Ask,
    Badge,
    Card,
    Creature,
    Field,
    Hit,
    HouseRule,
    Modifier,
    Option,
    Passage,
    Scene,
    Status,
    add_status,
    saves,
)

SAVE = Ask("stagger.save", "{} save against staggering")
POISE = Field("poise", NUMBER, 0, "Poise", highest=10)
STAGGERED = Status(
    "stagger.staggered",
    modifiers=(Modifier(ATTACKS, roll_mode=DISADVANTAGE, once=True),),
    plain=True,
    badge=Badge("yellow", "wobble"),
)


class Stagger(HouseRule):
    id = "stagger"
    title = "Staggering blows"
    summary = "A critical hit may spoil its target's next attack."
    source = "Knockabout's example of a sixth rule"
    options = (Option("dc", NUMBER, 15, "The DC of the Constitution save", lowest=1, highest=30),)
    creature_fields = (POISE,)
    outcomes = ("staggered",)
    statuses = (STAGGERED,)

    def after_hit(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        if not hit.critical or target.hp == 0:
            return
        dc = self.settings.number("dc") - POISE.of(target.stats)
        if not saves(scene, SAVE, target, (CON,), dc):
            staggered = ActiveStatus(
                "staggered", STAGGERED, clock=target.index, at_end=True, turns=1
            )
            add_status(scene, target, staggered)
            scene.witness.announce("{} staggers.", target)
            scene.witness.count("staggers", target)

    def outcome(self, scene: Scene, creature: Creature) -> list[str]:
        return ["staggered"] if creature.bearing(STAGGERED) else []

    def card(self, edition: int) -> Card:
        lines = [
            f"The target makes a DC {self.settings.number('dc')} Constitution save.",
            "Take its poise, if it has any, off the DC.",
            "On a failure, its next attack before the end of its turn has disadvantage.",
        ]
        return Card([Passage("After a critical hit", lines)])
