"""The one switch for all that the engine, tactics and odds skip or remember for speed.

With KNOCKABOUT_SHORT_CUTS=0 everything is worked out afresh, the long way, and must come out the
same. It is read once, since stat blocks and maps are built with it.
"""

import os
from typing import Final

SHORT_CUTS: Final[bool] = os.environ.get("KNOCKABOUT_SHORT_CUTS") != "0"
