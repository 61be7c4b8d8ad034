"""Prepared encounters in a campaign, each with its recent versions for undo."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache

from knockabout.encounters.carrying import own_monster_of
from knockabout.encounters.placement import label_of
from knockabout.engine.model.battlemap import Battlemap
from knockabout.engine.model.names import folded
from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.battlemap import MapSpec
from knockabout.formats.encounter import EncounterSpec, PlacedCreature
from knockabout.preparation.copies import Copies, Keys
from knockabout.preparation.own_content import with_own_content
from knockabout.preparation.party_change import PartyChange
from knockabout.store.campaign import Campaign
from knockabout.store.damage import DamagedError, reading
from knockabout.table.records import Data

UNDO_DEPTH = 100
_PLANS = "plan"
_A_PLAN = "this prepared encounter"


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
    copies: Keys = field(default_factory=dict)  # where its `[[monster]]` tables come from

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

    def label_of(self, entry: PlacedCreature) -> str:
        """How the page names a group. A library monster's name may change, unlike its key."""
        is_own_monster = not (entry.id or entry.name or entry.srd)
        key = self.copies.get(folded(entry.monster or "")) if is_own_monster else None
        return key or label_of(entry)

    @property
    def entries(self) -> list[Data]:
        entries: list[Data] = self.data.setdefault("creature", [])
        return entries


