"""What can be told of steps without running them, which is what tactics go by."""

from knockabout.engine.model.status import FALLS_SAFELY, HOVERS
from knockabout.engine.model.step import CERTAIN, Outlook
from tests.support.steps import act, apply, damage, facing, roll, save

BLIND = apply(conditions="blinded")


class Chances(Outlook):
    """For a target with a bonus of +0, which fails a save on every face below the DC."""

    def __init__(self, *steps):
        super().__init__()
        self.of_damage, self.of_conditions = [], []
        self.foresee(action_of(*steps).steps)

    def chance_to_fail(self, save):
        return CERTAIN * (save.dc - 1) // 20

    def add_damage(self, parts, chance):
        self.of_damage += [chance / CERTAIN for _ in parts]

    def afflict(self, conditions, worth_percent, chance):
        self.of_conditions.append(chance / CERTAIN)


def action_of(*steps):
    return facing(act(*steps)).action("brute", "act")


def test_what_follows_a_hit_is_as_likely_as_the_failure_of_every_save_before_it():
    second = save(damage("1 cold"), BLIND, dc=6)
    chances = Chances(roll(damage("1 fire"), damage("1 acid"), save(BLIND, second, dc=11)))
    assert chances.of_damage == [1, 1 / 2 * 1 / 4]
    assert chances.of_conditions == [1 / 2, 1 / 2 * 1 / 4]


def test_an_actions_own_save_is_left_to_be_weighed_and_nothing_is_hoped_of_a_success():
    step = save(BLIND, success=[apply(conditions="deafened")])
    assert Chances(step).of_conditions == [1, 0]
    assert action_of(step).save.dc == 12


def test_the_armour_and_powers_of_two_statuses_add_up():
    def ward(name, ac, power):
        modifiers = [{"to": "ac", "add": ac}, {"to": "speed", "add": 10}]
        return apply(status={"name": name, "modifiers": modifiers, "powers": [power]})

    outlook = action_of(ward("mist", 2, "hovers"), ward("down", 3, "falls safely")).outlook
    assert (outlook.ac_bonus, outlook.powers) == (2 + 3, HOVERS | FALLS_SAFELY)
    assert outlook.statuses == ("mist", "down")


def test_it_is_known_which_status_moves_on_and_how_many_can_be_swallowed():
    assert action_of(apply(status={"name": "curse"}, moves=True)).outlook.moves_status == "curse"
    assert action_of(apply(conditions="inside", room_inside=2)).outlook.room_inside == 2
