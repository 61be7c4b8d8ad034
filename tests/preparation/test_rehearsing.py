import pytest


@pytest.mark.parametrize("from_the_start", [True, False])
def test_the_players_see_nothing_of_a_rehearsal_until_the_gm_shows_it(gm, plan, from_the_start):
    plan.add_pc("Pip", hp="33")
    fight = plan.start(rehearsal=from_the_start)
    if not from_the_start:
        assert gm.client.post(f"/fights/{fight}/rehearsal", params={"on": True}).is_success
    gm.play(fight, type="start")
    gm.play(fight, type="answer", roll_the_rest=True)
    assert gm.fight(fight)["round"] == 1
    assert gm.client.get("/players/view").json() is None
    gm.play(fight, type="preferences", show_players=True)
    assert gm.client.get("/players/view").json()["round"] == 1
