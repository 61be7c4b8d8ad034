"""Reads what happens to a target: `takes 7 (2d6) fire damage and is pushed 10 feet away`."""

import re

from knockabout.engine.model.conditions import SRD_CONDITIONS
from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft
from knockabout.importers.prose.damage import DamageReader
from knockabout.importers.prose.wording import CREATURE_TYPE, NUMBER, SIZE, USER

TARGET = r"(?:(?:the|that|a) (?:\w+ed )?(?:target|creature)|it|they)"
_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_LONGEST_ROUNDS = 100_000

_LEAD = Pattern(
    rf"(?:{TARGET}(?:'s)? |its )?(?:also )?(?:(?:is|are|be|becomes?|becoming|falls?|falling) )?"
    r"(?:also )?(?:magically )?"
)
_JOINT = Pattern(r",? and |[,;] (?!if |unless |until |or )")
_TAKES = Pattern(r"(?:(?:takes?|taking|suffers?) )?(?:an (?:extra|additional) )?")
_CONDITION = Pattern(
    rf"(?:knocked )?({'|'.join(SRD_CONDITIONS)}|swallowed)\b"
    rf"( by (?:the )?web(?:bing|s)?| by {USER}(?=$|,| until| for| and))?"
    rf"(?: \(escape dc:? ?({NUMBER})\))?"
    r"(?: from (?:one of|both|all) [\w' ]+?(?=$|,| and| until))?"
)
_DISTANCE = rf"(?:back |away )?(?:up (?:to )?)?({NUMBER}) ft(?: straight| directly)?"
_WHOM = r"(?:(?:it|him|her|them)(?:self)?\b|the [\w'-]+(?: (?!and\b|in\b|if\b)[\w'-]+){0,2})"
_PUSH = Pattern(
    rf"(?:pushed|shoved|flung|thrown|hurled|knocked|{USER} (?:pushes|shoves|can push) {TARGET}) "
    rf"{_DISTANCE}(?: away| back(?:wards?)?)?(?: from {_WHOM})?( in a random direction)?"
)
_PULL = Pattern(
    rf"(?:pulled|{USER} (?:pulls|moves) {TARGET}) {_DISTANCE} (?:towards?|closer to) {_WHOM}"
)
_FOLLOW_UP = Pattern(
    rf"{USER} can make (?:one|an?|another) (?:attack with its ([\w ]+?)|([\w ]+?) attack)"
    r" against (?:it|the target)(?: as a bonus action)?"
)
_FIXED: list[tuple[Pattern, Draft]] = [
    (Pattern(r"speed (?:decreases|is reduced) by 10 ft"), {"conditions": ["slowed"]}),
    (
        Pattern(
            r"has disadvantage on the next attack roll it makes before the end of its next turn"
        ),
        {"conditions": ["sapped"], "until": "target end"},
    ),
    (
        Pattern(
            r"the next attack roll made against the target before the start of the [\w ]+'s "
            r"next turn has advantage"
        ),
        {"conditions": ["guided"], "until": "source start"},
    ),
    (Pattern(r"begins to turn to stone|pulled into the [\w ]+'s space"), {}),
    (Pattern(rf"{USER} swallows the target"), {"conditions": ["anchored"]}),
]
_DURATION = Pattern(
    rf" (?:for (?P<count>{NUMBER}|one|an?) (?P<unit>round|minute|hour|day)s?"
    r"|until the (?P<moment>start|end) of (?P<whose>its|their|[\w' -]{1,40}?'s) next turn"
    r"|until th(?:e|is) grapple ends)"
)
_ONLY_IF_SIZE = Pattern(rf" if (?:it|the target) is (?:an? )?({SIZE}) or smaller(?: creature)?")
_HANDS_FULL = Pattern(r" (?:if|and) the [\w ]+ (?:isn't already|doesn't (?:already )?have) [^,]+")

_GATE = Pattern(
    rf"(?:the target|target|it) is (?:an? )?(?:(?P<size>{SIZE}) or smaller ?)?"
    rf"(?:non-(?P<non>{CREATURE_TYPE}) )?(?:creature|(?P<only>{CREATURE_TYPE}))?"
    r"(?: (?:other than|that isn't) (?P<except>[\w, ]+))?"
)
_RUN_UP = Pattern(
    rf"{USER} moved (?:at least )?({NUMBER})\+? ft straight towards? {TARGET} "
    r"immediately before the hit"
)
_EXCEPTED = Pattern(rf"\b(?:{CREATURE_TYPE}|elf)\b")


