"""Nothing that the GM has been shown is lost, whatever happens to the server."""

import sqlite3
from contextlib import closing
from itertools import count
from random import Random
from threading import Timer

import httpx2
import pytest

from knockabout.server.dispatch import REQUEST_ID
from tests.server.process import serving

FIGHT = "/api/fights/1"
REQUESTS = f"{FIGHT}/requests"


def next_request(view, rng, request_id):
    """An answer if one is wanted, and otherwise an attack, an edit or the next turn."""
    if view["prompt"]:
        question = view["prompt"]["questions"][0]
        choice = {"choice": question["options"][0]} if question["kind"] == "choice" else {}
        message = {"type": "answer", "replies": [{"question": question["id"], **choice}]}
    elif not view["round"]:
        message = {"type": "start"}
    else:
        victim = rng.choice([one for one in view["creatures"] if one["pc"]])
        message = rng.choice(
            [
                {"type": "use", "actor": "giant", "action": "greataxe", "targets": [victim["id"]]},
                {"type": "edit", "creature": victim["id"], "hp": victim["max_hp"]},
                {"type": "next"},
            ]
        )
    body = {"message": message, "anyway": True, "revision": view["revision"]}
    return {"json": body, "headers": {REQUEST_ID: str(request_id)}}


@pytest.mark.parametrize("kills", [20, pytest.param(500, marks=pytest.mark.slow)])
def test_every_acknowledged_step_and_the_open_question_survive_a_kill(kills, data_folder):
    rng, ids = Random(kills), count()
    shown = in_flight = None
    questions_resumed = 0
    for _ in range(kills + 1):
        with serving("bridge") as (_, client, server):
            found = client.get(FIGHT).json()
            if shown is not None:
                # The request that was cut off has happened wholly, or not at all.
                assert found == shown or found["revision"] == shown["revision"] + 1
                questions_resumed += bool(found["prompt"])
                found = client.post(REQUESTS, **in_flight).json()
                assert found["revision"] == shown["revision"] + 1
            shown = found
            Timer(rng.uniform(0, 0.25), server.kill).start()
            with pytest.raises(httpx2.TransportError):
                while True:
                    in_flight = next_request(shown, rng, next(ids))
                    shown = client.post(REQUESTS, **in_flight).raise_for_status().json()
    assert questions_resumed
    with closing(sqlite3.connect(data_folder / "campaign.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_two_servers_on_one_campaign_cannot_overwrite_each_other():
    def edit(hp, revision):
        message = {"type": "edit", "creature": "mira", "hp": hp}
        return {"message": message, "revision": revision}

    with serving("bridge") as (_, one, _), serving("bridge") as (_, other, _):
        first = one.post(REQUESTS, json=edit(10, 0)).json()
        assert other.post(REQUESTS, json=edit(20, 0)).json()["kind"] == "stale"
        assert other.get(FIGHT).json() == first
        second = other.post(REQUESTS, json=edit(20, 1)).json()
        assert one.get(FIGHT).json() == second
