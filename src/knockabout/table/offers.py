"""Riders and reactions: which a creature has, and the standing answers that spare asking."""

from functools import lru_cache
from typing import Final

from typing_extensions import TypedDict

from knockabout.engine.actions.steps.choose import PICK
from knockabout.engine.kernel.oracle import NO, YES, Ask
from knockabout.engine.kernel.scene import Rulebook
from knockabout.engine.model.action import Action, slot_pool
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.names import capitalised, folded, slug
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.model.when import When
from knockabout.engine.movement.opportunity import OPPORTUNITY
from knockabout.engine.rolls.d20 import LEGENDARY_RESISTANCE
from knockabout.engine.statuses.offers import is_offered, offer_of
from knockabout.errors import unknown
from knockabout.table.messages import Preferences
from knockabout.table.records import Question

ASK: Final = "ask"
ALWAYS: Final = "always"
NEVER: Final = "never"

_FREE_RIDER = "rider."  # it costs nothing, so it is added unless the GM says otherwise
_PLAIN_ASSENT = (YES, *map(slot_pool, range(1, 10)))
_DECLINING = (NO, "none")
# The table's own questions are about the scene, which differs each time.
_OF_THE_SCENE = ("mapless.", "natural")


class OfferView(TypedDict):
    key: str
    title: str
    usual: str  # the standing answer until one is set


def free_rider(name: str) -> Ask:
    return Ask(_FREE_RIDER + slug(name), "add {}?")


def key_of(question: Question) -> str:
    """That under which a standing answer to it is kept. It is empty if there can be none."""
    can_decline = bool(question.options) and question.options[-1] in _DECLINING
    if not can_decline or question.key.startswith(_OF_THE_SCENE):
        return ""
    return _key_of_pick(question.about or "") if question.key == PICK.key else question.key


def _key_of_pick(action_name: str) -> str:
    return f"effect.{slug(action_name)}"


def _usual(key: str) -> str:
    return ALWAYS if key.startswith(_FREE_RIDER) else ASK


def standing_choice(preferences: Preferences, question: Question) -> str | None:
    """None if it has to be asked, as it is when the option that was settled on has run out."""
    key = key_of(question)
    standing = preferences.reactions.get(question.who, {}).get(key, _usual(key))
    if not key or standing == ASK:
        return None
    options = {folded(one): one for one in question.options}
    return (options | {ALWAYS: question.options[0], NEVER: question.options[-1]}).get(standing)


def standing_for(question: Question, choice: str) -> str:
    """The lowest slot stands for whichever is lowest later. Any other option is for itself."""
    if choice == question.options[0] and choice in _PLAIN_ASSENT:
        return ALWAYS
    return NEVER if choice == question.options[-1] else folded(choice)


def with_standing(
    preferences: Preferences, creature_id: str, key: str, standing: str
) -> Preferences:
    own = preferences.reactions.get(creature_id, {}) | {key: standing}
    if standing == _usual(key):
        del own[key]
    return preferences.model_copy(update={"reactions": preferences.reactions | {creature_id: own}})


def check_standing(given: Preferences, before: Preferences) -> None:
    """A particular option is settled on only by answering its question."""
    for creature_id, own in given.reactions.items():
        for key, standing in own.items():
            kept = before.reactions.get(creature_id, {}).get(key)
            if standing not in (ASK, ALWAYS, NEVER, kept):
                raise unknown("answer", standing, (ASK, ALWAYS, NEVER))


def offers_of(rules: Rulebook, creature: Creature, preferences: Preferences) -> list[OfferView]:
    titles = {OPPORTUNITY.key: "Opportunity attack"}
    titles |= {ask.key: title for rule in rules.all for ask, title in rule.reactions}
    titles |= _own_offers(creature.stats)
    for key in preferences.reactions.get(creature.id, {}):  # such as one from a spell that is over
        titles.setdefault(key, capitalised(key.rpartition(".")[2].replace("-", " ")))
    return [{"key": key, "title": title, "usual": _usual(key)} for key, title in titles.items()]


def key_named(name: str, offers: list[OfferView]) -> str:
    """Of the offer that has this key or this title."""
    by_title = {folded(one["title"]): one["key"] for one in offers}
    if name in by_title.values():
        return name
    if folded(name) not in by_title:
        raise unknown("rider or reaction", name, by_title)
    return by_title[folded(name)]


def holds_back(preferences: Preferences, user: Creature, action: Action) -> bool:
    """Whether all the riders that its user is free to add are set to never."""
    standing = preferences.reactions.get(user.id, {})
    riders = [key for key in _Riders(action).titles if key.startswith(_FREE_RIDER)]
    return bool(riders) and all(standing.get(key) == NEVER for key in riders)


@lru_cache(maxsize=256)
def _own_offers(stats: StatBlock) -> dict[str, str]:
    titles = {}
    if stats.legendary_resistance:
        titles[LEGENDARY_RESISTANCE.key] = "Legendary Resistance"
    for trigger in stats.triggers:
        action = trigger.action
        if is_offered(action):
            titles[offer_of(action.name, action.cost).key] = capitalised(action.name)
        elif trigger.when.optional:
            titles[free_rider(action.name).key] = capitalised(action.name)
        titles |= _Riders(action).titles
    for action in stats.actions:
        titles |= _Riders(action).titles
    return titles


class _Riders(Outlook):
    """Finds those among an action's steps that are its user's choice."""

    def __init__(self, action: Action) -> None:
        super().__init__()
        self.titles: dict[str, str] = {}
        self._action = action
        self._last_proviso: When | None = None
        self.foresee(action.steps)

    def admits(self, when: When) -> bool:
        self._last_proviso = when
        return super().admits(when)

    def foresee_if(self, when: When, name: str, steps: tuple[Step, ...], chance: int) -> None:
        action_name = self._action.name
        if when.optional and when is self._last_proviso:
            title = name or rider_of(action_name)
            self.titles[free_rider(title).key] = capitalised(title)
        elif when.optional and name in _DECLINING:  # the last option of a choice
            self.titles[_key_of_pick(action_name)] = f"Effect of {action_name}"
        super().foresee_if(when, name, steps, chance)


def rider_of(action_name: str) -> str:
    """What to call one that has no name."""
    return f"{action_name}'s rider"
