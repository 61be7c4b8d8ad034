"""Powers, occasions and ways of moving are numbered by hand, and kept in 64-bit integers."""

import re
from pathlib import Path

import pytest

MODEL = Path(__file__).parents[2] / "src" / "knockabout" / "engine" / "model"


@pytest.mark.parametrize("name", ["gaits.py", "occasions.py", "status.py"])
def test_each_has_a_bit_of_its_own(name):
    bits = [int(one) for one in re.findall(r"= 1 << (\d+)", (MODEL / name).read_text())]
    assert len(bits) == len(set(bits))
    assert max(bits) < 63
