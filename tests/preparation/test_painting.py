from io import BytesIO

import pytest
from PIL import Image

from knockabout.bestiary import Library
from knockabout.formats.battlemap import MapSpec


def square(view, x, y):
    layout = view["map"]
    return layout["kinds"][layout["cells"][y * layout["columns"] + x]]


def barriers(view):
    return {(one["x"], one["y"], one["side"]): one["kind"] for one in view["map"]["barriers"]}


def picture(kind):
    content = BytesIO()
    Image.new("RGB", (30, 20), "green").save(content, kind)
    return content.getvalue()


def test_a_rectangle_is_painted_from_any_corner_and_ledges_follow(plan):
    view = plan.edit("paint", brush="height", height_ft=-20, start=[3, 2], end=[2, 1])
    sunk = [(x, y) for x in range(6) for y in range(6) if square(view, x, y)]
    assert sunk == [(2, 1), (2, 2), (3, 1), (3, 2)]
    assert len(view["map"]["ledges"]) == 8  # two on each side of the pit


def test_brushes_add_up_and_clear_takes_them_all_off(plan):
    spot = {"start": [0, 0], "end": [0, 0]}
    plan.edit("paint", brush="wall", **spot)
    plan.edit("paint", brush="height", height_ft=-10, **spot)
    view = plan.edit("paint", brush="water", **spot)
    assert square(view, 0, 0) == {"height_ft": -10, "water": True}
    assert square(plan.edit("paint", brush="clear", **spot), 0, 0) == {}


def test_a_fence_goes_round_a_room_and_a_door_replaces_part_of_it(plan):
    plan.edit("fence", kind="wall", start=[0, 0], end=[2, 1])
    plan.edit("fence", kind="door", start=[2, 0], end=[2, 1])
    view = plan.edit("fence", kind="none", start=[0, 0], end=[2, 0])
    assert barriers(view) == {
        (0, 0, "west"): "wall",
        (2, 0, "west"): "door",
        (0, 1, "north"): "wall",
        (1, 1, "north"): "wall",
    }


def test_a_token_steps_out_from_under_a_new_wall(plan):
    plan.edit("monsters", name="orc")
    plan.move("orc", 0, 0)
    [orc] = plan.edit("paint", brush="wall", start=[0, 0], end=[1, 13])["tokens"]
    assert orc["at"][0] == 2


def test_rooms_can_be_carved_from_solid_rock_with_creatures_waiting(gm, plan):
    plan.edit("monsters", name="orc")
    view = plan.edit("paint", brush="wall", start=[0, 0], end=[19, 13])
    assert (view["tokens"][0]["at"], view["groups"][0]["problem"]) == (
        None,
        "the map has no room for Orc",
    )
    assert gm.client.post(f"{plan.path}/fights").status_code == 400
    view = plan.edit("paint", brush="clear", start=[1, 1], end=[1, 1])
    assert view["tokens"][0]["at"] == [1, 1]


def test_a_smaller_map_keeps_what_fits_and_gathers_the_tokens_in(plan):
    plan.edit("monsters", name="orc")
    plan.edit("paint", brush="water", start=[0, 0], end=[9, 0])
    plan.edit("fence", kind="railing", start=[0, 3], end=[9, 3])
    view = plan.edit("resize", columns=2, rows=3)
    assert [square(view, 1, y) for y in range(3)] == [{"water": True}, {}, {}]
    assert list(barriers(view)) == [(0, 3, "north"), (1, 3, "north")]
    assert view["tokens"][0]["at"] == [1, 2]


def test_strokes_and_sizes_past_the_limits_are_refused(plan):
    assert "off the map" in plan.refusal("paint", brush="wall", start=[0, 0], end=[20, 0])
    assert "200" in plan.refusal("resize", columns=201, rows=5)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "gif"])
def test_a_picture_goes_under_the_grid_and_into_the_fight(gm, plan, kind):
    digest = gm.client.post("/uploads/picture", content=picture(kind)).json()["digest"]
    plan.edit("monsters", name="orc")
    plan.edit("picture", digest=digest, columns=15, rows=10)
    fight = gm.fight(plan.start())
    assert (fight["picture"], fight["map"]["columns"]) == (digest, 15)
    assert gm.client.get(f"/pictures/{digest}").headers["content-type"] == f"image/{kind}"


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>',
        b"\x89PNG\r\n\x1a\n<html>",
        picture("png")[:-20],
        picture("bmp"),
    ],
    ids=["empty", "svg", "signature only", "cut short", "bmp"],
)
def test_anything_else_is_refused_whatever_it_claims_to_be(gm, content):
    headers = {"Content-Type": "image/png"}
    response = gm.client.post("/uploads/picture", content=content, headers=headers)
    assert (response.status_code, "PNG, JPEG" in response.json()["error"]) == (400, True)


def test_a_picture_is_kept_until_no_plan_or_fight_has_it(gm, plan):
    digest = gm.client.post("/uploads/picture", content=picture("png")).json()["digest"]
    plan.edit("monsters", name="orc")
    plan.edit("picture", digest=digest, columns=15, rows=10)
    gm.client.delete(gm.new().path)
    fight = plan.start()
    gm.client.delete(plan.path)
    assert gm.client.get(f"/pictures/{digest}").is_success
    gm.client.delete(f"/fights/{fight}")
    assert gm.client.get(f"/pictures/{digest}").status_code == 404


def test_a_plan_can_start_on_a_map_from_the_library(gm):
    Library().save_map("Old Crypt", MapSpec(grid="#..\n..."), picture("png"))
    view = gm.new(map="old crypt").view
    assert (view["name"], view["map"]["columns"]) == ("Old Crypt", 3)
    assert gm.client.get(f"/pictures/{view['picture']}").content == picture("png")


def test_the_players_get_neither_the_view_nor_the_picture_of_a_simulated_fight(gm):
    digest = gm.client.post("/uploads/picture", content=picture("png")).json()["digest"]
    source = gm.client.get(f"{gm.new(example='skirmish').path}/source").json()
    wanted = {"encounter": source, "picture": digest, "fight": 1, "seed": 1}
    assert gm.fight(gm.client.post("/replays", json=wanted).json()["id"])["picture"] == digest
    assert gm.client.get("/players/view").json() is None
    assert gm.client.get("/players/picture").status_code == 404
