"""Whether to take up a rider or a reaction, and in which way."""

from typing import Final

from knockabout.engine.dice.dice import ADVANTAGE, STRAIGHT
from knockabout.engine.grid.space import distance_ft
from knockabout.engine.kernel.hit import NO_ACTION, Occasion
from knockabout.engine.kernel.oracle import NO
from knockabout.engine.model import conditions as c
from knockabout.engine.model import occasions as o
from knockabout.engine.model.action import BONUS, Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.stat_block import BorneTrigger
from knockabout.engine.model.status import ATTACKS_AGAINST, Modifier
from knockabout.engine.pools import is_in_stock
from knockabout.engine.statuses.triggers import ready_triggers
from knockabout.tactics.appraisal import expected_share
from knockabout.tactics.base import Tactics
from knockabout.tactics.harming import is_out_of_action
from knockabout.tactics.matchup import chance_in_mode, seeming_hp
from knockabout.tactics.stakes import PERCENT, Stakes
from knockabout.tactics.upkeep import worth_kept_up
from knockabout.tactics.ways import Ways

_ON_A_HIT: Final = o.HITS | o.HAS_HURT
_TWICE_MEAN_OF_A_DIE: Final = 7
_TELLING_BLOW_PERCENT: Final = 15  # of what its target has left


class Offers:
    def __init__(self, tactics: Tactics, ways: Ways) -> None:
        self.tactics: Final = tactics
        self.ways: Final = ways

    def answer(
        self, who: Creature, trigger: BorneTrigger, occasion: Occasion, options: tuple[str, ...]
    ) -> str:
        action = trigger.action
        if trigger.occasion == o.ENEMY_CASTS:
            # It counters no spell that is far cheaper than the counter, and makes sure of the rest.
            return options[-2] if occasion.spell_level >= action.spell_level - 1 else NO
        if trigger.occasion == o.ABOUT_TO_ATTACK:
            return options[0] if self._is_a_good_trade(who, action, occasion) else NO
        if trigger.occasion == o.PASSES_A_TEST and action.pool:
            return options[0] if _is_telling(occasion) else NO
        other = occasion.attacker if occasion.target is who else occasion.target
        strikes_back = action.hostile and action.pool and occasion.target is who
        if other.side == who.side or action.on_self or action.outlook.roll_change:
            return options[0]
        if trigger.occasion & _ON_A_HIT or (strikes_back and action.outlook.damage_types):
            return self._best_way(who, trigger, occasion, other, options)
        return options[0]

    def _stakes(self, who: Creature) -> Stakes:
        return Stakes(who, self.tactics.foes_of(who), self.tactics.profiles)

    def _best_way(
        self,
        who: Creature,
        trigger: BorneTrigger,
        occasion: Occasion,
        foe: Creature,
        options: tuple[str, ...],
    ) -> str:
        action, stakes = trigger.action, self._stakes(who)
        if trigger.occasion == o.HITS and action.pool and _would_drop(occasion):
            return NO
        variants = action.variants
        if variants is not None and options[0] in variants.options:
            worths = [
                self._worth(stakes, variants.action(0, option), foe) for option in options[:-1]
            ]
            return options[worths.index(max(worths))] if max(worths) > 0 else NO
        worth = self._worth(stakes, action, foe)
        if worth <= 0 or (action.cost == BONUS and worth < self._rivals(stakes, trigger, occasion)):
            return NO
        # The slots are listed from the lowest, and a critical hit doubles the good of the highest.
        return options[-2] if occasion.critical and trigger.occasion == o.HITS else options[0]

    def _rivals(self, stakes: Stakes, trigger: BorneTrigger, occasion: Occasion) -> int:
        """The worth of the best rider that would take the same bonus action."""
        rivals = ready_triggers(self.tactics.fight, trigger.occasion, stakes.me, occasion)
        worths = [
            self._worth(stakes, one.action, occasion.target)
            for one in rivals
            if one.action.cost == BONUS
        ]
        return max([0, *worths])

    def worth_of_a_bonus_rider(self, stakes: Stakes, foe: Creature) -> int:
        """What it would give up, on its next hit, by spending its bonus action now."""
        worths = [
            self._worth(stakes, one.action, foe)
            for one in stakes.me.stats.triggers
            if one.occasion & _ON_A_HIT
            and one.action.cost == BONUS
            and is_in_stock(stakes.me, one.action)
        ]
        return max([0, *worths])

    def _worth(self, stakes: Stakes, action: Action, foe: Creature) -> int:
        me, way = stakes.me, self.ways.one(stakes.me, action)
        gist, hp = way.gist, seeming_hp(foe)
        controls = gist.conditions or gist.worth_percent
        if action.concentration and me.concentrating and worth_kept_up(self.tactics.fight, stakes):
            return 0
        if not (controls or gist.damage_types or gist.forgone_dice):
            # What it does is not for tactics to see, so it is spent only on a foe who will last.
            return int(not action.pool or gist.changes_dice or hp > stakes.threat(me))
        if not gist.damage_types and (is_out_of_action(foe) or foe.conditions & c.DOWN):
            return 0
        share: int = expected_share(way.rated, foe, STRAIGHT, False)
        share -= PERCENT * gist.forgone_dice * _TWICE_MEAN_OF_A_DIE // (2 * hp)
        return share * 100 * stakes.threat(foe) - stakes.price(action)

    def _is_a_good_trade(self, who: Creature, action: Action, occasion: Occasion) -> bool:
        """Of its guard for an edge, or of an edge for damage."""
        given = self.ways.one(who, action).gist.given
        modifiers = [one for step in given for one in step.status.modifiers]
        if any(one.to == ATTACKS_AGAINST and one.roll_mode == ADVANTAGE for one in modifiers):
            return self._can_take_the_blows(who)
        if any(one.cancels_advantage for one in modifiers):
            return self._does_more_without_advantage(who, modifiers, occasion)
        return True

    def _can_take_the_blows(self, who: Creature) -> bool:
        """Those of all who could reach it, or shoot it, before its next turn."""
        threat = 0
        for foe in self.tactics.foes_of(who):
            profile = self.tactics.profiles[foe.index]
            within_ft = foe.stats.speed_ft + max(profile.reach_ft, profile.range_ft)
            if not foe.conditions & c.INCAPACITATED and distance_ft(who, foe) <= within_ft:
                threat += profile.threat
        # Threat is twice the damage, and so about that of two rounds.
        return (who.hp + who.temp_hp) * (4 if who.stats.warded else 2) > threat

    def _does_more_without_advantage(
        self, who: Creature, modifiers: list[Modifier], occasion: Occasion
    ) -> bool:
        matchup = self.ways.one(who, occasion.action).rated.against(occasion.target)
        chance = matchup.chances[1]
        more = sum([one.dice.twice_mean for one in modifiers if one.dice is not None])
        return (
            chance * (matchup.damage + more) >= chance_in_mode(chance, ADVANTAGE) * matchup.damage
        )


def _would_drop(occasion: Occasion) -> bool:
    """Whether the hit looks enough as it is."""
    return occasion.action.twice_mean_damage >= 2 * seeming_hp(occasion.target)


def _is_telling(occasion: Occasion) -> bool:
    action, target = occasion.action, occasion.target
    if action is NO_ACTION or action.outlook.conditions:
        return True
    return 50 * action.twice_mean_damage >= _TELLING_BLOW_PERCENT * (target.hp + target.temp_hp)
