"""What a status does to the weapons of its bearer."""

from dataclasses import replace

from knockabout.engine.dice.dice import Dice
from knockabout.engine.model.action import Action
from knockabout.engine.model.damage import DamagePart
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.status import Modifier
from knockabout.engine.model.terms import modifier as modifier_of


def as_wielded(stats: StatBlock, action: Action) -> Action:
    """A bonus is magic's, so it is not added to a weapon that is magical by nature."""
    bare = action = action.unwielded or action
    if not (bare.weapon and bare.damage) or bare.to_hit is None:
        return bare
    if stats.gains and stats.gains[bare.ability]:
        action = replace(_rearmed(bare, stats.gains[bare.ability], None), unwielded=bare)
    for borne in stats.on_weapons:
        modifier = borne.modifier
        if bare.is_such_as(modifier.when) and not (modifier.add and bare.magical):
            action = replace(_changed(action, modifier, stats.scores), unwielded=bare)
    return action


def _changed(action: Action, modifier: Modifier, scores: tuple[int, ...]) -> Action:
    ability = max([action.ability, *modifier.abilities], key=lambda one: scores[one])
    gain = modifier.add + modifier_of(scores[ability]) - modifier_of(scores[action.ability])
    return replace(_rearmed(action, gain, modifier.dice), ability=ability, magical=True)


def _rearmed(action: Action, gain: int, die: Dice | None) -> Action:
    main = action.damage[0]
    dice = die or main.dice
    parts = (DamagePart(Dice(dice.count, dice.sides, main.dice.bonus + gain), main.type),)
    return replace(
        action,
        steps=tuple([step.rearmed(gain, parts + action.damage[1:]) for step in action.steps]),
        weapon_die=dice.count * dice.sides if die else action.weapon_die,
    )
