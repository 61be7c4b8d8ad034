"""What every creature can do in place of an attack: Shove, Grapple and an unarmed strike."""

from knockabout.engine.actions.steps.apply import ApplyStep, Duration
from knockabout.engine.actions.steps.attack import AttackStep
from knockabout.engine.actions.steps.damage import DamageStep
from knockabout.engine.actions.steps.floor import FloorStep
from knockabout.engine.actions.steps.proviso import IfStep
from knockabout.engine.actions.steps.push import PushStep
from knockabout.engine.actions.steps.save import SaveStep
from knockabout.engine.dice.dice import Dice
from knockabout.engine.model.action import CONTESTED, FEATURE, WEAPON, Action
from knockabout.engine.model.conditions import GRAPPLED
from knockabout.engine.model.damage import BLUDGEONING, DamagePart
from knockabout.engine.model.status import NO_STATUS
from knockabout.engine.model.step import Save, Step
from knockabout.engine.model.terms import DEX, SQUARE_FT, STR
from knockabout.engine.model.when import When


def basic_actions(edition: int, strength_modifier: int, proficiency: int) -> list[Action]:
    dc = 8 + strength_modifier + proficiency
    save = Save((STR, DEX), dc, ignores_cover=True, contest=edition == 2014)
    grip = Duration(escape_dc=CONTESTED if edition == 2014 else dc)
    outcomes: dict[str, Step] = {
        "shove": PushStep(SQUARE_FT),
        "shove prone": FloorStep(),
        "grapple": ApplyStep("", NO_STATUS, GRAPPLED, grip),
    }
    fist = DamageStep((DamagePart(Dice(0, 0, 1 + strength_modifier), BLUDGEONING),))
    punch = AttackStep(strength_modifier + proficiency, (fist,))
    name, small_enough = "unarmed strike", When(max_sizes_larger=1)
    bare = frozenset(("unarmed",))
    actions = [
        Action(name, WEAPON, (punch,), basic=True, reach_ft=SQUARE_FT, weapon=name, properties=bare)
    ]
    for name, outcome in outcomes.items():
        step = SaveStep(save, (IfStep(small_enough, (outcome,)),))
        actions.append(Action(name, FEATURE, (step,), basic=True, reach_ft=SQUARE_FT))
    return actions
