"""D&D Beyond's character JSON, with or without the reply that is wrapped round it."""

from knockabout.importers.characters.beyond.reading import read, recognises

__all__ = ["read", "recognises"]
