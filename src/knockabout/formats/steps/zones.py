"""Steps that leave an area on the map."""

from typing import Annotated, Any

from pydantic import Field

from knockabout.engine.actions.steps.move_zone import AimZoneStep, MoveZoneStep
from knockabout.engine.actions.steps.zone import ChangeZoneStep, ZoneStep
from knockabout.engine.model.action import FREE, SPELL
from knockabout.engine.model.status import Status, Zone
from knockabout.engine.model.step import Step
from knockabout.errors import InputError
from knockabout.formats.base import (
    Name,
    Whole,
    validated,
)
from knockabout.formats.status import ZoneTraitsSpec
from knockabout.formats.steps.base import Builder, StepSpec, require_aim
from knockabout.formats.values import (
    Feet,
    Rounds,
)

_LONGEST_NAME = 190
_ANYWHERE_FT = 1000
_ANY_NUMBER = 100


class ZoneStepSpec(StepSpec, ZoneTraitsSpec):
    rounds: Annotated[Rounds, Field(ge=1)] = 10

    def build(self, builder: Builder) -> Step:
        traits = {
            key: value for key, value in self.to_data().items() if key not in ("do", "rounds")
        }
        zone, at_once = builder.zone(validated(ZoneTraitsSpec, traits))
        return ZoneStep(zone, self.rounds, at_once, self._stand_in(builder, zone))

    def _stand_in(self, builder: Builder, zone: Zone) -> Status:
        """Free actions by which the GM says who is caught in it, and who is inside it."""
        attack = builder.attack
        later = [one for one in self.triggers if set(one.on) != {"cast"}]
        caught = f"caught in {attack.name}"[:_LONGEST_NAME]
        steps: dict[str, dict[str, Any]] = {
            caught + f" ({number})" * (number > 1): {"do": "ongoing", "steps": trigger.steps}
            for number, trigger in enumerate(later, 1)
        }
        if zone.confers is not None:
            steps[f"inside {attack.name}"[:_LONGEST_NAME]] = {
                "do": "apply",
                "name": zone.confers.title,
                "status": self.confers,
                "with": self.values,
                "conditions": self.conditions,
                "rounds": self.rounds,
                "sustained": attack.concentration,
            }
            steps[f"out of {attack.name}"[:_LONGEST_NAME]] = {
                "do": "end",
                "statuses": zone.confers.key,
            }
        actions = [
            {
                "name": name,
                "cost": FREE,
                "magical": attack.magical or attack.kind == SPELL,
                "range_ft": _ANYWHERE_FT,
                "targets": _ANY_NUMBER,
                "steps": [step],
            }
            for name, step in steps.items()
        ]
        return builder.status({"name": attack.name, "actions": actions})


class ChangeZoneSpec(StepSpec, ZoneTraitsSpec):
    height_ft: Annotated[Whole, Field(ge=5, le=1000)]  # since it has no area to give it one

    def build(self, builder: Builder) -> Step:
        if self.follows:
            raise InputError("a zone that has changed cannot follow its source")
        traits = {key: value for key, value in self.to_data().items() if key != "do"}
        return ChangeZoneStep(builder.zone(validated(ZoneTraitsSpec, traits))[0])


class MoveZoneSpec(StepSpec):
    zone: Name
    distance_ft: Annotated[Feet, Field(ge=5)]

    def build(self, builder: Builder) -> Step:
        require_aim(builder, self.do)
        return MoveZoneStep(self.zone, self.distance_ft)


class AimZoneSpec(StepSpec):
    zone: Name

    def build(self, builder: Builder) -> Step:
        require_aim(builder, self.do)
        return AimZoneStep(self.zone)


SPECS: dict[str, type[StepSpec]] = {
    "zone": ZoneStepSpec,
    "change zone": ChangeZoneSpec,
    "move zone": MoveZoneSpec,
    "aim zone": AimZoneSpec,
}
