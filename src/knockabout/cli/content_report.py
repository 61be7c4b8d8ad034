"""Spells, features and items as text for people."""

from collections import Counter

from rich import box
from rich.console import Console
from rich.table import Table

from knockabout import content
from knockabout.content.folder import squeezed
from knockabout.content.grading import MARKER, NONE, PARTLY, RUNS
from knockabout.encounters.catalogue import Listed
from knockabout.encounters.entries import SPELL
from knockabout.encounters.entry_texts import entry_text
from knockabout.engine.model.names import capitalised

_GRADES = {
    RUNS: "All that it does to creatures in a fight runs.",
    PARTLY: "It runs, but this is left to the GM:",
    MARKER: "It pays its cost and leaves a marker. What it does is left to the GM.",
    NONE: "It has nothing to do in a fight.",
}


def print_content(query: str, found: list[Listed]) -> None:
    """One that is named, or is the only one found, is shown in full."""
    console = Console(markup=False, highlight=False, emoji=False)
    names = {squeezed(name) for name in (query, *content.aliases(query))}
    is_alone = len({one.name for one in found}) == 1
    shown = [one for one in found if is_alone or squeezed(one.name) in names]
    for one in shown:
        _print_entry(console, one)
    if others := found[len(shown) :]:
        console.print(_table(others))
        for edition in sorted({one.edition for one in others}):
            counts = Counter(one.support for one in others if one.edition == edition)
            tally = ", ".join(f"{counts[grade]} {grade}" for grade in _GRADES if counts[grade])
            console.print(f"{edition}: {tally}")


def _print_entry(console: Console, listed: Listed) -> None:
    shown = entry_text(listed)
    console.print(f"{capitalised(listed.name)} ({listed.edition})", style="bold")
    classes = f" ({', '.join(listed.classes)})" if listed.kind == SPELL else ""
    console.print(capitalised(shown["facts"]) + classes)
    if shown["text"]:
        console.print(f"\n{shown['text']}")
    console.print(f"\n{_GRADES[listed.support]} {shown['unrun']}".rstrip() + "\n", style="dim")


def _table(found: list[Listed]) -> Table:
    """A row for each entry, with a column for each edition."""
    editions = sorted({one.edition for one in found})
    rows: dict[tuple[str, str, str], dict[int, Listed]] = {}
    for one in found:
        rows.setdefault((one.name, one.kind, one.place), {})[one.edition] = one
    table = Table("Name", "Kind", *map(str, editions), box=box.SIMPLE_HEAD)
    for (name, _, _), row in rows.items():
        grades = [row[year].support if year in row else "" for year in editions]
        table.add_row(name, _kind_in_words(row[max(row)]), *grades)
    return table


def _kind_in_words(listed: Listed) -> str:
    if listed.kind == SPELL:
        level = listed.entry["spell_level"]
        return f"level {level} spell" if level else "cantrip"
    return f"{', '.join(listed.classes)} {listed.entry.get('group', listed.kind)}".strip()
