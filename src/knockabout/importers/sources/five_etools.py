"""The bestiary JSON of 5etools, whose prose is marked up with tags such as `{@hit 4}`."""

import re

from knockabout.engine.model.terms import ABILITIES, ABILITY_NAMES, SIZES, modifier
from knockabout.errors import InputError
from knockabout.importers import printed
from knockabout.importers.data import Data, armor_line, bonuses
from knockabout.importers.limits import DEEPEST_NESTING
from knockabout.importers.printed import Entry, PrintedBlock
from knockabout.importers.stat_block import proficiency_at

_SECTIONS = {
    "trait": printed.TRAIT,
    "action": printed.ACTION,
    "bonus": printed.BONUS_ACTION,
    "reaction": printed.REACTION,
    "legendary": printed.LEGENDARY_ACTION,
    "mythic": printed.TRAIT,
}
_SIZES = {size[0]: size for size in SIZES} | {"c": "colossal"}
_ABILITY_NAMES = dict(zip(ABILITIES, ABILITY_NAMES, strict=True))
_TAG = re.compile(r"\{@(\w{1,30}) ?([^{}]{0,1000})\}")
_DEEPEST_TAGS = 5
_LABELS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actsavesuccess": "Success:",
    "actsavesuccessorfail": "Failure or Success:",
    "acttrigger": "Trigger:",
    "actresponse": "Response: ",
}
# Which part of `name|source|shown` is shown, where it is not the third.
_SHOWN_PART = {
    "damage": 1,
    "dice": 1,
    "chance": 1,
    "filter": 0,
    "link": 0,
    "book": 0,
    "quickref": 4,
}


def recognises(monster: Data) -> bool:
    return "_copy" in monster or (
        "str" in monster
        and (monster["hp"].is_table or monster["ac"].is_list or "action" in monster)
    )


def read(monster: Data) -> PrintedBlock:
    if monster["_copy"]:
        base = monster["_copy"]["name"].text
        raise InputError(f'is only a list of changes to "{base}". Export it as a whole stat block')
    sizes = [_SIZES.get(size.word, size.text) for size in monster["size"]]
    kind = monster["type"]["type"] or monster["type"]
    swarm = "swarm of " if monster["type"]["swarmsize"] else ""
    armor = next(iter(monster["ac"]), Data())
    hp = monster["hp"]
    cr = monster["cr"]["cr"] or monster["cr"]
    return PrintedBlock(
        name=monster["name"].text,
        # Of "small or medium", the larger is the usual one.
        kind=f"{' or '.join(reversed(sizes))} {swarm}{kind.text or kind['choose'].joined(' or ')}",
        ac=armor_line(
            (armor["ac"] or armor["special"] or armor).text, untagged(armor["from"].joined())
        ),
        hp=f"{hp['average'].text} ({hp['formula'].text})"
        if hp["formula"]
        else (hp["average"] or hp["special"] or hp).text,
        speed=_speed(monster["speed"]),
        initiative=_initiative(monster, cr.whole),
        scores={ability: monster[ability].text for ability in ABILITIES},
        saves=bonuses(monster["save"]),
        skills=bonuses(monster["skill"]),
        vulnerabilities=_defences(monster["vulnerable"], "vulnerable"),
        resistances=_defences(monster["resist"], "resist"),
        immunities=_defences(monster["immune"], "immune"),
        condition_immunities=_defences(monster["conditionimmune"], "conditionimmune"),
        senses=untagged(monster["senses"].joined()),
        languages=untagged(monster["languages"].joined()),
        cr=cr.text,
        entries=[
            *(
                Entry(untagged(entry["name"].text), _prose(entry["entries"]), section)
                for key, section in _SECTIONS.items()
                for entry in monster[key]
            ),
            *map(_spellcasting, monster["spellcasting"]),
        ],
        legendary_intro=f"Legendary Action Uses: {monster['legendaryactions'].whole or 3}.",
    )


