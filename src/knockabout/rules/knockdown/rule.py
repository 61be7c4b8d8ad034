"""The knockdown die, its DC and the save."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from knockabout.rulekit import (
    BREATH,
    DAMAGE_TYPES,
    DEX,
    DIE_SIDES,
    MEDIUM,
    NUMBER,
    SIZES,
    SPELL,
    STR,
    SWITCH,
    TABLE,
    WEAPON,
    WEAPON_NAMES,
    WEAPONS,
    Action,
    Ask,
    Card,
    Creature,
    DamagePart,
    Dice,
    Field,
    Hit,
    HouseRule,
    Option,
    Scene,
    Settings,
    StatBlock,
    When,
    knock_prone,
    provoke,
    saves,
)
from knockabout.rules.knockdown.card import knockdown_card

DIE: Final = Ask("knockdown.die", "knockdown die for {}")
SAVE: Final = Ask("knockdown.save", "{} save against knockdown")

OWN_DIE: Final = Field("knockdown_die", DIE_SIDES, None, "Knockdown die", highest=100)
STEPS: Final = Field("knockdown_steps", NUMBER, 0, "Knockdown steps", lowest=-100, highest=100)
DC_BONUS: Final = Field(
    "knockdown_dc_bonus", NUMBER, 0, "Knockdown DC bonus", lowest=-100, highest=100
)

LADDER: Final[tuple[int, ...]] = (3, 4, 6, 8, 10, 12, 14, 16, 20, 24, 30)
SIZE_STEPS: Final[tuple[int, ...]] = (-1, 0, 0, 1, 2, 3)
CROSSBOW_STRENGTH: Final = {"hand crossbow": 0, "light crossbow": 1, "heavy crossbow": 2}
OFF_HAND_FEATURES: Final = ("two-weapon fighting", "dual wielder")
NO_DIE: Final = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Knockdown(HouseRule):
    id: ClassVar[str] = "knockdown"
    ask_prefix: ClassVar[str] = "knockdown"
    title: ClassVar[str] = "Knockdown"
    summary: ClassVar[str] = (
        "Every hit rolls a knockdown die, which may force a save against prone."
    )
    source: ClassVar[str] = "How I Run It, https://how-i-run-it.com/2023/02/02/knockdown/"
    creature_fields: ClassVar[tuple[Field, ...]] = (STEPS, DC_BONUS)
    attack_fields: ClassVar[tuple[Field, ...]] = (OWN_DIE, DC_BONUS)
    attack_figure_names: ClassVar[tuple[str, ...]] = ("knockdown die", "knockdown DC")
    options: ClassVar[tuple[Option, ...]] = (
        Option("standing_provokes", SWITCH, True, "Standing up draws opportunity attacks"),
        Option("spells", SWITCH, True, "Spells and breath weapons roll the die too"),
        Option(
            "thresholds",
            TABLE,
            dict(zip(SIZES, (3, 5, 7, 9, 11, 13), strict=True)),
            "What the die must show, by the target's size",
            SIZES,
        ),
        Option(
            "weapon_dice",
            TABLE,
            {"shortsword": 6},
            "Weapons whose die departs from the formula, in a Medium hand",
            tuple(WEAPON_NAMES),
            highest=LADDER[-1],
        ),
        Option(
            "type_steps",
            TABLE,
            {"bludgeoning": 1, "piercing": -1, "slashing": 0},
            "Steps up the ladder of dice, by damage type",
            DAMAGE_TYPES,
            lowest=-10,
            highest=10,
        ),
    )

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.thresholds = [settings.table("thresholds")[size] for size in SIZES]
        self.weapon_dice = settings.table("weapon_dice")
        self.type_steps = settings.table("type_steps")

    def after_hit(self, scene: Scene, hit: Hit) -> None:
        """Roll the die. If it meets the threshold, the target saves or falls prone."""
        if not (hit.landed and hit.damage and hit.can_floor) or hit.has_own_prone:
            return
        attacker, action, target = hit.attacker, hit.action, hit.target
        if hit.use.ongoing and action.save is None:
            return  # an aura or thorns: there has been neither a hit nor a failed save
        sides, threshold = self.die(attacker.stats, action), self.thresholds[target.stats.size]
        if sides == NO_DIE or sides < threshold:
            return
        if not scene.oracle.band(DIE, attacker, target.name, Dice(1, sides), (threshold,)):
            return
        steady = target.stats.legs > 2 or target.stats.fly_ft > 0
        dc = knockdown_dc(attacker.stats, action)
        if not saves(scene, SAVE, target, (STR, DEX), dc, advantage=steady, against_prone=True):
            knock_prone(scene, target)

    def on_stand(self, scene: Scene, creature: Creature) -> None:
        if self.settings.switch("standing_provokes"):
            provoke(scene, creature)

    def standing_provokes(self) -> bool:
        return self.settings.switch("standing_provokes")

    def die(self, stats: StatBlock, action: Action) -> int:
        """The number of sides, or NO_DIE."""
        return self._die(action, stats.size, STEPS.of(stats))

    def _die(self, action: Action, size: int, steps: int) -> int:
        is_spell = action.kind in (SPELL, BREATH) and not action.weapon
        if is_spell and not self.settings.switch("spells"):
            return NO_DIE
        given: int | None = OWN_DIE.of(action)
        if given is not None:
            return given
        if action.unowned or not action.damage:
            return NO_DIE
        dice = action.damage[0].dice
        type_steps = self.type_steps.get(action.damage[0].type, 0)
        if action.weapon in self.weapon_dice:
            sides = self.weapon_dice[action.weapon]
            return stepped(sides, steps + SIZE_STEPS[size]) if sides else NO_DIE
        if not dice.count:
            return stepped(LADDER[0], steps) if action.weapon == "unarmed strike" else NO_DIE
        if is_spell:
            return stepped(dice.sides, steps + type_steps + dice.count // 5)
        steps += type_steps + SIZE_STEPS[size]
        if action.weapon_die:
            return stepped(action.weapon_die, steps)
        return stepped(dice.sides, steps + dice.count - 1)

    def creature_figures(self, stats: StatBlock) -> dict[str, int]:
        return {"knockdown threshold": self.thresholds[stats.size]}

    def attack_figures(self, stats: StatBlock, action: Action) -> dict[str, int]:
        sides = self.die(stats, action)
        # Where the attack has its own prone, the die is left only for targets too big for that.
        sizes = [when.max_size for when, _ in action.outlook.ways_to_floor if _is_sure(when)]
        if not sides or (sizes and all(sides < one for one in self.thresholds[max(sizes) + 1 :])):
            return {}
        return {"knockdown die": sides, "knockdown DC": knockdown_dc(stats, action)}

    def attack_proviso(self, stats: StatBlock, action: Action) -> str:
        """When the attack's own way of knocking prone takes the die's place."""
        if not action.outlook.ways_to_floor or not self.attack_figures(stats, action):
            return ""
        cases = [
            f"on a target up to {SIZES[when.max_size].title()}"
            if _is_sure(when)
            else f"with {name or 'its own prone'}"
            for when, name in action.outlook.ways_to_floor
        ]
        return f"no knockdown die {' or '.join(dict.fromkeys(cases))}"

    def ignores_exact_hp(self) -> bool:
        return True

    def card(self, edition: int) -> Card:
        weapon_dice = {}
        for name, weapon in WEAPONS[edition].items():
            for two_handed in (False, True) if weapon.versatile_sides else (False,):
                dice = weapon.dice(two_handed)
                damage = (DamagePart(dice, weapon.damage.type),)
                blow = Action(
                    name, WEAPON, changed_damage=damage, weapon=name, weapon_die=dice.highest
                )
                label = f"{name} (two hands)" if two_handed else name
                weapon_dice[label] = self._die(blow, MEDIUM, 0)
        return knockdown_card(self.settings, LADDER, SIZE_STEPS, CROSSBOW_STRENGTH, weapon_dice)


def _is_sure(when: When) -> bool:
    """Whether it holds on every hit, unless the target is too big."""
    return when == When(max_size=when.max_size)


def stepped(sides: int, steps: int) -> int:
    """Starts from the highest rung that the die reaches, and clamps only at the end."""
    rung = -1
    while rung + 1 < len(LADDER) and LADDER[rung + 1] <= sides:
        rung += 1
    return LADDER[max(0, min(len(LADDER) - 1, rung + steps))]


def knockdown_dc(stats: StatBlock, action: Action) -> int:
    bonus: int = DC_BONUS.of(stats) + DC_BONUS.of(action)
    if action.kind in (SPELL, BREATH) and not action.weapon:
        if action.save is not None:
            return action.save.dc + bonus
        if action.to_hit is not None:
            return 8 + action.to_hit + bonus
        return 8 + stats.modifier(action.ability) + stats.proficiency + bonus
    strength = CROSSBOW_STRENGTH.get(action.weapon, stats.modifier(STR))
    if action.off_hand and stats.features.isdisjoint(OFF_HAND_FEATURES):
        strength = min(strength, 0)
    return 8 + strength + (stats.proficiency if action.proficient else 0) + bonus
