"""The default tactics: what a careful player or GM would do, without working the house rules."""

from typing import Final

from mypy_extensions import i64

from knockabout.engine.actions.legality import (
    can_use,
    objection_in_range,
    with_further_targets,
)
from knockabout.engine.grid.cover import sees_from
from knockabout.engine.grid.space import distance_ft, distance_to_ft
from knockabout.engine.kernel.oracle import NO, Ask
from knockabout.engine.model import conditions as c
from knockabout.engine.model.action import ACTION, ATTACK
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.occasions import ENEMY_CASTS
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.movement.opportunity import threats, unprovoking_steps
from knockabout.engine.movement.routes import PathStep, pace_ft
from knockabout.engine.short_cuts import SHORT_CUTS
from knockabout.tactics.actuator import Actuator
from knockabout.tactics.base import MOST_MOVES_IN_A_TURN, UNABLE
from knockabout.tactics.choosing import Chooser
from knockabout.tactics.distance_field import DistanceField
from knockabout.tactics.doorways import try_a_door
from knockabout.tactics.path_cache import PathCache
from knockabout.tactics.plan import AttackPlan
from knockabout.tactics.support import (
    as_cast,
    close_in_to_cast,
    curse,
    give_aid,
    give_first_aid,
    keep_up_statuses,
    surge,
)
from knockabout.tactics.zone_play import (
    bring_back_the_last_foes,
    bring_zones_to_bear,
    drop_what_is_in_the_way,
    short_of_own_thorns,
)

_RISKY_WALK_PERCENT: Final = 40  # what an attack keeps of its worth if the walk may draw a blow
_LONGEST_EASY_DESCENT_FT: Final = 10