def _speed(speed: Data) -> str:
    modes = [
        f"{mode} {(speed[mode]['number'] or speed[mode]).text} ft."
        for mode in ("walk", "burrow", "climb", "fly", "swim")
        if speed[mode]
    ]
    hovers = speed["canhover"] or "hover" in speed["fly"]["condition"].word
    return speed.text or ", ".join(modes).removeprefix("walk ") + (" (hover)" if hovers else "")


def _initiative(monster: Data, cr: int) -> str:
    initiative = monster["initiative"]
    if times := initiative["proficiency"].whole:
        return f"{modifier(monster['dex'].whole) + times * proficiency_at(cr):+d}"
    return (initiative["initiative"] or initiative).text


def _defences(listed: Data, key: str) -> str:
    return "; ".join(
        each.text
        or each["special"].text
        or f"{each['prenote'].text} {each[key].joined()} {untagged(each['note'].text)}".strip()
        for each in listed
    )


def _spellcasting(casting: Data) -> Entry:
    hidden = [each.word for each in casting["hidden"]]
    lists = [] if "will" in hidden else [("At will", casting["will"])]
    for key in ("daily", "rest", "restlong"):
        if key not in hidden:
            lists += [
                (f"{uses.removesuffix('e')}/day{' each' if uses.endswith('e') else ''}", spells)
                for uses, spells in casting[key].pairs()
            ]
    for level, known in casting["spells"].pairs():
        ordinal = level + {"1": "st", "2": "nd", "3": "rd"}.get(level, "th")
        label = f"{ordinal} level ({known['slots'].whole} slots)"
        lists.append(("Cantrips (at will)" if level == "0" else label, known["spells"]))
    lines = [
        f"{label}: {', '.join(_prose(spell) for spell in spells)}"
        for label, spells in lists
        if spells
    ]
    return Entry(
        untagged(casting["name"].text),
        "\n".join([_prose(casting["headerentries"]), *lines]),
        _SECTIONS.get(casting["displayas"].word, printed.TRAIT),
    )


def _prose(entries: Data, depth: int = 0) -> str:
    if depth > DEEPEST_NESTING:
        raise InputError(f"has entries nested more than {DEEPEST_NESTING} deep")
    if entries.is_list:
        return "\n".join(_prose(entry, depth + 1) for entry in entries)
    if not entries.is_table:
        return untagged(entries.text)
    name = untagged(entries["name"].text).rstrip(".:")
    inner = _prose(entries["entries"] or entries["entry"] or entries["items"], depth + 1)
    return f"{name}. {inner}" if name else inner


def untagged(text: str) -> str:
    for _ in range(_DEEPEST_TAGS):
        text, count = _TAG.subn(_tag_text, text)
        if not count:
            break
    return text


def _tag_text(found: re.Match[str]) -> str:
    tag, parts = found[1].lower(), found[2].split("|")
    value = parts[0].strip()
    if tag in _LABELS:
        return _LABELS[tag]
    if tag in ("atk", "atkr"):
        letters = value.lower()
        how = " or ".join(word for word in ("Melee", "Ranged") if word[0].lower() in letters)
        what = "Spell " if "s" in letters else "Weapon " if "w" in letters else ""
        return f"{how} {what}Attack{' Roll' if tag == 'atkr' else ''}:"
    worded = {
        "hit": f"+{value}" if value[:1].isdecimal() else value,
        "dc": f"DC {value}",
        "recharge": f"(Recharge {value or 6})",
        "actsave": f"{_ABILITY_NAMES.get(value.lower(), value)} Saving Throw:",
        "actsavefail": {"": "", "1": "First "}.get(value, "Second ") + "Failure:",
        "actsavefailby": f"Failure by {value} or More:",
    }
    shown = _SHOWN_PART.get(tag, 2)
    return worded.get(tag) or (parts[shown] if shown < len(parts) else "") or value
