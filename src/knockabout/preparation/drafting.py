"""What every edit to a plan has in common."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from knockabout.formats.base import Label
from knockabout.preparation.party import Party
from knockabout.preparation.plans import Plan
from knockabout.store.campaign import Campaign
from knockabout.store.documents import StaleError

TypedForm = Annotated[dict[Label, Annotated[str, Field(max_length=20_000)]], Field(max_length=100)]


@dataclass
class Draft:
    campaign: Campaign
    party: Party
    plan: Plan


class PlanEdit(BaseModel):
    """One message from the editor. If `apply` raises, the transaction puts everything back."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    # Whether it still means the same on a plan that has changed since the page last saw it.
    merges: ClassVar[bool] = False
    anyway: bool = False  # the GM has been asked, and means it

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


def merged(now: dict[str, str], shown: dict[str, str], typed: dict[str, str]) -> dict[str, str]:
    """A form as it now is, with only those fields changed that were typed over what was `shown`."""
    changed = {key: text for key, text in typed.items() if text.strip() != shown.get(key)}
    for key, text in changed.items():
        if key in shown and now.get(key, "") not in (shown[key], text.strip()):
            raise StaleError(
                f'This has been changed to "{now.get(key, "")}", perhaps in another tab',
                field=key,
            )
    return now | changed
