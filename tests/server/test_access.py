"""Who gets in. The walk over every route covers any that is added later."""

import json
import re
import stat
import sys

import pytest
from starlette.testclient import TestClient

from knockabout.app.catalogue import USE_CASES
from knockabout.app.hub import CampaignHub
from knockabout.encounters.loading import load_encounter
from knockabout.server import access
from knockabout.server.access import LARGEST_REQUEST_BYTES, Access, stored_token
from knockabout.server.addresses import ADDRESSES
from knockabout.server.app import create_app
from knockabout.server.dispatch import REQUEST_ID
from knockabout.server.serving import TableServer
from knockabout.server.throttle import Throttle
from knockabout.store.campaign import Campaign

ACCESS = Access("the-gms-token")
GM = {"Authorization": f"Bearer {ACCESS.gm_token}"}
PLAYER = {"Authorization": f"Bearer {ACCESS.players_key}"}
REQUESTS = "/api/fights/1/requests"


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign(tmp_path / "campaign.sqlite")
    with campaign.transaction():
        campaign.start_fight(load_encounter("bridge"))
    yield campaign
    campaign.close()


@pytest.fixture
def client(campaign):
    return TestClient(create_app(CampaignHub(campaign, "", None), ACCESS), "http://127.0.0.1:8470")


def edit(revision, hp):
    message = {"type": "edit", "creature": "mira", "hp": hp}
    return {"revision": revision, "message": message}


@pytest.mark.parametrize("headers", [{}, PLAYER, {"Authorization": "Bearer "}])
def test_without_the_token_no_route_changes_or_tells_anything(client, campaign, headers):
    before = campaign.path.read_bytes()
    for address in ADDRESSES:
        if not (headers is PLAYER and address in ("GET /players/view", "GET /players/picture")):
            method, path = re.sub(r"{.*?}", "1", address).split()
            reply = client.request(method, f"/api{path}", headers=headers, json=edit(0, 1))
            assert reply.status_code == 401, address
    assert campaign.path.read_bytes() == before


def test_every_use_case_has_one_address_and_no_get_changes_anything():
    assert sorted(one.name for one in ADDRESSES.values()) == sorted(USE_CASES)
    assert not any(one.changes for at, one in ADDRESSES.items() if at.startswith("GET"))


def show_players(client, revision=0):
    message = {"type": "preferences", "show_players": True}
    client.post(REQUESTS, headers=GM, json={"revision": revision, "message": message})


def test_the_players_view_is_sent_again_only_when_it_differs(client):
    def ask_again(reply):
        held = {"If-None-Match": reply.headers["ETag"]}
        return client.get("/api/players/view", headers=PLAYER | held)

    first = client.get("/api/players/view", headers=PLAYER)
    client.post(REQUESTS, headers=GM, json=edit(0, 10))
    assert ask_again(first).status_code == 304
    show_players(client, revision=1)
    assert ask_again(first).json()["creatures"]


def test_a_refusal_names_its_field(client):
    refusal = client.post(REQUESTS, headers=GM, json=edit(0, 12.5)).json()
    assert refusal["field"] == "message.hp"


def test_the_players_key_shows_no_monsters_hp(client):
    show_players(client)
    creatures = client.get("/api/players/view", headers=PLAYER).json()["creatures"]
    assert {one["id"] for one in creatures if "hp" in one} == {
        "mira",
        "brannoc",
        "oda",
        "wren",
        "pip",
    }


@pytest.mark.parametrize(
    "foreign",
    [
        {"Host": "example.test:8470"},
        {"Host": "127.0.0.1.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(client, foreign):
    assert client.post(REQUESTS, headers=GM | foreign, json=edit(0, 1)).status_code == 403
    assert client.get("/", headers=foreign).status_code == 403


def test_the_page_comes_with_a_strict_policy(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_repeated_request_is_done_once_and_a_stale_one_not_at_all(client):
    for _ in range(2):
        assert (
            client.post(REQUESTS, headers=GM | {REQUEST_ID: "a"}, json=edit(0, 10)).json()[
                "revision"
            ]
            == 1
        )
    stale = client.post(REQUESTS, headers=GM, json=edit(0, 20))
    assert (stale.status_code, stale.json()["kind"]) == (409, "stale")
    creatures = client.get("/api/fights/1", headers=GM).json()["creatures"]
    assert next(one["hp"] for one in creatures if one["id"] == "mira") == 10


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "edit", "creature": "mirra", "hp": 1}, 'Did you mean "mira"?'),
        ({"type": "edit", "creature": "mira", "hp": "many"}, "HP: must be a whole number"),
        ({"type": "use", "actor": "mira", "action": "mall"}, 'Did you mean "maul"?'),
        ({"type": "redo"}, "nothing to redo"),
        # JSON can spell half of a surrogate pair.
        ({"type": "next", "\ud800": 1}, 'unknown key "?"'),
        ({"type": "add-condition", "creature": "mira", "condition": "\ud800"}, "Condition: "),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(client, campaign, message, cause):
    before = campaign.path.read_bytes()
    body = json.dumps({"revision": 0, "message": message})
    reply = client.post(REQUESTS, headers=GM | {"Content-Type": "application/json"}, content=body)
    assert reply.status_code == 400
    assert cause in reply.json()["error"]
    assert campaign.path.read_bytes() == before


@pytest.mark.parametrize("declared", [True, False])
def test_an_oversized_request_is_refused(client, declared):
    body = b" " * (LARGEST_REQUEST_BYTES + 1)
    reply = client.post(REQUESTS, headers=GM, content=body if declared else iter([body]))
    assert reply.status_code == 413


def test_a_flood_from_a_guest_is_refused_and_the_gm_is_still_served(campaign, monkeypatch):
    monkeypatch.setattr(access, "GUEST_RATE", (0, 3))
    client = TestClient(
        create_app(CampaignHub(campaign, "", None), ACCESS), "http://127.0.0.1:8470"
    )
    statuses = [client.get("/api/players/view", headers=PLAYER).status_code for _ in range(5)]
    assert statuses == [200, 200, 200, 429, 429]
    assert client.get("/api/fights/1", headers=GM).status_code == 200


def test_the_throttle_refills_with_time_and_counts_each_device_apart():
    now = [0.0]
    throttle = Throttle(per_second=2, burst=2, clock=lambda: now[0])
    assert [throttle.allows(device) for device in "aaab"] == [True, True, False, True]
    now[0] = 0.5
    assert [throttle.allows("a"), throttle.allows("a")] == [True, False]


def test_the_server_listens_on_loopback_by_default(campaign):
    with TableServer(campaign, "token", port=0).socket as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_the_token_is_long_and_private_and_lasts(tmp_path):
    token = stored_token(tmp_path / "one")
    assert len(token) >= 32
    assert stored_token(tmp_path / "one") == token != stored_token(tmp_path / "other")
    if sys.platform != "win32":
        assert stat.S_IMODE((tmp_path / "one" / "gm-token").stat().st_mode) == 0o600
