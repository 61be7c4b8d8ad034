"""`knockabout library`."""

from pathlib import Path
from typing import Annotated

import typer

from knockabout.errors import InputError

library_app = typer.Typer(
    help="Lists, exports and removes what you have imported.", rich_markup_mode=None
)

MapOption = Annotated[bool, typer.Option("--map", help="The name is a map's.")]


@library_app.callback(invoke_without_command=True)
def list_library(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    from knockabout.bestiary.library import Library

    library = Library()
    lines = [*library.names(), *(f"{name} (map)" for name in library.names("map"))]
    lines += [f"{one.name} ({one.kind})" for one in library.own_entries()]
    print("\n".join(lines) or "Your library is empty. `knockabout import FILE` adds to it.")


@library_app.command()
def export(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Left out: all but maps.")
    ] = None,
    output: Annotated[Path | None, typer.Option("-o", "--output", help="A new file.")] = None,
    is_map: MapOption = False,
) -> None:
    """Writes creatures, spells, feats and items as TOML, or a map as an encounter file."""
    from knockabout.bestiary.library import Library

    library = Library()
    if is_map and len(names or []) != 1:
        raise InputError("--map needs the name of one map")
    text = library.export_map(names[0]) if is_map and names else library.export_creatures(names)
    if output is None:
        typer.echo(text.encode(), nl=False)
        return
    try:
        with output.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"{output}: {error.strerror}") from None


@library_app.command()
def remove(name: str, is_map: MapOption = False) -> None:
    """Removes one thing. Fights, PCs and prepared encounters keep their own copies."""
    from knockabout.bestiary.library import Library

    library = Library()
    is_own = (
        name and not is_map and not library.find(name, "creature") and library.find(name, "own")
    )
    library.delete(name, "map" if is_map else "own" if is_own else "creature")
    print(f'Removed "{name}".')
