"""Backups, restores and damage, as the page meets them."""

import json
import shutil
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import pytest
from starlette.testclient import TestClient

from knockabout.app.hub import CampaignHub
from knockabout.server.access import Access
from knockabout.server.app import create_app
from knockabout.server.dispatch import REQUEST_ID
from knockabout.store.campaign import Campaign
from tests.server.process import serving
from tests.store import spoiling
from tests.store.spoiling import sql

VERSION_1 = Path(__file__).parents[1] / "store/released/version-1/campaign.sqlite"
# The second mark is on the last page of its chain, which SQLite's integrity_check never reads.
PICTURE = b"its start" + Random(1).randbytes(30_000) + b"its end"


class Server:
    def __init__(self, path):
        self.path = path
        self.campaign = Campaign(path)
        app = create_app(CampaignHub(self.campaign, "", None), Access("token"))
        self.api = TestClient(
            app, "http://127.0.0.1/api", headers={"Authorization": "Bearer token"}
        )

    def close(self):
        self.campaign.close()

    def get(self, path):
        return self.api.get(path).raise_for_status().json()

    def post(self, path, **request):
        return self.api.post(path, **request).raise_for_status().json()

    def send(self, fight, revision=None, **message):
        revision = self.get(f"fights/{fight}")["revision"] if revision is None else revision
        body = {"message": message, "revision": revision}
        return self.api.post(f"fights/{fight}/requests", json=body)

    def set_hp(self, fight, hp, revision=None):
        return self.send(fight, revision, type="edit", creature="mira", hp=hp)

    def hp(self, fight):
        creatures = self.get(f"fights/{fight}")["creatures"]
        return next(one["hp"] for one in creatures if one["id"] == "mira")

    def damaged_fights(self):
        return {fight["id"]: fight["damaged"] for fight in self.get("campaign")["fights"]}

    def back_up(self, path):
        reply = self.api.get("backup").raise_for_status()
        path.write_bytes(reply.content)
        return json.loads(reply.headers.get("knockabout-damage", "[]"))

    def restore(self, path, request_id=None):
        headers = {REQUEST_ID: request_id} if request_id else {}
        return self.api.post("uploads/backup", content=path.read_bytes(), headers=headers)


