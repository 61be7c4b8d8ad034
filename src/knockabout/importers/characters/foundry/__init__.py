"""A PC of Foundry VTT's dnd5e system, from before and after its data model changed (3.0, 4.0)."""

from knockabout.importers.characters.foundry.reading import read, recognises

__all__ = ["read", "recognises"]
