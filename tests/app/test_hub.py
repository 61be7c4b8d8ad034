"""What the hub promises of every use case, including any that is added later."""

import io
import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from PIL import Image

from knockabout.app import backups, campaign, editor, fights, library, own, plans, players, tools
from knockabout.app.catalogue import USE_CASES
from knockabout.app.hub import CampaignHub, Request
from knockabout.app.refusals import NotAllowedError, OtherCampaignError, UnderWayError
from knockabout.app.use_case import Scope, Seat, changes
from knockabout.bestiary.library import inbox
from knockabout.errors import InputError
from knockabout.store import receipts
from knockabout.store.campaign import Campaign
from tests.importers import blocks

FIGHT, PLAN = {"fight_id": 1}, {"plan_id": 1}
BRUTE = {"items": [["creature", "Quarry Brute"]]}
IMP = blocks.TEXT.replace("Quarry Brute", "Quarry Imp")
HEAVE = {"name": "Heave", "kind": "feat", "action": {"steps": [{"do": "push", "distance_ft": 5}]}}
DUEL = """
[map]
grid = "........\\n........\\n........"
[[creature]]
monster = "goblin"
side = "a"
at = "A1"
[[creature]]
monster = "orc"
side = "b"
at = "B1"
"""
CHANGES = [name for name, one in USE_CASES.items() if one.changes]


def picture():
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "png")
    return file.getvalue()


def copy_of(door):
    return shutil.copy(door.campaign.path, door.campaign.path.with_suffix(".sqlite.old.backup"))


def library_edit(door):
    where = {"where": "inbox", "kind": "creature", "name": "Quarry Brute"}
    return where, {"version": door.gm(library.view, **where)["version"], "original": IMP}


def monster_left_in_the_campaign(door):
    door.gm(library.accept, BRUTE)
    door.gm(editor.edit, {"type": "monsters", "name": "Quarry Brute"}, **PLAN)
    door.gm(library.remove, BRUTE, where="library")
    return {}, {"keys": [one["key"] for one in door.gm(library.campaign_monsters)]}


def damaged(door):
    door.campaign.damage = "its end is missing"
    return {}, None


def damaged_inbox(_):
    inbox().path.write_bytes(b"no database" * 100)
    return {}, None


# A sound request for each change: its arguments and its body.
EXAMPLES = {
    backups.restore: lambda door: ({}, copy_of(door)),
    backups.restore_safety_copy: lambda door: ({"name": copy_of(door).name}, None),
    backups.repair: lambda _: ({}, None),
    backups.start_afresh: damaged,
    campaign.play_example: lambda _: ({"name": "skirmish"}, None),
    campaign.add_picture: lambda _: ({}, picture()),
    editor.edit: lambda _: (PLAN, {"type": "monsters", "name": "goblin", "count": 3}),
    editor.rewind: lambda _: (PLAN | {"way": "undo"}, None),
    fights.play: lambda _: (FIGHT, {"message": {"type": "edit", "creature": "orc", "hp": 3}}),
    fights.resume: lambda _: (FIGHT, None),
    fights.delete: lambda _: (FIGHT, None),
    fights.set_rehearsal: lambda _: (FIGHT | {"on": True}, None),
    fights.take_wounds: lambda _: (FIGHT | {"member": "mira"}, None),
    library.upload: lambda _: ({}, IMP.encode()),
    library.accept: lambda _: ({}, BRUTE),
    library.accept_from_campaign: monster_left_in_the_campaign,
    library.remove: lambda _: ({"where": "inbox"}, BRUTE),
    library.repair: damaged_inbox,
    library.edit: library_edit,
    own.save: lambda _: ({}, {"entry": HEAVE}),
    own.remove: lambda door: ({}, {"version": door.gm(own.save, {"entry": HEAVE})["version"]}),
    plans.add: lambda _: ({}, {}),
    plans.load_file: lambda _: ({"name": "duel.toml"}, DUEL.encode()),
    plans.delete: lambda _: (PLAN, None),
    plans.start: lambda _: (PLAN, None),
    tools.start_replay: lambda door: (
        {},
        {"encounter": door.gm(plans.source, **PLAN), "fight": 1, "seed": 1},
    ),
}


