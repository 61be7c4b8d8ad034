"""A clean environment outside the checkout plays, gives odds and runs the lab, with no network."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.server.process import serving

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
# Python imports this as it starts, so it holds in worker processes too.
NO_NETWORK = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        address = arguments[1] if event in ("socket.connect", "socket.sendto") else arguments
        if isinstance(address, tuple) and address[0] not in ("127.0.0.1", "localhost"):
            raise RuntimeError(f"{event} to {address}")

sys.addaudithook(refuse)
"""


def wheel(folder):
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT]
    subprocess.run(build, check=True)
    return next(folder.glob("knockabout-*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_works(source, tmp_path, monkeypatch):
    venv.create(tmp_path / "env", with_pip=True)
    python = tmp_path / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    monkeypatch.chdir(tmp_path)
    subprocess.run([python, "-m", "pip", "install", "-q", source(tmp_path)], check=True)
    (tmp_path / "guard").mkdir()
    (tmp_path / "guard" / "sitecustomize.py").write_text(NO_NETWORK)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "guard"))

    def run(command):
        words = [python.with_name("knockabout"), *command.split()]
        return subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout

    odds = json.loads(run("odds bridge --attacker giant --attack greataxe --target mira --json"))
    assert odds["chance"]["hit"] == "3/5"  # +9 against AC 18
    run("compare bridge --fights 40 --workers 2 --report report.html")
    run("cards bridge -o cards.html")
    for page in ("report.html", "cards.html"):
        assert "bridge" in (tmp_path / page).read_text("utf-8")

    with serving("bridge", python=python) as (_, client, _):
        assert client.get("/js/table/main.js").status_code == 200
        messages = [
            {"type": "use", "actor": "wren", "action": "longbow", "targets": ["giant"]},
            {"type": "answer", "replies": [{"question": "attack/wren/1", "ruling": "pass"}]},
            {"type": "answer", "replies": [{"question": "damage/wren/1", "total": 8}]},
        ]
        for revision, message in enumerate(messages):
            request = {"message": message, "revision": revision}
            view = client.post("/api/fights/1/requests", json=request).json()
        assert view["creatures"][0]["hp"] == 138 - 8
