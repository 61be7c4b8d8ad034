"""The statuses that the core rules themselves give."""

from typing import Final

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE
from knockabout.engine.model import status as s
from knockabout.engine.model.conditions import DOWN, INCAPACITATED
from knockabout.engine.model.status import Modifier, Status
from knockabout.engine.model.terms import DEX
from knockabout.engine.model.when import SOURCES_ALLY, When

DODGING: Final = Status(
    "dodging",
    modifiers=(
        Modifier(
            s.ATTACKS_AGAINST,
            roll_mode=DISADVANTAGE,
            when=When(seen=True),
            needs_speed=True,
            reason="the target is dodging",
        ),
        Modifier(s.SAVES, roll_mode=ADVANTAGE, abilities=(DEX,), needs_speed=True),
    ),
    ends_if=INCAPACITATED,
    plain=True,
)
DISENGAGED: Final = Status("disengaged", powers=s.PROVOKES_NOTHING)
READY: Final = Status("ready", powers=s.ACTS_OFF_TURN, ends_if=INCAPACITATED)
DISTRACTED: Final = Status(
    "distracted",
    modifiers=(
        Modifier(
            s.ATTACKS_AGAINST,
            roll_mode=ADVANTAGE,
            when=When(by=SOURCES_ALLY),
            once=True,
            reason="Help",
        ),
    ),
)
KNOCKED_OUT: Final = Status("knocked out")  # 2024: unconscious at 1 HP
SUMMONED: Final = Status("summoned", powers=s.VANISHES, ends_if=DOWN)

# The GM and content can give the first four by name.
NAMED: Final = {one.key: one for one in (DODGING, DISENGAGED, READY, DISTRACTED)}
STANDARD_STATUSES: Final = NAMED | {one.key: one for one in (KNOCKED_OUT, SUMMONED)}
