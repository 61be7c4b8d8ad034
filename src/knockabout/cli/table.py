"""`knockabout table`, which is also what `knockabout` alone does."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from knockabout.cli.options import RulesOption, SetOption
from knockabout.errors import InputError

if TYPE_CHECKING:
    from knockabout.server.serving import TableServer


def table(
    source: Annotated[
        str | None, typer.Argument(metavar="[ENCOUNTER]", help="A file, or an example's name.")
    ] = None,
    campaign_path: Annotated[
        Path | None, typer.Option("--campaign", metavar="FILE", help="Where fights are saved.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only prints addresses.")
    ] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Lets the local network in.")] = False,
    afresh: Annotated[
        bool, typer.Option("--new", help="Starts again, and does not resume.")
    ] = False,
    mapless: Annotated[bool, typer.Option("--no-map", help="For play with miniatures.")] = False,
    rules: RulesOption = None,
    settings: SetOption = None,
    fight_number: Annotated[
        int | None,
        typer.Option("--replay", min=1, metavar="N", help="Opens that simulated fight, to watch."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The replay's seed.")] = None,
    tactics: Annotated[
        str | None, typer.Option(metavar="NAME", help="The replay's tactics.")
    ] = None,
) -> None:
    """Opens the table in the browser."""
    import webbrowser
    from contextlib import closing
    from threading import Thread

    from knockabout.encounters.loading import load_encounter
    from knockabout.formats.home import data_folder
    from knockabout.preparation.checking import make_whole
    from knockabout.server.access import stored_token
    from knockabout.server.serving import TableServer, lan_addresses
    from knockabout.store.campaign import Campaign

    if source is None and (afresh or mapless or rules or settings or fight_number):
        raise InputError("--new, --no-map, --rules, --set and --replay need an ENCOUNTER")
    if fight_number is None and (seed is not None or tactics):
        raise InputError("--seed and --tactics need --replay")
    if fight_number and mapless:
        raise InputError("a simulated fight is played on its map, so --replay cannot take --no-map")
    encounter = load_encounter(source, rules, settings or []) if source else None
    replay = None
    if encounter and fight_number:
        from knockabout.table.replay import replayed

        replay = replayed(
            encounter, fight_number, 1 if seed is None else seed, tactics or "default"
        )
    token, lan_hosts = stored_token(data_folder()), lan_addresses() if lan else ()
    with closing(Campaign(campaign_path or data_folder() / "campaign.sqlite")) as campaign:
        make_whole(campaign)
        server = TableServer(campaign, token, port, lan_hosts)
        if campaign.damage:
            print(f"{campaign.path} is damaged: {campaign.damage}. The page offers a restore.")
            if source:
                print(f"After that, run this command again to play {source}.")
        elif replay:
            with campaign.transaction():
                replay.record_in(campaign.start_fight(replay.encounter, simulated=True))
            print(f"Replaying fight {fight_number}. Press Next step to go through it.")
        elif encounter:
            with campaign.transaction():
                paused = None if afresh else campaign.unfinished(encounter, mapless)
                campaign.put_on_table(paused or campaign.start_fight(encounter, mapless))
            if paused:
                print(f"Resuming {source}. Add --new to start it again.")
        _print_addresses(server, lan)
        print(f"Saving to {campaign.path}. Ctrl-C stops the server.", flush=True)
        if not no_browser:
            # A text browser would otherwise hold up the server that it is waiting for.
            Thread(target=webbrowser.open, args=(server.gm_addresses[0],), daemon=True).start()
        server.serve_until_stopped()


def _print_addresses(server: "TableServer", with_qr_code: bool) -> None:
    for address in server.gm_addresses:
        print(f"GM:      {address}")
    for address in server.players_addresses:
        print(f"Players: {address}")
    if with_qr_code:
        import segno

        print("The players' address, for their phones:")
        segno.make_qr(server.players_addresses[0]).terminal(border=2)