@pytest.fixture
def serve():
    with ExitStack() as servers:
        yield lambda path: servers.enter_context(closing(Server(path)))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two fights on the bridge. Mira went to 41, 42 and 43 HP in one, and to 27 in the other."""
    with closing(Server(tmp_path_factory.mktemp("played") / "campaign.sqlite")) as server:
        for fight, changes in ((1, (41, 42, 43)), (2, (27,))):
            server.post("examples/bridge/fights")
            for hp in changes:
                server.set_hp(fight, hp).raise_for_status()
        server.post("plans", json={"example": "skirmish"})
        with server.campaign.transaction():
            server.campaign.save_picture("image/png", PICTURE)
    return server.path


@pytest.fixture
def path(played, tmp_path):
    return Path(shutil.copy(played, tmp_path))


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "download"


def assert_refused(server, backup):
    before = server.path.read_bytes()
    reply = server.restore(backup)
    assert (reply.status_code, reply.json().get("error", "")[:20]) == (400, "that file is damaged")
    assert server.path.read_bytes() == before
    assert not list(server.path.parent.glob("*.backup"))


@pytest.mark.parametrize("is_old", [False, True])
def test_a_backup_that_lacks_its_end_is_refused(serve, path, backup, is_old):
    server = serve(path)
    server.back_up(backup)
    whole = (VERSION_1 if is_old else backup).read_bytes()
    for missing in (1, 2, 100, 1000, 3000, 4096, 5000):
        backup.write_bytes(whole[:-missing])
        assert_refused(server, backup)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: spoiling.change(path, b'"hp":27', b'"hp":26'),
        lambda path: spoiling.change(path, b"its start", b"its stars"),
        lambda path: spoiling.zero_page_with(path, b"its end"),
        lambda path: sql(path, "DELETE FROM documents WHERE kind = 'table'"),
    ],
    ids=["a number", "a picture's byte", "a picture's last page", "a whole record"],
)
def test_a_backup_with_a_change_that_sqlite_cannot_see_is_refused(serve, path, backup, spoil):
    server = serve(path)
    server.back_up(backup)
    spoil(backup)
    assert sql(backup, "PRAGMA integrity_check") == [("ok",)]
    assert_refused(server, backup)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE pictures SET content = substr(content, 2)",
        "UPDATE setups SET setup = replace(setup, '58', '59')",
        "UPDATE steps SET step = replace(step, 'temp_hp', 'temp_hq') WHERE id = 2",
        "UPDATE steps SET narration = CAST(x'ff' AS TEXT) WHERE id = 2",
        "DELETE FROM steps WHERE id = 2",
        "UPDATE fights SET pending = substr(pending, 2)",
        "UPDATE fights SET pending = replace(pending, 'stat_blocks', 'stat_clocks')",
        "UPDATE documents SET document = document || '}' WHERE kind = 'party'",
    ],
)
def test_a_backup_with_no_checksum_has_each_record_read(serve, path, backup, statement):
    shutil.copy(VERSION_1, backup)
    sql(backup, statement)
    assert_refused(serve(path), backup)


def test_a_backup_of_format_1_is_restored(serve, path):
    server = serve(path)
    server.restore(VERSION_1).raise_for_status()
    assert server.get("fights/1")["prompt"]["questions"][0]["text"] == "Oda: try to catch Mira?"


def test_a_backup_that_was_opened_and_played_on_can_be_restored(serve, path, backup):
    server = serve(path)
    assert server.back_up(backup) == []
    serve(backup).set_hp(1, 5).raise_for_status()
    server.restore(backup).raise_for_status()
    assert server.hp(1) == 5


@pytest.mark.parametrize("while_open", [False, True])
@pytest.mark.parametrize(
    ("spoil", "hp_saved"),
    [
        (lambda path: spoiling.zero_page_with(path, b'"hp":27'), [43, 58]),
        (lambda path: spoiling.zero_page_with(path, b"its end"), [43, 27]),
        (lambda path: spoiling.zero_root_of(path, "steps_by_fight"), [43, 27]),
        (lambda path: spoiling.zero_root_of(path, "fights"), [43, 27]),
        (lambda path: spoiling.zero_root_of(path, "documents"), [43, 27]),
    ],
    ids=["a step", "a picture", "an index", "the list of fights", "the documents"],
)
def test_a_campaign_with_a_zeroed_page_warns_and_its_backup_can_be_restored(
    serve, path, backup, tmp_path, spoil, hp_saved, while_open
):
    server = serve(path) if while_open else None
    spoil(path)
    if while_open:  # a commit from elsewhere, so that it forgets the pages that it has read
        sql(path, f"PRAGMA application_id = {sql(path, 'PRAGMA application_id')[0][0]}")
    assert (server or serve(path)).back_up(backup)
    elsewhere = serve(tmp_path / "new" / "campaign.sqlite")
    elsewhere.restore(backup).raise_for_status()
    assert [elsewhere.hp(1), elsewhere.hp(2)] == hp_saved
    assert elsewhere.damaged_fights() == {1: False, 2: False}


def test_a_backup_leaves_out_a_damaged_step_and_keeps_those_around_it(serve, path, backup):
    sql(path, """UPDATE steps SET step = '{' WHERE step LIKE '%"hp":42%'""")
    server = serve(path)
    assert server.back_up(backup) == ['"The giant\'s bridge": a step is damaged.']
    server.restore(backup).raise_for_status()
    assert server.hp(1) == 43
    server.send(1, type="undo").raise_for_status()
    assert server.hp(1) == 41


DAMAGE_TO_THE_FILE = {
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: spoiling.cut(path, 100),
    "no header": lambda path: spoiling.zero_page(path, 1),
    "a zeroed page": lambda path: spoiling.zero_root_of(path, "steps"),
    "a column renamed": lambda path: spoiling.change(path, b"narration TEXT", b"narratiom"),
}


@pytest.mark.parametrize("spoil", DAMAGE_TO_THE_FILE.values(), ids=DAMAGE_TO_THE_FILE)
def test_a_damaged_file_is_left_alone_until_a_restore_and_then_kept(serve, path, played, spoil):
    spoil(path)
    damaged = path.read_bytes()
    server = serve(path)
    for reply in (server.api.get("campaign"), server.api.post("examples/bridge/fights")):
        assert reply.json().get("kind") == "damaged-file"
    assert server.get("players/view") is None
    assert path.read_bytes() == damaged
    kept = server.restore(played).raise_for_status().json()["kept_at"]
    assert Path(kept).read_bytes() == damaged
    server.set_hp(1, 5).raise_for_status()
    assert serve(path).hp(1) == 5


def test_the_command_starts_on_a_damaged_file_and_says_so(path):
    spoiling.zero_page(path, 1)
    with serving("bridge", "--campaign", path) as (printed, client, _):
        assert f"{path} is damaged" in printed
        client.post("/api/recovery/fresh").raise_for_status()
        assert client.get("/api/campaign").json()["fights"] == []


def test_a_sound_campaign_is_never_started_afresh(serve, path):
    server = serve(path)
    assert "no longer damaged" in server.api.post("recovery/fresh").json()["error"]
    assert server.hp(1) == 43


def test_a_damaged_file_is_offered_its_own_safety_copies(serve, path, played):
    server = serve(path)
    server.set_hp(1, 5)
    kept = Path(server.restore(played).json()["kept_at"])
    server.close()
    shutil.copy(played, path.with_name("other.sqlite.version-1.backup"))
    path.write_bytes(b"")
    server = serve(path)
    assert [copy["name"] for copy in server.get("recovery")["copies"]] == [kept.name]
    assert server.api.post("recovery/copy", params={"name": str(played)}).status_code == 400
    server.post("recovery/copy", params={"name": kept.name})
    assert (server.hp(1), kept.exists()) == (5, True)


def test_a_file_of_format_1_that_lacks_whole_pages_is_repaired(serve, path):
    path.write_bytes(VERSION_1.read_bytes()[:-5000])
    server = serve(path)
    assert server.post("recovery/repair")["damage"][0].startswith("The file is damaged")
    assert server.damaged_fights()[1] is False
    assert server.hp(1) == 58 - 27  # the blow that is waiting on its question


def test_damage_that_comes_while_it_is_open_stops_all_writing(serve, path):
    server = serve(path)
    spoiling.zero_root_of(path, "fights")
    sql(path, f"PRAGMA application_id = {sql(path, 'PRAGMA application_id')[0][0]}")
    damaged = path.read_bytes()
    assert server.api.get("campaign").json()["kind"] == "damaged-file"
    assert server.api.post("plans", json={}).json()["kind"] == "damaged-file"
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE steps SET step = substr(step, 9) WHERE fight = 2",
        "UPDATE steps SET step = CAST(x'ff' AS TEXT) WHERE fight = 2",
        "UPDATE steps SET narration = '[1]' WHERE fight = 2",
        "DELETE FROM steps WHERE fight = 2",
        "UPDATE fights SET pending = '{' WHERE id = 2",
        "UPDATE fights SET preferences = '' WHERE id = 2",
    ],
)
def test_a_damaged_fight_says_so_and_can_be_deleted_while_the_others_play(serve, path, statement):
    sql(path, statement)
    server = serve(path)
    assert server.damaged_fights() == {1: False, 2: True}
    assert server.api.get("fights/2").json()["kind"] == "damaged"
    server.get("players/view")
    server.set_hp(1, 5).raise_for_status()
    server.api.delete("fights/2").raise_for_status()
    assert server.damaged_fights() == {1: False}


def test_a_fight_plays_on_past_an_earlier_damaged_step(serve, path):
    sql(path, """UPDATE steps SET step = '', narration = '' WHERE step LIKE '%"hp":42%'""")
    server = serve(path)
    assert "This part of the story is damaged" in json.dumps(server.get("fights/1")["narration"])
    assert server.send(1, type="undo").json()["kind"] == "damaged"
    assert server.hp(1) == 43
    server.set_hp(1, 5).raise_for_status()


def test_a_new_fight_does_not_inherit_a_damaged_setup(serve, path):
    sql(path, "UPDATE setups SET setup = replace(setup, '58', '59')")
    server = serve(path)
    assert server.damaged_fights() == {1: True, 2: True}
    server.post("examples/bridge/fights")
    assert server.damaged_fights() == {1: False, 2: False, 3: False}


def test_a_restore_that_is_sent_twice_is_done_once(serve, path, played):
    server = serve(path)
    server.set_hp(1, 5)
    first, second = (server.restore(played, "one tap").json() for _ in range(2))
    [kept] = path.parent.glob("*.backup")
    assert first["kept_at"] == second["kept_at"] == str(kept)
    assert serve(kept).hp(1) == 5


def test_no_tab_from_before_a_restore_can_write(serve, path, backup):
    server = serve(path)
    server.back_up(backup)
    server.post("examples/bridge/fights")
    plan = server.post("plans", json={})["id"]
    held_plan = {"revision": server.get("plans/1")["revision"]}
    held = [server.set_hp(1, hp).json()["revision"] for hp in range(1, 6)]
    server.api.delete("fights/1").raise_for_status()
    server.restore(backup).raise_for_status()
    assert {server.set_hp(1, 9, revision).json().get("kind") for revision in held} == {"stale"}
    assert server.api.post("plans/1/history/undo", params=held_plan).json()["kind"] == "stale"
    assert server.post("examples/bridge/fights")["fight"] == 4
    assert server.post("plans", json={})["id"] == plan + 1


@pytest.mark.parametrize("is_old", [False, True])
def test_deleted_fights_give_their_space_back(serve, path, is_old):
    if is_old:
        shutil.copy(VERSION_1, path)
    server = serve(path)
    before = path.stat().st_size
    fights = [server.post("examples/train/fights")["fight"] for _ in range(30)]
    added = path.stat().st_size - before
    for fight in fights:
        server.api.delete(f"fights/{fight}").raise_for_status()
    assert path.stat().st_size - before < added / 10


@pytest.mark.parametrize(
    ("kind", "key", "finding"),
    [("party", "sheet", 'The PC "wren"'), ("plan 1", "mapless", "Encounter 1")],
)
def test_a_well_formed_record_that_makes_no_sense_is_found(serve, path, backup, kind, key, finding):
    shutil.copy(VERSION_1, backup)
    query = "UPDATE documents SET document = replace(document, ?, 'x') WHERE kind = ?"
    sql(backup, query, key, kind)
    assert_refused(serve(path), backup)
    assert serve(backup).back_up(path.with_name("saved"))[0].startswith(finding)


@pytest.mark.parametrize("kind", ["party", "plan", "plan 1", "table", "last id"])
def test_a_damaged_document_of_format_1_locks_nothing_else(serve, path, backup, kind):
    shutil.copy(VERSION_1, path)
    sql(path, "UPDATE documents SET document = CAST(x'ff' AS TEXT) WHERE kind = ?", kind)
    server = serve(path)
    assert "documents cannot be read" in server.back_up(backup)[0]
    assert server.damaged_fights() == {1: False, 2: False}
    server.post("plans", json={})
    server.set_hp(server.post("examples/bridge/fights")["fight"], 5).raise_for_status()
    server.api.delete("fights/2").raise_for_status()


def test_a_damaged_library_does_not_lock_the_campaign(path, data_folder):
    data_folder.mkdir(exist_ok=True)
    (data_folder / "library.sqlite").write_bytes(Random(1).randbytes(9000))
    with serving("bridge", "--campaign", path) as (_, client, _):
        assert "damage" not in client.get("/api/campaign").json()["plans"][0]
        client.post("/api/plans/1/fights").raise_for_status()
        client.post("/api/examples/train/fights").raise_for_status()
        saved = client.get("/api/backup").raise_for_status().content
        client.post("/api/uploads/backup", content=saved).raise_for_status()
