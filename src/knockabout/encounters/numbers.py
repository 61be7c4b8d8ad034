"""The numbers that content can use, such as {level} and {dc}."""

from knockabout.engine.model.terms import ABILITIES, modifier
from knockabout.formats.creature import CreatureSpec

Numbers = dict[str, int]


def numbers_of_creature(spec: CreatureSpec, edition: int) -> Numbers:
    """Each ability's name stands for its modifier, and `str_score` and the like for its score."""
    return {
        "edition": edition,
        "level": spec.level,
        "character_level": spec.level,
        "proficiency": spec.proficiency,
        "tier": 1 + sum(spec.level >= level for level in (5, 11, 17)),
        **dict(zip(ABILITIES, map(modifier, spec.scores), strict=True)),
        **{f"{name}_score": score for name, score in zip(ABILITIES, spec.scores, strict=True)},
    }


def numbers_of_action(spec: CreatureSpec, edition: int, ability: str, is_spell: bool) -> Numbers:
    numbers = numbers_of_creature(spec, edition)
    casting = spec.spellcasting if is_spell else None
    dc = (casting and casting.dc) or 8 + numbers[ability] + spec.proficiency
    to_hit = casting.to_hit if casting and casting.to_hit is not None else dc - 8
    return numbers | {"modifier": numbers[ability], "dc": dc, "to_hit": to_hit}
