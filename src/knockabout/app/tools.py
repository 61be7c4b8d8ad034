"""What can be done with any encounter: print its cards, test it, and watch a test fight."""

from typing import Annotated

from pydantic import BaseModel, Field

from knockabout.app.replies import Document, News
from knockabout.app.use_case import Context, Scope, changes, reads
from knockabout.encounters.loading import Encounter, build_encounter
from knockabout.errors import InputError
from knockabout.formats.base import Label, validated
from knockabout.formats.encounter import EncounterSpec
from knockabout.table.records import Data

MOST_TRIAL_FIGHTS = 100_000


class Trial(BaseModel):
    encounter: Data
    fights: Annotated[int, Field(ge=1, le=MOST_TRIAL_FIGHTS)]
    tactics: Label = "default"


class ReplayWanted(BaseModel):
    encounter: Data
    picture: Label | None = None
    fight: Annotated[int, Field(ge=1, le=MOST_TRIAL_FIGHTS)]
    seed: int
    tactics: Label = "default"


def _built(encounter: Data) -> Encounter:
    return build_encounter(validated(EncounterSpec, encounter))


@reads(Scope.APART)
def cards(_: Context, body: Data) -> Document:
    from knockabout.reports.cards import cards_html

    return Document(cards_html(_built(body)), "text/html")


@reads(Scope.APART)
def trial(context: Context, body: Trial) -> News:
    """The progress, and then a verdict or an error."""
    if context.run_trial is None:
        raise InputError("fights cannot be tested from here")
    return News(context.run_trial(dict(body)))


@changes()
def start_replay(context: Context, body: ReplayWanted) -> Data:
    from knockabout.table.replay import replayed

    campaign = context.campaign
    if body.picture and not campaign.picture(body.picture):
        raise InputError("this campaign does not have the map's picture")
    replay = replayed(_built(body.encounter), body.fight, body.seed, body.tactics)
    fight = campaign.start_fight(replay.encounter, picture=body.picture, simulated=True)
    replay.record_in(fight)
    return {"id": fight.id}
