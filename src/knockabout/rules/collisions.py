"""What both knockback rules share: the DCs of a flight, and what their pages say of it."""

from typing import Final

from knockabout.rulekit import OURS, Passage

# For up to 10 ft, 20 ft, and so on.
FOOTING_DCS: Final = (10, 13, 15, 18, 20, 23, 25)


def footing_dc(distance_ft: int) -> int | None:
    """None from 75 ft on, where there is no roll to make."""
    row = max(0, distance_ft - 1) // 10
    return FOOTING_DCS[row] if row < len(FOOTING_DCS) else None


def footing_table(heading: str) -> list[list[object]]:
    bands = [f"{10 * row + 5}\N{EN DASH}{10 * row + 10}" for row in range(len(FOOTING_DCS))]
    return [
        ["Distance, ft", *bands, f"{10 * len(FOOTING_DCS) + 5}+"],
        [heading, *FOOTING_DCS, "fails"],
    ]


def the_flight() -> Passage:
    return Passage(
        f"The flight{OURS}",
        [
            "It goes straight away from the attacker, or from the area's origin, and provokes "
            "nothing. A rise of 5 ft is a wall.",
            "If the attack also pushes, use the longer distance. Dice and DCs still follow the "
            "knockback's own.",
            "A creature that is prone, or has just dropped to 0 HP, still flies.",
            "Over an edge, only the ledge counts: there is no landing, and no roll to stay up.",
            "Damage from a collision or a fall throws nobody.",
        ],
    )
