"""Mass, and how far the damage over it throws."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from knockabout.rulekit import (
    ACROBATICS_CHECK,
    CHOICE,
    CON,
    DAMAGE_TYPES,
    NO_CHANCE,
    NUMBER,
    SELECTION,
    STR,
    SWITCH,
    Card,
    DamageTaken,
    Field,
    Hit,
    HouseRule,
    Knockback,
    Option,
    Scene,
    Settings,
    StatBlock,
    squares_of,
)
from knockabout.rules.collisions import footing_dc
from knockabout.rules.knockback_mass.card import mass_card

MASS: Final = Field("mass", NUMBER, None, "Mass", lowest=1, highest=100_000)

SIZE_BONUS: Final = {"large": 5, "huge": 10, "gargantuan": 20, "colossal": 40, "titanic": 60}


@mypyc_attr(allow_interpreted_subclasses=True)
class KnockbackByMass(HouseRule):
    id: ClassVar[str] = "knockback-mass"
    ask_prefix: ClassVar[str] = "knockback"
    title: ClassVar[str] = "Knockback by Mass"
    summary: ClassVar[str] = "Damage that reaches a creature's Mass throws it 5 ft or more."
    source: ClassVar[str] = "D&D Wiki, https://www.dandwiki.com/wiki/Knockback_(5e_Variant_Rule)"
    creature_fields: ClassVar[tuple[Field, ...]] = (MASS,)
    options: ClassVar[tuple[Option, ...]] = (
        Option(
            "impact_distance",
            CHOICE,
            "full",
            "A collision's dice follow the full distance, or only the distance travelled",
            ("full", "travelled"),
        ),
        Option("landing_hurts", SWITCH, False, "Landing on level ground hurts like a collision"),
        Option(
            "exempt_types",
            SELECTION,
            ["psychic", "poison"],
            "Damage types that throw nobody",
            DAMAGE_TYPES,
        ),
    )

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.exempt_types = settings.selection("exempt_types")
        self.landing_ft_per_die = 10 if settings.switch("landing_hurts") else 0
        self.dice_by_travel = settings.choice("impact_distance") == "travelled"

    def knockback(self, scene: Scene, hit: Hit, harm: DamageTaken) -> Knockback | None:
        target = hit.target
        damage = harm.innate_without(self.exempt_types)
        mass = mass_of(target.stats)
        if damage < mass:
            if scene.narrated:
                scene.witness.note("{} damage, Mass {}: no knockback.", damage, mass)
            return None
        engulfed = hit.blast is not None and hit.blast.squares.issuperset(squares_of(target))
        if target.stats.shapeless and not engulfed:
            scene.witness.note("Only an area that covers all of {} can move it.", target)
            return None
        distance_ft = distance_for(damage - mass)
        if scene.narrated:
            line = "{} damage, Mass {}: {} over, {} ft."
            scene.witness.note(line, damage, mass, damage - mass, distance_ft)
        dc = footing_dc(distance_ft)
        return Knockback(
            distance_ft,
            footing=NO_CHANCE if dc is None else ACROBATICS_CHECK,
            footing_dc=dc or 0,
            landing_ft_per_die=self.landing_ft_per_die,
            most_dice=None,
            dice_by_travel=self.dice_by_travel,
            duck_dc=dc,
        )

    def creature_figures(self, stats: StatBlock) -> dict[str, int]:
        return {"Mass": mass_of(stats)}

    def ignores_exact_hp(self) -> bool:
        return True

    def card(self, edition: int) -> Card:
        return mass_card(self.settings, SIZE_BONUS, mass_of, distance_for)


def distance_for(points_over: int) -> int:
    return max(5, points_over // 5 * 5)


def mass_of(stats: StatBlock) -> int:
    size_bonus = SIZE_BONUS.get(stats.size_name, 0)
    given: int | None = MASS.of(stats)
    if given is not None:  # for its normal size
        return max(1, given + size_bonus - SIZE_BONUS.get(stats.normal.size_name, 0))
    body = (stats.scores[STR] + stats.scores[CON] + 1) // 2
    return max(1, body + size_bonus)
