"""The best use of one attack, hostile spell or wall."""

from typing import Final

from knockabout.engine.actions.legality import (
    objection_in_range,
    target_objection,
    with_further_targets,
)
from knockabout.engine.grid.cover import has_total_cover
from knockabout.engine.grid.space import distance_ft
from knockabout.engine.model import conditions as c
from knockabout.engine.model.action import BONUS, FREE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.occasions import TAKES_DAMAGE
from knockabout.engine.model.status import SERVES_SOURCE
from knockabout.tactics.appraisal import expected_share
from knockabout.tactics.area_aiming import ROUNDS_IN_A_ZONE
from knockabout.tactics.choosing import WALK_PERCENT, Chooser
from knockabout.tactics.matchup import ends_on
from knockabout.tactics.plan import AttackPlan
from knockabout.tactics.profile import RatedAttack, is_attack
from knockabout.tactics.stakes import PERCENT, Idea, Stakes
from knockabout.tactics.ways import Way
from knockabout.tactics.zone_play import best_enclosure, best_harmful_wall

_OUT_OF_ACTION_PERCENT: Final = -40  # a status that is worth this little leaves nothing to control
_SLAIN_PERCENT: Final = -100
_ENCLOSED_PERCENT: Final = 50  # of dropping those who are walled in
# What a spell is worth for each later round in which it lets its caster strike again.
_WITH_A_BONUS_ACTION_PERCENT: Final = 70
_WITH_AN_ACTION_PERCENT: Final = 20
_BROUGHT_ALONG_PERCENT: Final = 30  # a zone that keeps up with its foes


def is_out_of_action(foe: Creature) -> bool:
    return foe.conditions & c.INCAPACITATED != 0 or any(
        one.status.worth_percent <= _OUT_OF_ACTION_PERCENT for one in foe.statuses
    )


def those_to_fight(foes: list[Creature]) -> list[Creature]:
    """One whom a blow would bring back into the fight is left until last."""
    awake = [
        foe
        for foe in foes
        if not (
            foe.statuses
            and is_out_of_action(foe)
            and any(ends_on(one.status, TAKES_DAMAGE) for one in foe.statuses)
        )
    ]
    return awake or foes


