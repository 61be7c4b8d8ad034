"""Attacks, spells and features, as data that the engine runs."""

from dataclasses import dataclass, field
from sys import intern
from typing import Final

from knockabout.engine.dice.dice import Dice
from knockabout.engine.model.damage import DamagePart
from knockabout.engine.model.names import folded
from knockabout.engine.model.terms import GARGANTUAN

# What an action is. The knockdown die and the knockback multiplier depend on it.
WEAPON: Final = "weapon"
NATURAL: Final = "natural"
SPELL: Final = "spell"
BREATH: Final = "breath"  # any ability with its own save that is not a spell
FEATURE: Final = "feature"

# What it costs.
ATTACK: Final = "attack"  # one of the attacks of an Attack action or a Multiattack
ACTION: Final = "action"
BONUS: Final = "bonus"
REACTION: Final = "reaction"
LEGENDARY: Final = "legendary"
FREE: Final = "free"
FOLLOW_UP: Final = "follow-up"  # free, but only when an effect has just allowed it

# In place of an escape DC: the grappler rolls Athletics.
CONTESTED: Final = -1


@dataclass(frozen=True)
class Save:
    abilities: tuple[int, ...]  # the target uses the best of them
    dc: int
    half: bool = False
    ignores_cover: bool = False
    contest: bool = False  # 2014's Shove and Grapple: opposed checks stand in for the save
    hard_for: tuple[str, ...] = ()  # creature types that have disadvantage


@dataclass(frozen=True)
class Area:
    shape: str  # cone, cube, line or sphere
    size_ft: int
    width_ft: int = 5


@dataclass(frozen=True)
class Effect:
    """Something that follows a hit or a failed save. `docs/encounters.md` explains each field."""

    name: str = ""
    save: Save | None = None
    max_size: int = GARGANTUAN
    only_types: tuple[str, ...] = ()
    except_types: tuple[str, ...] = ()
    after_moving_ft: int = 0
    needs_advantage: bool = False
    needs_damage: bool = False
    once_per_turn: bool = False
    optional: bool = False
    option: str = ""
    damage: tuple[DamagePart, ...] = ()
    push_ft: int = 0
    pull_ft: int = 0
    prone: bool = False
    conditions: int = 0
    until: str = ""
    rounds: int = 0
    save_ends: bool = False
    escape_dc: int = 0
    breaks_concentration: bool = False
    follow_up: str = ""


@dataclass(frozen=True)
class Zone:
    """An area that stays. It repeats the action's save on each of its `triggers`."""

    triggers: tuple[str, ...] = ()  # cast, enter, start, end
    rounds: int = 10
    difficult: bool = False
    obscures: bool = False
    distracts: bool = False  # a caster who starts its turn there saves to keep concentrating
    headwind: bool = False  # moving toward the caster costs double


@dataclass(eq=False)
class Action:
    """One thing that a creature can do, with every number already worked out.

    Never changed: `dataclasses.replace` makes a variant, and derives the last fields afresh.
    """

    name: str
    kind: str = NATURAL
    cost: str = ATTACK
    legendary_cost: int = 1
    once_per_round: bool = False
    trigger: str = ""  # for a reaction: hit or fall

    to_hit: int | None = None
    save: Save | None = None
    disadvantage: str = ""  # the reason, if the attack always has it

    reach_ft: int = 0
    range_ft: int = 0
    long_range_ft: int = 0
    area: Area | None = None
    zone: Zone | None = None
    targets: int = 1
    strikes: int = 1  # rays, darts or blows, each aimed by itself
    on_self: bool = False
    enemies_only: bool = False
    target_has: int = 0  # conditions, of which the target needs any

    damage: tuple[DamagePart, ...] = ()
    bloodied_damage: tuple[DamagePart, ...] = ()
    miss_damage: int = 0
    effects: tuple[Effect, ...] = ()
    heal: Dice | None = None
    stabilises: bool = False
    no_aid_for: tuple[str, ...] = ()  # creature types that it neither heals nor stabilises
    teleport_ft: int = 0
    extra_action: bool = False
    magical: bool = False

    weapon: str = ""
    weapon_die: int = 0  # the ordinary weapon's highest roll in this grip
    properties: frozenset[str] = frozenset()
    ability: int = 0
    proficient: bool = True
    off_hand: bool = False
    improvised: bool = False  # described by the GM, who may well not mean a spell
    other_hand: str = ""  # what fills the hand that this grip needs, such as "a shield"
    basic: bool = False  # every creature has it: Shove, Grapple, an unarmed strike

    pool: str = ""  # what a use draws on, as named in `StatBlock.pools`
    recharge: int = 0
    spell_level: int = 0
    concentration: bool = False
    upcast_dice: Dice | None = None
    upcast_count: int = 0

    manner: str = ""  # how it was declared, such as "non-lethal"
    extra_types: tuple[str, ...] = ()  # if any, the only types that extras may add
    knockdown_die: int | None = None  # 0 for no die at all
    knockdown_dc_bonus: int = 0
    text: str = ""

    key: str = field(init=False)  # its name, in no particular letter case
    name_alone: tuple[str, ...] = field(init=False)  # for `Creature.attacks_made`
    twice_mean_damage: int = field(init=False)
    mundane: bool = field(init=False)  # neither magical nor a spell
    hostile: bool = field(init=False)
    needs_square: bool = field(init=False)
    uses_slots: bool = field(init=False)
    at_will: bool = field(init=False)  # it takes an action or an attack, and nothing else
    heavy: bool = field(init=False)
    loading: bool = field(init=False)
    unwieldy: bool = field(init=False)

    def __post_init__(self) -> None:
        self.kind, self.cost = intern(self.kind), intern(self.cost)  # to compare at a glance
        self.key = folded(self.name)
        self.name_alone = (self.name,)
        self.twice_mean_damage = sum([max(0, part.dice.twice_mean) for part in self.damage])
        self.mundane = not (self.magical or self.kind == SPELL)
        self.hostile = bool(
            self.to_hit is not None
            or self.save
            or self.damage
            or any(
                one.damage or one.save or one.push_ft or one.pull_ft or one.prone
                for one in self.effects
            )
        )
        area = self.area
        surrounds_user = area is not None and area.shape == "sphere" and not self.range_ft
        self.needs_square = bool(self.teleport_ft) or (area is not None and not surrounds_user)
        self.uses_slots = self.kind == SPELL and self.pool == slot_pool(self.spell_level)
        self.at_will = self.cost in (ACTION, ATTACK) and not (
            self.pool or self.once_per_round or self.kind == SPELL or self.strikes > 1
        )
        self.heavy = "heavy" in self.properties
        self.loading = "loading" in self.properties
        self.unwieldy = "unwieldy" in self.properties


def slot_pool(level: int) -> str:
    return f"level {level} slot"
