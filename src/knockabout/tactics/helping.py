"""The best use of one action that heals, strengthens, cures, transforms or summons."""

from typing import Final

from knockabout.engine.actions.legality import target_objection, with_further_targets
from knockabout.engine.actions.steps.apply import ApplyStep
from knockabout.engine.grid.space import distance_ft, has_foe_beside
from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.model import conditions as c
from knockabout.engine.model import occasions as o
from knockabout.engine.model import status as s
from knockabout.engine.model.action import ACTION, SPELL, slot_pool
from knockabout.engine.model.creature import DEAD, Creature
from knockabout.engine.model.folding import with_statuses
from knockabout.engine.pools import is_in_stock, most_amount, slot_levels_left
from knockabout.tactics.base import UNABLE, Tactics
from knockabout.tactics.matchup import ends_on, percent_for
from knockabout.tactics.profile import is_attack
from knockabout.tactics.stakes import PERCENT, Idea, Stakes
from knockabout.tactics.ways import NO_TIME, Way
from knockabout.tactics.zone_play import can_aim_at

# Each is a percentage of a friend's part in the fight.
_RAISED_PERCENT: Final = 80
_UNSEEN_PERCENT: Final = 30
_UNSEEN_UNTIL_IT_ATTACKS_PERCENT: Final = 2
_POINT_OF_AC_PERCENT: Final = 4
_LOST_IN_A_FORM_PERCENT: Final = 60
_DODGING_PERCENT: Final = 15
_NEW_SLOT_PERCENT: Final = 6  # for each level
_SUMMONED_PERCENT: Final = 50  # of its own, since it lasts only as long as the spell

_WALK_PERCENT: Final = 90
_ARMING: Final = (s.WEAPONS, s.DAMAGE, s.MAIN_DICE, s.SPARE_ACTIONS)
_SLOT_POOLS: Final = [slot_pool(level) for level in range(10)]


