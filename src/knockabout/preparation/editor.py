"""The encounter editor: each edit is saved as a new version, and answered with the whole view."""

from copy import deepcopy
from typing import Annotated, Literal

from pydantic import Field

from knockabout.encounters.describing import action_in_full
from knockabout.encounters.loading import build_rulebook
from knockabout.encounters.sheet import creature_figures
from knockabout.engine.kernel.scene import Rulebook
from knockabout.engine.model.names import folded
from knockabout.formats.base import Label, Prose
from knockabout.formats.values import Edition
from knockabout.preparation import painting, resting, roster
from knockabout.preparation.drafting import Draft, PlanEdit, TypedForm, merged
from knockabout.preparation.forecast import line_up
from knockabout.preparation.layout import Group, lay_out, pin
from knockabout.preparation.overview import tokens
from knockabout.preparation.party import Party
from knockabout.preparation.party_change import PartyChange, party_documents
from knockabout.preparation.party_view import member_view, unfinished_fights
from knockabout.preparation.plans import SavedPlan
from knockabout.preparation.rule_switches import SetOption, SwitchRule, rule_views
from knockabout.preparation.sheets import form_of
from knockabout.store.campaign import Campaign
from knockabout.table.map_view import map_view
from knockabout.table.questions import IllegalError
from knockabout.table.records import Data


class SetHeading(PlanEdit):
    merges = True
    type: Literal["heading"]
    name: Label | None = None
    description: Prose | None = None
    edition: Edition | None = None
    mapless: bool | None = None
    shown: TypedForm = {}

    def apply(self, draft: Draft) -> None:
        texts = {"name", "description"}
        now = draft.plan.spec.model_dump(include=texts)
        typed = self.model_dump(include=texts, exclude_none=True)
        form = merged(now, self.shown, typed)
        draft.plan.data |= {key: form[key] for key in typed}
        if self.mapless is not None:
            draft.plan.mapless = self.mapless
        if self.edition:
            draft.plan.data["edition"] = self.edition
            # A group keeps to one edition, so the next new encounter starts with it.
            draft.campaign.documents.save("preparation", "edition", self.edition)


AnyEdit = Annotated[
    SetHeading
    | SwitchRule
    | SetOption
    | painting.Paint
    | painting.Fence
    | painting.Resize
    | painting.SetPicture
    | painting.UseLibraryMap
    | roster.AddMonsters
    | roster.AddCreature
    | roster.MoveToken
    | roster.RemoveCreatures
    | roster.Describe
    | roster.Adopt
    | roster.Join
    | roster.SwapParty
    | resting.SetWounds
    | resting.LongRest
    | resting.Dismiss,
    Field(discriminator="type"),
]


def make_edit(campaign: Campaign, saved: SavedPlan, edit: PlanEdit) -> None:
    party = Party(campaign)
    before = party.refresh(saved.load())
    pin(before, lay_out(before)[1])
    plan, members, names = deepcopy(before), party_documents(campaign.documents), _names(party)
    edit.apply(Draft(campaign, party, plan))
    if not edit.anyway:
        _ask_about_namesakes(names, _names(party))
    pin(plan, lay_out(party.refresh(plan))[1])
    party_change = PartyChange.between(members, party_documents(campaign.documents))
    if party_change or plan != party.refresh(before):
        saved.save(plan, party_change)


def _names(party: Party) -> dict[str, str]:
    return {member.id: member.name for member in party.members.values()}


def _ask_about_namesakes(before: dict[str, str], after: dict[str, str]) -> None:
    for member_id, name in after.items() - before.items():
        for other_id, other in before.items():
            if other_id != member_id and folded(other) == folded(name):
                raise IllegalError(f'The party already has a "{other}"', field="name")


def editor_view(campaign: Campaign, saved: SavedPlan) -> Data:
    party = Party(campaign)
    plan = party.refresh(saved.load())
    spec = plan.spec
    (fight, groups), rules = lay_out(plan), build_rulebook(spec.rules, spec.options)
    return {
        "id": saved.id,
        "revision": saved.revision,
        "name": spec.name,
        "description": spec.description,
        "edition": spec.edition,
        "mapless": plan.mapless,
        "picture": plan.picture,
        "map": map_view(fight.map),
        "tokens": tokens(fight),
        "groups": [
            _group(group, rules, plan.mapless)
            | {
                "group": position,
                "label": plan.label_of(group.entry),
                "member": group.entry.id if group.entry.id in plan.party else None,
            }
            for position, group in enumerate(groups)
        ],
        "party": [member_view(member) for member in party.members.values()],
        "party_revision": party.revision,
        "damaged_pcs": party.damaged,
        "unfinished": unfinished_fights(party),
        "rules": rule_views(spec),
        "line_up": line_up(fight),
        "can_undo": saved.can_step(-1),
        "can_redo": saved.can_step(1),
        "leaves_party": [way for way, by in (("undo", -1), ("redo", 1)) if saved.leaves_party(by)],
    }


def _group(group: Group, rules: Rulebook, mapless: bool) -> Data:
    entry = group.entry
    view: Data = {
        "name": group.name,
        "pc": entry.pc,
        "monster": entry.monster,
        "ids": [creature.id for creature in group.creatures],
        "form": form_of(entry.to_data(), group.name),
        "problem": "" if mapless and group.creatures else group.problem,
        "stats": None,
    }
    if group.creatures:
        stats = group.creatures[0].stats
        own = [action for action in stats.actions if not action.basic]
        view["stats"] = {
            "size": stats.size_name,
            "ac": stats.ac,
            "hp": stats.hp,
            "figures": creature_figures(rules.all, stats),
            "attacks": [f"{action.name}: {action_in_full(action)}".rstrip(": ") for action in own],
            "ignored": stats.ignored,
        }
    return view
