"""What a set of rules is called in results."""

from collections.abc import Sequence

from knockabout.rules import known_rules


def rules_label(ids: Sequence[str]) -> str:
    """For programs."""
    return " + ".join(ids) or "no house rules"


def rules_title(ids: Sequence[str]) -> str:
    """For people."""
    return rules_label([known_rules()[one].title or one for one in ids])
