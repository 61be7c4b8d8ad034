"""Reads lines of resistances and immunities, which mix damage types, conditions and provisos."""

import re
from dataclasses import dataclass, field

from knockabout.engine.model.conditions import SRD_CONDITIONS
from knockabout.engine.model.damage import DAMAGE_TYPES, NONMAGICAL, PHYSICAL_TYPES
from knockabout.importers.pattern import Pattern
from knockabout.importers.prose.damage import DAMAGE_TYPE
from knockabout.importers.prose.wording import tidy

_CONDITIONS = {name: name for name in [*SRD_CONDITIONS, "exhaustion"]} | {
    "exhausted": "exhaustion",
    "paralysed": "paralyzed",
    "paralysis": "paralyzed",
}
_WORD = Pattern(rf"\b(?:{DAMAGE_TYPE}|{'|'.join(_CONDITIONS)})\b")
_FILLER = Pattern(rf"{_WORD.pattern}|\b(?:and|or|damage|none)\b|[ ,./&-]")
_NONMAGICAL = Pattern(r"non-? ?magic|(?:not|n't) magic")
# A proviso runs from its first word to the end of the group, or fills a bracket.
_PART = Pattern(r"(?:[^,(]|\([^()]*\)?)+")
_PROVISO = Pattern(r"\b(?:from|that|while|except|if|when|in|with|by)\b")


@dataclass
class Defences:
    damage: list[str] = field(default_factory=list)
    warded: list[str] = field(default_factory=list)  # from a spell, so not innate
    conditions: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def read_defences(line: str) -> Defences:
    defences = Defences()
    for group in tidy(line).split(";"):
        _read_group(group.strip(), defences)
    return defences


def _read_group(printed: str, defences: Defences) -> None:
    group = printed.lower()
    if _NONMAGICAL.search(group):
        words = _WORD.findall(group)
        physical = [word for word in words if word in PHYSICAL_TYPES] or list(PHYSICAL_TYPES)
        held = defences.warded if "stoneskin" in group else defences.damage
        held += [NONMAGICAL + word for word in physical]
        _add([word for word in words if word not in PHYSICAL_TYPES], defences)
        if re.search(r"silver|adamant|iron|while|\bin\b", group):
            defences.unread.append(printed)
        return
    parts = _PART.findall(group)
    doubtful = [part for part in parts if _FILLER.sub("", part)]
    for part in parts:
        words = _WORD.findall(part)
        # "Bludgeoning, piercing, and slashing while in dim light" limits all three.
        limited = any(_PROVISO.search(each) and "slashing" in each for each in doubtful)
        if part not in doubtful and not (limited and set(words) <= set(PHYSICAL_TYPES)):
            _add(words, defences)
        elif "(except" in part:
            _add(words[:1], defences)
    if doubtful:
        defences.unread.append(printed)


def _add(words: list[str], defences: Defences) -> None:
    defences.damage += [word for word in words if word in DAMAGE_TYPES]
    defences.conditions += [_CONDITIONS[word] for word in words if word in _CONDITIONS]
