"""What the form can offer a character, as it stands so far."""

from contextlib import suppress

from typing_extensions import TypedDict

from knockabout import content
from knockabout.bestiary import Library
from knockabout.content.filling import in_edition
from knockabout.content.slots import slots_of
from knockabout.encounters.catalogue import Listed, catalogue
from knockabout.encounters.classes import class_table, subclass_level
from knockabout.encounters.derived_keys import derived_keys, with_level
from knockabout.encounters.entries import FEAT, FEATURE, ITEM, SPECIES, SPELL, entry_named
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.spell_attacks import castable_levels, spells_known
from knockabout.engine.model.names import folded
from knockabout.engine.model.terms import ABILITIES, modifier
from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.own import OwnSpec
from knockabout.preparation.sheets import Form, filled_in
from knockabout.table.records import Data

_DECIDING = ("edition", "level", "class", "subclass", "species", "features", "items", *ABILITIES)
_PLURALS = {"metamagic": "metamagic"}


class Pickable(TypedDict):
    name: str
    support: str
    given: bool  # it has this anyway


class PickList(TypedDict):
    title: str
    field: str  # the list that a tick adds to
    most: int  # 0 if nobody counts
    options: list[Pickable]


class OpenChoice(TypedDict):
    name: str
    options: list[str]
    chosen: str


class CharacterOptions(TypedDict):
    subclasses: list[str]
    species: list[str]
    choices: list[OpenChoice]
    lists: list[PickList]
    features: list[str]  # those that it has by its class and species
    usual: dict[str, str]  # what each field comes to if it is left empty
    usual_hp: int  # by its Hit Dice's fixed values


class EditionNames(TypedDict):
    classes: list[str]
    features: list[str]
    spells: list[str]
    items: list[str]


def edition_names(edition: int) -> EditionNames:
    own: list[OwnSpec] = []
    with suppress(InputError):  # the library's page says what is wrong with it
        own = Library().own_entries()

    def names(*kinds: str) -> list[str]:
        listed = [one for kind in kinds for one in catalogue(kind, edition)]
        found = {name for one in listed for name in one.full_names}
        alike = [one for one in own if (one.kind if one.kind in (SPELL, ITEM) else FEAT) in kinds]
        return sorted(found | {folded(one.name.replace(",", "")) for one in alike})

    return {
        "classes": list(content.CLASSES),
        "features": names(FEATURE, FEAT),
        "spells": names(SPELL),
        "items": names(ITEM),
    }


def character_options(form: Form, edition: int) -> CharacterOptions:
    """`edition` is the encounter's, for a character that has none of its own."""
    spec = with_level(_so_far(form))
    edition = spec.edition or edition
    has = Repertoire(spec, edition)
    unpicked = Repertoire(spec.model_copy(update={"features": [], "items": []}), edition)
    given = [one.name for one in unpicked.features if one.kind != SPECIES]
    return {
        "subclasses": _subclasses(has),
        "species": sorted({name for one in catalogue(SPECIES, edition) for name in one.full_names}),
        "choices": [
            {"name": name, "options": list(options), "chosen": has.chosen.get(name, "")}
            for name, options in has.choices.items()
        ],
        "lists": [*_feature_lists(has, given), *_spell_lists(has)],
        "features": given,
        "usual": _usual(has),
        "usual_hp": _usual_hp(has),
    }


def _so_far(form: Form) -> CreatureSpec:
    """A field that is half typed is left out. Saving says what is wrong with it."""
    entry: Data = {}
    for key in (*_DECIDING, *[key for key in form if key.startswith("choices.")]):
        with suppress(InputError):
            entry = filled_in(entry, "", {key: form.get(key, "")})
    return validated(CreatureSpec, entry)


def _subclasses(has: Repertoire) -> list[str]:
    """With several classes, the last is all of them together."""
    names = [
        name
        for one in has.classes
        for name in one.table.get("subclasses", {})
        if one.level >= subclass_level(one.table, name)
    ]
    return [*names, ", ".join(names)] if len(names) > 1 else names


