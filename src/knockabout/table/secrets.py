"""Whom the players can see, and by what name and colour they know each creature."""

import re
from collections import defaultdict

from knockabout.engine.model.conditions import GONE, INVISIBLE
from knockabout.engine.model.creature import Creature
from knockabout.table.audience import Allegiance, Disguise
from knockabout.table.messages import Preferences
from knockabout.table.state import TableState

HIDDEN, UNSEEN, UNMET, ABSENT = "hidden", "invisible", "yet to take a turn", "never seen"

_NUMBERED = re.compile(r"(.*?)(?: ([0-9]+))?", re.DOTALL)


class Secrets:
    """Every word and token that reaches the players is cleared here first."""

    def __init__(self, state: TableState, preferences: Preferences) -> None:
        self._state, self._fight, self._preferences = state, state.fight, preferences
        self.audience = state.audience
        self._pc_sides = {one.side for one in self._fight.creatures if one.pc} or {"party"}
        self.look()

    @property
    def shown(self) -> bool:
        """Unless the GM says otherwise, the scene is being set until initiative is rolled."""
        chosen = self._preferences.show_players
        return not self._state.simulated and (bool(self._fight.order) if chosen is None else chosen)

    def concealment(self, creature: Creature) -> str:
        """Why the players must learn nothing of this creature, if there is a reason."""
        if creature.hidden:
            return HIDDEN
        if creature.pc:
            return ""
        if creature.conditions & GONE:
            # Leaving ends a spell of invisibility, and that must not bring it into view.
            return "" if creature.id in self.audience.in_sight else ABSENT
        if creature.conditions & INVISIBLE:
            return UNSEEN
        met = creature.id in self._state.had_a_turn or creature.id in self.audience.noticed
        waits = self._preferences.hide_until_first_turn and self._fight.current is not creature
        return UNMET if waits and not met else ""

    def sees(self, creature: Creature) -> bool:
        return self.shown and not self.concealment(creature)

    def look(self) -> None:
        """Records who is in sight now."""
        if self.shown:
            seen = [one.id for one in self._fight.creatures if not self.concealment(one)]
            known = set(self.audience.known)
            self.audience.known += [one for one in seen if one not in known]
            self.audience.in_sight = seen

    def names(self) -> dict[str, str]:
        """By id, of all who have been seen. They are numbered as sighted, so there is no gap."""
        kinds: dict[str, list[str]] = defaultdict(list)
        own = {one.id: self.disguise(one).name or one.name for one in self._fight.creatures}
        npcs = {one.id for one in self._fight.creatures if not one.pc}
        for name in sorted((own[one] for one in npcs), key=_kind_and_number):
            kinds[_kind_and_number(name)[0]].append(name)
        sighted: dict[str, list[str]] = defaultdict(list)
        for one in self.audience.known:
            if one in npcs:
                sighted[_kind_and_number(own[one])[0]].append(one)
        names = {one: own[one] for one in self.audience.known}
        for kind, ids in sighted.items():
            # Even "Kobold 1" would tell them that there are more.
            hints_at_more = len(ids) == 1 < len(kinds[kind])
            names.update(zip(ids, [kind] if hints_at_more else kinds[kind], strict=False))
        return names

    def allegiance(self, creature: Creature) -> Allegiance:
        if creature.pc:
            return "party"
        shown = self.audience.allegiances.get(creature.id, "unknown")
        return self.disguise(creature).allegiance or shown

    def see_attack(self, attacker: Creature, target: Creature) -> None:
        """An NPC shows its colours by attacking one whose colours are known."""
        is_ally = attacker.side in self._pc_sides
        if not attacker.pc and self.allegiance(target) == ("foes" if is_ally else "party"):
            self.audience.allegiances[attacker.id] = "party" if is_ally else "foes"
            self.disguise(attacker).allegiance = None

    def disguise(self, creature: Creature) -> Disguise:
        return self.audience.disguises.get(creature.id) or Disguise()


def _kind_and_number(name: str) -> tuple[str, int]:
    match = _NUMBERED.fullmatch(name)
    assert match
    return match[1], int(match[2] or 0)
