"""All that is true of a creature before the fight starts."""

from dataclasses import dataclass, field

from knockabout.engine.dice.dice import D20, Dice
from knockabout.engine.model.action import Action
from knockabout.engine.model.conditions import RAGING
from knockabout.engine.model.damage import NONMAGICAL
from knockabout.engine.model.features import (
    DIVINE_SMITE,
    PACK_TACTICS,
    UNCANNY_DODGE,
    UNDEAD_FORTITUDE,
)
from knockabout.engine.model.names import folded
from knockabout.engine.model.terms import SKILLS, modifier
from knockabout.errors import unknown


@dataclass(frozen=True)
class MultiattackPart:
    """Part of a Multiattack: `count` uses, each of any of these actions."""

    count: int
    names: tuple[str, ...]


@dataclass(frozen=True)
class Regeneration:
    hp: int
    stopped_by: tuple[str, ...]
    survives_zero_hp: bool


@dataclass(eq=False)
class StatBlock:
    """Never changed. The last fields are derived, since the rules ask for them at every blow."""

    name: str
    size: int
    size_name: str
    type: str
    ac: int
    hp: int
    scores: tuple[int, ...]
    saves: tuple[int, ...]
    skills: dict[str, int]
    proficiency: int
    initiative: int
    level: int

    speed_ft: int
    fly_ft: int
    climb_ft: int
    swim_ft: int
    hover: bool

    legs: int
    free_hand: bool
    shapeless: bool  # a swarm, or fluid or incorporeal
    mass: int | None
    knockdown_steps: int
    knockdown_dc_bonus: int

    resist: frozenset[str]
    immune: frozenset[str]
    vulnerable: frozenset[str]
    warded: frozenset[str]  # resistance from gear or spells, which is not innate
    condition_immunities: int

    actions: tuple[Action, ...]
    reactions: tuple[Action, ...]  # those of `actions` that have a trigger
    routines: tuple[tuple[MultiattackPart, ...], ...]  # the ways to fill one Attack action
    pools: dict[str, int]
    features: frozenset[str]
    sneak_attack: Dice | None
    martial_advantage: Dice | None
    regeneration: Regeneration | None
    legendary_actions: int
    legendary_resistance: int
    ignored: tuple[str, ...]  # abilities that the engine does not run

    special_types: tuple[str, ...] = field(init=False)  # of damage, that it may not take as rolled
    has_extras: bool = field(init=False)  # features that add damage to a hit
    pack_tactics: bool = field(init=False)
    uncanny_dodge: bool = field(init=False)
    undead_fortitude: bool = field(init=False)
    can_rage: bool = field(init=False)
    most_attacks: int = field(init=False)  # in any routine
    longest_reach_ft: int = field(init=False)
    initiative_dice: Dice = field(init=False)

    def __post_init__(self) -> None:
        defences = self.resist | self.immune | self.vulnerable | self.warded
        self.special_types = tuple(sorted({one.removeprefix(NONMAGICAL) for one in defences}))
        self.has_extras = bool(
            self.sneak_attack or self.martial_advantage or DIVINE_SMITE in self.features
        )
        self.pack_tactics = PACK_TACTICS in self.features
        self.uncanny_dodge = UNCANNY_DODGE in self.features
        self.undead_fortitude = UNDEAD_FORTITUDE in self.features
        self.can_rage = any(
            effect.conditions & RAGING for action in self.actions for effect in action.effects
        )
        self.most_attacks = max([sum([slot.count for slot in one]) for one in self.routines])
        self.longest_reach_ft = max([action.reach_ft for action in self.actions])
        self.initiative_dice = D20.plus(self.initiative)

    def modifier(self, ability: int) -> int:
        return modifier(self.scores[ability])

    def skill(self, name: str) -> int:
        bonus = self.skills.get(name)
        return self.modifier(SKILLS[name]) if bonus is None else bonus

    def action(self, name: str) -> Action:
        wanted = folded(name)
        for action in self.actions:
            if action.key == wanted:
                return action
        raise unknown("attack", name, [action.key for action in self.actions])
