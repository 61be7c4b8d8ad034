import pytest

from knockabout.encounters.loading import build_encounter, parse_encounter
from knockabout.errors import InputError

OGRE = '[[monster]]\nname = "Ogre"\nac = 12\nhp = 200\n'


def creatures(text):
    return build_encounter(parse_encounter(text)).fight.creatures


def test_a_files_own_monster_comes_first_unless_the_srds_is_asked_for():
    entries = 'creature = [{monster = "OGRE"}, {monster = "ogre", srd = true}]\n'
    assert [one.hp for one in creatures(entries + OGRE)] == [200, 59]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        (OGRE + OGRE.replace("Ogre", "OGRE"), 'two .* are called "ogre"'),
        ("[[monster]]\nac = 1\nhp = 1", "monster 1: needs a name"),
        (OGRE.replace("Ogre", "Oggre"), 'Did you mean "oggre"'),
    ],
)
def test_a_monster_that_cannot_be_told_apart_or_found_is_refused(tables, cause):
    with pytest.raises(InputError, match=cause):
        creatures(f'creature = [{{monster = "oggrre"}}]\n{tables}')


@pytest.mark.parametrize("name", ["Tiamat's Herald of the Deep", "McGregor XIV"])
def test_a_monster_is_shown_as_its_stat_block_spells_it(name):
    text = f'creature = [{{monster = "{name.lower()}", count = 2}}]\n{OGRE.replace("Ogre", name)}'
    assert [one.name for one in creatures(text)] == [f"{name} 1", f"{name} 2"]


@pytest.mark.parametrize(("edition", "hp"), [(2014, 20), (2024, 40)])
def test_a_creature_starts_within_the_maximum_that_its_exhaustion_leaves(edition, hp):
    text = f'edition = {edition}\ncreature = [{{id = "a", ac = 10, hp = 40, exhaustion = 4}}]'
    assert creatures(text)[0].hp == hp
