"""Player characters from other tools. Neither stores totals, so each reader works them out."""

from knockabout.importers.characters import beyond, foundry
from knockabout.importers.characters.character import Character
from knockabout.importers.data import Data

_READERS = (foundry, beyond)


def recognises(record: Data) -> bool:
    return any(reader.recognises(record) for reader in _READERS)


def read(record: Data) -> Character:
    return next(reader for reader in _READERS if reader.recognises(record)).read(record)
