"""What both knockback rules share: the DCs of a flight."""

from typing import Final

# For up to 10 ft, 20 ft, and so on.
FOOTING_DCS: Final = (10, 13, 15, 18, 20, 23, 25)


def footing_dc(distance_ft: int) -> int | None:
    """None from 75 ft on, where there is no roll to make."""
    row = max(0, distance_ft - 1) // 10
    return FOOTING_DCS[row] if row < len(FOOTING_DCS) else None
