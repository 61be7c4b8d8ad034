"""Imports PCs into a campaign's file, for the command line and for scripts."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from knockabout.encounters.sheet import creature_sheet
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.home import data_folder
from knockabout.preparation.imported_sheets import ImportedSheet
from knockabout.preparation.importing import Arrival, arrival, same_pc, take_in
from knockabout.preparation.party import Member, Party
from knockabout.store.campaign import Campaign
from knockabout.table.records import Data


def import_sheets(
    sheets: list[ImportedSheet], path: Path | None, agrees: Callable[[list[Arrival]], bool]
) -> list[Data]:
    """All of them or none, once `agrees` has seen what would change. Returns each one's JSON."""
    path = path or data_folder() / "campaign.sqlite"
    # No file is made just to be looked at.
    seen = Campaign(path) if path.exists() else Campaign()
    with closing(seen) as campaign, campaign.transaction(writing=False):
        arrivals = [arrival(Party(campaign), one) for one in sheets]
    is_agreed = agrees(arrivals)
    with closing(Campaign(path) if is_agreed else Campaign()) as campaign, campaign.transaction():
        party = Party(campaign)
        members = [
            take_in(party, one.sheet, one.wounds, same_pc(party, one.sheet), set())
            for one in sheets
        ]
    return [
        _as_json(member, shown, imported.tool, is_agreed)
        for member, shown, imported in zip(members, arrivals, sheets, strict=True)
    ]


def _as_json(member: Member, shown: Arrival, tool: str, is_saved: bool) -> Data:
    spec = validated(CreatureSpec, member.sheet)
    outcome = "added" if not shown["member"] else "updated" if shown["changes"] else "unchanged"
    data = creature_sheet(spec, member.edition) | {
        "format": tool,
        "id": shown["member"] or member.id,
    }
    data |= {"current_hp": member.hp_with(member.record.carried), "sheet": member.sheet}
    data |= {"changes": shown["changes"], "warnings": shown["warnings"]}
    data["to_define"] = [one["name"] for one in shown["to_define"]]
    return data | ({"saved": outcome} if is_saved else {})
