import pytest


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sim bridge --fights 12.5", '--fights: must be a whole number, not "12.5"'),
        ("sim bridge --fights 0", "--fights: must be at least 1"),
        ("compare bridge --workers 0", "--workers: must be at least 1"),
        ("table --port 70000", "--port: must be at most 65535"),
        ("hunt --edition new", "--edition: must be a whole number"),
    ],
)
def test_a_bad_value_is_refused_in_plain_words(knockabout, command, message):
    outcome = knockabout(*command.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert outcome.err.startswith(f"error: {message}")
