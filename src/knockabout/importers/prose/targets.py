"""Reads whom an ability affects: its area or range, and the limits on its targets."""

from dataclasses import dataclass

from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft
from knockabout.importers.prose.wording import COUNT, CREATURE_TYPE, NUMBER, SIZE, count_of

_FOOT = rf"({NUMBER})-foot"
_CONE_OR_CUBE = Pattern(rf"{_FOOT} (cone|cube)")
_LINE = Pattern(
    rf"{_FOOT} (?:long,? (?:and )?(?:\d+-foot wide )?)?line|line\b[\w ]{{0,30}}? ({NUMBER}) ft long"
)
_WIDTH = Pattern(rf"({NUMBER})(?:-foot| ft) wide")
_SPHERE = Pattern(rf"{_FOOT} (?:radius|emanation|sphere)")
_AROUND = Pattern(rf"\b(?:each|every|all|any|one or more) [^.]{{0,80}}?within ({NUMBER}) ft")
_POINT = Pattern(rf"\ba point [\w' ]{{0,40}}?within ({NUMBER}) ft")
_WITHIN = Pattern(rf"within ({NUMBER}) ft")
_SEVERAL = Pattern(rf"(?:up to|targets|creates) ({COUNT}) (?:creatures|targets|bolts|humanoids)")
_IN_ITS_SPACE = Pattern(r"'s (?:destination )?space|whose space|in a space|destination space")
_TOUCHING = Pattern(r"grappled by|\b(?:kisses|touches)\b")
_LINGERING = Pattern(r"(?:starts|ends) its turn|\benters\b|\bwhen(?:ever)? (?!the song)")
_CHOOSY = Pattern(r"(?:'s|its|her|his|their) choice|each enemy|one or more|hostile")

_SIZE_LIMIT = Pattern(rf"({SIZE}) or smaller")
_ONLY = Pattern(rf"\b(?:one|each|every) ({CREATURE_TYPE})(?: (?:or|and) ({CREATURE_TYPE}))?\b")
_EXCEPT = Pattern(rf"(?:non-?|isn't an? |other than an? )({CREATURE_TYPE})")
_NEEDED = Pattern(
    r"(?<!not )(?<!n't )(?<!no creature )"
    r"\b(prone|grappled|charmed|frightened|incapacitated|restrained)\b"
)


@dataclass(frozen=True)
class Restrictions:
    gate: Draft  # limits of size and type, as an effect spells them
    conditions: list[str]  # the target must have one of these


def read_restrictions(targets: str) -> Restrictions:
    gate: Draft = {}
    if size := _SIZE_LIMIT.search(targets):
        gate["max_size"] = size[1]
    if only := _ONLY.search(targets):
        gate["only_types"] = [name for name in only.groups() if name]
    if excepted := _EXCEPT.findall(targets):
        gate["except_types"] = excepted
    elif "living creature" in targets:
        gate["except_types"] = ["construct", "undead"]
    return Restrictions(gate, list(dict.fromkeys(_NEEDED.findall(targets))))


def read_aim(targets: str) -> Draft | None:
    """An ability's area, range or reach. None for one that lingers, or whose aim is unknown."""
    if _IN_ITS_SPACE.search(targets) and not _area(targets):
        return {"reach_ft": 5}  # no two creatures share a square here
    if _LINGERING.search(targets):
        return None
    if area := _area(targets):
        aim: Draft = {"area": area}
        if point := _POINT.search(targets):
            aim["range_ft"] = [int(point[1])] * 2
        if _CHOOSY.search(targets):
            aim["enemies_only"] = True
        return aim
    if within := _WITHIN.search(targets):
        distance_ft = int(within[1])
        aim = {"reach_ft": 5} if distance_ft <= 5 else {"range_ft": [distance_ft] * 2}
        if several := _SEVERAL.search(targets):
            aim["targets"] = count_of(several[1])
        return aim
    return {"reach_ft": 5} if _TOUCHING.search(targets) else None


def _area(targets: str) -> Draft | None:
    if found := _CONE_OR_CUBE.search(targets):
        return {"shape": found[2], "size_ft": int(found[1])}
    if found := _LINE.search(targets):
        width = _WIDTH.search(targets)
        width_ft = max(5, int(width[1])) if width else 5
        return {"shape": "line", "size_ft": int(found[1] or found[2]), "width_ft": width_ft}
    around = None if _SEVERAL.search(targets) else _AROUND.search(targets)
    if found := _SPHERE.search(targets) or around:
        return {"shape": "sphere", "size_ft": min(max(5, int(found[1])), 1000)}
    return None