class Harmer:
    """For one choice, since it remembers who is in the open."""

    def __init__(self, tactics: Chooser, stakes: Stakes) -> None:
        self.tactics: Final = tactics
        self.stakes: Final = stakes
        self.me: Final = stakes.me
        self.foes: Final = those_to_fight(stakes.foes)
        self._in_the_open: list[Creature] | None = None

    def plan(self, usable: list[RatedAttack], foes: list[Creature]) -> AttackPlan | None:
        """The best of these attacks that nothing stands in the way of."""
        tactics, me = self.tactics, self.me
        while foes:
            plan = tactics.choose(me, usable, foes, True)
            if plan is None:
                break
            if plan.field is not None or not objection_in_range(
                tactics.fight, me, plan.rated.action, plan.target
            ):
                return AttackPlan(plan.worth, plan.rated, plan.target, plan.field)
            if (plan.rated, plan.target) in tactics.barred:
                break
            tactics.barred.append((plan.rated, plan.target))
        return None

    def idea(self, way: Way, to_beat: int) -> Idea | None:
        action, gist = way.action, way.gist
        if gist.hoists or any(_bears(self.me, one.key) for one in gist.kept if one.actions):
            return None  # a foe left in the air is out of reach, and one weapon is enough
        foes = self._open_to(way)
        if not foes:
            return None
        percent = 100 + self._gain_by_lasting(way)
        if action.area is not None:
            idea = self._blast(way, foes, to_beat * 100 // percent)
        elif action.targets > 1:
            idea = self._on_several(way, foes)
        else:
            idea = self._on_one(way, foes)
        if idea is not None:
            idea.worth = idea.worth * percent // 100
        return idea

    def _open_to(self, way: Way) -> list[Creature]:
        gist, foes = way.gist, self.foes
        takes_away = gist.conditions & (c.AWAY | c.SEALED) or gist.powers & SERVES_SOURCE
        hurts = bool(gist.damage_types) or gist.worth_percent <= _SLAIN_PERCENT
        lulls = not hurts and any(ends_on(one.status, TAKES_DAMAGE) for one in gist.given)
        if (takes_away or lulls) and len(self.stakes.foes) == 1:
            return []  # it would only have to be let go or woken, to be fought
        if not hurts and len(self.stakes.foes) == 1 and self.stakes.is_alone:
            return []  # nobody would make use of the respite
        if not way.action.reach_ft and way.action.area is None:
            if self._in_the_open is None:
                fight = self.tactics.fight
                self._in_the_open = [
                    foe for foe in foes if not has_total_cover(fight, self.me, foe)
                ]
            foes = self._in_the_open
        if hurts or not (gist.conditions or gist.statuses):
            return foes
        return [foe for foe in foes if not is_out_of_action(foe)]

    def _gain_by_lasting(self, way: Way) -> int:
        gist, later_percent = way.gist, self.stakes.later_rounds_percent
        kept = [one for status in gist.kept for one in status.actions]
        follows = gist.is_ongoing and not way.action.needs_square
        if follows or any(one.outlook.moves_zone and one.cost == FREE for one in kept):
            return _BROUGHT_ALONG_PERCENT * later_percent // 100
        granted = [one for one in kept if one.trigger is None and is_attack(one)]
        if not granted:
            return 0
        is_quick = any(one.cost == BONUS for one in granted)
        each = _WITH_A_BONUS_ACTION_PERCENT if is_quick else _WITH_AN_ACTION_PERCENT
        return each * later_percent // 100

    def worth_on(self, rated: RatedAttack, foe: Creature) -> int:
        share: int = expected_share(rated, foe, 0, False)
        return share * self.stakes.threat(foe) * min(100, rated.opening_percent)

    def _on_one(self, way: Way, foes: list[Creature]) -> Idea | None:
        rated = way.rated
        plan = self.plan([rated], foes)
        if plan is None or plan.rated is not rated:
            return None
        worth: int = plan.worth
        if way.action.cost == BONUS:  # all of its blows count, though an Attack action is under way
            worth = worth * rated.opening_percent // max(1, self.tactics.weight(self.me, rated))
        return Idea(worth, way, [plan.target], None, plan)

    def _on_several(self, way: Way, foes: list[Creature]) -> Idea | None:
        fight, me, action = self.tactics.fight, self.me, way.action
        worths = {foe.index: self.worth_on(way.rated, foe) for foe in foes}
        ranks = sorted([(-worth, index) for index, worth in worths.items() if worth])
        ranked = [fight.creatures[index] for _, index in ranks]
        for first in ranked:
            if not target_objection(fight, me, action, first):
                targets = with_further_targets(fight, me, action, first, ranked)
                return Idea(sum([worths[one.index] for one in targets]), way, targets)
        return self._on_one(way, foes) if action.reach_ft else None

    def _blast(self, way: Way, foes: list[Creature], to_beat: int) -> Idea | None:
        tactics, rated, action = self.tactics, way.rated, way.action
        worths = sorted([self.worth_on(rated, foe) for foe in foes])
        rounds = ROUNDS_IN_A_ZONE if way.gist.is_ongoing and action.damage else 1
        if sum(worths) * rounds <= to_beat:
            return None
        plan = tactics.area_aimer.best(self.me, rated, foes)
        if plan is not None:
            # One that is placed several times may well catch them all.
            more = (sum(worths) - plan.worth) // 2 if action.strikes > 1 else 0
            return Idea(plan.worth + max(0, more), way, [], plan.aim)
        return None if action.needs_square else self._after_closing_in(way, foes, rounds)

    def _after_closing_in(self, way: Way, foes: list[Creature], rounds: int) -> Idea | None:
        """For an area round itself, that no friend need fear."""
        tactics, me, area = self.tactics, self.me, way.action.area
        assert area is not None
        foe = tactics.nearest(me, foes, area.size_ft) if way.action.enemies_only else None
        if foe is None or distance_ft(me, foe) <= area.size_ft:
            return None
        if not tactics.can_walk_to(me, foe, area.size_ft):
            return None
        near = [one for one in foes if distance_ft(foe, one) < area.size_ft]
        worth = sum([self.worth_on(way.rated, one) for one in near])
        idea = Idea(worth * rounds * WALK_PERCENT // 100, way, [])
        idea.walk_to, idea.within_ft = foe, area.size_ft
        return idea

    def wall(self, way: Way) -> Idea | None:
        tactics, me, action, foes = self.tactics, self.me, way.action, self.stakes.foes
        if action.hostile:
            aim, caught = best_harmful_wall(tactics, me, action, foes)
            worth = sum([self.worth_on(way.rated, foe) for foe in caught]) * 3 // 2
        elif action.concentration:  # or it could not be let down, when the rest have been beaten
            aim, caught = best_enclosure(tactics, me, action, foes)
            worth = PERCENT * _ENCLOSED_PERCENT * sum([self.stakes.threat(foe) for foe in caught])
        else:
            return None
        return None if aim is None else Idea(worth, way, [], aim)

    def curse(self, way: Way, strike: Idea) -> Idea | None:
        """On the one whom it is about to attack."""
        foe = strike.targets[0]
        if any(_bears(foe, key) for key in way.gist.statuses) or target_objection(
            self.tactics.fight, self.me, way.action, foe
        ):
            return None
        blows_percent = 100 + self.stakes.later_rounds_percent
        idea = Idea(strike.worth * blows_percent // 400, way, [foe])
        idea.serves = strike
        return idea


def _bears(creature: Creature, key: str) -> bool:
    return any(active.status.key == key for active in creature.statuses)
