"""A `changes_spells` table: how a feature changes the spells that its owner casts."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from knockabout.errors import InputError
from knockabout.formats.base import FileModel, Name, Whole, listed, one_of
from knockabout.formats.values import Ability, Bonus, Count, Feet, Names, Rounds, School, Tables
from knockabout.formats.when import DamageTypes

# What a spell may have to have.
DAMAGE, HEALING, SAVE, ATTACK, RANGE = "damage", "healing", "save", "attack", "range"
DURATION, SLOT, ACTION, NO_REACTION = "duration", "slot", "action", "no reaction"
ONE_TARGET, MORE_TARGETS, AREA = "one target", "more targets", "area"
HEALING_TARGETS = "healing of its targets"
_NEEDS = (
    *(DAMAGE, HEALING, HEALING_TARGETS, SAVE, ATTACK, RANGE, AREA),
    *(DURATION, SLOT, ACTION, NO_REACTION, ONE_TARGET, MORE_TARGETS),
)
TEMPORARY_HP = "temporary hp"
FIRST, EVERY = "first", "every"

_OF_WHICH_SPELLS = {
    *("spells", "schools", "ability", "min_level", "max_level", "needs", "damage_types", "source"),
}
_OF_THE_PRICE = {"name", "optional", "exclusive", "points"}

Level = Annotated[Whole, Field(ge=0, le=9)]
Percent = Annotated[Whole, Field(ge=1, le=1000)]


class SpellChangeSpec(FileModel):
    name: Name
    # Which spells.
    spells: Names = []  # or features
    schools: Annotated[list[School], BeforeValidator(listed)] = []
    ability: Ability | None = None  # that they are cast with, which stands for their class
    min_level: Level = 0
    max_level: Level = 9
    needs: Annotated[list[Annotated[str, one_of("need", _NEEDS)]], BeforeValidator(listed)] = []
    damage_types: DamageTypes = []
    source: Name | None = None  # the feature by which they are cast
    # At what price.
    optional: bool = False  # it is chosen as the spell is declared
    exclusive: bool = False  # a spell takes only one such
    pool: Name | None = None
    points: Annotated[Whole, Field(ge=1, le=1000)] = 1
    # What it changes.
    sets: dict[str, Any] = Field(
        default={}, max_length=10
    )  # keys of the attack. False takes one away
    no_slot: bool = False
    levels_higher: Level = 0
    range_percent: Percent = 100
    add_range_ft: Feet = 0
    touch_range_ft: Feet = 0
    duration_percent: Percent = 100
    rounds: Rounds = 0  # in place of its own duration
    add_damage: Bonus = 0  # to each roll
    add_damage_once: Bonus = 0
    add_healing: Bonus = 0
    rerolls: Count = 0  # of the damage dice
    maximises: Annotated[
        list[Annotated[str, one_of("roll", (DAMAGE, HEALING, TEMPORARY_HP))]],
        BeforeValidator(listed),
    ] = []
    half_after: Annotated[
        list[Annotated[str, one_of("roll", (SAVE, ATTACK))]], BeforeValidator(listed)
    ] = []
    becomes_type: DamageTypes = []  # with several, it is an option for each
    spares: Count = 0  # allies, who pass their saves
    spares_wholly: bool = False
    hinders: Annotated[str, one_of("save", (FIRST, EVERY))] | None = None
    only_levelled_spell: bool = False  # of its turn
    while_concentrating: Tables = []  # modifiers of its caster
    on_hit: Tables = []
    steps: Tables = []

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        given = self.model_fields_set
        if given <= _OF_WHICH_SPELLS | _OF_THE_PRICE:
            raise InputError("changes nothing")
        if "points" in given and not self.pool:
            raise InputError("points needs a pool")
        if (self.exclusive or len(self.becomes_type) > 1) and not self.optional:
            raise InputError("exclusive, or several types to become, needs optional = true")
        if self.becomes_type and not self.damage_types:
            raise InputError("becomes_type needs the damage_types that it replaces")
        if self.spares_wholly and not self.spares:
            raise InputError("spares_wholly needs spares")
        return self
