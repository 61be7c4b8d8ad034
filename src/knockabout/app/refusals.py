"""Why a request is refused, as a kind that a page acts on and a door maps to its own code."""

from knockabout.errors import InputError
from knockabout.store.campaign import NoSuchFightError
from knockabout.store.damage import DamagedError, DamagedFileError
from knockabout.store.documents import StaleError
from knockabout.store.file import StorageError
from knockabout.table.questions import IllegalError
from knockabout.table.table import QuestionOpenError


class NotAllowedError(InputError):
    """The seat has no right to ask this."""


class OtherCampaignError(InputError):
    """The request was made against a campaign that is no longer the open one."""


class UnderWayError(InputError):
    """The request repeats one that has not finished."""


class MissingError(InputError):
    pass


_KINDS: dict[type[InputError], str] = {
    NotAllowedError: "refused",
    OtherCampaignError: "other-campaign",
    UnderWayError: "under-way",
    MissingError: "missing",
    NoSuchFightError: "missing",
    IllegalError: "illegal",
    QuestionOpenError: "question-open",
    StaleError: "stale",
    DamagedError: "damaged",
    DamagedFileError: "damaged-file",
    StorageError: "storage",
}


def kind_of(error: InputError) -> str:
    return _KINDS.get(type(error), "invalid")
