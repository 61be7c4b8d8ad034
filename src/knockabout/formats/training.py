"""A feature's `weapons`, and an action's `with_weapon`. See `docs/entries.md`."""

from typing import Annotated

from pydantic import BeforeValidator

from knockabout.engine.model.weapons import Weapon
from knockabout.formats.base import FileModel, listed
from knockabout.formats.values import Ability, Bonus, DamageType, DiceText, Names, WeaponName
from knockabout.formats.when import Property


class _ForWeapons(FileModel):
    weapons: Annotated[list[WeaponName], BeforeValidator(listed)] = []
    properties: Annotated[list[Property], BeforeValidator(listed)] = []  # any of them

    def suits(self, weapon: Weapon, two_handed: bool) -> bool:
        has = weapon.properties_in(two_handed)
        is_named = not self.weapons or weapon.name in self.weapons
        return is_named and (not self.properties or not has.isdisjoint(self.properties))


class TrainingSpec(_ForWeapons):
    """It changes only what an attack leaves out."""

    alone: bool = False  # in one hand, with no weapon in the other
    to_hit: Bonus = 0
    damage: Bonus = 0
    ability: Ability | None = None  # if it is better
    die: DiceText | None = None  # if it is better
    magical: bool = False
    modifier_off_hand: bool = False
    masteries: Names = []  # that can stand in for its own


class WithWeaponSpec(_ForWeapons):
    own_ability: bool = False  # the action's, in place of the weapon's
    type: DamageType | None = None  # that it may deal instead
