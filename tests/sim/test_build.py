from importlib.metadata import version

from knockabout.engine.attack import blow


def test_the_version_says_which_build_is_running(knockabout):
    build = "plain" if blow.__file__.endswith(".py") else "compiled"
    assert knockabout("--version").out == f"knockabout {version('knockabout')} ({build})\n"
