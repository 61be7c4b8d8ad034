from tests.web.test_fight import begun


def test_a_typed_depth_outlasts_a_reload(site, open_page):
    gm = begun(site, open_page, mapless=True)
    gm.type("t")
    gm.press("Hob 1", within="#roster", exact=False)
    gm.enter(20, 16)
    gm.press("A ledge")
    gm.enter(70)
    gm.reload()
    gm.type("1")
    gm.press("Hob 1", within="#roster", exact=False)
    gm.enter(20, 16)
    assert gm.question == "Hob 1: is the push toward the drop?"
    gm.type("y")
    gm.press("Nobody")
    assert "Hob 1 falls 70 ft." in gm.story
