import pytest

from knockabout.rules import known_rules


@pytest.fixture
def install(monkeypatch):
    """Makes a rule known to this process, as its entry point would."""
    return lambda rule: monkeypatch.setitem(known_rules(), rule.id, rule)
