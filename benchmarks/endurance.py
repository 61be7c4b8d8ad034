"""Whether the table holds: 200 fights, one of 5,000 steps, 20 viewers and one that has stalled.

Run it as `.venv/bin/python benchmarks/endurance.py`.
"""

import socket
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import perf_counter

from table import describe, served

from knockabout.encounters.loading import load_encounter
from knockabout.store.campaign import Campaign

FIGHTS, STEPS, VIEWERS, TIMED_STEPS = 200, 5000, 20, 300
VIEW, POLL_SECONDS = "/api/players/view", 0.3


def fill_campaign(path):
    with closing(Campaign(path)) as campaign, campaign.transaction():
        encounters = [load_encounter(name) for name in ("bridge", "train", "tavern", "skirmish")]
        for number in range(FIGHTS):
            campaign.start_fight(encounters[number % len(encounters)])
        campaign.put_on_table(campaign.fight(1))


def watch(gm, done):
    """A players' page, which asks as often as the real one."""
    with closing(HTTPConnection("127.0.0.1", gm.connection.port)) as connection:
        tag = ""
        while not done.wait(POLL_SECONDS):
            connection.request("GET", VIEW, headers=gm.headers | {"If-None-Match": tag})
            reply = connection.getresponse()
            reply.read()
            tag = reply.headers["ETag"]


def frozen_phone(gm):
    """It asks, and has a tiny buffer that it never reads."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.connect(("127.0.0.1", gm.connection.port))
    key = gm.headers["Authorization"]
    connection.sendall(
        f"GET {VIEW} HTTP/1.1\r\nHost: localhost\r\nAuthorization: {key}\r\n\r\n".encode()
    )
    return connection


def play(gm, steps):
    gm.seconds = []
    while len(gm.seconds) < steps:
        gm.take_turn()
    return gm.seconds


def main(folder):
    fill_campaign(folder / "campaign.sqlite")
    with served(None, folder) as (gm, server):
        gm.carry_out(type="start")
        print(describe("At the start, with no viewer", play(gm, TIMED_STEPS), 100))
        while gm.commands < STEPS:
            gm.take_turn()
        done = Event()
        viewers = [Thread(target=watch, args=(gm, done), daemon=True) for _ in range(VIEWERS)]
        for viewer in viewers:
            viewer.start()
        print(
            describe(f"After {STEPS:,} steps, with {VIEWERS} viewers", play(gm, TIMED_STEPS), 100)
        )
        with frozen_phone(gm):
            print(describe("With a stalled viewer too", play(gm, 4 * TIMED_STEPS), 100))
        print(f"The server holds {server.memory_info().rss / 1e6:.0f} MB.")
        done.set()
        for viewer in viewers:
            viewer.join()
    with served(None, folder) as (gm, _):
        began = perf_counter()
        gm.ask("/api/campaign")
        listing = perf_counter() - began
    print(
        f"After a restart, the long fight opens in {gm.opening_seconds:.2f} s, and the list of "
        f"{FIGHTS} fights in {listing:.2f} s. The file is "
        f"{(folder / 'campaign.sqlite').stat().st_size / 1e6:.0f} MB."
    )


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
