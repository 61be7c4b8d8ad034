"""Turns what the rules report into narration, for the GM and for the players."""

from knockabout.engine.kernel import events
from knockabout.engine.kernel.witness import DAMAGE_TAKEN, THROWN_FT, Witness
from knockabout.engine.model.creature import Creature
from knockabout.table.messages import Preferences
from knockabout.table.records import Line, SavedState
from knockabout.table.saving import save_table
from knockabout.table.secrets import Secrets
from knockabout.table.state import TableState
from knockabout.table.wording import Owned, remark_on, sentence

_UNSEEN = "something"


class Narrator(Witness):
    def __init__(
        self, state: TableState, setup: str | None, preferences: Preferences | None = None
    ) -> None:
        self.state = state
        self.setup = setup
        self.secrets = Secrets(state, preferences or Preferences())
        self.lines: list[Line] = []
        self.paths: dict[str, list[tuple[int, int]]] = {}
        self.pushed = False
        self._attacker: Creature | None = None
        self._told_of: set[str] = set()

    def tell(self, event: events.Event) -> None:
        remark = remark_on(event)
        line = Line(text=sentence(remark.line, remark.values), kind="detail")
        if remark.public:
            told = self._for_the_players(remark.line, remark.values)
            line.kind, line.public = "story", bool(told)
            line.told_as = told if told != line.text else ""
        if isinstance(event, events.RoundBegins):
            line.starts_round = event.amount
        self.lines.append(line)

    def _for_the_players(self, line: str, values: tuple[object, ...]) -> str:
        """What concerns only the unseen is not told. Beside the seen, they are "something"."""
        secrets = self.secrets
        secrets.look()
        creatures = [one for one in values if isinstance(one, Creature)]
        seen = [one.id for one in creatures if secrets.sees(one)]
        if not secrets.shown or (creatures and not seen):
            return ""
        if seen:
            self._told_of.update(seen)
            secrets.audience.focus = seen[-1]
        names = secrets.names()

        def known_as(value: object) -> object:
            if isinstance(value, Creature):
                return names[value.id] if value.id in seen else _UNSEEN
            return _UNSEEN if isinstance(value, Owned) and not secrets.sees(value.owner) else value

        told = sentence(line, tuple(map(known_as, values)))
        return told[0].upper() + told[1:] if told.startswith(_UNSEEN) else told

    def rolled(self, text: str) -> None:
        self.lines.append(Line(text=text, kind="roll"))

    def moved(self, creature: Creature) -> None:
        self.paths.setdefault(creature.id, []).append((creature.x, creature.y))
        if self.secrets.sees(creature):
            self.secrets.audience.focus = creature.id

    def blow(self, attacker: Creature, targets: list[Creature], is_area: bool) -> None:
        # A trap that the GM improvises is put down to one of its own victims.
        self._attacker = None if attacker in targets else attacker
        for target in targets if self._attacker else []:
            if not is_area:
                self._strike_at(target)
            if self.secrets.sees(target):
                self.secrets.see_attack(attacker, target)

    def count(self, what: str, creature: Creature, amount: int = 1) -> None:
        self.pushed = self.pushed or what == THROWN_FT
        if what == DAMAGE_TAKEN:
            self._strike_at(creature)
            if self.secrets.sees(creature) and creature.id not in self._told_of:
                self._tell_of_a_wound(creature)

    def _strike_at(self, target: Creature) -> None:
        """Whatever is struck is seen, but one in hiding only if someone in plain view finds it."""
        if self.secrets.shown:
            self.secrets.audience.notice(target.id)
        if target.hidden and self._attacker and self.secrets.sees(self._attacker):
            target.reveal()
            self.note("{} is no longer hidden.", target)

    def _tell_of_a_wound(self, creature: Creature) -> None:
        if self._attacker:
            self.announce("{} hurts {}.", self._attacker, creature)
        else:
            self.announce("{} is hurt.", creature)

    def saved_state(self) -> SavedState:
        """The state as it is now, with all that has been told so far."""
        if current := self.state.fight.current:
            self.state.had_a_turn.add(current.id)
        self.secrets.look()
        saved = save_table(self.state, self.setup)
        saved.lines, saved.pushed = self.lines.copy(), self.pushed
        saved.paths = {mover: path.copy() for mover, path in self.paths.items()}
        return saved
