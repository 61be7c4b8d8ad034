"""Reads the limits in an entry's heading: `Wing Attack (Costs 2 Actions)`."""

import re
from dataclasses import dataclass

from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft

_BRACKETS = Pattern(r" ?\(([^()]*)\)")
_RECHARGE = Pattern(r"recharge:? ?([2-6])(?: ?-+ ?6)?")
_USES = Pattern(r"(\d\d?) ?(?:/|per) ?(?:day|(?:short |long |short or long )?rest)(?: each)?")
_AFTER_REST = Pattern(r"recharges? (?:after|on) an? .*rest")
_COST = Pattern(r"(?:costs? )?(\d) (?:legendary )?actions?")
_UNDERSTOOD = Pattern(r"1/turn|or \d+/day in lair|bite in beast form")


@dataclass(frozen=True)
class Heading:
    name: str
    limits: Draft  # recharge, uses and legendary_cost, as an attack spells them
    proviso: str  # any other bracket, such as "Hybrid Form Only"


def read_heading(printed: str) -> Heading:
    limits: Draft = {}
    provisos: list[str] = []
    for bracket in _BRACKETS.findall(printed):
        for part in re.split("[;,] ?", bracket):
            words = part.lower()
            if found := _RECHARGE.fullmatch(words):
                limits["recharge"] = int(found[1])
            elif found := _USES.fullmatch(words):
                limits["uses"] = int(found[1])
            elif _AFTER_REST.fullmatch(words):
                limits["uses"] = 1
            elif found := _COST.fullmatch(words):
                limits["legendary_cost"] = int(found[1])
            elif not _UNDERSTOOD.fullmatch(words):
                provisos.append(part)
    name = _BRACKETS.sub("", printed).strip(" .,:")
    return Heading(name or printed, limits, ", ".join(provisos))
