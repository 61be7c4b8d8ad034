"""The one way in. It checks each request's seat, campaign and revision, and does it only once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from random import Random
from typing import Annotated

from pydantic import BaseModel, Field

from knockabout.app.refusals import NotAllowedError, OtherCampaignError, UnderWayError
from knockabout.app.replies import Later, Reply
from knockabout.app.use_case import Context, Scope, Seat, TrialRunner, UseCase, checked
from knockabout.errors import InputError
from knockabout.store.campaign import Campaign
from knockabout.store.damage import DamagedFileError
from knockabout.store.documents import refuse_if_stale
from knockabout.store.file import StorageError
from knockabout.store.identity import give_identity, identity_of
from knockabout.store.receipts import RECEIPTS_KEPT
from knockabout.table.records import Data

_MOST_VIEWS_KEPT = 16


@dataclass(frozen=True)
class Request:
    use_case: UseCase
    arguments: Mapping[str, object] = field(default_factory=dict)
    body: object = None
    # What the asker knows. Each is checked if it is given.
    id: str | None = None  # the same for every try at one change
    campaign: str | None = None  # as an earlier reply named it
    revision: object = None  # of the fight or the encounter, as it was last seen
    wants_view: bool = True  # False spares a script the view that a change is answered with


class _Known(BaseModel):
    id: Annotated[str, Field(min_length=1, max_length=100)] | None
    revision: int | None


def admit(seat: Seat, use_case: UseCase) -> None:
    """A door may ask this ahead of `handle`, before it takes in a large body."""
    if seat not in use_case.seats:
        raise NotAllowedError("Only the GM can do that.")


class CampaignHub:
    def __init__(
        self,
        campaign: Campaign,
        players_address: str = "",
        dice: Random | None = None,
        *,
        rolls_left_open: bool = False,
        run_trial: TrialRunner | None = None,
    ) -> None:
        self.campaign = campaign
        self._context = Context(campaign, players_address, dice, rolls_left_open, run_trial)
        # Receipts for changes that no transaction of the campaign covers.
        self._receipts: dict[str, object] = {}
        self._under_way: dict[str, Request] = {}
        self._views: dict[str, Reply] = {}
        self._views_version: object = None
        self._give_identity()

    @contextmanager
    def changing(self) -> Iterator[Campaign]:
        with self.campaign.transaction():
            yield self.campaign

    @contextmanager
    def reading(self) -> Iterator[Campaign]:
        with self.campaign.transaction(writing=False):
            yield self.campaign

    def handle(self, seat: Seat, request: Request) -> Reply:
        """Raises `InputError` to refuse, and then nothing has changed."""
        use_case = request.use_case
        admit(seat, use_case)
        known = checked(_Known.model_validate, {"id": request.id, "revision": request.revision})
        values = use_case.values(request.arguments, request.body)
        key = f"{seat.value} {use_case.name} {known.id}" if known.id and use_case.changes else None
        try:
            if use_case.scope is Scope.CAMPAIGN:
                reply = self._in_transaction(request, values, key, known.revision)
            elif use_case.scope is Scope.FILE:
                reply = self._on_file(request, values, key)
            else:
                reply = Reply(self._once(request, values, key))
        except (DamagedFileError, StorageError):
            if Seat.PLAYERS in use_case.seats:  # it names the GM's file, and is the GM's to see to
                return Reply(None)
            raise
        if isinstance(reply.content, Later):
            return Reply(reply.content.work(), reply.campaign)
        return reply

    def _in_transaction(
        self, request: Request, values: Data, key: str | None, revision: int | None
    ) -> Reply:
        """A change and its receipt are saved together, so a repeat is known after a crash too."""
        use_case, campaign = request.use_case, self.campaign
        with campaign.transaction(writing=use_case.changes):
            identity = identity_of(campaign)
            _refuse_if_other(identity, request)
            if use_case.watched:
                return self._watched(use_case, values, identity)
            if key and key in campaign.receipts:
                content = campaign.receipts[key]
            else:
                if use_case.revised and (record := use_case.revised(campaign, values)):
                    refuse_if_stale(*record, revision)
                content = use_case.run(self._context, **values)
                if key:
                    campaign.receipts[key] = content
            if (view := use_case.then) and request.wants_view:
                content = view.run(self._context, **view.values(request.arguments, None))
            return Reply(content, identity)

    def _watched(self, use_case: UseCase, values: Data, identity: str) -> Reply:
        version = self.campaign.version
        if version != self._views_version or len(self._views) >= _MOST_VIEWS_KEPT:
            self._views, self._views_version = {}, version
        key = f"{use_case.name} {values}"
        if key not in self._views:
            self._views[key] = Reply(use_case.run(self._context, **values), identity)
        return self._views[key]

    def _on_file(self, request: Request, values: Data, key: str | None) -> Reply:
        with self.campaign.exclusively():
            # The repeat of a restore names the campaign that its first try replaced.
            if key not in self._receipts and (identity := self._identity()):
                _refuse_if_other(identity, request)
            content = self._once(request, values, key)
            if request.use_case.changes:
                self._give_identity()
            return Reply(content, self._identity())

    def _once(self, request: Request, values: Data, key: str | None) -> object:
        if key is None:
            return request.use_case.run(self._context, **values)
        if key in self._under_way or self._under_way.setdefault(key, request) is not request:
            raise UnderWayError("That is still being done. Try again in a moment.")
        try:
            if key not in self._receipts:
                self._receipts[key] = request.use_case.run(self._context, **values)
                for old in list(self._receipts)[:-RECEIPTS_KEPT]:
                    self._receipts.pop(old, None)
            return self._receipts[key]
        finally:
            del self._under_way[key]

    def _identity(self) -> str | None:
        with suppress(DamagedFileError), self.reading() as campaign:
            return identity_of(campaign)
        return None

    def _give_identity(self) -> None:
        """A file that is damaged or cannot be written must still be served."""
        with suppress(InputError), self.changing() as campaign:
            give_identity(campaign)


def _refuse_if_other(identity: str, request: Request) -> None:
    if request.campaign not in (None, identity):
        raise OtherCampaignError(
            "The campaign has been restored or replaced since this was opened. Nothing has changed."
        )
