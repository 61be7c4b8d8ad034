"""What every creature can do in place of an attack: Shove, Grapple and an unarmed strike."""

from knockabout.engine.dice.dice import Dice
from knockabout.engine.model.action import CONTESTED, FEATURE, WEAPON, Action, Effect, Save
from knockabout.engine.model.conditions import GRAPPLED
from knockabout.engine.model.damage import BLUDGEONING, DamagePart
from knockabout.engine.model.terms import DEX, SQUARE_FT, STR


def basic_actions(
    edition: int, size: int, strength_modifier: int, proficiency: int
) -> list[Action]:
    dc = 8 + strength_modifier + proficiency
    save = Save((STR, DEX), dc, ignores_cover=True, contest=edition == 2014)
    escape_dc = CONTESTED if edition == 2014 else dc
    effects = {
        "shove": Effect(max_size=size + 1, push_ft=SQUARE_FT),
        "shove prone": Effect(max_size=size + 1, prone=True),
        "grapple": Effect(max_size=size + 1, conditions=GRAPPLED, escape_dc=escape_dc),
    }
    unarmed_strike = Action(
        "unarmed strike",
        kind=WEAPON,
        weapon="unarmed strike",
        to_hit=strength_modifier + proficiency,
        reach_ft=SQUARE_FT,
        damage=(DamagePart(Dice(0, 0, 1 + strength_modifier), BLUDGEONING),),
        basic=True,
    )
    return [
        unarmed_strike,
        *[
            Action(name, kind=FEATURE, save=save, reach_ft=SQUARE_FT, effects=(effect,), basic=True)
            for name, effect in effects.items()
        ],
    ]
