"""The campaign as a whole: what it holds, its pictures, and the examples."""

from knockabout.app.refusals import MissingError
from knockabout.app.replies import Document
from knockabout.app.use_case import Context, changes, reads
from knockabout.encounters.loading import build_encounter
from knockabout.preparation.overview import overview
from knockabout.preparation.pictures import keep_picture
from knockabout.preparation.starting import example
from knockabout.store.campaign import Campaign
from knockabout.table.records import Data


@reads()
def view(context: Context) -> object:
    return overview(context.campaign)


@changes()
def play_example(context: Context, name: str) -> Data:
    return {"fight": context.campaign.start_fight(build_encounter(example(name))).id}


@changes()
def add_picture(context: Context, body: bytes) -> Data:
    return {"digest": keep_picture(context.campaign, body)}


@reads()
def picture(context: Context, digest: str) -> Document:
    return stored_picture(context.campaign, digest)


def stored_picture(campaign: Campaign, digest: str | None) -> Document:
    if not (digest and (found := campaign.picture(digest))):
        raise MissingError("there is no such picture")
    media_type, content = found
    return Document(content, media_type)
