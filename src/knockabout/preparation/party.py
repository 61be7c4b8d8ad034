"""The party: PCs who are entered once, and bring their wounds from fight to fight."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count

from knockabout.encounters.mustering import muster
from knockabout.errors import InputError
from knockabout.formats.base import folded, validated
from knockabout.formats.encounter import PlacedCreature
from knockabout.model.battlemap import Battlemap, Square
from knockabout.model.creature import DEAD, Creature
from knockabout.model.fight import Fight
from knockabout.preparation.plans import Plan
from knockabout.store.campaign import Campaign
from knockabout.store.journal import SavedFight
from knockabout.table.records import Data
from knockabout.table.saving import load_board

_PARTY = "party"
# What an encounter decides for itself. All else in a member's entry comes from the party.
PLACEMENT_KEYS = ("at", "side", "hidden", "altitude_ft", "conditions")
WOUND_KEYS = ("current_hp", "temp_hp", "exhaustion", "spent")


@dataclass
class Wounds:
    """Counted from full health, so that they still make sense when a PC gains a level."""

    damage: int = 0
    temp_hp: int = 0
    exhaustion: int = 0
    spent: dict[str, int] = field(default_factory=dict)
    dead: bool = False

    @classmethod
    def of(cls, creature: Creature) -> "Wounds":
        spent = {pool: used for pool in creature.stats.pools if (used := creature.count(pool))}
        damage, dead = creature.stats.hp - creature.hp, creature.life == DEAD
        return cls(damage, creature.temp_hp, min(creature.exhaustion, 5), spent, dead)

    def after_long_rest(self) -> "Wounds":
        return self if self.dead else Wounds(exhaustion=max(0, self.exhaustion - 1))


@dataclass
class Member:
    id: str
    sheet: Data  # a `[[creature]]` entry, with no place and no wounds
    # Its HP and its slots and uses when fresh, by the rules of one edition.
    edition: int = 0
    hp: int = 0
    pools: dict[str, int] = field(default_factory=dict)
    wounds: Wounds = field(default_factory=Wounds)
    # Each of its fights as last seen: the revision, and its wounds there. Only a fight in which
    # those have changed since overrides `wounds`, so a look at an old fight undoes no rest.
    fights: dict[str, Data] = field(default_factory=dict)

    def measure(self, edition: int) -> None:
        nowhere = Fight(edition, Battlemap(1, [Square()], {}), [])
        [creature], _ = muster(nowhere, validated(PlacedCreature, self.sheet))
        self.edition, self.hp, self.pools = edition, creature.stats.hp, creature.stats.pools

    def seen_in(self, fight: SavedFight) -> Data:
        creature = load_board(fight.head().moment).fight.creature(self.id)
        return {"revision": fight.revision, "wounds": vars(Wounds.of(creature))}

    def entry(self) -> Data:
        wounds = self.wounds
        spent = {
            pool: min(used, self.pools[pool])
            for pool, used in wounds.spent.items()
            if pool in self.pools
        }
        state = {"temp_hp": wounds.temp_hp, "exhaustion": wounds.exhaustion, "spent": spent}
        entry = self.sheet | {key: value for key, value in state.items() if value}
        if wounds.damage:
            entry["current_hp"] = max(0, self.hp - wounds.damage)
        return entry | {"id": self.id, "pc": True}


class Party:
    """Use it only within one of the campaign's transactions."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._played = [campaign.fight(fight["id"]) for fight in campaign.fights()]
        self.members = {
            key: self._up_to_date(Member(**data | {"wounds": Wounds(**data["wounds"])}))
            for key, data in sorted(campaign.documents.all(_PARTY).items())
        }

    def _up_to_date(self, member: Member) -> Member:
        earlier, member.fights = member.fights, {}
        for fight in reversed(self._played):
            if seen := earlier.get(str(fight.id)):
                now = seen if seen["revision"] == fight.revision else member.seen_in(fight)
                member.fights[str(fight.id)] = now
                if now["wounds"] != seen["wounds"]:
                    member.wounds = Wounds(**now["wounds"])
        return member

    def member(self, member_id: str) -> Member:
        if member_id not in self.members:
            raise InputError(f'the party has nobody with the id "{member_id}"')
        return self.members[member_id]

    def save(self, member: Member) -> None:
        self.members[member.id] = member
        document = vars(member) | {"wounds": vars(member.wounds)}
        self._campaign.documents.save(_PARTY, member.id, document)

    def enrol(self, member_id: str, entry: Data, edition: int) -> Member:
        """Adds a PC, or gives one a new sheet. Its wounds stay."""
        not_its_own = (*PLACEMENT_KEYS, *WOUND_KEYS, "id", "pc", "count", "also_at")
        sheet = {key: value for key, value in entry.items() if key not in not_its_own}
        member = Member(member_id, sheet)
        member.measure(edition)
        if earlier := self.members.get(member_id):
            member.wounds, member.fights = earlier.wounds, earlier.fights
        self.save(member)
        return member

    def save_all(self) -> None:
        """Writes everyone's wounds down, so that they outlast the fights in which they came."""
        for member in list(self.members.values()):
            self.save(member)

    def dismiss(self, member_id: str) -> None:
        self._campaign.documents.save(_PARTY, self.member(member_id).id, None)
        del self.members[member_id]

    def new_id(self, name: str, taken: set[str]) -> str:
        stem = re.sub(r"\W+", "-", folded(name))[:40].strip("-") or "pc"
        candidates = chain([stem], (f"{stem}{number}" for number in count(2)))
        return next(one for one in candidates if one not in taken and one not in self.members)

    def in_plan(self, plan: Plan) -> list[Member]:
        return [self.members[key] for key in plan.party if key in self.members]

    def refresh(self, plan: Plan) -> Plan:
        """Gives the plan's members their sheets and wounds of today, and drops any who left."""
        edition = plan.data.get("edition", 2014)
        for one in self.members.values():
            if one.edition != edition:
                with suppress(InputError):  # the editor shows it beside the PC
                    one.measure(edition)
        members = {member.id: member for member in self.in_plan(plan)}
        left = set(plan.party) - members.keys()
        plan.entries[:] = [entry for entry in plan.entries if entry.get("id") not in left]
        plan.party = list(members)
        for position, entry in enumerate(plan.entries):
            if member := members.get(entry.get("id", "")):
                placement = {key: entry[key] for key in PLACEMENT_KEYS if key in entry}
                plan.entries[position] = member.entry() | placement
        return plan

    def enter(self, plan: Plan, fight: SavedFight) -> None:
        for member in self.in_plan(plan):
            if not member.wounds.dead:
                member.fights[str(fight.id)] = member.seen_in(fight)
                self.save(member)
