"""Where to aim an area."""

from typing import Final

from knockabout.engine.grid.areas import area_of, can_catch, level_aimed_at
from knockabout.engine.grid.cover import has_line
from knockabout.engine.grid.space import away_from, distance_ft, distance_to_ft, has_foe_beside
from knockabout.engine.model.action import Action
from knockabout.engine.model.conditions import ALOFT, NO_OBSTACLE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.step import CERTAIN
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.tactics.appraisal import expected_share
from knockabout.tactics.plan import AttackPlan, worth_of
from knockabout.tactics.profile import CombatProfile, RatedAttack

_FRIEND_WEIGHT: Final = 3  # harm to a friend counts this many times over
_ROUNDS_IN_A_ZONE: Final = 3  # how often one that stays may be expected to hurt


class AreaAimer:
    def __init__(self, fight: Fight, profiles: list[CombatProfile]) -> None:
        self.fight = fight
        self.profiles = profiles

    def best(self, me: Creature, rated: RatedAttack, foes: list[Creature]) -> AttackPlan | None:
        best: AttackPlan | None = None
        for foe in foes:
            for aim in self._aims(me, rated.action, foe):
                worth = self._worth(me, rated, aim) * min(100, rated.opening_percent)
                if worth > worth_of(best):
                    best = AttackPlan(worth, rated, foe, None, aim)
                if not rated.action.needs_square:
                    return best  # it surrounds its user, whoever it is aimed at
        return best

    def _aims(self, me: Creature, action: Action, foe: Creature) -> list[tuple[int, int]]:
        """At the foe and, for a burst, past it, so that the edge spares those who fight it."""
        area, battlemap = action.area, self.fight.map
        assert area is not None
        x, y = foe.x + foe.width // 2, foe.y + foe.width // 2
        if not action.range_ft:
            return [(x, y)] if distance_ft(me, foe) <= area.size_ft else []
        dx, dy = away_from(me.x, me.y, me.width, foe)
        radius = area.size_ft // SQUARE_FT
        past = radius * 7 // 10 if dx and dy else radius
        aims = [(x, y), (x + dx * past, y + dy * past)] if area.shape == "sphere" else [(x, y)]
        return [
            aim
            for aim in aims
            if battlemap.holds(aim[0], aim[1])
            and distance_to_ft(me, aim[0], aim[1], me.z_ft, 1) <= action.long_range_ft
            and has_line(battlemap, me.x, me.y, aim[0], aim[1])
        ]

    def _worth(self, me: Creature, rated: RatedAttack, aim: tuple[int, int]) -> int:
        fight, action = self.fight, rated.action
        area = area_of(fight, me, action, aim)
        level_ft = level_aimed_at(fight, aim) if area.placed else me.z_ft
        worth, casting = 0, action.casting
        can_spare = casting.spares if casting is not None and casting.spares_wholly else 0
        for creature in fight.creatures:
            if not (
                area.touches(creature) and can_catch(me, action, area.placed, level_ft, creature)
            ):
                continue
            threat = self.profiles[creature.index].threat
            if creature.side != me.side:
                # One who is at grips already, or in the air, has no ground to cross.
                stays = action.outlook.hurts_movers and (
                    creature.conditions & ALOFT or has_foe_beside(creature)
                )
                if not (creature.conditions & NO_OBSTACLE or creature.hidden or stays):
                    worth += expected_share(rated, creature, 0, False) * threat
            elif can_spare and creature is not me:
                can_spare -= 1
            elif not creature.conditions & NO_OBSTACLE:
                worth -= expected_share(rated, creature, 0, False) * threat * _FRIEND_WEIGHT
            elif creature.pc:
                worth -= CERTAIN * 1000 * threat  # it may well kill a friend who is down
        return worth * _ROUNDS_IN_A_ZONE if action.outlook.is_ongoing and action.damage else worth
