"""What the encounter editor asks for."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from knockabout.app.plans import the_plan
from knockabout.app.replies import Later
from knockabout.app.use_case import Context, Scope, changes, reads
from knockabout.bestiary import Library
from knockabout.bestiary.library_file import LibraryError
from knockabout.encounters.entry_texts import EntryText, text_of
from knockabout.encounters.loading import build_rulebook
from knockabout.formats.values import Edition
from knockabout.importers.preview import preview
from knockabout.preparation.character_options import (
    CharacterOptions,
    EditionNames,
    character_options,
    edition_names,
)
from knockabout.preparation.drafting import TypedForm
from knockabout.preparation.editor import AnyEdit, make_edit
from knockabout.preparation.editor_view import editor_view
from knockabout.preparation.forecast import FARTHEST_EDGE_FT, forecast
from knockabout.preparation.importing import Arrivals, arrival, sheets_in
from knockabout.preparation.layout import lay_out
from knockabout.preparation.monsters import look_up
from knockabout.preparation.party import Party
from knockabout.preparation.plans import SavedPlan
from knockabout.preparation.sheets import Vocabulary, vocabulary
from knockabout.preparation.short_rest import ShortRestView, short_rest_view
from knockabout.store.campaign import Campaign
from knockabout.table.records import Data


def _the_plan_unless_it_merges(campaign: Campaign, values: Data) -> tuple[str, int] | None:
    return None if values["body"].merges else the_plan(campaign, values)


@reads(Scope.APART)
def words(_: Context) -> Vocabulary:
    maps: list[str] = []
    with suppress(LibraryError):  # the library's own page says what is wrong with it
        maps = Library().names("map")
    return vocabulary(maps)


@reads(Scope.APART)
def bestiary(
    _: Context,
    query: Annotated[str, Field(max_length=200)] = "",
    edition: Edition = 2014,
) -> object:
    return look_up(query, edition)


@reads(Scope.APART)
def text(
    _: Context,
    name: Annotated[str, Field(max_length=200)],
    edition: Edition = 2014,
    kind: Literal["", "spell", "feature", "feat", "species", "item"] = "",
    owner: Annotated[str, Field(max_length=200)] = "",
) -> EntryText | None:
    return text_of(name, edition, kind, owner)


@reads(Scope.APART)
def names(_: Context, edition: Edition = 2014) -> EditionNames:
    return edition_names(edition)


@reads(Scope.APART)
def options(_: Context, body: TypedForm, edition: Edition = 2014) -> CharacterOptions:
    return character_options(body, edition)


@reads()
def short_rest(context: Context, plan_id: int) -> ShortRestView:
    party = Party(context.campaign)
    party.refresh(SavedPlan(context.campaign, plan_id).load())  # to go by the plan's edition
    return short_rest_view(party)


@reads()
def view(context: Context, plan_id: int) -> object:
    return editor_view(context.campaign, SavedPlan(context.campaign, plan_id))


@changes(revised=_the_plan_unless_it_merges, then=view)
def edit(context: Context, plan_id: int, body: AnyEdit) -> None:
    make_edit(context.campaign, SavedPlan(context.campaign, plan_id), body)


@changes(revised=the_plan, then=view)
def rewind(context: Context, plan_id: int, way: Literal["undo", "redo"]) -> None:
    SavedPlan(context.campaign, plan_id).step(-1 if way == "undo" else 1)


@reads()
def read_pcs(context: Context, body: bytes) -> Arrivals:
    """What importing the PCs in a file would do. An edit then does it."""
    found, party = sheets_in(preview(body)), Party(context.campaign)
    pcs = [arrival(party, one) for one in found.sheets]
    return {"pcs": pcs, "skipped": found.skipped, "party_revision": party.revision}


@reads()
def danger(
    context: Context,
    plan_id: int,
    attacker: str,
    attack: str = "",
    edge_ft: Annotated[int, Field(ge=0, le=FARTHEST_EDGE_FT, multiple_of=5)] = 0,
) -> Later:
    """One attacker at a time, so that the page can fill in as the answers come."""
    plan = Party(context.campaign).refresh(SavedPlan(context.campaign, plan_id).load())

    def work() -> object:
        spec = plan.spec
        fight, rules = lay_out(plan)[0], build_rulebook(spec.rules, spec.options)
        return forecast(fight, rules, fight.creature(attacker), attack, edge_ft)

    return Later(work)