class Sensible(Chooser):
    def __init__(self, actuator: Actuator, path_cache: PathCache) -> None:
        super().__init__(actuator, path_cache)
        self.standing_provokes = any(rule.standing_provokes() for rule in self.rules.all)

    def play_turn(self, me: Creature) -> None:
        if self.changes_seen != self.fight.index.changes:
            self.take_stock()
        profile = self.profiles[me.index]
        if self.tried or self.barred:
            self.forget_tries()
        if me.conditions:
            self._recover(me)
        if me.concentrating:
            bring_back_the_last_foes(self, me)
            drop_what_is_in_the_way(self, me)
        if profile.aids:
            give_aid(self, me)
        if profile.emanations and not (me.concentrating or me.conditions & UNABLE):
            close_in_to_cast(self, me)
        advanced = False
        struck: Creature | None = None
        moves_left: i64 = MOST_MOVES_IN_A_TURN
        while moves_left:
            moves_left -= 1
            if me.conditions & UNABLE:
                return
            if self.changes_seen != self.fight.index.changes:
                self.take_stock()
                profile = self.profiles[me.index]
            usable = self.usable_attacks(me, profile)
            if (
                not usable
                and not profile.aids
                and struck is not None
                and self._is_at_grips(me, struck)
                and SHORT_CUTS
            ):
                break  # how most turns end
            foes = self.foes_of(me)
            if not foes:
                return
            plan = self.choose(me, usable, foes, True) if usable else None
            if plan and (advanced or profile.only_melee or not self._would_rather_close(me, plan)):
                struck = plan.target if self._carry_out(me, plan, foes) else None
            elif profile.aids and me.attacks_made and not usable and self._surges(me, foes):
                continue
            elif not advanced:
                advanced = True
                if not self._advance(me, foes, False) and not usable:
                    break
            elif not self._spend_spare_action(me, foes):
                break
        if profile.aids:
            keep_up_statuses(self, me)
        if self.fight.zones:
            bring_zones_to_bear(self, me)
        self.finish_turn(me)

    def decide(self, ask: Ask, who: Creature, options: tuple[str, ...]) -> str:
        """It counters no spell that is far cheaper than the counter, and makes sure of the rest."""
        offer = self.actuator.scene.on_offer
        if offer is None or offer[0].occasion != ENEMY_CASTS:
            return options[0]
        is_worth_it = offer[1].spell_level >= offer[0].action.spell_level - 1
        return options[-2] if is_worth_it else NO

    def follow(self, me: Creature, path: list[PathStep]) -> bool:
        if self.fight.zones and not self.flies(me):
            path = short_of_own_thorns(self.fight, me, path)
        return super().follow(me, path)

    def _is_at_grips(self, me: Creature, foe: Creature) -> bool:
        near = distance_ft(me, foe) <= SQUARE_FT
        return near and not (foe.conditions & c.NO_OBSTACLE or me.conditions & c.CLINGING)

    def finish_turn(self, me: Creature) -> None:
        """With whatever movement is left."""

    def play_legendary(self, me: Creature) -> None:
        self.take_stock()
        self.barred.clear()
        usable, foes = (
            self.affordable(me, self.profiles[me.index].legendary),
            self.foes_of(me),
        )
        for _ in range(MOST_MOVES_IN_A_TURN):
            plan = self.choose(me, usable, foes, False)
            if plan is None or self._carry_out(me, plan, foes):
                return

    def _recover(self, me: Creature) -> None:
        self.take_way_out(me)
        if me.conditions & c.RESTRAINED and not self._can_strike(me, self.foes_of(me)):
            self.try_action(me, "escape", me)
        if self.can_stand_up(me) and self._dares_to_stand(me):
            self.actuator.stand(me)

    def _dares_to_stand(self, me: Creature) -> bool:
        """It weighs the blows that standing draws against two more rounds on the ground."""
        guards = list(threats(self.fight, me)) if self.standing_provokes else []
        if not guards:
            return True
        profiles = [self.profiles[guard.index] for guard in guards]
        if sum(profile.blow_damage for profile in profiles) >= 3 * me.hp:  # they may well drop it
            return not self._can_strike(me, guards) and self.try_action(me, "disengage", me)
        standing = 14 * sum(profile.blow_threat for profile in profiles)
        lying = 9 * (self.profiles[me.index].threat + sum(profile.threat for profile in profiles))
        return standing <= lying or not self._can_strike(me, guards)

    def _can_strike(self, me: Creature, foes: list[Creature]) -> bool:
        reach_ft = self.profiles[me.index].reach_ft
        for foe in foes:  # noqa: SIM110 - a generator costs more than the search
            if distance_ft(me, foe) <= reach_ft:
                return True
        return False

    def _can_be_struck(self, me: Creature, foes: list[Creature]) -> bool:
        return any(distance_ft(me, foe) <= self.profiles[foe.index].reach_ft for foe in foes)

    def _surges(self, me: Creature, foes: list[Creature]) -> bool:
        in_range = not self.profiles[me.index].prefers_melee or self._can_strike(me, foes)
        return in_range and surge(self, me)

    def _would_rather_close(self, me: Creature, plan: AttackPlan) -> bool:
        """One with a javelin walks first, and throws if it is still out of reach."""
        return (
            plan.rated.farthest_ft > plan.rated.reach_ft
            and plan.field is None
            and self.profiles[me.index].prefers_melee
            and plan.rated.action.cost in (ATTACK, ACTION)
            and plan.aim is None
            and distance_ft(me, plan.target) > plan.rated.reach_ft
        )

    def _carry_out(self, me: Creature, plan: AttackPlan, foes: list[Creature]) -> bool:
        """Returns whether it has struck. A walk may change things, so it then chooses afresh."""
        action = plan.rated.action
        if plan.field is not None:
            self._walk(me, plan.field, plan.target)
            return False
        if plan.aim is not None:
            self.use(me, as_cast(me, action), [], plan.aim)
            return True
        if objection_in_range(self.fight, me, action, plan.target):
            self.barred.append((plan.rated, plan.target))
            return False
        if self.profiles[me.index].curses and plan.rated.rolls_to_hit and me.has_bonus_action:
            curse(self, me, plan.target)
            if not can_use(self.fight, me, action):
                return False  # it cannot share a turn with the curse
        targets = self.alone[plan.target.index]
        if action.targets > 1:
            targets = with_further_targets(self.fight, me, action, plan.target, foes)
        if action.uses_slots and me.actions_left:
            action = as_cast(me, action)
        plan.rated.was_used = True
        self.actuator.use(me, action, targets, None)
        return True

    def _walk(self, me: Creature, field: DistanceField, target: Creature) -> None:
        path = self.path_along(me, field, target, self.left_ft(me), all_the_way=True)
        arrives = bool(path) and not field.cost_after(path[-1])
        if arrives and field.goal not in self.tried and self._draws_a_blow(me, path):
            self.tried[field.goal] = _RISKY_WALK_PERCENT
            return
        if arrives and self.follow(me, path):
            self.forget_tries()
        self.tried[field.goal] = 0

    def _draws_a_blow(self, me: Creature, path: list[PathStep]) -> bool:
        return unprovoking_steps(self.fight, me, path) < len(path)

    def _advance(self, me: Creature, foes: list[Creature], dashing: bool) -> bool:
        """Toward the nearest foe that it can hurt. An archer goes only until it has a shot."""
        profile = self.profiles[me.index]
        on_a_wall = bool(me.conditions & c.CLINGING)
        spent = not (on_a_wall or self.has_action(me))
        if spent and (not profile.prefers_melee or self._can_strike(me, foes)):
            return False
        budget_ft = self.dash_ft(me) if dashing else self.left_ft(me)
        if not budget_ft:
            return False
        foes = profile.those_it_can_hurt(foes)
        reach_ft = max(profile.reach_ft, SQUARE_FT)
        foe = self.nearest(me, foes, reach_ft)
        if foe is None or not self.field_to(me, foe, reach_ft).suffices:
            if try_a_door(self, me, foes):
                self.barred.clear()
                self._advance(me, foes, False)
                return True
            budget_ft = self.dash_ft(me) if dashing else self.left_ft(me)
        if foe is None and profile.range_ft:
            reach_ft = profile.range_ft
            foe = self.nearest(me, foes, reach_ft)
        if foe is None:
            return False
        field = self.field_to(me, foe, reach_ft)
        if dashing and self._arrives_next_turn(me, field):
            return False
        path = self.path_along(me, field, foe, budget_ft)
        path = self._as_far_as_is_wise(me, foe, path)
        safe = unprovoking_steps(self.fight, me, path)
        if safe < len(path) and not self._can_be_struck(me, foes):
            path = path[:safe]  # it stops to face a foe rather than run past it
        if not path or (dashing and not self._dashes_for(me, path)):
            return False
        self.barred.clear()
        return self.follow(me, path)

    def _arrives_next_turn(self, me: Creature, field: DistanceField) -> bool:
        """Then a Dash would gain no attack, and it does better to Dodge."""
        on_its_feet = not me.conditions & (c.CLINGING | c.PRONE)
        return on_its_feet and field.cost_for(me) < pace_ft(self.fight, me, field.graph.flying)

    def _dashes_for(self, me: Creature, path: list[PathStep]) -> bool:
        too_far = sum(step.cost_ft for step in path) > self.left_ft(me)
        return too_far and self.try_action(me, "dash", me)

    def _as_far_as_is_wise(
        self, me: Creature, foe: Creature, path: list[PathStep]
    ) -> list[PathStep]:
        """It does not climb down a cliff to a foe who is bound to climb up."""
        profile = self.profiles[me.index]
        coming = self.profiles[foe.index].prefers_melee and foe.stats.speed_ft > 0
        coming = foe.z_ft < me.z_ft and (coming or bool(foe.conditions & c.CLINGING))
        waits = coming and not me.conditions & c.CLINGING and not self.flies(me)
        z_ft = me.z_ft
        for taken, step in enumerate(path):
            if waits and z_ft - step.z_ft > _LONGEST_EASY_DESCENT_FT:
                return path[:taken]
            z_ft = step.z_ft
            if (
                not profile.prefers_melee
                and distance_to_ft(foe, step.x, step.y, z_ft, me.width) <= profile.range_ft
                and sees_from(self.fight.map, step.x, step.y, z_ft, me.width, foe)
            ):
                return path[: taken + 1]
        return path

    def _spend_spare_action(self, me: Creature, foes: list[Creature]) -> bool:
        """When there is nobody to attack. Returns whether that may now have changed."""
        if not self.has_action(me):
            return False
        if self.try_action(me, "escape", me) or self._advance(me, foes, True):
            return True
        if not give_first_aid(self, me) and not me.conditions & (c.CLINGING | UNABLE):
            self.try_action(me, "dodge", me)
        return False
