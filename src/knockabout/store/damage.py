"""Telling a damaged record from a damaged file, so that one record never locks the rest."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from knockabout.errors import InputError
from knockabout.formats.database import is_damage


class DamagedError(InputError):
    """One record cannot be read. Whoever lists records catches this, and goes on to the next."""


class DamagedFileError(InputError):
    """The file itself is unsound, and nothing more may be written to it."""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turns any failure to make sense of a stored record into a `DamagedError` that names it."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, sqlite3.DatabaseError) as error:
        # Such as a house rule that has been uninstalled: the record itself is sound.
        if isinstance(error, InputError) and not isinstance(error, DamagedError):
            raise
        if isinstance(error, sqlite3.DatabaseError) and not is_damage(error):
            raise
        raise DamagedError(f"{what} is damaged, and cannot be read") from error
