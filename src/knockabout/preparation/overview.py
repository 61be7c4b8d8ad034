"""What the campaign page lists."""

from functools import cache

from typing_extensions import TypedDict

from knockabout.encounters.loading import build_rulebook, example_names
from knockabout.engine.model.fight import Fight
from knockabout.errors import InputError
from knockabout.preparation.layout import is_placed, lay_out
from knockabout.preparation.party import Party
from knockabout.preparation.party_view import (
    FightChanges,
    MemberView,
    Unfinished,
    fight_changes,
    member_view,
    unfinished_fights,
)
from knockabout.preparation.plans import Plan, SavedPlan
from knockabout.preparation.starting import example, plan_of
from knockabout.store.campaign import Campaign
from knockabout.store.damage import reading
from knockabout.store.journal import FightSummary
from knockabout.table.map_view import MapView, map_view
from knockabout.table.tokens import Token, token


class FightView(FightSummary):
    party: FightChanges | None


class Poster(TypedDict):
    name: str
    description: str
    edition: int
    rules: list[str]
    map: MapView | None
    picture: str | None
    tokens: list[Token]


class ExamplePoster(Poster):
    id: str


class PlanPoster(Poster):
    id: int
    revision: int
    has_party: bool


class DamagedPlan(TypedDict):
    id: int
    revision: int
    name: str
    damage: str


class Overview(TypedDict):
    on_table: int | None
    fights: list[FightView]
    party: list[MemberView]
    unfinished: list[Unfinished]
    plans: list[PlanPoster | DamagedPlan]
    examples: list[ExamplePoster]


def overview(campaign: Campaign) -> Overview:
    party, on_table = Party(campaign), campaign.on_table()
    return {
        "on_table": on_table.id if on_table else None,
        "fights": [
            {**fight, "party": fight_changes(party, fight["id"])} for fight in campaign.fights()
        ],
        "party": [member_view(member) for member in party.members.values()],
        "unfinished": unfinished_fights(party),
        "plans": [_plan(party, saved) for saved in SavedPlan.every(campaign)],
        "examples": [_example(name) for name in example_names()],
    }


def tokens(fight: Fight) -> list[Token]:
    return [
        {
            **token(fight, creature, mapless=not is_placed(creature)),
            "hp": creature.hp,
            "max_hp": creature.max_hp,
            "concealed": creature.hidden,
        }
        for creature in fight.creatures
    ]


def _plan(party: Party, saved: SavedPlan) -> PlanPoster | DamagedPlan:
    """One that cannot be read is still listed, so that it can be deleted."""
    name, revision = f"Encounter {saved.id}", saved.revision
    try:
        with reading(name):
            plan = party.refresh(saved.load())
            return {
                **_poster(plan),
                "id": saved.id,
                "revision": revision,
                "has_party": bool(plan.party),
            }
    except InputError as error:
        return {"id": saved.id, "revision": revision, "name": name, "damage": str(error)}


@cache
def _example(name: str) -> ExamplePoster:
    return {**_poster(plan_of(example(name))), "id": name}


def _poster(plan: Plan) -> Poster:
    spec, (fight, _) = plan.spec, lay_out(plan)
    try:
        rules = [rule.title for rule in build_rulebook(spec.rules, {}).all]
    except InputError:
        rules = spec.rules  # one has been uninstalled, which must not hide the whole campaign
    return {
        "name": spec.name,
        "description": spec.description,
        "edition": spec.edition,
        "rules": rules,
        "map": None if plan.mapless else map_view(fight.map),
        "picture": plan.picture,
        "tokens": tokens(fight),
    }
