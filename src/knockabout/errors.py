"""The errors that are a user's to fix. Anything else is a bug."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_MOST_NAMES_LISTED = 16


class InputError(ValueError):
    """Bad input. The message names the place and the cause, and nothing has changed."""

    def __init__(self, *message: object, field: str = "") -> None:
        super().__init__(*message)
        self.field = field  # the path to the value at fault, such as "attack.0.damage"

    def __str__(self) -> str:
        # It may quote half of a surrogate pair, which JSON can spell and nothing can print.
        return super().__str__().encode(errors="replace").decode()


class ImpossibleError(InputError):
    """A command that the fight cannot carry out, whatever the GM says."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """An error for a name that is not one of `known`, with the nearest or, if few, all of them."""
    names = sorted(known)
    nearest = get_close_matches(name.casefold()[:100], names, n=1)
    if nearest:
        return InputError(f'unknown {kind} "{name}". Did you mean "{nearest[0]}"?')
    if 0 < len(names) <= _MOST_NAMES_LISTED:
        return InputError(f'unknown {kind} "{name}". Choose from: {", ".join(names)}')
    return InputError(f'unknown {kind} "{name}"')


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Puts the place in front of each line of any bad-input error."""
    try:
        yield
    except InputError as error:
        error.args = ("\n".join(f"{place}: {line}" for line in str(error).splitlines()),)
        raise
