from knockabout.encounters.repertoire import Repertoire
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.importers.characters.character import Character, ClassLevels, Feature
from knockabout.preparation.imported_names import choices_made


def test_the_name_of_a_feat_does_not_choose_a_spell():
    sheet = validated(CreatureSpec, {"class": "fighter", "features": ["magic initiate"]})
    character = Character(
        "Ida", "Foundry", "", [ClassLevels("fighter", 1)], features=[Feature("Shield Master")]
    )
    assert list(choices_made(character, Repertoire(sheet, 2024))) == [("magic initiate", "")]
