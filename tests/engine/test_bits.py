"""Powers, occasions and ways of moving are numbered by hand, and kept in 64-bit integers."""

import re
from pathlib import Path

import pytest

from knockabout.engine.model import gaits, occasions, status


@pytest.mark.parametrize("module", [gaits, occasions, status])
def test_each_has_a_bit_of_its_own(module):
    bits = [int(one) for one in re.findall(r"= 1 << (\d+)", Path(module.__file__).read_text())]
    assert len(bits) == len(set(bits))
    assert max(bits) < 63
