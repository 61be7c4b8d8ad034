"""How `scripts/play.py` finds, builds or goes without the compiled engine. pip is stood in for."""

import importlib
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Workshop:
    def __init__(self, compiling, root):
        self.compiling, self.root = compiling, root
        self.package = root / "src" / "knockabout"
        self.tries, self.fault = 0, None

    def install(self, source, target):
        self.tries += 1
        time.sleep(0.1)
        if self.fault is KeyboardInterrupt:
            raise KeyboardInterrupt
        shutil.copytree(source / "src", target)
        (target / "knockabout" / "engine" / "__init__.py").write_text("BUILD = 'compiled'")
        return subprocess.CompletedProcess([], bool(self.fault), self.fault)

    def build(self):
        return self.compiling.Build(self.root, self.root / "builds")

    def engine(self, wait):
        return self.build().environment(wait).get("PYTHONPATH")


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    shop = Workshop(importlib.import_module("compiling"), tmp_path)
    (tmp_path / "scripts").mkdir()
    for name in shop.compiling._NEEDED_TO_BUILD:
        shutil.copy(ROOT / name, tmp_path / name)
    for folder in (shop.package, shop.package / "engine", shop.package / "cli"):
        folder.mkdir(parents=True)
        (folder / "__init__.py").write_text("BUILD = 'plain'")
    monkeypatch.setattr(shop.compiling, "install_compiled", shop.install)
    monkeypatch.setattr(shop.compiling, "_may_have_compiler", lambda: True)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("KNOCKABOUT_COMPILE", raising=False)
    return shop


def test_only_a_command_that_waits_builds_and_then_all_use_it(shop):
    assert (shop.engine(wait=False), shop.tries) == (None, 0)
    assert shop.engine(wait=True) == shop.engine(wait=False) == str(shop.build().folder)
    assert shop.tries == 1


def test_the_engine_is_compiled_and_the_rest_comes_from_the_checkout(shop):
    shop.engine(wait=True)
    (shop.package / "cli" / "__init__.py").write_text("BUILD = 'edited'")
    code = "from knockabout import cli, engine; print(engine.BUILD, cli.BUILD)"
    environment = shop.build().environment(wait=False)
    said = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert said.split() == ["compiled", "edited"]


def test_a_stale_build_is_never_used_and_the_next_one_removes_it(shop):
    stale = shop.engine(wait=True)
    (shop.package / "engine" / "loaded.py").write_text("")
    assert shop.engine(wait=False) is None
    assert shop.engine(wait=True) not in (None, stale)
    assert not Path(stale).exists()


def test_a_failure_is_mentioned_once_and_tried_again_only_on_request(shop, capsys):
    shop.fault = b"Python.h: no such file"
    assert [shop.engine(wait=True) for _ in range(3)] == [None] * 3
    assert (shop.tries, capsys.readouterr().err.count("could not be compiled")) == (1, 1)
    with pytest.raises(SystemExit, match="no such file"):
        shop.build().insist()
    shop.fault = None
    assert shop.build().insist()["PYTHONPATH"] == shop.engine(wait=False)


def test_an_interrupted_build_is_no_failure(shop):
    shop.fault = KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt):
        shop.engine(wait=True)
    assert shop.build().is_due()


def test_two_commands_at_once_share_one_build(shop):
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(shop.engine, [True, True])) == {str(shop.build().folder)}
    assert shop.tries == 1


def test_without_a_compiler_nothing_is_tried_or_said(shop, monkeypatch, capsys):
    monkeypatch.setattr(shop.compiling, "_may_have_compiler", lambda: False)
    assert (shop.engine(wait=True), shop.tries, capsys.readouterr().err) == (None, 0, "")


def test_the_plain_engine_can_be_asked_for(shop, monkeypatch):
    shop.engine(wait=True)
    monkeypatch.setenv("KNOCKABOUT_COMPILE", "0")
    assert shop.engine(wait=True) is None
