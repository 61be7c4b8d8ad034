"""The part of `knockabout import` that is for PCs, who go to a campaign's party."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

if TYPE_CHECKING:
    from knockabout.preparation.imported_sheets import ImportedSheet
    from knockabout.preparation.importing import Arrival


def import_pcs(
    sheets: list["ImportedSheet"], campaign: Path | None, *, dry_run: bool, asks: bool, quiet: bool
) -> list[dict[str, Any]]:
    """Shows what would change, and then saves. Returns each one's JSON."""
    from knockabout.app.party_import import import_sheets

    def agrees(arrivals: list["Arrival"]) -> bool:
        for arrival in [] if quiet else arrivals:
            _print(arrival)
        changed = [one["member_name"] for one in arrivals if one["member"] and one["changes"]]
        if changed and asks and not dry_run and sys.stdin.isatty():
            typer.confirm(f"Update {' and '.join(changed)}?", default=True, abort=True, err=True)
        return not dry_run

    return import_sheets(sheets, campaign, agrees)


def _print(arrival: "Arrival") -> None:
    print(f"{arrival['name']}: {arrival['about']}")
    if arrival["member"]:
        print(f"  Updates {arrival['member_name']}, who keeps all wounds and spent slots")
    for change in arrival["changes"] or ["Nothing has changed"] * bool(arrival["member"]):
        print(f"  {change}")
    if names := [one["name"] for one in arrival["to_define"]]:
        print(f"  To define: {', '.join(names)}")
