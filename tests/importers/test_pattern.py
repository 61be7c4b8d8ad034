import re

import pytest

from knockabout.importers.pattern import Pattern


def test_a_pattern_is_compiled_only_when_it_is_used():
    unfinished = Pattern("(")
    with pytest.raises(re.error):
        unfinished.search("")


def test_it_keeps_its_flags_and_matches_from_a_position():
    assert Pattern("hit", re.IGNORECASE).match("on a Hit", 5)[0] == "Hit"
