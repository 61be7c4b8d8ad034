"""Which spells can share a turn, and what the changes to a spell cost."""

from typing import Final

from knockabout.engine.model.action import (
    ACTION,
    BONUS,
    SPELL,
    Action,
)
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.status import (
    FREE_CHANGE,
    ONE_SPELL_ACTION,
    TWO_CHANGES,
)
from knockabout.engine.pools import (
    draw_on,
    takes_slot,
    uses_left,
)

_CHANGED_A_SPELL: Final = "changed a spell"
# In 2014 only a cantrip can share a turn with a bonus action spell. In 2024 it is one slot a turn.
_BONUS_SPELL: Final = "cast a bonus action spell"
_LEVELLED_SPELL: Final = "cast a levelled spell"
_SLOT_SPELL: Final = "cast with a slot"
_ACTION_SPELL: Final = "cast with an action"
_RULED_OUT_BY: Final = {
    _ACTION_SPELL: _ACTION_SPELL,
    _BONUS_SPELL: _LEVELLED_SPELL,
    _LEVELLED_SPELL: _BONUS_SPELL,
    _SLOT_SPELL: _SLOT_SPELL,
}


def lack_for_changes(fight: Fight, caster: Creature, spell: Action) -> str:
    most = 2 if caster.stats.powers & TWO_CHANGES else 1
    if spell.casting is not None and spell.casting.exclusive > most:
        return f"{{action.name}} can take only {most} of these changes"
    for pool, points in _prices(fight, caster, spell).items():
        if points > uses_left(caster, pool):
            words = f"that takes {points} from {pool}, and {uses_left(caster, pool)} are left"
            return words.replace("{", "{{").replace("}", "}}")
    return ""


def _prices(fight: Fight, caster: Creature, spell: Action) -> dict[str, int]:
    """By pool, of what has been changed in it. A change that is free is the dearest."""
    prices = [] if spell.casting is None else list(spell.casting.prices)
    exclusive = sorted([(one.points, at) for at, one in enumerate(prices) if one.exclusive])
    is_granted = caster.stats.powers & FREE_CHANGE and fight.current is caster
    if exclusive and is_granted and not fight.is_marked(caster, _CHANGED_A_SPELL):
        del prices[exclusive[-1][1]]
    due: dict[str, int] = {}
    for price in prices:
        due[price.pool] = due.get(price.pool, 0) + price.points
    return due


def _spell_marks(caster: Creature, spell: Action) -> tuple[str, ...]:
    if caster.edition == 2024:
        marks: tuple[str, ...] = (_SLOT_SPELL,) if takes_slot(caster, spell) else ()
        if spell.casting is not None and spell.casting.only_levelled_spell:
            marks += (_BONUS_SPELL,)
        if caster.stats.powers & ONE_SPELL_ACTION and spell.cost == ACTION:
            marks += (_ACTION_SPELL,)
        return (*marks, _LEVELLED_SPELL) if spell.spell_level else marks
    if spell.cost == BONUS:
        return (_BONUS_SPELL,)
    return (_LEVELLED_SPELL,) if spell.spell_level else ()


def note_casting(fight: Fight, caster: Creature, spell: Action) -> None:
    for mark in _spell_marks(caster, spell):
        fight.mark(caster, mark)


def has_cast(fight: Fight, caster: Creature, spell: Action) -> bool:
    """Whether an earlier spell of this turn rules this one out."""
    return any(fight.is_marked(caster, _RULED_OUT_BY[mark]) for mark in _spell_marks(caster, spell))


def forget_slot(fight: Fight, caster: Creature) -> None:
    """One that has been given back no longer rules out another."""
    if fight.is_marked(caster, _SLOT_SPELL):
        fight.unmark(caster, _SLOT_SPELL)


def pay_for_changes(fight: Fight, caster: Creature, spell: Action) -> None:
    for pool, points in _prices(fight, caster, spell).items():
        draw_on(caster, pool, points)
    if spell.casting is not None and spell.casting.exclusive and caster.stats.powers & FREE_CHANGE:
        fight.mark(caster, _CHANGED_A_SPELL)


def can_share_a_turn(caster: Creature, first: Action, second: Action) -> bool:
    """Whether it could use both, as far as the rule on two spells in a turn goes."""
    if first.kind != SPELL or second.kind != SPELL:
        return True
    marks = _spell_marks(caster, first)
    return not any(_RULED_OUT_BY[mark] in marks for mark in _spell_marks(caster, second))
