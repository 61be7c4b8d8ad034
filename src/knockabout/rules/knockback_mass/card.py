"""The page for Knockback by Mass."""

from collections.abc import Callable

from knockabout.rulekit import OURS, Card, Passage, Settings, StatBlock, in_words
from knockabout.rules.card import footing_table, the_flight

_POINTS_OVER_SHOWN = 45


def mass_card(
    settings: Settings,
    size_bonus: dict[str, int],
    mass_of: Callable[[StatBlock], int],
    distance_ft: Callable[[int], int],
) -> Card:
    """`distance_ft` takes the points of damage over Mass."""
    spans: dict[int, list[int]] = {}
    for over in range(_POINTS_OVER_SHOWN):
        spans.setdefault(distance_ft(over), []).append(over)
    exempt = sorted(settings.selection("exempt_types"))
    travelled = settings.choice("impact_distance") == "travelled"

    def reminder(stats: StatBlock) -> str:
        if stats.shapeless:
            return "Thrown only by an area that covers all of it."
        steps = [f"{feet} ft by {mass_of(stats) + overs[0]}" for feet, overs in spans.items()]
        return f"Thrown {steps[0]} damage, {', '.join(steps[1:4])}."

    passages = [
        Passage(
            "Mass",
            ["Half of Strength plus Constitution, rounded up, and then a bonus for size."],
            [
                ["Size", "Up to Medium", *[size.title() for size in size_bonus]],
                ["Bonus", "+0", *[f"{bonus:+d}" for bonus in size_bonus.values()]],
            ],
        ),
        Passage(
            "How far",
            [
                "A blow whose damage reaches the target's Mass throws it. Past the table, each 5 "
                "points add 5 ft.",
                "Innate resistance lowers the damage that counts. Rage, spells and gear do "
                f"not{OURS}.",
                f"Leave out {in_words(exempt)} damage{OURS}." if exempt else "Every type counts.",
                "Only an area that covers all of it moves a swarm, or a fluid or incorporeal "
                "creature.",
            ],
            [
                ["Points over", *[f"{one[0]}\N{EN DASH}{one[-1]}" for one in spans.values()]],
                ["Distance, ft", *spans],
            ],
        ),
        Passage(
            "Footing",
            ["It then makes an Acrobatics check, or falls prone."],
            footing_table("Footing DC"),
        ),
        Passage(
            "Collisions",
            [
                "Into a wall or an object: both take 1d6 bludgeoning for each full 10 ft "
                + ("that it travelled." if travelled else f"of the whole knockback{OURS}."),
                "Into a creature: that one makes a Dexterity save against the footing DC. If it "
                "fails, both take the same damage and it falls prone. If it succeeds, the flight "
                f"goes on past it{OURS}.",
                "Landing on level ground hurts like hitting a wall."
                if settings.switch("landing_hurts")
                else f"Landing on level ground does no damage{OURS}.",
            ],
        ),
        the_flight(),
    ]
    return Card(passages, reminder)
