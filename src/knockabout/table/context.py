"""The scene in which the table runs a command."""

from knockabout.engine.grid.space import COMPASS, DIRECTIONS
from knockabout.engine.kernel.oracle import Ask, Oracle
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import Witness
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.errors import ImpossibleError
from knockabout.table.messages import Preferences
from knockabout.table.offers import free_rider, rider_of
from knockabout.table.other_castings import OtherCastings
from knockabout.table.questions import IllegalError
from knockabout.table.state import TableState


class CommandContext(Scene):
    def __init__(
        self,
        state: TableState,
        oracle: Oracle,
        witness: Witness,
        preferences: Preferences,
        anyway: bool,
    ) -> None:
        super().__init__(state.fight, state.encounter.rules, oracle, witness)
        self.state = state
        self.anyway = anyway
        self.direction: str | None = None
        self._other_castings = OtherCastings(preferences)

    def offer(self, ask: Ask, who: Creature, about: str, options: tuple[str, ...]) -> str:
        return self._other_castings.answer(self, ask, who, about, options)

    def aim_push(
        self, target: Creature, direction: tuple[int, int], distance_ft: int
    ) -> tuple[int, int]:
        return DIRECTIONS[COMPASS.index(self.direction)] if self.direction else direction

    def adds_rider(self, user: Creature, name: str, action: Action) -> bool:
        name = name or rider_of(action.name)
        return self.agrees(free_rider(name), user, name)

    def refuse_for(self, objections: list[str]) -> None:
        objections = [objection for objection in objections if objection]
        if objections and not self.anyway:
            raise IllegalError("\n".join(f"{one[0].upper()}{one[1:]}." for one in objections))

    def require_map(self) -> None:
        """The squares of a fight without one are not for the GM to name, or to be told of."""
        if self.state.mapless:
            raise ImpossibleError("this fight has no map")

    def creatures(self, ids: list[str]) -> list[Creature]:
        return [self.fight.creature(creature_id) for creature_id in ids]

    # On a map everyone is in place already. `MaplessContext` has to bring them there.

    def set_up(
        self, actor: Creature, action: Action, targets: list[Creature], from_afar: bool = False
    ) -> Action:
        """Returns as much of the action as can be played here."""
        return action

    def set_up_standard_action(self, doer: Creature, target: Creature) -> None:
        """Before one that needs the two side by side."""

    def set_up_standing(self, creature: Creature) -> None:
        """Before it gets up."""

    def finish(self) -> None:
        """After the command, and before it is saved."""
