"""Reads what a creature does to those who are near it, or who hit it: auras, hot hides, Parry."""

from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft
from knockabout.importers.prose.damage import DamageReader
from knockabout.importers.prose.wording import NUMBER, USER, plain, sentences

_AURA = Pattern(
    r"at the (?P<moment>start|end) of each of (?:its|[\w' -]+'s) turns, "
    r"each (?:creature|(?P<enemy>enemy))(?P<choice> of (?:its|[\w' -]+'s) choice)? "
    rf"(?:within (?P<near>{NUMBER}) ft of {USER}"
    rf"|in an? (?P<size>{NUMBER})-foot emanation originating from {USER}) takes "
)
_AFTER_AURA = Pattern(
    rf"(?P<awake> unless {USER} is incapacitated)?(?:, and flammable objects [\w' ]+ ignite)?"
)
_TOUCH = Pattern(
    rf"a creature that (?:touches {USER} or )?hits {USER} with a melee attack(?: roll)?"
    rf"(?: while within (?P<near>{NUMBER}) ft of {USER})? takes "
)
_PARRY_TRIGGER = Pattern(
    rf"trigger: {USER} is hit by an? (?P<melee>melee )?attack roll(?: while holding a weapon)?"
)
_PARRY = Pattern(
    rf"(?:response: )?{USER} adds (?P<bonus>\d\d?) to (?:its|his|her|their) ac against "
    r"(?:one (?P<melee>melee )?attack that would hit \w+"
    r"|(?P<answers>th(?:at|e) attack), possibly causing (?:it|the attack) to miss)"
)
_PARRY_NEEDS = Pattern(
    rf"to do so, {USER} must see the attacker(?: and be wielding a (?:melee weapon|shield))?"
)
_FARTHEST_FT = 1000


def read_harm(name: str, text: str, damage: DamageReader) -> tuple[Draft, bool] | None:
    """A trait that hurts those who are near or who hit, and whether all of the text runs."""
    read = [_read_harm(name, plain(sentence), damage) for sentence in sentences(text)]
    found = [one for one in read if one is not None]
    if not found:
        return None
    trait = {
        "name": name,
        "summary": [words for _, words in found],
        "actions": [action for action, _ in found],
    }
    return trait, len(found) == len(read)


def _read_harm(name: str, sentence: str, damage: DamageReader) -> tuple[Draft, str] | None:
    """With the same in words."""
    lead = _AURA.match(sentence) or _TOUCH.match(sentence)
    dealt = damage.sum(sentence, lead.end()) if lead else None
    rest = _AFTER_AURA.fullmatch(sentence, dealt.end) if dealt and dealt.whole else None
    if not (lead and dealt and rest) or (rest["awake"] and lead.re is _TOUCH.compiled):
        return None
    action: Draft = {"name": name, "steps": [{"do": "damage", "damage": dealt.text}]}
    if lead.re is _TOUCH.compiled:
        near_ft = min(int(lead["near"] or 0), _FARTHEST_FT)
        action |= {"trigger": "hit", "when": {"melee": True, "within_ft": near_ft}}
        within = f" from within {near_ft} ft" if near_ft else ""
        return action, f"{dealt.text} to one who hits it in melee{within}"
    size_ft = min(max(5, int(lead["near"] or lead["size"])), _FARTHEST_FT)
    is_choosy = bool(lead["enemy"] or lead["choice"])
    action |= {
        "trigger": f"turn {lead['moment']}",
        "when": {"unless": ["incapacitated"] if rest["awake"] else []},
        "area": {"shape": "sphere", "size_ft": size_ft},
        "enemies_only": is_choosy,
    }
    whom = "enemies" if is_choosy else "all"
    return action, f"{dealt.text} to {whom} within {size_ft} ft as its turn {lead['moment']}s"


def read_parry(name: str, text: str) -> tuple[Draft, bool] | None:
    """A reaction that raises AC against one attack, and whether all of the text runs."""
    said = [plain(sentence) for sentence in sentences(text)]
    trigger = _PARRY_TRIGGER.fullmatch(said[0]) if len(said) > 1 else None
    first, *others = said[bool(trigger) :] or [""]
    parry = _PARRY.match(first)
    if not parry or not int(parry["bonus"]) or bool(parry["answers"]) != bool(trigger):
        return None
    needs_sight = [bool(_PARRY_NEEDS.fullmatch(sentence)) for sentence in others]
    in_melee, bonus = bool((trigger or parry)["melee"]), int(parry["bonus"])
    action = {
        "name": name,
        "cost": "reaction",
        "trigger": "hit",
        "when": {"seen": any(needs_sight)} | ({"melee": True} if in_melee else {}),
        "steps": [{"do": "deflect", "ac": bonus}],
    }
    summary = f"a reaction for +{bonus} AC against one {'melee ' * in_melee}attack"
    whole = parry.end() == len(first) and all(needs_sight)
    return {"name": name, "summary": summary, "actions": [action]}, whole