def read_gate(clause: str) -> Draft | None:
    """The limits in `if the target is a Large or smaller creature`, or None if any is unknown."""
    gate: Draft = {}
    for part in clause.split(" and "):
        if run_up := _RUN_UP.fullmatch(part):
            gate["after_moving_ft"] = int(run_up[1])
            continue
        found = _GATE.fullmatch(part)
        if not found:
            return None
        if found["size"]:
            gate["max_size"] = found["size"]
        if found["only"]:
            gate["only_types"] = [found["only"]]
        if excepted := found["non"] or found["except"]:
            gate["except_types"] = _EXCEPTED.findall(excepted)
            if not gate["except_types"]:
                return None
    return gate


def read_outcomes(clause: str, effect: Draft, damage: DamageReader) -> bool:
    """Adds the leading outcomes of `clause` to `effect`. True if nothing was left over."""
    position, whole = 0, True
    while outcome := _outcome(clause, position, damage):
        found, position, understood = outcome
        if "conditions" in found and (duration := _DURATION.match(clause, position)):
            found |= _duration(duration)
            position = duration.end()
        if size := _ONLY_IF_SIZE.match(clause, position):
            if does_something(effect):
                return False  # the limit is this outcome's alone, and an effect has only one
            found["max_size"], position = size[1], size.end()
        if busy := _HANDS_FULL.match(clause, position):
            position, understood = busy.end(), False
        joint = _JOINT.match(clause, position)
        open_ended = "conditions" in found and clause.startswith((" until", ", until"), position)
        if not (joint or open_ended or position == len(clause)):
            break  # a qualifier follows, such as "at the start of each of its turns"
        _merge(effect, found)
        whole = whole and understood
        if position == len(clause):
            return whole
        if not joint:
            if re.match(r" until the web", clause[position:]):
                _merge(effect, {"conditions": ["anchored"]})
            return False
        position = joint.end()
    if "conditions" in effect and (duration := _DURATION.search(clause, position)):
        effect |= _duration(duration) | effect
    return False


def does_something(effect: Draft) -> bool:
    return any(
        key in effect
        for key in ("damage", "push_ft", "pull_ft", "prone", "conditions", "follow_up")
    )


def _outcome(clause: str, start: int, damage: DamageReader) -> tuple[Draft, int, bool] | None:
    """One outcome, where it ends, and whether all of it will be run."""
    lead = _LEAD.match(clause, start)
    position = lead.end() if lead else start
    takes = _TAKES.match(clause, position)
    if takes and (dealt := damage.sum(clause, takes.end())):
        return {"damage": dealt.text}, dealt.end, dealt.whole
    if found := _CONDITION.match(clause, position):
        return _condition(found), found.end(), found[1] != "swallowed"
    if found := _PUSH.match(clause, position):
        return {"push_ft": int(found[1])}, found.end(), not found[2]
    if found := _PULL.match(clause, position):
        return {"pull_ft": int(found[1])}, found.end(), True
    if found := _FOLLOW_UP.match(clause, start):
        return {"follow_up": found[1] or found[2]}, found.end(), True
    for pattern, outcome in _FIXED:
        if found := pattern.match(clause, position):
            return dict(outcome), found.end(), True
    return None


def _condition(found: re.Match[str]) -> Draft:
    if found[1] == "prone":
        return {"prone": True}
    outcome: Draft = {"conditions": ["anchored" if found[1] == "swallowed" else found[1]]}
    if "web" in (found[2] or ""):
        outcome["conditions"].append("anchored")
    if found[3]:
        outcome["escape_dc"] = int(found[3])
    return outcome


def _duration(found: re.Match[str]) -> Draft:
    if found["unit"]:
        count = int(found["count"]) if found["count"].isdecimal() else 1
        return {"rounds": min(count * _ROUNDS_IN[found["unit"]], _LONGEST_ROUNDS)}
    if found["moment"]:
        own = found["whose"].endswith(("its", "their", "target's", "creature's"))
        return {"until": f"{'target' if own else 'source'} {found['moment']}"}
    return {}


def _merge(effect: Draft, found: Draft) -> None:
    for key, value in found.items():
        if key == "conditions":
            effect[key] = list(dict.fromkeys([*effect.get(key, []), *value]))
        elif key == "damage" and key in effect:
            effect[key] += f" + {value}"
        else:
            effect[key] = value
