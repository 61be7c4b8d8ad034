"""All that a creature has by name, and how much of each the engine runs."""

from typing import NamedTuple

from knockabout.content.grading import support_of, unread_of
from knockabout.encounters.classes import other_classes
from knockabout.encounters.entries import SPELL, entry_named
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.spell_attacks import spells_known
from knockabout.formats.creature import CreatureSpec

UNKNOWN = "unknown"  # in place of a grade: it is from outside the SRDs, and nobody has defined it


class Holding(NamedTuple):
    name: str
    kind: str
    support: str
    unread: str = ""
    owner: str = ""  # the class that it comes by
    variety_of: str = ""  # an item's entry, if that has another name


def holdings(spec: CreatureSpec, edition: int) -> list[Holding]:
    """`spec` may be as it was written, or completed."""
    edition = spec.edition or edition
    has = Repertoire(spec, edition)
    found = [
        Holding(
            one.name,
            one.kind,
            support_of(one.entry, edition),
            unread_of(one.entry, edition),
            one.owner,
            one.entry.get("variety_of", ""),
        )
        for one in has.features
    ]
    found += [Holding(name, kind, UNKNOWN) for kind, name in has.unknown]
    for name in other_classes(spec, has.classes):
        found.append(Holding(name, "class" if name in spec.class_levels else "subclass", UNKNOWN))
    for known in spells_known(has):
        if entry := entry_named(spec, SPELL, known.name, edition):
            grade = support_of(entry, edition), unread_of(entry, edition)
            found.append(Holding(entry["name"], SPELL, *grade))
        else:
            found.append(Holding(known.name, SPELL, UNKNOWN))
    return list(dict.fromkeys(found))
