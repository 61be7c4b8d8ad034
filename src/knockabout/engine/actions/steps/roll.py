"""A roll on a table, made for each target."""

from typing import Final

from knockabout.engine.actions.steps.save import SaveStep
from knockabout.engine.dice.dice import Dice
from knockabout.engine.dice.weights import weights
from knockabout.engine.kernel.hit import GATHERING_DICE, HURT, Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, any_could_change, in_words, run_steps, runnable
from knockabout.engine.model.step import Outlook, Step

TABLE: Final = Ask("table", "roll for {}")


class _Lands(Runnable):
    def __init__(self) -> None:
        self.stage = GATHERING_DICE

    def run(self, scene: Scene, hit: Hit) -> None:
        hit.landed = True

    def could_change(self, hit: Hit) -> bool:
        return False

    def describe(self) -> str:
        return ""

    def foresee(self, outlook: Outlook, chance: int) -> None:
        pass


class RollStep(Runnable):
    """Each row runs from its own number up to the next row's. The first starts at the lowest."""

    def __init__(
        self, dice: Dice, rows: dict[int, tuple[Step, ...]], name: str, twice_on_highest: bool
    ) -> None:
        self.stage = GATHERING_DICE
        self.dice = dice
        self.starts = tuple(sorted(rows))
        self.rows = [rows[start] for start in self.starts]
        self.per_target = any(runnable(step).per_target for row in self.rows for step in row)
        self.name = name  # if not the action's
        self.twice_on_highest = twice_on_highest  # two more rolls, which cannot show it again
        steps = [step for row in self.rows for step in row]
        saves = [step for step in steps if isinstance(step, SaveStep)]
        self.only_saves = bool(saves) and len(saves) == len(steps)
        for save in saves if self.only_saves else []:
            save.riders = (*save.riders, _Lands())
            save.stage = min(save.stage, HURT)  # odds take it as settled from then on

    def run(self, scene: Scene, hit: Hit) -> None:
        action = hit.action
        if self.only_saves and action.to_hit is None and action.save is None:
            hit.landed = False  # until one of them is failed
        dice, cuts = self.dice, self.starts[1:]
        row = self._row(scene, hit, dice, (*cuts, dice.highest) if self.twice_on_highest else cuts)
        if row < len(self.rows):
            run_steps(scene, hit, self.rows[row])
            return
        for _ in range(2):
            row = self._row(scene, hit, Dice(1, dice.sides - 1, dice.bonus), cuts)
            run_steps(scene, hit, self.rows[row])

    def _row(self, scene: Scene, hit: Hit, dice: Dice, cuts: tuple[int, ...]) -> int:
        return scene.oracle.band(TABLE, hit.target, self.name or hit.action.name, dice, cuts)

    def could_change(self, hit: Hit) -> bool:
        return any(any_could_change(row, hit) for row in self.rows)

    def describe(self) -> str:
        rows = [
            f"{first}{f' to {last}' if last > first else ''}, {in_words(row)}"
            for (first, last), row in zip(self._spans(), self.rows, strict=True)
            if in_words(row)
        ]
        if self.twice_on_highest:
            rows.append(f"{self.dice.highest}, two of these")
        return f"by {self.dice}: {'; '.join(rows)}" if rows else ""

    def foresee(self, outlook: Outlook, chance: int) -> None:
        totals = weights(self.dice)
        all_ways = sum([ways for _, ways in totals])
        for (first, last), row in zip(self._spans(), self.rows, strict=True):
            ways = sum([ways for total, ways in totals if first <= total <= last])
            outlook.foresee(row, chance * ways // all_ways)

    def _spans(self) -> list[tuple[int, int]]:
        end = self.dice.highest + (0 if self.twice_on_highest else 1)
        afters = (*self.starts[1:], end)
        return [(first, after - 1) for first, after in zip(self.starts, afters, strict=True)]
