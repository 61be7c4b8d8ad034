"""`knockabout table` as a process of its own."""

import os
import re
import socket

import pytest

from knockabout.errors import InputError
from knockabout.server.serving import lan_addresses
from tests.server.process import serving


def test_after_a_kill_the_same_command_resumes_at_the_pending_question():
    with serving("bridge") as (printed, client, _):
        assert re.search(r"Players: http://127\.0\.0\.1:\d+/players\.html#\w+", printed)
        request = {"revision": 0, "message": {"type": "start"}}
        before = client.post("/api/fights/1/requests", json=request).json()
        assert before["prompt"]["questions"][0]["text"] == "Mira: initiative"
    with serving("bridge") as (printed, client, _):
        assert "Resuming bridge" in printed
        assert client.get("/api/table").json()["fight"] == 1
        assert client.get("/api/fights/1").json() == before
    with serving("bridge", "--new") as (_, client, _):
        assert client.get("/api/table").json()["fight"] == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
def test_it_stops_cleanly_while_a_page_is_watching():
    with serving() as (_, client, server):
        assert client.get("/api/players/view").json() is None
        server.terminate()
        assert server.wait(60) == 0


def test_lan_prints_its_addresses_and_a_qr_code():
    try:
        address = lan_addresses()[0]
    except InputError as error:
        pytest.skip(str(error))
    with serving("--lan") as (printed, client, _):
        assert f"Players: http://{address}:" in printed
        assert "for their phones" in printed
        assert printed.count("\n") > 25
        assert client.get("/", headers={"Host": address}).status_code == 200


def test_a_port_that_is_taken_is_named(knockabout):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = knockabout("table", "--no-browser", "--port", port)
    assert outcome.code == 2
    assert f"port {port} cannot be used" in outcome.err


def test_a_bad_encounter_creates_no_campaign(knockabout, data_folder):
    outcome = knockabout("table", "bridge", "--rules", "knockback-mass,knockback-size")
    assert outcome.code == 2
    assert "only one can be on" in outcome.err
    assert list(data_folder.iterdir()) == []
