"""The ways in which a creature can use each of its actions: by slot, option and change."""

from typing import Final

from knockabout.engine.model.action import BONUS, FOLLOW_UP, FREE, SPELL, Action
from knockabout.engine.model.casting import Casting
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.pools import slot_levels_left, takes_slot
from knockabout.tactics.gist import Gist
from knockabout.tactics.profile import CombatProfile, RatedAttack, is_attack, is_curse

# What a way is for.
PLAIN: Final = "plain"  # an attack that costs only time
HARM: Final = "harm"
CURSE: Final = "curse"
WALL: Final = "wall"
MOVE_ZONE: Final = "move zone"
HELP: Final = "help"

# The part of a turn that it takes.
AN_ACTION: Final = 0
A_BONUS_ACTION: Final = 1
NO_TIME: Final = 2

_UNCHANGED: Final = Casting()


class Way:
    """An action with all of its choices made, but for its targets."""

    def __init__(self, stats: StatBlock, action: Action, creatures: int) -> None:
        self.action: Final = action
        self.rated: Final = RatedAttack(stats, action, creatures)
        self.gist: Final = Gist(action)
        self.purpose: Final = _purpose(action, self.gist)
        self.takes: Final = time_taken(action)
        form, summoning = self.gist.form, self.gist.summoning
        brought = form.form if form else summoning.form if summoning else None
        self.form_threat: Final[int] = CombatProfile(brought, 0).threat if brought else 0


def time_taken(action: Action) -> int:
    if action.cost in (FREE, FOLLOW_UP):
        return NO_TIME
    return A_BONUS_ACTION if action.cost == BONUS else AN_ACTION


def _purpose(action: Action, gist: Gist) -> str:
    if gist.walls:
        return WALL
    if gist.moves_zone:
        return MOVE_ZONE
    if is_curse(action):
        return CURSE
    if not is_attack(action):
        return HELP
    is_costly = action.pool or action.concentration or action.casting or action.spell_level
    is_simple = action.area is None and action.targets == 1 and action.damage and not gist.kept
    return PLAIN if is_simple and not is_costly else HARM


class Ways:
    """Each is worked out when it is first asked for."""

    def __init__(self, fight: Fight) -> None:
        self._fight: Final = fight
        self._changes_seen = fight.index.changes
        self._each: Final[dict[tuple[StatBlock, Action], Way]] = {}
        self._by_slot: Final[dict[tuple[StatBlock, Action, int, bool], list[Way]]] = {}

    def _take_stock(self) -> None:
        """A creature may have been brought in, or have changed its form."""
        if self._changes_seen != self._fight.index.changes:
            self._changes_seen = self._fight.index.changes
            for way in self._each.values():
                way.rated.matchups = [None] * len(self._fight.creatures)

    def one(self, me: Creature, action: Action) -> Way:
        self._take_stock()
        key = (me.stats.normal, action)
        way = self._each.get(key)
        if way is None:
            way = self._each[key] = Way(key[0], action, len(self._fight.creatures))
        return way

    def of(self, me: Creature, action: Action) -> list[Way]:
        """With the lowest slot that it has left and, if they do more, the next and the highest."""
        self._take_stock()
        variants = action.variants
        if variants is None or not takes_slot(me, action):
            return self._at(me, action, 0, True)
        levels = slot_levels_left(me, action.spell_level)
        if not levels:
            return []
        ways = self._at(me, action, levels[0], True)
        for level in dict.fromkeys(levels[1:2] + levels[1:][-1:]) if variants.scales else ():
            ways = ways + self._at(me, action, level, False)
        return ways

    def _at(self, me: Creature, action: Action, slot: int, with_changes: bool) -> list[Way]:
        key = (me.stats.normal, action, slot, with_changes)
        ways = self._by_slot.get(key)
        if ways is None:
            actions = _variants_of(me.stats, action, slot, with_changes)
            ways = self._by_slot[key] = [self.one(me, one) for one in actions]
        return ways


def _variants_of(stats: StatBlock, action: Action, slot: int, with_changes: bool) -> list[Action]:
    variants = action.variants
    if variants is None or (action.weapon and (stats.on_weapons or stats.gains)):
        return [action]  # only the usual way is kept up with what changes its weapon
    usual = action.at_slot(slot)
    found = [usual]
    # Where a way needs a square or a circumstance that tactics do not look for, it is left out.
    for option in variants.options[1:]:
        other = variants.action(slot, option)
        if other.outlook.walls or not (other.outlook.square_within_ft or _outdoes(other, usual)):
            found.append(other)
    for name in variants.changes(slot) if with_changes else ():
        changed = variants.action(slot, "", "", 0, (name,))
        if _is_plainly_better(changed, usual):
            found.append(changed)
    return found


def _outdoes(other: Action, usual: Action) -> bool:
    """The same blow, only harder: nobody would choose the usual way if that were a free choice."""
    return (
        other.kind == SPELL
        and not other.weapon
        and other.outlook.damage_types == usual.outlook.damage_types
        and other.twice_mean_damage > usual.twice_mean_damage > 0
    )


def _is_plainly_better(changed: Action, usual: Action) -> bool:
    casting, before = changed.casting or _UNCHANGED, usual.casting or _UNCHANGED
    return (
        changed.cost != usual.cost
        or changed.targets > usual.targets
        or (changed.twice_mean_damage > usual.twice_mean_damage and not changed.outlook.spends)
        or (casting.spares > before.spares and changed.area is not None)
        or (casting.hinders_first_save and changed.area is None)
        or (usual.uses_slots and not changed.uses_slots)
    )
