"""What the campaign page lists."""

from functools import cache

from knockabout.encounters.loading import build_rulebook, example_names
from knockabout.engine.model.fight import Fight
from knockabout.errors import InputError
from knockabout.preparation.layout import is_placed, lay_out
from knockabout.preparation.party import Party
from knockabout.preparation.party_view import fight_changes, member_view, unfinished_fights
from knockabout.preparation.plans import Plan, SavedPlan
from knockabout.preparation.starting import example, plan_of
from knockabout.store.campaign import Campaign
from knockabout.store.damage import reading
from knockabout.table.map_view import map_view
from knockabout.table.records import Data
from knockabout.table.tokens import Token, token


def overview(campaign: Campaign) -> Data:
    party, on_table = Party(campaign), campaign.on_table()
    return {
        "on_table": on_table and on_table.id,
        "fights": [
            fight | {"party": fight_changes(party, fight["id"])} for fight in campaign.fights()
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


def _plan(party: Party, saved: SavedPlan) -> Data:
    """One that cannot be read is still listed, so that it can be deleted."""
    known = {"id": saved.id, "revision": saved.revision}
    try:
        with reading(f"Encounter {saved.id}"):
            plan = party.refresh(saved.load())
            return _poster(plan) | known | {"has_party": bool(plan.party)}
    except InputError as error:
        return known | {"name": f"Encounter {saved.id}", "damage": str(error)}


@cache
def _example(name: str) -> Data:
    return _poster(plan_of(example(name))) | {"id": name}


def _poster(plan: Plan) -> Data:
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