class Helper:
    def __init__(self, tactics: Tactics, stakes: Stakes) -> None:
        self.tactics: Final = tactics
        self.stakes: Final = stakes
        self.me: Final = stakes.me

    def idea(self, way: Way, strike: Idea | None) -> Idea | None:
        """`strike` is its best attack roll, if it has one to make."""
        action, gist, me = way.action, way.gist, self.me
        if gist.summoning is not None:
            return self._summon(way)
        if action.needs_square or action.area is not None or gist.extra_action:
            return None
        if action.on_self and (brief := [one for one in gist.given if one.duration.until]):
            return self._for_this_turn(way, brief, strike)
        friends = [me] if action.on_self else self.stakes.friends
        worths = {one.index: self._good(way, one) for one in friends}
        ranks = sorted([(-worth, index) for index, worth in worths.items() if worth > 0])
        ranked = [self.tactics.fight.creatures[index] for _, index in ranks]
        for first in ranked:
            idea = self._starting_with(way, first, ranked, worths)
            if idea is not None:
                return idea
        return None

    def _starting_with(
        self, way: Way, first: Creature, ranked: list[Creature], worths: dict[int, int]
    ) -> Idea | None:
        tactics, me, action = self.tactics, self.me, way.action
        if action.on_self:
            return Idea(worths[me.index], way, [me])
        if not target_objection(tactics.fight, me, action, first):
            targets = with_further_targets(tactics.fight, me, action, first, ranked)
            if way.gist.shared_hp:
                targets = _as_far_as_it_goes(way.gist.shared_hp, targets)
            return Idea(sum([worths[one.index] for one in targets]), way, targets)
        is_too_far = distance_ft(me, first) > max(action.reach_ft, action.long_range_ft)
        # Only one who is down is worth leaving a foe for.
        if not (action.reach_ft and is_too_far) or (first.hp and has_foe_beside(me)):
            return None
        if not tactics.can_walk_to(me, first, action.reach_ft):
            return None
        idea = Idea(worths[first.index] * _WALK_PERCENT // 100, way, [first])
        idea.walk_to, idea.within_ft = first, action.reach_ft
        return idea

    def _good(self, way: Way, friend: Creature) -> int:
        gist = way.gist
        if friend.conditions & c.GONE or friend.stats.type in gist.no_aid_for:
            return 0
        if not friend.hp:
            return self._of_raising(way, friend)
        worth = self._of_hit_points(way, friend)
        if friend.conditions & gist.cures or (gist.ends and friend.statuses):
            worth += self._of_curing(way, friend)
        if friend.conditions & UNABLE:
            return worth
        if gist.form is not None:
            return self._of_a_form(way, friend)
        if any(one.status.key in gist.statuses for one in friend.statuses):
            return 0
        for step in gist.given:
            worth += self._of_a_status(way, step, friend)
        if "dodge" in gist.takes and friend.hp * 2 <= friend.max_hp and has_foe_beside(friend):
            worth += self.stakes.of_help(_DODGING_PERCENT, self.stakes.part(friend))
        if gist.regains and gist.regains[0] in _SLOT_POOLS and not slot_levels_left(friend, 1):
            percent = _NEW_SLOT_PERCENT * _SLOT_POOLS.index(gist.regains[0])
            worth += self.stakes.of_help(percent, self.stakes.part(friend))
        return worth

    def _of_raising(self, way: Way, friend: Creature) -> int:
        """A PC's death is there for all to see, but an NPC's fate may be a secret."""
        reviving = way.gist.reviving
        if friend.life == DEAD:
            can = reviving is not None and not friend.count(reviving.unless_marked)
        else:
            can = way.gist.heal is not None and not friend.stats.powers & s.NO_HEALING
        if not (can and friend.pc):
            return 0
        percent = _RAISED_PERCENT + self._healed_percent(way, friend) // 4
        # A life is worth saving, however the fight stands.
        threat = max([self.stakes.part(friend), *map(self.stakes.threat, self.stakes.foes)])
        return PERCENT * percent * threat

    def _healed_percent(self, way: Way, friend: Creature) -> int:
        heal = way.gist.heal
        if heal is None or friend.stats.powers & s.NO_HEALING:
            return 0
        hp = min(heal.twice_mean // 2, friend.max_hp - friend.hp)
        if way.action.amount_is_open:
            hp = min(hp, most_amount(self.me, way.action))
        return 100 * hp // friend.max_hp

    def _of_hit_points(self, way: Way, friend: Creature) -> int:
        """Healing waits until half are gone, and counts in full at a quarter."""
        percent = 0
        if friend.hp * 2 <= friend.max_hp:
            percent = self._healed_percent(way, friend)
            percent = percent if friend.hp * 4 <= friend.max_hp else percent * 2 // 3
        if way.gist.temporary_hp > 2 * friend.temp_hp:
            percent += 50 * (way.gist.temporary_hp - friend.temp_hp) // friend.max_hp
        return self.stakes.of_help(percent, self.stakes.part(friend)) if percent else 0

    def _of_curing(self, way: Way, friend: Creature) -> int:
        gist = way.gist
        percent = percent_for(friend.conditions & gist.cures)
        for active in friend.statuses:
            if active.status.key in gist.ends or active.conditions & gist.cures:
                percent = max(percent, -active.status.worth_percent)
        return self.stakes.of_help(percent // 2 if gist.save else percent, self.stakes.part(friend))

    def _of_a_form(self, way: Way, friend: Creature) -> int:
        """For one who does more in it than in its own, or who is about to drop."""
        step, stakes = way.gist.form, self.stakes
        assert step is not None
        if any(one.form is not None for one in friend.statuses) or not self._takes(
            way, step, friend
        ):
            return 0
        own, worth = stakes.threat(friend), 0
        # A caster who still has greater spells than this would lose more than its threat shows.
        has_better = step.status.powers & s.NO_SPELLS != 0 and any(
            one.spell_level > way.action.spell_level > 0 and is_in_stock(friend, one)
            for one in friend.stats.actions
        )
        if way.form_threat * 4 >= own * 3 and not has_better:
            worth = stakes.of_help(step.status.worth_percent, 2 * way.form_threat - own)
        if friend.hp * 3 <= friend.max_hp:
            hp = step.form.hp if step.replaces_hp else step.temp_hp
            worth += stakes.of_help(min(100, 100 * hp // friend.max_hp), stakes.part(friend))
            lost = stakes.part(friend) if has_better else max(0, own - way.form_threat)
            worth -= stakes.of_help(_LOST_IN_A_FORM_PERCENT, lost)
        return worth

    def _takes(self, way: Way, step: ApplyStep, friend: Creature) -> bool:
        return step.could_change(Hit(Use(self.me, way.action, [friend]), friend))

    def _of_a_status(self, way: Way, step: ApplyStep, friend: Creature) -> int:
        status, stakes = step.status, self.stakes
        percent = status.worth_percent or self._percent_by_its_terms(way, step, friend)
        if status.modifiers and all(one.to == s.HP_MAXIMUM for one in status.modifiers):
            percent = min(percent, 100 * status.modifiers[0].add // friend.max_hp)
        if percent <= 0 or not self._takes(way, step, friend):
            return 0
        if status.powers & s.NO_CONCENTRATION and friend.concentrating:
            return 0
        needs_a_foe = status.upkeep and status.upkeep not in way.gist.marks
        if (needs_a_foe or way.takes == NO_TIME) and not self._will_fight(status.upkeep):
            return 0
        if not status.modifiers and self._gives_only_weaker_attacks(status, friend):
            return 0
        if _arms(status):
            armed = stakes.profiles[friend.index].weapon_threat
            is_for_it = armed * 2 >= stakes.threat(friend) or has_foe_beside(friend)
            return stakes.of_help(percent, armed) if is_for_it else 0
        if _guards(status) and not self._is_in_danger(friend):
            percent //= 2
        return stakes.of_help(percent, stakes.part(friend))

    def _gives_only_weaker_attacks(self, status: s.Status, friend: Creature) -> bool:
        """Than one that the friend can make at will, in the same time."""
        own = [
            one.turn_damage
            for one in self.stakes.profiles[friend.index].attacks
            if not one.action.pool and one.action.range_ft
        ]
        return bool(status.actions and own) and all(
            one.cost == ACTION
            and is_attack(one)
            and one.twice_mean_damage * (1 if one.area is None else 2) <= max(own)
            for one in status.actions
        )

    def _percent_by_its_terms(self, way: Way, step: ApplyStep, friend: Creature) -> int:
        """Of a status that does not say what it is worth."""
        status, action = step.status, way.action
        if step.conditions & c.INVISIBLE & ~friend.conditions and not step.conditions & c.SEALED:
            if not (action.kind == SPELL or action.pool or action.concentration):
                return 0  # it is hiding, and only a GM can say whether there is anywhere to hide
            is_fragile = ends_on(status, o.ATTACKS | o.HAS_ATTACKED)
            return _UNSEEN_UNTIL_IT_ATTACKS_PERCENT if is_fragile else _UNSEEN_PERCENT
        if not any(one.to in (s.AC, s.BASE_AC) for one in status.modifiers):
            return 0
        normal = friend.stats.normal
        gain = with_statuses(normal, ((status, self.me.index),)).ac - normal.ac
        return _POINT_OF_AC_PERCENT * gain

    def _will_fight(self, mark: str) -> bool:
        """Whether it has that mark already, or looks able to attack in this turn."""
        me, profile = self.me, self.stakes.profiles[self.me.index]
        within_ft = self.tactics.left_ft(me) + max(profile.reach_ft, profile.range_ft)
        return me.count(mark) > 0 or any(
            distance_ft(me, foe) <= within_ft for foe in self.stakes.foes
        )

    def _is_in_danger(self, friend: Creature) -> bool:
        return any(
            distance_ft(friend, foe) <= self.stakes.profiles[foe.index].reach_ft
            for foe in self.stakes.foes
        )

    def _for_this_turn(self, way: Way, steps: list[ApplyStep], strike: Idea | None) -> Idea | None:
        """An edge for an attack that it is about to make from where it stands."""
        me, plan = self.me, None if strike is None else strike.plan
        percent = sum(
            [one.status.worth_percent or self._percent_by_its_terms(way, one, me) for one in steps]
        )
        if strike is None or plan is None or plan.field is not None or percent <= 0:
            return None
        if me.attacks_made or any(one.status.key in way.gist.statuses for one in me.statuses):
            return None
        idea = Idea(strike.worth * percent // 50, way, [me])
        idea.serves = strike
        return idea

    def _summon(self, way: Way) -> Idea | None:
        """Round the nearest foe on its own level, or else round itself."""
        step, me, fight = way.gist.summoning, self.me, self.tactics.fight
        assert step is not None
        if not way.gist.summons_attackers or step.terms.rises_from:
            return None
        if any(one.controller == me.index and one.hp for one in me.team.members):
            return None  # one call at a time, or it might do nothing else
        near = [
            (distance_ft(me, foe), foe.x, foe.y)
            for foe in self.stakes.foes
            if foe.z_ft == me.z_ft and can_aim_at(fight, me, way.action, foe.x, foe.y)
        ]
        _, x, y = min(near) if near else (0, me.x, me.y)
        worth = self.stakes.of_help(_SUMMONED_PERCENT, step.count * way.form_threat)
        return Idea(worth, way, [], (x, y))


def _as_far_as_it_goes(hp: int, patients: list[Creature]) -> list[Creature]:
    served: list[Creature] = []
    for patient in patients:
        if hp > 0:
            served.append(patient)
            hp -= patient.max_hp // 2 - patient.hp
    return served


def _arms(status: s.Status) -> bool:
    """Whether it is good only for one who attacks with weapons."""
    return any(one.to in _ARMING for one in status.modifiers) or any(
        one.trigger is not None and one.trigger.occasion in (o.HITS, o.HAS_HURT)
        for one in status.actions
    )


def _guards(status: s.Status) -> bool:
    guarding = (s.AC, s.BASE_AC, s.ATTACKS_AGAINST, s.RESISTANCE)
    return status.decoys is not None or any(one.to in guarding for one in status.modifiers)
