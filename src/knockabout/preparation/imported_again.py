"""A PC's new sheet from another tool, merged with what the GM has made of the last one."""

from typing import Any

from knockabout.engine.model.names import capitalised, folded
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.faults import key_in_words
from knockabout.preparation.party import Member
from knockabout.table.records import Data

_CLASS_KEYS = ("class", "classes", "subclass", "level")
# A typed sheet's values of these would hide what follows from an imported one's class.
_FOLLOW_FROM_CLASS = (
    *("proficiency", "attacks_per_action", "sneak_attack", "saves", "skills"),
    *("initiative", "speed_ft", "monster", "srd"),
)


def merged_sheet(member: Member, sheet: Data) -> Data:
    """Its classes are always the file's, since those keys make sense only together."""
    dropped = _CLASS_KEYS if member.as_imported else (*_CLASS_KEYS, *_FOLLOW_FROM_CLASS)
    own = {key: value for key, value in member.sheet.items() if key not in dropped}
    before = {key: value for key, value in member.as_imported.items() if key not in dropped}
    if not member.as_imported and "spellcasting" in own:
        own["spellcasting"] = {
            k: v for k, v in own["spellcasting"].items() if k in ("spells", "innate")
        }
    return validated(CreatureSpec, _merged(before, own, sheet)).to_data()


def _merged(before: Any, own: Any, new: Any) -> Any:
    """What the file has changed since `before`, made in the GM's `own`. None is no value at all."""
    if new == before:
        return own
    if isinstance(own, dict) and isinstance(new or {}, dict):
        before, new = before if isinstance(before, dict) else {}, new or {}
        merged = {key: _merged(before.get(key), own.get(key), new.get(key)) for key in own | new}
        return {key: value for key, value in merged.items() if value is not None} or None
    if (
        isinstance(own, list)
        and isinstance(new or [], list)
        and not any(isinstance(one, int) for one in own)
    ):
        by_name = _merged(
            *({_name_of(one): one for one in some or []} for some in (before, own, new))
        )
        return list((by_name or {}).values()) or None
    return new


def _name_of(entry: Any) -> str:
    if not isinstance(entry, dict):
        return str(entry)
    return folded(entry.get("name") or entry.get("weapon") or entry.get("spell") or "")


def changes_between(old: Data, new: Data, place: str = "") -> list[str]:
    changes = []
    for key in old | new:
        before, after = old.get(key), new.get(key)
        label = capitalised(f"{place} {key_in_words(key)}".strip())
        if before == after or key in ("imported", "own"):
            continue
        if isinstance(before or after, dict) and isinstance(after or before, dict):
            changes += changes_between(
                before or {}, after or {}, "" if key == "spellcasting" else label
            )
        elif isinstance(before or after, list) and key != "slots":
            had, has = ({_name_of(one): one for one in some or []} for some in (before, after))
            for verb, names in (
                ("gains", [name for name in has if name not in had]),
                ("loses", [name for name in had if name not in has]),
                ("changes", [name for name in has if had.get(name, has[name]) != has[name]]),
            ):
                changes += [f"{label}: {verb} {', '.join(names)}"] if names else []
        else:
            changes.append(f"{label}: {_shown(before)} \u2192 {_shown(after)}")
    return changes


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "/".join(map(str, value))
    return (
        "as usual"
        if value is None
        else str(value).lower()
        if isinstance(value, bool)
        else str(value)
    )
