"""An action's effects: which are in play, their saves, and the conditions that they leave."""

from typing import Final

from knockabout.engine.grid.space import distance_ft, distance_to_ft
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import Owned
from knockabout.engine.model.action import SPELL, Action, Effect
from knockabout.engine.model.conditions import (
    ANCHORED,
    CHARMED,
    GRAPPLED,
    POISONED,
    SRD_CONDITIONS,
    names_of,
)
from knockabout.engine.model.creature import NOBODY, ActiveStatus, Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.rolls.d20 import saves
from knockabout.engine.statuses.applying import add_status, condition_immunities, end_concentration

EFFECT_SAVE: Final = Ask("effect.save", "{} save")
PICK_EFFECT: Final = Ask("effect.option", "which effect of {}?", presumed=True)

_ANY_SRD_CONDITION: Final = sum(SRD_CONDITIONS.values())


def suits(effect: Effect, target: Creature) -> bool:
    stats = target.stats
    return (
        stats.size <= effect.max_size
        and (not effect.only_types or stats.type in effect.only_types)
        and stats.type not in effect.except_types
    )


def effects_in_play(
    scene: Scene, user: Creature, action: Action, target: Creature, had_advantage: bool = False
) -> tuple[Effect, ...]:
    fight = scene.fight
    options = tuple([effect.option for effect in action.effects if effect.option])
    option = scene.oracle.choose(PICK_EFFECT, user, action.name, options) if options else ""
    in_play: list[Effect] = []
    for effect in action.effects:
        if (
            not suits(effect, target)
            or (effect.option and effect.option != option)
            or (effect.needs_advantage and not had_advantage)
            or (effect.after_moving_ft and charged_ft(user, target) < effect.after_moving_ft)
        ):
            continue
        if effect.once_per_turn:
            mark = "used: " + (effect.name or action.name)
            if fight.is_marked(user, mark):
                continue
            fight.mark(user, mark)
        in_play.append(effect)
    return tuple(in_play)


def charged_ft(charger: Creature, target: Creature) -> int:
    """How far it has just run straight toward the target."""
    if not charger.run_ft:
        return 0
    from_ft = distance_to_ft(target, charger.run_x, charger.run_y, charger.z_ft, charger.width)
    return min(charger.run_ft, from_ft - distance_ft(charger, target))


def only_floors(effect: Effect) -> bool:
    """Its save can wait until the target has stopped moving, when it may no longer matter."""
    hurts = bool(effect.damage) and not effect.after_moving_ft
    moves = effect.push_ft or effect.pull_ft
    return effect.prone and not (hurts or moves or effect.conditions or effect.breaks_concentration)


def shakes_off(scene: Scene, hit: Hit, effect: Effect) -> bool:
    save = effect.save
    return save is not None and saves(
        scene,
        EFFECT_SAVE,
        hit.target,
        save.abilities,
        save.dc,
        magical=is_magic(hit.action),
        against_prone=effect.prone,
        disadvantage=hit.target.stats.type in save.hard_for,
    )


def is_magic(action: Action) -> bool:
    """For Magic Resistance. A magic weapon's blow is not a magical effect."""
    return action.kind == SPELL or (action.magical and action.to_hit is None)


def leave_conditions(
    scene: Scene, user: Creature, action: Action, effect: Effect, target: Creature
) -> None:
    if effect.breaks_concentration:
        end_concentration(scene, target)
    conditions = effect.conditions & ~condition_immunities(target)
    if effect.conditions & GRAPPLED & ~conditions or not conditions & ~ANCHORED:
        return  # the rest hung on a condition to which it is immune
    clock, at_end, turns = deadline(
        scene.fight, user, target, effect.until, effect.rounds, action.concentration
    )
    save = (effect.save or action.save) if effect.save_ends else None
    reach_ft = max(action.reach_ft, action.long_range_ft, distance_ft(user, target), SQUARE_FT)
    name = effect.name or action.name
    lasting = ActiveStatus(
        name,
        conditions,
        user.index,
        clock,
        at_end,
        turns,
        save.abilities[0] if save else 0,
        save.dc if save else 0,
        is_magic(action),
        effect.escape_dc,
        action.concentration,
        (reach_ft,) if conditions & GRAPPLED else (),
    )
    named = names_of(conditions & _ANY_SRD_CONDITION)
    if not named:
        scene.witness.announce("{} is under {}.", target, Owned(user, name))
    elif conditions & (CHARMED | POISONED):  # which nobody could tell by looking
        scene.witness.note("{} is {}.", target, named)
    else:
        scene.witness.announce("{} is {}.", target, named)
    add_status(scene, target, lasting)


def deadline(
    fight: Fight, source: Creature, target: Creature, until: str, rounds: int, concentration: bool
) -> tuple[int, bool, int]:
    """Whose turns time an effect, whether by their ends, and how many."""
    if not until:
        if not rounds:
            return NOBODY, False, 0
        if (
            concentration
            or fight.current is source
            or (fight.current is None and source is not target)
        ):
            return source.index, False, rounds
        # The source's next turn is less than a round away, and may come before the target's.
        return target.index, fight.current is not target, rounds
    clock = source if until.startswith("source") else target
    at_end = until.endswith("end")
    # "The end of its next turn" is not the end of the one under way.
    return clock.index, at_end, 2 if at_end and fight.current is clock else 1
