"""Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, in front matter, or by itself."""

import re

import yaml

from knockabout.engine.model.terms import ABILITIES
from knockabout.errors import InputError
from knockabout.importers import printed
from knockabout.importers.data import Data, armor_line, bonuses, speeds
from knockabout.importers.limits import DEEPEST_NESTING
from knockabout.importers.markup import without_markup
from knockabout.importers.printed import Entry, PrintedBlock

_SECTIONS = {
    "traits": printed.TRAIT,
    "actions": printed.ACTION,
    "bonus_actions": printed.BONUS_ACTION,
    "reactions": printed.REACTION,
    "legendary_actions": printed.LEGENDARY_ACTION,
    "mythic_actions": printed.TRAIT,
}
_LONGEST_YAML = 200_000
# The base loader builds only text, lists and tables, whatever a tag asks for.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_FENCE = re.compile(
    r"^([> \t]{0,20})(?:`{3,9}|~{3,9}) ?statblock[ \t]*$", re.MULTILINE | re.IGNORECASE
)
_FENCE_END = re.compile(r"^[> \t]{0,20}(?:```|~~~)", re.MULTILINE)
_FRONT_MATTER = re.compile(r"^---[ \t]*\n(.*?)(?:\n---|\Z)", re.DOTALL | re.MULTILINE)
_STATS_KEY = re.compile(r"^\"?stats\"?:[ \t]*(?:\[|$)", re.MULTILINE | re.IGNORECASE)
# Curly quotes around a whole value, as opposed to those inside one.
_CURLY_QUOTED = re.compile(
    "(?:^|(?<=[-:,] )|(?<=\\[))\u201c([^\n\u201c]{0,10000})\u201d(?=[ \t]*(?:$|[]:]))", re.MULTILINE
)
_NOTHING = ("null", "~")


def split(text: str) -> tuple[list[str], str]:
    """Each stat block's YAML, and the rest of the note."""
    sources, rest, position = [], [], 0
    while fence := _FENCE.search(text, position):
        end = _FENCE_END.search(text, fence.end())
        source = text[fence.end() : end.start() if end else len(text)]
        sources.append(
            source.replace(f"\n{fence[1]}", "\n").replace(f"\n{fence[1].strip()}\n", "\n\n")
        )
        rest.append(text[position : fence.start()])
        position = end.end() if end else len(text)
    if sources or not _STATS_KEY.search(text):
        return sources, "\n".join([*rest, text[position:]])
    front = _FRONT_MATTER.search(text)
    return [front[1] if front and _STATS_KEY.search(front[1]) else text], ""


def read_yaml(source: str) -> PrintedBlock:
    block = read(Data(_load(source)))
    block.original = source.strip()
    return block


def _load(source: str) -> object:
    if len(source) > _LONGEST_YAML:
        raise InputError(f"its YAML is longer than the limit of {_LONGEST_YAML:,} characters")
    source = _CURLY_QUOTED.sub(lambda found: '"' + found[1].replace('"', "'") + '"', source)
    source = re.sub(r"(?im)^image:.*", "", source)  # an Obsidian link, which is often not YAML
    try:
        depth = 0
        for event in yaml.parse(source, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST_NESTING:
                raise InputError(f"its YAML is nested more than {DEEPEST_NESTING} deep")
            if isinstance(event, yaml.AliasEvent):
                raise InputError("its YAML has an alias. Quote any value that starts with *")
        return yaml.load(source, _LOADER)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        shown = "".join(source.split("\n")[line : line + 1]).strip()[:60]
        raise InputError(f'its YAML is broken at "{shown}": {error.problem}') from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError("its YAML holds a character that YAML does not allow") from None


def recognises(monster: Data) -> bool:
    return monster["stats"].is_list


def read(monster: Data) -> PrintedBlock:
    base = monster["monster"] or monster["creature"] or monster["extends"]
    if base and not (monster["stats"] and monster["hp"]):
        raise InputError(
            f'refers to "{base.joined()}" in the plugin\'s own bestiary, and is not whole'
        )
    stats = [score.text for score in monster["stats"]]
    dice = _text(monster["hit_dice"])
    block = PrintedBlock(
        name=_text(monster["name"]),
        kind=f"{_text(monster['size'])} {_text(monster['type'])}, {_text(monster['alignment'])}",
        ac=armor_line(_text(monster["ac"]), _text(monster["ac_class"])),
        # The plugin's own bestiary leaves the Constitution bonus out of the hit dice.
        hp=_text(monster["hp"])
        + (f" ({dice})" if "+" in dice or (dice and not monster["hp"]) else ""),
        speed=speeds(monster["speed"]) or _text(monster["speed"]),
        initiative=_text(monster["modifier"] or monster["initiative"]),
        scores=dict(zip(ABILITIES, stats, strict=True)) if len(stats) == len(ABILITIES) else {},
        saves=_bonuses(monster["saves"]),
        skills=_bonuses(monster["skillsaves"]),
        vulnerabilities=_text(monster["damage_vulnerabilities"]),
        resistances=_text(monster["damage_resistances"]),
        immunities=_text(monster["damage_immunities"]),
        condition_immunities=_text(monster["condition_immunities"]),
        senses=_text(monster["senses"]),
        languages=_text(monster["languages"]),
        cr=_text(monster["cr"]),
        entries=[
            _entry(each, section) for key, section in _SECTIONS.items() for each in monster[key]
        ],
        legendary_intro=_text(monster["legendary_description"]),
    )
    if monster["spells"]:
        lines = [
            line.text or " ".join(f"{label}: {spells.joined()}" for label, spells in line.pairs())
            for line in monster["spells"]
        ]
        # A line that starts with a star is a footnote.
        listed = "\n".join(line for line in lines if not line.startswith("* "))
        block.entries.append(Entry("Spellcasting", without_markup(listed)))
    return block


def _text(value: Data) -> str:
    return "" if value.word in _NOTHING else without_markup(value.joined())


def _bonuses(listed: Data) -> str:
    return without_markup(
        ", ".join(
            f"{each['name'].text} {each['desc'].text}" if "desc" in each else bonuses(each)
            for each in listed
            if each.word not in _NOTHING
        )
    )


def _entry(entry: Data, section: str) -> Entry:
    if entry.is_list:
        name, *texts = [*entry, Data()]
        return Entry(_text(name), " ".join(map(_text, texts)), section)
    return Entry(_text(entry["name"]), _text(entry["desc"]) or entry.text, section)


def name_in(source: str) -> str:
    """A name to put in an error, even if the YAML is broken."""
    found = re.search(r"(?im)^\"?name\"?: *[\"']?([^\"\n]{1,60})", source)
    return found[1] if found else ""
