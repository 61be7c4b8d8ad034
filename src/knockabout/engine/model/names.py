"""How names are compared, so that a name is found however it was typed."""

from typing import Final

# Saved ids and the library's keys are folded, so a change here needs a migration.
_TYPOGRAPHY: Final = str.maketrans("\u2018\u2019\u2010\u2011\u2013\u2014\u2212", "''-----")


def folded(name: str) -> str:
    """One letter case, single spaces and plain signs."""
    plain = name if name.isascii() else name.translate(_TYPOGRAPHY)
    return " ".join(plain.casefold().split())


def slug(name: str) -> str:
    return folded(name).replace(" ", "-")


def shown_name(label: str) -> str:
    """An id such as "old-tom" as a name. One with any capital in it stays as typed."""
    if not label.islower():
        return label
    return " ".join([capitalised(word) for word in label.replace("-", " ").split()])


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as typed."""
    return text[:1].upper() + text[1:]
