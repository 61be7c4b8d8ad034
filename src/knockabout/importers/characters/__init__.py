"""Player characters from other tools. Neither stores totals, so each reader works them out."""

from knockabout.importers.characters import beyond, foundry
from knockabout.importers.characters.character import Character
from knockabout.importers.data import Data


def recognises(record: Data) -> bool:
    return foundry.recognises(record) or beyond.recognises(record)


def read(record: Data) -> Character:
    return foundry.read(record) if foundry.recognises(record) else beyond.read(record)
