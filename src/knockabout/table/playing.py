"""Commands that play the fight by its rules."""

from dataclasses import replace

from knockabout.combat.acting import perform, require_present
from knockabout.combat.areas import blast_of, caught_in, level_aimed_at
from knockabout.combat.blow import deal_blow
from knockabout.combat.deeds import all_deeds, do_deed
from knockabout.combat.house_rule import Rulebook
from knockabout.combat.legality import deed_objections, objections, user_objection
from knockabout.combat.movement import stand_up, standing_objection
from knockabout.combat.status import start_concentrating
from knockabout.combat.time_passing import finish_death_saves, pass_hours
from knockabout.combat.turns import begin_fight, next_turn
from knockabout.encounters.arming import armed
from knockabout.encounters.stat_blocks import action_from
from knockabout.errors import ImpossibleError, unknown
from knockabout.formats.attack import AttackSpec
from knockabout.formats.base import validated
from knockabout.model.action import ACTION, ATTACK, FEATURE, FREE, SPELL, Action
from knockabout.model.conditions import GONE, PRONE
from knockabout.model.creature import Creature
from knockabout.model.terms import SQUARE_FT
from knockabout.table import lanes, mapless, messages
from knockabout.table.declaring import declare
from knockabout.table.moving import turn_objection
from knockabout.table.stage import Stage


def start(stage: Stage, _: messages.Start) -> None:
    if stage.fight.order or not stage.fight.creatures:
        raise ImpossibleError(
            "initiative has been rolled" if stage.fight.order else "nobody is here"
        )
    begin_fight(stage)


def pass_turn(stage: Stage, _: messages.NextTurn) -> None:
    if stage.fight.current is None:
        raise ImpossibleError("the fight is over" if stage.fight.over else "roll initiative first")
    next_turn(stage)


def use(stage: Stage, command: messages.Use) -> None:
    fight, actor = stage.fight, stage.fight.creature(command.actor)
    action = declare(stage.board, command)
    targets, aim = stage.creatures(command.targets), command.aim
    stage.direction = command.direction
    if stage.board.mapless:
        stage.heed([user_objection(fight, actor, action)])
        if action.area is not None and not targets:
            raise ImpossibleError(f"say who is caught in {action.name}")
        require_present(actor, action, targets)  # a question would only put off the refusal
        action = mapless.stage_action(stage, actor, action, targets, command.from_afar)
        aim = (targets[0].x, targets[0].y) if action.area else (0, actor.y)
    else:
        stage.heed(objections(fight, actor, action, targets, aim))
    if action.to_hit is not None and not action.pool and action.cost in (ATTACK, ACTION):
        stage.board.last_actions[actor.id] = action.name
    perform(stage, actor, action, targets, aim)


def improvise(stage: Stage, command: messages.Improvise) -> None:
    fight, targets = stage.fight, stage.creatures(command.targets)
    if command.actor is None and not targets:
        raise ImpossibleError("choose a target, or someone to do it")
    if command.actor is None and command.attack.concentration:
        raise ImpossibleError("say who is concentrating on it")
    actor = fight.creature(command.actor) if command.actor else targets[0]
    action = _improvised_action(stage, command, actor)
    stage.direction = command.direction
    if not action.hostile:
        perform(stage, actor, action, targets)
        return
    if command.actor is None and command.direction is None:
        if any(effect.push_ft for effect in action.effects) and not stage.board.mapless:
            raise ImpossibleError("a push needs a direction, or someone to push")
        stage.rules = Rulebook(
            [rule for rule in stage.rules.all if rule is not stage.rules.knockback]
        )
    blast = None
    if action.area is not None and command.aim is not None:
        if not fight.map.holds(*command.aim):
            raise ImpossibleError("that square is off the map")
        blast = blast_of(fight, actor, action, command.aim)
        level_ft = level_aimed_at(fight, command.aim)
        targets = targets or caught_in(fight, actor, action, blast, level_ft)
    targets = [target for target in targets if not target.conditions & GONE]
    if not targets:
        raise ImpossibleError(f"{action.name} would affect nobody")
    if blast is None and stage.board.mapless and command.actor:
        action = mapless.stage_action(stage, actor, action, targets, False)
    if command.actor:
        stage.witness.announce("{} uses {}.", actor, action.name)
    if action.concentration:
        start_concentrating(stage, actor, action.name)
    deal_blow(stage, actor, action, targets, blast)


def _improvised_action(stage: Stage, command: messages.Improvise, actor: Creature) -> Action:
    given = command.attack
    defaults = {"kind": given.kind or (SPELL if given.save else FEATURE), "cost": FREE}
    wielder = stage.board.encounter.stat_specs[actor.index]
    data = armed(given.model_copy(update=defaults), wielder, stage.fight.edition)[0]
    action = action_from(validated(AttackSpec, data), stage.fight.edition)
    if command.actor is None:
        save = replace(action.save, ignores_cover=True) if action.save else None
        action = replace(action, knockdown_die=action.knockdown_die or 0, save=save)
    return replace(action, zone=None, pool="")


def deed(stage: Stage, command: messages.DoDeed) -> None:
    fight, deeds = stage.fight, all_deeds(stage.rules)
    if command.deed not in deeds:
        raise unknown("deed", command.deed, deeds)
    chosen, actor = deeds[command.deed], fight.creature(command.actor)
    target = fight.creature(command.target) if command.target and chosen.aimed else actor
    if stage.board.mapless:
        lanes.bring_together(fight, actor, target, SQUARE_FT)
    if chosen.suits(fight, actor, target):
        stage.heed(deed_objections(fight, actor, chosen, target))
    do_deed(stage, actor, chosen, target)


def stand(stage: Stage, command: messages.Stand) -> None:
    fight, actor = stage.fight, stage.fight.creature(command.actor)
    if not actor.conditions & PRONE or actor.hp == 0 or actor.conditions & GONE:
        raise ImpossibleError(f"{actor} cannot get up")
    stage.heed([turn_objection(stage, actor), standing_objection(fight, actor)])
    if stage.board.mapless:
        mapless.gather_threats(stage, actor)
    stand_up(stage, actor)


def end_fight(stage: Stage, _: messages.EndFight) -> None:
    if stage.fight.over:
        raise ImpossibleError("the fight is already over")
    stage.fight.end()
    stage.witness.announce("The fight is over.")


def hours(stage: Stage, command: messages.PassHours) -> None:
    stage.heed(["" if stage.fight.current is None else "the fight has not ended"])
    pass_hours(stage, command.hours)


def ruling(stage: Stage, command: messages.MakeRuling) -> None:
    rulings = {one.key: one.run for rule in stage.rules.all for one in rule.rulings()}
    rulings["death-saves"] = finish_death_saves
    if command.ruling not in rulings:
        raise unknown("ruling", command.ruling, rulings)
    rulings[command.ruling](stage)