@pytest.fixture
def played(door):
    door.gm(plans.load_file, DUEL.encode(), name="duel.toml")
    door.gm(plans.start, **PLAN)
    for name in ("One", "Two"):
        door.gm(editor.edit, {"type": "heading", "name": name}, **PLAN)
    door.gm(library.upload, blocks.TEXT.encode())
    return door


@pytest.fixture
def stored(tmp_path, data_folder):
    """Every byte of the campaign, its safety copies and the library."""
    return lambda: {
        path: path.read_bytes()
        for folder in (tmp_path, data_folder)
        for path in folder.rglob("*")
        if path.is_file()
    }


def identity(hub):
    return hub.handle(Seat.GM, Request(fights.on_table)).campaign


def test_the_players_seat_can_do_nothing_but_see_its_view(played, stored):
    before, refused = stored(), set()
    for name, use_case in USE_CASES.items():
        try:
            played.hub.handle(Seat.PLAYERS, Request(use_case, FIGHT | PLAN, id="a"))
        except NotAllowedError:
            refused.add(name)
        except InputError:
            pass
    assert USE_CASES.keys() - refused == {"players.view", "players.picture"}
    assert stored() == before


def test_the_players_are_not_told_where_a_damaged_file_is(played):
    damaged(played)
    assert played.players(players.view) is played.players(players.picture) is None


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_that_is_sent_twice_is_made_once_and_answered_alike(played, stored, name):
    use_case, seen = USE_CASES[name], identity(played.hub)
    request = Request(use_case, *EXAMPLES[use_case](played), id="one tap", campaign=seen)
    first = played.hub.handle(Seat.GM, request)
    after = stored()
    assert played.hub.handle(Seat.GM, request).text == first.text
    assert stored() == after


def test_a_repeat_is_known_after_a_restart(played):
    request = Request(plans.start, PLAN, id="one tap", campaign=identity(played.hub))
    assert played.hub.handle(Seat.GM, request).content == {"fight": 2}
    with closing(Campaign(played.campaign.path)) as reopened:
        assert CampaignHub(reopened).handle(Seat.GM, request).content == {"fight": 2}


def test_a_refused_request_can_be_made_again_with_its_id(door):
    request = Request(plans.start, PLAN, id="one tap")
    with pytest.raises(InputError):
        door.hub.handle(Seat.GM, request)
    door.gm(plans.load_file, DUEL.encode(), name="duel.toml")
    assert door.hub.handle(Seat.GM, request).content == {"fight": 1}


def test_a_repeat_does_not_overtake_its_first_try(door):
    @changes(Scope.APART)
    def slow(_):
        with pytest.raises(UnderWayError):
            door.hub.handle(Seat.GM, replace(request))
        return "done"

    request = Request(slow, id="one tap")
    assert door.hub.handle(Seat.GM, request).content == "done"


def test_only_the_latest_receipts_are_kept(door, monkeypatch):
    monkeypatch.setattr(receipts, "RECEIPTS_KEPT", 2)
    with door.hub.changing() as changing:
        for key in "abc":
            changing.receipts[key] = None
        assert [key in changing.receipts for key in "abc"] == [False, True, True]


def test_no_change_made_before_a_restore_lands_after_it(played, stored):
    seen = identity(played.hub)
    requests = [
        Request(one, *example(played), campaign=seen)
        for one, example in EXAMPLES.items()
        if one.scope is not Scope.APART and example is not damaged
    ]
    played.gm(backups.restore, copy_of(played))
    before = stored()
    for request in requests:
        with pytest.raises(OtherCampaignError):
            played.hub.handle(Seat.GM, request)
    assert stored() == before


def test_a_copy_and_a_successor_at_the_same_path_are_other_campaigns(door):
    path, seen = door.campaign.path, {identity(door.hub)}
    copy = copy_of(door)
    door.campaign.close()
    path.unlink()
    for other in (copy, path):
        with closing(Campaign(other)) as opened:
            seen.add(identity(CampaignHub(opened)))
    assert len(seen) == 3
