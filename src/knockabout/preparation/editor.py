"""The encounter editor: each edit is saved as a new version, and answered with the whole view."""

from copy import deepcopy
from typing import Annotated, Literal

from pydantic import Field

from knockabout.encounters.describing import action_in_full
from knockabout.encounters.loading import build_rulebook
from knockabout.encounters.placement import label_of
from knockabout.encounters.sheet import creature_figures
from knockabout.engine.kernel.scene import Rulebook
from knockabout.formats.base import Label, Prose
from knockabout.formats.values import Edition
from knockabout.preparation import painting, resting, roster
from knockabout.preparation.drafting import Draft, PlanEdit, TypedForm, merged
from knockabout.preparation.forecast import line_up
from knockabout.preparation.layout import Group, lay_out, pin
from knockabout.preparation.overview import tokens
from knockabout.preparation.party import Party
from knockabout.preparation.party_view import member_view, unfinished_fights
from knockabout.preparation.plans import SavedPlan
from knockabout.preparation.rule_switches import SetOption, SwitchRule, rule_views
from knockabout.preparation.sheets import form_of
from knockabout.store.campaign import Campaign
from knockabout.table.map_view import map_view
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
    | roster.Move
    | roster.Remove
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
    """The party is shared between plans, so a change to it alone is no step for undo."""
    party = Party(campaign)
    before = party.refresh(saved.load())
    pin(before, lay_out(before)[1])
    plan = deepcopy(before)
    edit.apply(Draft(campaign, party, plan))
    pin(plan, lay_out(party.refresh(plan))[1])
    if plan != party.refresh(before):
        saved.save(plan)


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
    }


def _group(group: Group, rules: Rulebook, mapless: bool) -> Data:
    entry = group.entry
    view: Data = {
        "label": label_of(entry),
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
