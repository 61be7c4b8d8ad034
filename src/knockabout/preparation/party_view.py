"""The party as the pages show it: its record, and what each fight does to it."""

from typing_extensions import TypedDict

from knockabout.preparation.party import Member, Party
from knockabout.preparation.wounds import ByHand, InFight, RecordEntry, Rest, ShortRest, Wounds


class UsesLeft(TypedDict):
    name: str
    left: int
    most: int


class MemberView(TypedDict):
    id: str
    name: str
    hp: int
    max_hp: int
    temp_hp: int
    exhaustion: int
    dead: bool
    pools: list[UsesLeft]
    form: dict[str, str]


class Changed(TypedDict):
    id: str
    name: str
    changes: list[str]


class Unfinished(TypedDict):
    id: int
    name: str
    pcs: list[Changed]


class InFightView(Changed):
    unsaved: bool
    if_switched: list[str]  # what making it a rehearsal, or making it count, would do to the record
    since: str  # what has happened that makes this an old fight, if anything has
    record: str


class FightChanges(TypedDict):
    rehearsal: bool
    can_switch: bool
    pcs: list[InFightView]


def member_view(member: Member) -> MemberView:
    wounds = member.record.wounds
    return {
        "id": member.id,
        "name": member.name,
        "hp": member.hp_with(wounds),
        "max_hp": member.max_hp_with(wounds),
        "temp_hp": wounds.temp_hp,
        "exhaustion": wounds.exhaustion,
        "dead": wounds.dead,
        "pools": [
            {"name": pool, "left": left, "most": member.pools[pool]}
            for pool, left in member.left_with(wounds).items()
        ],
        "form": wounds_form(member),
    }


def wounds_form(member: Member) -> dict[str, str]:
    wounds = member.record.carried
    form = {"hp": member.hp_with(wounds), "temp_hp": wounds.temp_hp}
    form |= {"exhaustion": wounds.exhaustion}
    form |= {f"left.{pool}": left for pool, left in member.left_with(wounds).items()}
    return {key: str(number) for key, number in form.items()}


def unfinished_fights(party: Party) -> list[Unfinished]:
    """Those with wounds that the record does not hold yet, and that the next fight would carry."""
    fights: dict[int, Unfinished] = {}
    for member in party.members.values():
        for entry in member.record.current():
            if entry.is_unsaved:
                new: Unfinished = {"id": entry.fight, "name": entry.name, "pcs": []}
                before, after = map(entry.for_record, (entry.saved or entry.began, entry.now))
                changes = _changes(member, before, after)
                pc: Changed = {"id": member.id, "name": member.name, "changes": changes}
                fights.setdefault(entry.fight, new)["pcs"].append(pc)
    return list(fights.values())


def fight_changes(party: Party, fight_id: int) -> FightChanges | None:
    """What a fight has done to each member, and whether that counts. None if it has no members."""
    entries = party.in_fight(fight_id)
    if not entries:
        return None
    pcs = [_in_fight(member, entry) for member, entry in entries]
    return {
        "rehearsal": all(entry.rehearsal for _, entry in entries),
        # Not once a rest, say, has left nothing of it to take out or to put in.
        "can_switch": any(pc["if_switched"] or not pc["since"] for pc in pcs),
        "pcs": pcs,
    }


def _in_fight(member: Member, entry: InFight) -> InFightView:
    later, wounds = member.record.overtaken_by(entry), member.record.wounds
    hp = f"{member.hp_with(wounds)}/{member.max_hp_with(wounds)} HP"
    return {
        "id": member.id,
        "name": member.name,
        "changes": _changes(member, entry.for_record(entry.began), entry.for_record(entry.now)),
        "if_switched": _changes(member, member.record.carried, member.if_switched(entry.fight)),
        "unsaved": entry.is_unsaved,
        "since": _in_words(later) if later else "",
        "record": "dead" if wounds.dead else hp,
    }


def _in_words(entry: RecordEntry) -> str:
    if isinstance(entry, Rest):
        return "a long rest"
    if isinstance(entry, ShortRest):
        return "a short rest"
    return "wounds set by hand" if isinstance(entry, ByHand) else f"“{entry.name}”"


def _changes(member: Member, before: Wounds, after: Wounds) -> list[str]:
    old, new = _figures(member, before), _figures(member, after)
    life = [] if before.dead == after.dead else ["dead" if after.dead else "alive"]
    return life + [f"{key} {old[key]} → {new[key]}" for key in old if old[key] != new[key]]


def _figures(member: Member, wounds: Wounds) -> dict[str, int]:
    return {
        "HP": member.hp_with(wounds),
        "temporary HP": wounds.temp_hp,
        "exhaustion": wounds.exhaustion,
        **member.left_with(wounds),
    }
