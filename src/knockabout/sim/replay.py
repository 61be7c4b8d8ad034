"""Plays one simulated fight again, for someone to watch."""

from collections.abc import Callable
from typing import NamedTuple

from mypy_extensions import i64

from knockabout.engine.dice.dice import D20, STRAIGHT, Dice
from knockabout.engine.grid.surfaces import surfaces_for
from knockabout.engine.kernel.events import Climbs, Flies, Walks
from knockabout.engine.kernel.oracle import Ask, band_of
from knockabout.engine.kernel.scene import Rulebook, Scene, StandardAction
from knockabout.engine.kernel.witness import Witness
from knockabout.engine.model.action import Action
from knockabout.engine.model.conditions import CLINGING
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.squares import square_name
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.movement.routes import PathStep
from knockabout.sim.referee import Referee
from knockabout.sim.seeded import SeededOracle
from knockabout.tactics.actuator import Actuator
from knockabout.tactics.lineup import DEFAULT
from knockabout.tactics.path_cache import PathCache


class Roll(NamedTuple):
    ask: Ask
    who: Creature
    about: str
    dice: Dice  # with the bonus
    roll_mode: int
    faces: tuple[
        int, ...
    ]  # all that were thrown: both d20s with advantage, and then any bonus dice
    total: int
    dc: int | None  # for a d20 test
    answer: int  # what the rule was told: the total, the band or the grade
    bonus_dice: tuple[int, ...] = ()


class _OpenOracle(SeededOracle):
    """The same dice, thrown where they can be seen."""

    def __init__(self, seed: int, creatures: int, on_roll: Callable[[Roll], None] | None) -> None:
        super().__init__(seed, creatures)
        self._on_roll = on_roll
        self._faces: list[int] = []

    def face(self, sides: i64) -> i64:
        face = super().face(sides)
        self._faces.append(face)
        return face

    def total(
        self, ask: Ask, who: Creature, about: str, dice: Dice, roll_mode: int = STRAIGHT
    ) -> int:
        self._faces = []
        total = super().total(ask, who, about, dice, roll_mode)
        self._show(Roll(ask, who, about, dice, roll_mode, tuple(self._faces), total, None, total))
        return total

    def band(
        self,
        ask: Ask,
        who: Creature,
        about: str,
        dice: Dice,
        cuts: tuple[int, ...],
        roll_mode: int = STRAIGHT,
    ) -> int:
        self._faces = []
        total = super().total(ask, who, about, dice, roll_mode)
        band = band_of(total, cuts)
        self._show(Roll(ask, who, about, dice, roll_mode, tuple(self._faces), total, None, band))
        return band

    def test(
        self,
        ask: Ask,
        who: Creature,
        about: str,
        bonus: int,
        dc: int,
        roll_mode: int,
        bonus_dice: tuple[int, ...],
    ) -> int:
        self._faces = []
        grade = super().test(ask, who, about, bonus, dc, roll_mode, bonus_dice)
        faces = self._faces
        d20s = faces[: 2 if roll_mode else 1]
        total = (max(d20s) if roll_mode > 0 else min(d20s)) + bonus
        for sides, face in zip(bonus_dice, faces[len(d20s) :], strict=True):
            total += face if sides > 0 else -face
        self._show(
            Roll(
                ask,
                who,
                about,
                D20.plus(bonus),
                roll_mode,
                tuple(faces),
                total,
                dc,
                grade,
                bonus_dice,
            )
        )
        return grade

    def _show(self, roll: Roll) -> None:
        if self._on_roll is not None:
            self._on_roll(roll)


class _PausingActuator(Actuator):
    def __init__(self, scene: Scene, on_step: Callable[[str], None]) -> None:
        super().__init__(scene)
        self._on_step = on_step

    def use(
        self, user: Creature, action: Action, targets: list[Creature], aim: tuple[int, int] | None
    ) -> None:
        super().use(user, action, targets, aim)
        self._on_step(f"{user}: {action.name}")

    def move(self, mover: Creature, path: list[PathStep], flying: bool) -> None:
        last = path[-1]
        climbs = mover.conditions & CLINGING or abs(last.z_ft - mover.z_ft) > SQUARE_FT
        on_a_wall = (
            last.z_ft
            > surfaces_for(self.scene.fight, mover).under(last.x, last.y, last.z_ft).ground_ft
        )
        kind = Flies if flying else Climbs if climbs or on_a_wall else Walks
        self.scene.witness.tell(kind(mover, square_name(last.x, last.y)))
        super().move(mover, path, flying)
        self._on_step(f"{mover}: move")

    def stand(self, creature: Creature) -> None:
        super().stand(creature)
        self._on_step(f"{creature}: stand up")

    def do(self, doer: Creature, standard: StandardAction, target: Creature) -> None:
        super().do(doer, standard, target)
        self._on_step(f"{doer}: {standard.title}")

    def open_doors(self, creature: Creature) -> None:
        super().open_doors(creature)
        self._on_step(f"{creature}: open a door")

    def turn_changed(self) -> None:
        current = self.scene.fight.current
        self._on_step("The fight ends" if current is None else f"{current}'s turn")


def replay(
    fight: Fight,
    rules: Rulebook,
    witness: Witness,
    on_step: Callable[[str], None],
    number: int,
    seed: int,
    tactics: str = DEFAULT,
    on_roll: Callable[[Roll], None] | None = None,
) -> str:
    """Plays that fight of that seed on `fight`, which must not have begun. Returns who won, if any.

    `on_step` gets a short title after each thing that a creature does, and at each change of turn.
    """
    oracle = _OpenOracle(seed, len(fight.creatures), on_roll)
    actuator = _PausingActuator(Scene(fight, rules, oracle, witness), on_step)
    return Referee(actuator, oracle, tactics, PathCache()).play(number)
