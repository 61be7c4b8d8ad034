"""Matches the names that another tool gives to features, species and choices with our own."""

import re
from collections.abc import Iterator

from knockabout import content
from knockabout.content.filling import in_edition
from knockabout.content.folder import squeezed
from knockabout.content.grading import is_in
from knockabout.encounters.catalogue import names_in
from knockabout.encounters.entries import FEATURE, entry_named
from knockabout.encounters.repertoire import Repertoire, choices_in, species_and_option
from knockabout.engine.model.names import folded
from knockabout.importers.characters.character import Character

# Rows of a sheet that only record a choice or a number, which the rest of it already holds.
_BOOKKEEPING = re.compile(
    r"(\d+: )?(.*ability scores? (improvement|increase)s?|(bonus |extra |tool )?proficienc(y|ies)"
    r"|hit points|equipment|core .* traits|(extra )?languages?|creature type|size|speed|age"
    r"|alignment|(superior )?darkvision|skills?|skill versatility|feat|epic boon|expertise"
    r"|spellcasting|pact magic|pact boon|cantrips?|.* spells|expanded spell list|weapon mastery"
    r"|(additional )?fighting style( feat)?|metamagic( options)?|eldritch invocations?( options)?"
    r"|maneuvers?( options)?|.* (subclass|archetype|tradition|lineage|feature)s?|.* lineage, .*"
    r"|primal path|bard college|divine domain|druid circle|sacred oath|sorcerous origin"
    r"|otherworldly patron|unarmored movement improvement)"
)
_GROUP = re.compile(r"^[^:]+(?::| -) ")  # as in "Fighting Style: Defense"
_DETAIL = re.compile(r" ?\(.*\)$|[,:] .*$")  # as in "Magic Initiate (Wizard)"


def listable(name: str) -> str:
    """A sheet's form splits its lists at commas."""
    return folded(re.sub("[,;]", " ", name))


def spellings(name: str) -> list[str]:
    """The fullest first."""
    name = folded(name)
    short = _GROUP.sub("", name)
    return list(dict.fromkeys([name, short, _DETAIL.sub("", short), _DETAIL.sub("", name)]))


def our_species(name: str, edition: int) -> str:
    """Such as "rock gnome" for "Gnome, Rock". One that the SRDs lack keeps its name."""
    name = folded(name)
    kind, _, detail = name.replace(" (", ", ").rstrip(")").partition(", ")
    for spelling in (f"{detail} {kind}".strip(), kind):
        species = species_and_option(spelling, edition)[0]
        if species in content.SPECIES and is_in(content.SPECIES[species], edition):
            return spelling
    return name


def chosen_features(character: Character, has: Repertoire) -> list[str]:
    """Less what `has` holds already, by its class and species."""
    had = {squeezed(name) for one in has.features for name in _names(one.name)}
    for one in has.classes:
        in_tables = names_in(in_edition(one.table, has.edition)) if one.table else ()
        had |= {squeezed(name) for name in in_tables if name in one.features}
    had |= {squeezed(option) for option in has.chosen.values()}
    has_species = all(kind != "species" for kind, _ in has.unknown)
    names = []
    for feature in character.features:
        options = spellings(feature.name)
        entries = (entry_named(has.spec, FEATURE, one, has.edition) for one in options)
        entry = next(filter(None, entries), None)
        is_had = not had.isdisjoint(map(squeezed, [entry["name"]] if entry else options[:3]))
        is_the_species = (
            has_species and feature.granted_by and feature.granted_by == character.species
        )
        is_bookkeeping = _BOOKKEEPING.fullmatch(options[0]) and (feature.granted_by or not entry)
        if not (is_had or is_the_species or is_bookkeeping):
            names.append(entry["name"] if entry else listable(_GROUP.sub("", options[0])))
    return list(dict.fromkeys(filter(None, names)))


def choices_made(character: Character, has: Repertoire) -> Iterator[tuple[str, str]]:
    """Each open choice, with the one option that the sheet names, if it names just one."""
    hints = [character.species, *character.options, *(one.name for one in character.features)]
    worded = [set(re.findall(r"\w+", folded(hint))) for hint in hints]
    for feature, choice in has.undecided:
        # The feat Shield Master is no sign of the spell shield.
        of_spells = any(one.get("of_spells") for one in choices_in(feature.entry, has.edition))
        options = {} if of_spells else has.choices[choice]
        named = [
            one for one in options if any(set(re.findall(r"\w+", one)) <= hint for hint in worded)
        ]
        yield choice, named[0] if len(named) == 1 else ""


def _names(name: str) -> list[str]:
    return [name, *content.aliases(name)]