class SavedPlan:
    """Use it only within one of the campaign's transactions.

    A damaged one can be listed and deleted. Anything else raises `DamagedError`.
    """

    def __init__(self, campaign: Campaign, plan_id: int) -> None:
        self._documents, self._copies, self.id = campaign.documents, Copies(campaign), plan_id
        self._campaign = campaign
        self._versions, self._party_changes = f"{_PLANS} {plan_id}", f"party change {plan_id}"
        if str(plan_id) not in self._documents.keys(_PLANS):
            raise InputError(f"this campaign has no prepared encounter {plan_id}")

    @classmethod
    def add(cls, campaign: Campaign, plan: Plan) -> "SavedPlan":
        # An id is never used again, so that a stale tab cannot edit a stranger.
        documents = campaign.documents
        used = [int(key) for key in documents.keys(_PLANS)]
        with suppress(DamagedError):
            used.append(documents.get("last id", _PLANS) or 0)
        plan_id = max(used, default=0) + 1
        documents.save("last id", _PLANS, plan_id)
        documents.save(_PLANS, str(plan_id), {"oldest": 0, "current": -1, "newest": -1})
        saved = cls(campaign, plan_id)
        saved.save(plan)
        return saved

    @classmethod
    def every(cls, campaign: Campaign) -> list["SavedPlan"]:
        """The last changed first."""
        plans = [cls(campaign, int(key)) for key in campaign.documents.keys(_PLANS)]
        return sorted(plans, key=lambda plan: (plan.changed_at, plan.id), reverse=True)

    @property
    def revision(self) -> int:
        """Rises with each edit, undo and redo."""
        return self._documents.revision(_PLANS, str(self.id))

    @property
    def changed_at(self) -> str:
        with suppress(DamagedError), reading(_A_PLAN):
            return str(self._documents.get(_PLANS, str(self.id))["changed_at"])
        return ""

    def load(self) -> Plan:
        return self._with_own_content(self._filled_in(self._stored(str(self._marks()[1]))))

    def keep_own_content(self) -> None:
        """Saves the copies that `load` brings up to date. It is no edit, so nothing can undo it."""
        version = str(self._marks()[1])
        if (plan := self.load()).entries != self._filled_in(self._stored(version)).entries:
            self._store(version, plan)

    def save(self, plan: Plan, party_change: PartyChange | None = None) -> None:
        was_oldest, was_current, was_newest = self._marks()
        current = was_current + 1
        oldest = max(was_oldest, current - UNDO_DEPTH)
        for version in (*range(was_oldest, oldest), *range(current, was_newest + 1)):
            self._drop(str(version))
        self._store(str(current), plan)
        self._documents.save(self._party_changes, str(current), party_change and vars(party_change))
        self._mark(oldest, current, current)

    def can_step(self, by: int) -> bool:
        """-1 is undo, and 1 redo."""
        oldest, current, newest = self._marks()
        return oldest <= current + by <= newest

    def step(self, by: int) -> None:
        if self.can_step(by):
            if (change := self._party_change(by)) and not self.leaves_party(by):
                change.apply(self._documents)
            oldest, current, newest = self._marks()
            self._mark(oldest, current + by, newest)

    def leaves_party(self, by: int) -> bool:
        """Whether that step changed the party in a way that it would now lose work to repeat."""
        change = self._party_change(by)
        if change is None:
            return False
        return not change.fits(self._documents) or (by < 0 and self._others_have(change.leavers))

    def pictures(self) -> set[str]:
        """All that undo or redo could bring back."""
        return {plan.picture for plan in self._sound_versions().values() if plan.picture}

    def settle_monsters(self) -> set[str]:
        """Ties down each monster that a version only names. Returns the keys of all its copies."""
        keys: set[str] = set()
        for version, plan in self._sound_versions().items():
            if set(map(own_monster_of, plan.entries)) - {None, *plan.copies}:
                self._store(version, self._filled_in(plan))
                keys.update(self._stored(version).copies.values())
            keys.update(plan.copies.values())
        return keys

    def delete(self) -> None:
        for version in self._documents.keys(self._versions):
            self._drop(version)
        self._documents.save(_PLANS, str(self.id), None)

    def _drop(self, version: str) -> None:
        for kind in (self._versions, self._party_changes):
            self._documents.save(kind, version, None)

    def _party_change(self, by: int) -> PartyChange | None:
        """What that step would do to the party. Each is kept with the version that it led to."""
        version = str(self._marks()[1] + max(by, 0))
        with suppress(DamagedError), reading(_A_PLAN):
            if self.can_step(by) and (stored := self._documents.get(self._party_changes, version)):
                return PartyChange(**stored) if by > 0 else PartyChange(**stored).reversed()
        return None

    def _others_have(self, members: set[str]) -> bool:
        for other in SavedPlan.every(self._campaign) if members else ():
            with suppress(DamagedError):
                if other.id != self.id and members & {*other._stored(str(other._marks()[1])).party}:
                    return True
        return False

    def _stored(self, version: str) -> Plan:
        """Without its `[[monster]]` tables."""
        with reading(_A_PLAN):
            plan = Plan(**self._documents.get(self._versions, version))
            if "map" not in plan.data:
                raise KeyError("map")
            return plan

    def _sound_versions(self) -> dict[str, Plan]:
        plans = {}
        for version in self._documents.keys(self._versions):
            with suppress(DamagedError):
                plans[version] = self._stored(version)
        return plans

    def _filled_in(self, plan: Plan) -> Plan:
        plan.copies = self._copies.fill_in(plan.data, plan.copies)
        return plan

    @staticmethod
    def _with_own_content(plan: Plan) -> Plan:
        """The party's members have theirs from the party."""
        edition, monsters = plan.data.get("edition", 2014), plan.data.get("monster", [])
        plan.entries[:] = [
            one if one.get("id") in plan.party else with_own_content(one, edition, monsters)
            for one in plan.entries
        ]
        return plan

    def _store(self, version: str, plan: Plan) -> None:
        plan = self._with_own_content(plan)
        data = plan.data | {"creature": [dict(entry) for entry in plan.entries]}
        data["monster"] = list(data.get("monster", []))
        copies = self._copies.take_out(data, plan.copies)
        self._documents.save(self._versions, version, vars(plan) | {"data": data, "copies": copies})

    def _marks(self) -> tuple[int, int, int]:
        """The numbers of its oldest version, its current one and its newest."""
        with reading(_A_PLAN):
            head = self._documents.get(_PLANS, str(self.id))
            return int(head["oldest"]), int(head["current"]), int(head["newest"])

    def _mark(self, oldest: int, current: int, newest: int) -> None:
        marks = {"oldest": oldest, "current": current, "newest": newest}
        changed_at = datetime.now(UTC).isoformat()
        self._documents.save(_PLANS, str(self.id), marks | {"changed_at": changed_at})
