"""Prepared encounters in a campaign, each with its recent versions for undo."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache

from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.battlemap import MapSpec
from knockabout.formats.encounter import EncounterSpec
from knockabout.model.battlemap import Battlemap
from knockabout.store.campaign import Campaign
from knockabout.table.records import Data

UNDO_DEPTH = 100
_PLANS = "plan"


@lru_cache(maxsize=8)
def _read_map(text: str) -> tuple[MapSpec, Battlemap]:
    """One edit lays the plan out several times, and surveying a large map is most of that."""
    spec = validated(MapSpec, json.loads(text))
    return spec, spec.to_battlemap()


@dataclass
class Plan:
    """An encounter file's data, always with a map, and what a file does not hold."""

    data: Data
    picture: str | None = None
    mapless: bool = False
    party: list[str] = field(default_factory=list)  # the ids of the entries that follow the party

    @property
    def spec(self) -> EncounterSpec:
        rest = {key: value for key, value in self.data.items() if key != "map"}
        return validated(EncounterSpec, rest).model_copy(update={"map": self._map[0]})

    @property
    def battlemap(self) -> Battlemap:
        return self._map[1]

    @property
    def _map(self) -> tuple[MapSpec, Battlemap]:
        return _read_map(json.dumps(self.data["map"]))

    @property
    def entries(self) -> list[Data]:
        entries: list[Data] = self.data.setdefault("creature", [])
        return entries


class SavedPlan:
    """Use it only within one of the campaign's transactions."""

    def __init__(self, campaign: Campaign, plan_id: int) -> None:
        self._campaign, self.id = campaign, plan_id
        self._versions = f"{_PLANS} {plan_id}"
        self._head: Data = campaign.documents.get(_PLANS, str(plan_id))
        if self._head is None:
            raise InputError(f"this campaign has no prepared encounter {plan_id}")

    @classmethod
    def add(cls, campaign: Campaign, plan: Plan) -> "SavedPlan":
        # An id is never used again, so that a stale tab cannot edit a stranger.
        plan_id = (campaign.documents.get("last id", _PLANS) or 0) + 1
        campaign.documents.save("last id", _PLANS, plan_id)
        campaign.documents.save(_PLANS, str(plan_id), {"oldest": 0, "current": -1, "newest": -1})
        saved = cls(campaign, plan_id)
        saved.save(plan)
        return saved

    @classmethod
    def every(cls, campaign: Campaign) -> list["SavedPlan"]:
        """The last changed first."""
        plans = [cls(campaign, int(key)) for key in campaign.documents.all(_PLANS)]
        return sorted(plans, key=lambda plan: (plan.changed_at, plan.id), reverse=True)

    @property
    def changed_at(self) -> str:
        return str(self._head["changed_at"])

    def load(self) -> Plan:
        return Plan(**self._campaign.documents.get(self._versions, str(self._head["current"])))

    def save(self, plan: Plan) -> None:
        head = self._head
        current = head["current"] + 1
        oldest = max(head["oldest"], current - UNDO_DEPTH)
        self._forget(*range(head["oldest"], oldest), *range(current, head["newest"] + 1))
        self._campaign.documents.save(self._versions, str(current), vars(plan))
        self._move(oldest=oldest, current=current, newest=current)

    def can_step(self, by: int) -> bool:
        """-1 is undo, and 1 redo."""
        return bool(self._head["oldest"] <= self._head["current"] + by <= self._head["newest"])

    def step(self, by: int) -> None:
        if self.can_step(by):
            self._move(current=self._head["current"] + by)

    def pictures(self) -> set[str]:
        """All that undo or redo could bring back."""
        versions = self._campaign.documents.all(self._versions).values()
        return {version["picture"] for version in versions if version["picture"]}

    def delete(self) -> None:
        self._forget(*range(self._head["oldest"], self._head["newest"] + 1))
        self._campaign.documents.save(_PLANS, str(self.id), None)

    def _forget(self, *versions: int) -> None:
        for version in versions:
            self._campaign.documents.save(self._versions, str(version), None)

    def _move(self, **marks: int) -> None:
        self._head |= marks | {"changed_at": datetime.now(UTC).isoformat()}
        self._campaign.documents.save(_PLANS, str(self.id), self._head)
