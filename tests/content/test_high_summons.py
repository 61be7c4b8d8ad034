"""The spells of levels 4 to 9 that bring creatures into the fight."""

import pytest

from knockabout.encounters.describing import action_in_full, multiattack_in_words
from knockabout.errors import InputError
from tests.content.archmage import Bout, orc


@pytest.mark.parametrize(
    ("spell", "edition", "chosen", "name", "count"),
    [
        ("conjure minor elementals", 2014, {}, "Gargoyle", 1),
        ("conjure minor elementals", 2014, {"form": "steam mephit", "slot": 6}, "Steam Mephit", 16),
        ("conjure woodland beings", 2014, {"form": "dryad", "slot": 8}, "Dryad", 6),
        ("giant insect", 2014, {"option": "wasp"}, "Giant Wasp", 5),
        ("giant insect", 2014, {"option": "centipede"}, "Giant Centipede", 10),
        (
            "conjure elemental",
            2014,
            {"form": "invisible stalker", "slot": 6},
            "Invisible Stalker",
            1,
        ),
        ("conjure fey", 2014, {"form": "green hag"}, "Green Hag", 1),
        ("conjure celestial", 2014, {"form": "unicorn", "slot": 9}, "Unicorn", 1),
        ("create undead", 2014, {}, "Ghoul", 3),
        ("create undead", 2024, {"form": "wight", "slot": 9}, "Wight", 3),
        ("animate objects", 2014, {"option": "tiny", "slot": 6}, "Animated Object", 12),
        ("animate objects", 2014, {"option": "large"}, "Animated Object", 2),
        ("animate objects", 2024, {"option": "medium"}, "Animated Object", 5),
    ],
)
def test_as_many_come_as_the_spell_says(spell, edition, chosen, name, count):
    bout = Bout(spell, edition=edition)
    bout.cast(spell, at="H6", **chosen)
    assert [(one.stats.name, one.side) for one in bout.summoned()] == [(name, "party")] * count


@pytest.mark.parametrize(
    ("spell", "form", "words"),
    [
        ("conjure elemental", "invisible stalker", "above challenge rating 5"),
        ("conjure celestial", "unicorn", "above challenge rating 4"),
        ("conjure fey", "ogre", "not a fey or beast"),
        ("create undead", "wight", "not a ghoul"),
    ],
)
def test_a_creature_that_the_spell_does_not_allow_is_refused(spell, form, words):
    with pytest.raises(InputError, match=words):
        Bout(spell).cast(spell, form=form)


@pytest.mark.parametrize(
    ("spell", "chosen", "ac", "hp", "attack", "words"),
    [
        ("giant insect", {"slot": 4}, 15, 30, "poison jab", "1d6+7 piercing + 1d4 poison"),
        ("giant insect", {"slot": 7}, 18, 60, "web bolt", "1d10+10 bludgeoning"),
        ("summon dragon", {"slot": 5}, 19, 50, "rend", "+11, reach 10 ft, 1d6+9 piercing"),
        ("summon dragon", {"slot": 8, "option": "cold"}, 22, 80, "breath weapon", "2d6 cold"),
        ("animate objects", {"slot": 7, "option": "huge"}, 15, 40, "slam", "+11, 4d12+8 force"),
    ],
)
def test_a_spirit_of_2024_grows_with_the_slot(spell, chosen, ac, hp, attack, words):
    bout = Bout(spell, edition=2024)
    assert not bout.cast(spell, at="H6", **chosen).dice
    stats = bout.summoned()[0].stats
    assert (stats.ac, stats.hp) == (ac, hp)
    assert words in action_in_full(stats.action(attack))
    bout.turns()
    assert bout.fight.current is bout.summoned()[0]


def test_a_dragon_spirit_rends_by_half_its_level_and_shares_a_resistance():
    bout = Bout("summon dragon", edition=2024)
    bout.cast("summon dragon", at="H6", slot=7, option="acid")
    assert multiattack_in_words(bout.summoned()[0].stats).startswith(
        "3 \u00d7 rend + 1 \u00d7 breath"
    )
    assert bout["ilse"].stats.warded == {"acid"}


@pytest.mark.parametrize("spell", ["conjure elemental", "conjure fey"])
def test_a_servant_of_2014_turns_on_one_whose_concentration_is_broken(spell):
    bout = Bout(spell, orc("C6"))
    bout.cast(spell, at="H6")
    bout.act("orc", "club", "ilse")
    [servant] = bout.summoned()
    assert (servant.side, "gone" in bout.state(servant.id)) == ("foes", False)


def test_a_servant_that_is_dismissed_just_goes():
    bout = Bout("conjure elemental")
    bout.cast("conjure elemental", at="H6")
    bout.do("ilse", "end-spell")
    assert "gone" in bout.state(bout.summoned()[0].id)