def _feature_lists(has: Repertoire, given: list[str]) -> list[PickList]:
    edition, levels = has.edition, has.spec.class_levels
    counted = {
        group for name in content.CLASSES for group in class_table(name, edition).get("picks", {})
    }
    groups: dict[str, list[Listed]] = {}
    for one in (*catalogue(FEATURE, edition), *catalogue(FEAT, edition)):
        needed = in_edition(one.entry.get("requires", {}), edition).get("level", 1)
        level = levels.get(one.place, 0) if one.place in content.CLASSES else sum(levels.values())
        if "group" in one.entry and level >= needed:
            groups.setdefault(one.entry["group"], []).append(one)
    return [
        _pick_list(_PLURALS.get(group, f"{group}s"), "features", _picks(has, group), options, given)
        for group, options in sorted(groups.items(), key=lambda one: one[0] not in counted)
        if _picks(has, group) or group not in counted
    ]


def _picks(has: Repertoire, group: str) -> int:
    """How many of a group its classes give it, with any more that a feature does."""
    tables = [(one.table.get("picks", {}), one.level) for one in has.classes]
    tables += [(one.entry.get("picks", {}), one.level) for one in has.features]
    return sum(
        max((count for at, count in picks.get(group, {}).items() if int(at) <= level), default=0)
        for picks, level in tables
    )


def _spell_lists(has: Repertoire) -> list[PickList]:
    prepared = [known.name for known in spells_known(has) if not known.limits]
    entries = [entry_named(has.spec, SPELL, name, has.edition) for name in prepared]
    given = [entry["name"] for entry in entries if entry]
    levels = {one.name: castable_levels(one, has.edition) for one in has.classes}
    borrowed = _borrowed_levels(has, levels)
    folds: dict[tuple[int, bool], list[Listed]] = {}
    for one in catalogue(SPELL, has.edition):
        level = one.entry["spell_level"]
        if one.name in given or any(level in levels.get(name, ()) for name in one.classes):
            folds.setdefault((level, False), []).append(one)
        elif any(level in borrowed.get(name, ()) for name in one.classes):
            folds.setdefault((level, True), []).append(one)
    return [
        _pick_list(_spells_title(*fold), "spellcasting.spells", 0, spells, given)
        for fold, spells in sorted(folds.items())
    ]


def _borrowed_levels(has: Repertoire, castable: dict[str, list[int]]) -> dict[str, set[int]]:
    """The levels of spell that its features let it take from each class's list."""
    levels: dict[str, set[int]] = {}
    for feature in has.features:
        if borrows := feature.entry.get("borrows"):
            own = castable.get(feature.owner, [])
            for name in content.CLASSES if borrows["lists"] == "all" else borrows["lists"]:
                levels.setdefault(name, set()).update(borrows.get("levels", own))
    return levels


def _spells_title(level: int, is_borrowed: bool) -> str:
    return (f"level {level} spells" if level else "cantrips") + " of other classes" * is_borrowed


def _pick_list(
    title: str, field: str, most: int, listed: list[Listed], given: list[str]
) -> PickList:
    by_name = {one.name: one for one in listed}
    options: list[Pickable] = [
        {"name": name, "support": one.support, "given": name in given}
        for name, one in by_name.items()
    ]
    return {"title": title, "field": field, "most": most, "options": options}


def _usual(has: Repertoire) -> dict[str, str]:
    spec = validated(CreatureSpec, has.spec.to_data() | derived_keys(has))
    usual = {
        key: str(getattr(spec, key)) for key in ("size", "speed_ft", "fly_ft", "attacks_per_action")
    }
    usual |= {"proficiency": str(spec.proficiency), "level": str(spec.level)}
    for ability, score in zip(ABILITIES, spec.scores, strict=True):
        usual[f"saves.{ability}"] = f"{spec.saves.get(ability, modifier(score)):+d}"
    slots = slots_of([one.caster for one in has.classes], has.edition)
    return usual | ({"spellcasting.slots": ", ".join(map(str, slots))} if slots else {})


def _usual_hp(has: Repertoire) -> int:
    dice = [one.table.get("hit_die", 0) for one in has.classes for _ in range(one.level)]
    if not dice or not all(dice):
        return 0
    gains = [dice[0], *[sides // 2 + 1 for sides in dice[1:]]]
    more = sum(one.entry.get("hp_per_level", 0) * one.level for one in has.features)
    return more + sum(max(1, gain + modifier(has.spec.constitution)) for gain in gains)
