"""Reads a file of any format that we know, and shows what was understood. Nothing is saved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.decoding import decoded
from knockabout.formats.own import OwnSpec
from knockabout.importers import characters, json_records, limits, own_format
from knockabout.importers.characters.character import Character
from knockabout.importers.data import Data
from knockabout.importers.printed import PrintedBlock
from knockabout.importers.prose.wording import tidy
from knockabout.importers.sources import fantasy_statblocks, five_etools, universal_vtt
from knockabout.importers.sources.universal_vtt import ImportedMap
from knockabout.importers.stat_block import read_stat_block
from knockabout.importers.text.blocks import read_text
from knockabout.importers.text.lines import with_plain_line_ends
from knockabout.importers.text.printer import print_block

_MOST_FAULTS_SHOWN = 5
_OUT_OF_MEMORY = "is too large for the memory that is free"
_NOTHING_FOUND = (
    "no stat block or map was found. A stat block needs a name, and lines for its Armor Class, "
    "Hit Points and Speed. A PC is JSON from Foundry or D&D Beyond"
)


@dataclass(frozen=True)
class ImportedCreature:
    spec: CreatureSpec
    original: str  # the source's own text or, from JSON, its fields printed as a stat block
    format: str
    warnings: list[str]  # each starts with its field

    @property
    def stayed_as_text(self) -> list[tuple[str, str]]:
        return stayed_as_text(self.spec)


def stayed_as_text(spec: CreatureSpec) -> list[tuple[str, str]]:
    """The name and words of everything that the engine will not run."""
    return [
        *((attack.name or "", attack.unread) for attack in spec.attacks if attack.unread),
        *((ability.name, ability.text) for ability in spec.abilities if not ability.runs),
    ]


@dataclass
class Preview:
    creatures: list[ImportedCreature] = field(default_factory=list)
    maps: list[ImportedMap] = field(default_factory=list)
    characters: list[Character] = field(default_factory=list)
    own: list[OwnSpec] = field(default_factory=list)  # spells, feats and items
    skipped: list[str] = field(default_factory=list)  # why each bad creature was left out

    def add(self, found: ImportedCreature | Character | OwnSpec) -> None:
        if isinstance(found, Character):
            self.characters.append(found)
        elif isinstance(found, OwnSpec):
            self.own.append(found)
        else:
            self.creatures.append(found)

    @property
    def warnings(self) -> list[str]:
        """All of them, each naming its creature or map."""
        return [
            *(
                f"{each.spec.name}: {warning}"
                for each in self.creatures
                for warning in each.warnings
            ),
            *(f"{each.name}: {warning}" for each in self.maps for warning in each.warnings),
            *(f"{fault}. It is left out" for fault in self.skipped),
        ]


# What to call a creature in an error, and the work of reading it.
_Candidate = tuple[str, Callable[[], ImportedCreature | Character | OwnSpec]]


def preview_file(path: Path) -> Preview:
    try:
        limits.check_file_size(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size, so never read past the limit.
            text = _decoded(b"".join(_chunks(file.read)))
        return _preview(text, path.name)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except MemoryError:
        raise InputError(f"{path}: {_OUT_OF_MEMORY}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def preview(content: bytes, filename: str = "") -> Preview:
    """The format is told from the content, and `filename` only names a map.

    Raises `InputError` if there is nothing at all to import.
    """
    try:
        return _preview(_decoded(content), filename)
    except MemoryError:
        raise InputError(_OUT_OF_MEMORY) from None


def _chunks(read: Callable[[int], bytes]) -> Iterator[bytes]:
    total = 0
    while chunk := read(limits.MEGABYTE):
        total += len(chunk)
        limits.check_file_size(total)
        yield chunk


def _decoded(content: bytes) -> str:
    limits.check_file_size(len(content))
    return decoded(content)


def _preview(text: str, filename: str) -> Preview:
    start = json_records.json_start(text)
    if start is None:
        candidates = _in_text(text)
    else:
        document = json_records.parse_json(text, start)
        if universal_vtt.recognises(document):
            name = tidy(Path(filename).stem)[:100] or "Imported map"
            return Preview(maps=[universal_vtt.read(document, name)])
        records = json_records.records_in(document)
        candidates = [(each["name"].text, partial(_from_record, each)) for each in records]

    result = Preview()
    for number, (name, read) in enumerate(candidates, start=1):
        try:
            result.add(read())
        except InputError as error:
            result.skipped.append(f"{tidy(name[:100]) or f'creature {number}'}: {tidy(str(error))}")
    if not (result.creatures or result.characters or result.own):
        raise InputError("\n".join(result.skipped[:_MOST_FAULTS_SHOWN]) or _NOTHING_FOUND)
    return result


def _in_text(text: str) -> list[_Candidate]:
    if len(text) > limits.LONGEST_TEXT:
        raise InputError(
            f"is longer than the limit of {limits.LONGEST_TEXT // limits.MEGABYTE} MB of text"
        )
    text = with_plain_line_ends(text)
    if own_format.recognises(text):
        creatures, own = own_format.tables_in(text)
        return [
            *((each["name"].text, partial(_from_export, each)) for each in creatures),
            *((each["name"].text, partial(validated, OwnSpec, each.value)) for each in own),
        ]
    sources, rest = fantasy_statblocks.split(text)
    rest = five_etools.untagged(rest)  # notes that were converted from it often keep its tags
    limits.check_value_count(sources)
    limits.check_creature_count(len(sources))
    candidates: list[_Candidate] = [
        (fantasy_statblocks.name_in(source), partial(_from_yaml, source)) for source in sources
    ]
    candidates += [(block.name, partial(_from_block, block, "text")) for block in read_text(rest)]
    limits.check_creature_count(len(candidates))
    return candidates


def _from_export(table: Data) -> ImportedCreature:
    return ImportedCreature(own_format.read(table.value), "", "Knockabout", [])


def _from_yaml(source: str) -> ImportedCreature:
    return _from_block(fantasy_statblocks.read_yaml(source), "Fantasy Statblocks")


def _from_record(record: Data) -> ImportedCreature | Character:
    if characters.recognises(record):
        return characters.read(record)
    source = json_records.source_of(record)
    if source is None:
        raise InputError("is not a stat block in any JSON format that Knockabout reads, nor a PC")
    name, read = source
    return _from_block(read(record), name)


def _from_block(block: PrintedBlock, format_name: str) -> ImportedCreature:
    reading = read_stat_block(block)
    original = block.original or print_block(block, reading.spec.edition or 2014)
    # JSON can spell half of a surrogate pair, which cannot be stored or shown.
    original = original.encode(errors="replace").decode()
    return ImportedCreature(reading.spec, original, format_name, list(map(tidy, reading.warnings)))
