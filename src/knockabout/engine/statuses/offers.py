"""Offering a trigger: which ways to take it up are worth a question, and the question itself."""

from functools import lru_cache
from typing import Final

from knockabout.engine.kernel.hit import Hit, Occasion, Use
from knockabout.engine.kernel.oracle import NO, YES, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import any_may_matter
from knockabout.engine.model import occasions as o
from knockabout.engine.model.action import FREE, REACTION, SPELL, Action, slot_pool
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.names import slug
from knockabout.engine.model.occasions import ONLY_IF_IT_MATTERS
from knockabout.engine.model.stat_block import NOBODY, BorneTrigger
from knockabout.engine.pools import is_in_stock, slot_levels_left, takes_slot
from knockabout.engine.statuses.provisos import holds

_NO_SLOT: Final = "free casting"


def ways_worth_offering(
    scene: Scene, trigger: BorneTrigger, bearer: Creature, occasion: Occasion, hit: Hit | None
) -> list[Action]:
    """One for each of its options. `hit` is the one that its steps would join, if any."""
    variants, ways = trigger.action.variants, [trigger.action]
    if variants is not None and variants.options:
        ways = [variants.action(0, option) for option in variants.options]
        ways = [
            way
            for way in ways
            if way.trigger is not None
            and is_in_stock(bearer, way)
            and holds(scene.fight, way.trigger.when, occasion, trigger.source)
        ]
    if not trigger.occasion & ONLY_IF_IT_MATTERS:
        return ways
    return [
        way for way in ways if any_may_matter(scene, way.steps, hit or _hit(way, bearer, occasion))
    ]


def _hit(action: Action, bearer: Creature, occasion: Occasion) -> Hit:
    other = occasion.attacker if occasion.target is bearer else occasion.target
    use = Use(bearer, action, [bearer if action.on_self else other])
    use.cause = occasion
    return Hit(use, use.targets[0])


def is_offered(action: Action) -> bool:
    return has_a_price(action) if action.offered is None else action.offered


def has_a_price(action: Action) -> bool:
    return action.cost != FREE or bool(action.pool)


@lru_cache(maxsize=1024)
def offer_of(name: str, cost: str, title: str = "", presumed: bool = False) -> Ask:
    """A GM's standing answer is kept under its key."""
    return Ask(("reaction." if cost == REACTION else "") + slug(name), title, presumed=presumed)


def offer_for(trigger: BorneTrigger, title: str = "") -> Ask:
    """Odds count a die that its bearer has been given, since it has nothing else to spend it on."""
    action = trigger.action
    is_held = trigger.source != NOBODY and action.cost == FREE and bool(trigger.status.pools)
    return offer_of(action.name, action.cost, title, is_held and trigger.occasion == o.FAILS_A_TEST)


def chosen_way(
    scene: Scene, trigger: BorneTrigger, bearer: Creature, occasion: Occasion, ways: list[Action]
) -> Action | None:
    if not ways:
        return None
    if not ways[0].option:
        level = _accepted_at(scene, trigger, bearer, occasion)
        return None if level is None else trigger.action.at_slot(level)
    options = (*[way.option for way in ways], NO)
    answer = _offer(scene, trigger, bearer, occasion, options, "")
    return None if answer == NO else ways[options.index(answer)]


def _accepted_at(
    scene: Scene, trigger: BorneTrigger, bearer: Creature, occasion: Occasion
) -> int | None:
    """The level of the slot to spend, or None if the offer is declined."""
    action = trigger.action
    is_paid = takes_slot(bearer, action)
    levels = slot_levels_left(bearer, action.spell_level) if is_paid else [0]
    if action.cost == REACTION or not action.uses_slots:
        # Against a higher spell, a slot to match it may do more than the lowest.
        is_outmatched = (
            is_paid
            and levels[0] < occasion.spell_level
            and action.variants is not None
            and action.variants.scales
        )
        matching = [one for one in levels if is_outmatched and one >= occasion.spell_level][:1]
        which = ""
        if matching:
            which = f" with a {slot_pool(levels[0])} (yes), or with a {slot_pool(matching[0])}"
        answers = (YES, *map(slot_pool, matching), NO)
        answer = _offer(scene, trigger, bearer, occasion, answers, which)
        return None if answer == NO else levels[0] if answer == YES else matching[0]
    if not is_paid:
        levels += slot_levels_left(bearer, action.spell_level + 1)
    options = (*[slot_pool(level) if level else _NO_SLOT for level in levels], NO)
    ask = offer_of(action.name, action.cost, "spend a slot on {}?")
    choice = _answer(scene, trigger, occasion, ask, bearer, action.name, options)
    return None if choice == NO else levels[options.index(choice)]


def _offer(
    scene: Scene,
    trigger: BorneTrigger,
    bearer: Creature,
    occasion: Occasion,
    options: tuple[str, ...],
    which_slot: str,
) -> str:
    action = trigger.action
    name = action.name.replace("{", "{{").replace("}", "}}")
    title, about = f"{'cast' if action.kind == SPELL else 'use'} {name}", ""
    if trigger.occasion & (o.ALLY_FALLS | o.ALLY_DROPS | o.ALLY_ATTACKED | o.HITS | o.HAS_HURT):
        title, about = title + " on {}", occasion.target.name
    elif trigger.occasion in (o.ABOUT_TO_BE_HURT, o.ENEMY_CASTS, o.IS_SOLE_TARGET, o.HAS_SAVED):
        title, about = title + " against {}", occasion.action.name
    elif occasion.about:
        title, about = title + " on {}", occasion.about
    ask = offer_for(trigger, title + which_slot + "?")
    return _answer(scene, trigger, occasion, ask, bearer, about, options)


def _answer(
    scene: Scene,
    trigger: BorneTrigger,
    occasion: Occasion,
    ask: Ask,
    bearer: Creature,
    about: str,
    options: tuple[str, ...],
) -> str:
    scene.on_offer = (trigger, occasion)
    try:
        return scene.offer(ask, bearer, about, options)
    finally:
        scene.on_offer = None
