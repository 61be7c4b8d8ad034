"""How much of an entry the engine runs."""

from knockabout.content.filling import in_edition
from knockabout.content.folder import Data

RUNS = "runs"  # all that it does to creatures in a fight
PARTLY = "partly"  # its `unread` is left to the GM
MARKER = "marker"  # it pays its cost, and leaves a named, timed mark
NONE = "none"  # it has nothing to do in a fight

EDITIONS = (2014, 2024)


def is_in(entry: Data, edition: int) -> bool:
    return edition in entry.get("editions", EDITIONS)


def support_of(entry: Data, edition: int) -> str:
    written = in_edition(entry, edition).get("support")
    return written or (PARTLY if unread_of(entry, edition) else RUNS)


def unread_of(entry: Data, edition: int) -> str:
    """The entry's own, and that of each action that it gives."""
    entry = in_edition(entry, edition)
    given = entry.get("action", [])
    actions = [in_edition(one, edition) for one in (given if isinstance(given, list) else [given])]
    return " ".join(filter(None, [one.get("unread") for one in (entry, *actions)]))
