"""Keeps a compiled engine in the virtual environment, for the sources as they now are.

Run by itself, it builds one, even if the last try failed. KNOCKABOUT_COMPILE=0 stays plain.
"""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import HOME, PYTHON, ROOT, prepare, read_project

IN_BACKGROUND = "--in-background"
_BUILD_SCRIPTS = ("hatch_build.py", "scripts/training.py")
_NEEDED_TO_BUILD = ("pyproject.toml", "README.md", "NOTICE.md", *_BUILD_SCRIPTS)
_PACKAGE = Path("src", "knockabout")


class Build:
    """A folder for PYTHONPATH. It holds only the engine, and finds all else in the checkout."""

    def __init__(self, root: Path = ROOT, builds: Path = HOME / "compiled") -> None:
        self.root = root
        self.builds = builds
        self.folder = builds / _fingerprint(root)
        self.failure = self.folder.with_suffix(".log")

    def environment(self, wait: bool) -> dict[str, str]:
        """What a command should run in: with the compiled engine if there is one by now."""
        if os.environ.get("KNOCKABOUT_COMPILE") == "0":
            return dict(os.environ)
        if wait and self.is_due():
            print("Compiling the engine. This takes a few minutes, once.", file=sys.stderr)
            print("To go without, and far slower, set KNOCKABOUT_COMPILE=0.", file=sys.stderr)
            self.make()
        if not self.folder.exists():
            self._mention_failure()
            return dict(os.environ)
        paths = filter(None, [str(self.folder), os.environ.get("PYTHONPATH")])
        return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}

    def is_due(self) -> bool:
        wanted = os.environ.get("KNOCKABOUT_COMPILE") != "0" and _may_have_compiler()
        return wanted and not (self.folder.exists() or self.failure.exists())

    def make_in_background(self) -> None:
        """It goes on after the command that asked for it has ended, or been stopped by Ctrl-C."""
        subprocess.Popen(
            [PYTHON, __file__, IN_BACKGROUND],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def make(self) -> None:
        """Leaves either `folder` or `failure`, unless it is interrupted or the sources change."""
        self.builds.mkdir(parents=True, exist_ok=True)
        with _locked(self.builds / "lock"):
            if self.folder.exists() or self.failure.exists():
                return
            with TemporaryDirectory(dir=self.builds) as scratch:
                self._make_in(Path(scratch))
            for stale in self.builds.iterdir():
                if stale.is_dir() and stale != self.folder and self.folder.exists():
                    shutil.rmtree(stale, ignore_errors=True)

    def _make_in(self, scratch: Path) -> None:
        # From a copy, since mypyc leaves its modules beside their sources while it works.
        source, built = scratch / "source", scratch / "built"
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(self.root / _PACKAGE, source / _PACKAGE, ignore=ignored)
        (source / "scripts").mkdir()
        for name in _NEEDED_TO_BUILD:
            shutil.copy(self.root / name, source / name)
        if _fingerprint(source) != self.folder.name:
            return
        outcome = install_compiled(source, built)
        if outcome.returncode:
            self.failure.write_bytes(outcome.stdout)
        else:
            self._keep_only_the_engine(built)
            built.rename(self.folder)

    def _keep_only_the_engine(self, built: Path) -> None:
        engine = [folder.name for folder in _engine_folders(self.root)]
        for entry in [
            *(built / "knockabout").iterdir(),
            *built.glob("*.dist-info"),
            *built.glob("bin"),
        ]:
            if entry.is_file():
                entry.unlink()
            elif entry.name not in engine:
                shutil.rmtree(entry)
        opening = (self.root / _PACKAGE / "__init__.py").read_text("utf-8")
        rest = f"__path__.append({str(self.root / _PACKAGE)!r})\n"
        (built / "knockabout" / "__init__.py").write_text(rest + opening, "utf-8")

    def _mention_failure(self) -> None:
        mentioned = self.failure.with_suffix(".mentioned")
        if self.failure.exists() and not mentioned.exists():
            mentioned.touch()
            print(
                f"The engine could not be compiled, so it runs plain: the results are the same, "
                f"but the lab is slower.\n{self.failure} says why. "
                f"To try again: python3 scripts/compiling.py",
                file=sys.stderr,
            )

    def insist(self) -> dict[str, str]:
        """For tests and benchmarks, which must not fall back to the plain engine."""
        for record in (self.failure, self.failure.with_suffix(".mentioned")):
            record.unlink(missing_ok=True)
        self.make()
        if self.failure.exists():
            sys.exit(self.failure.read_text("utf-8", "replace"))
        if not self.folder.exists():
            sys.exit("The sources changed while the build was waiting. Try again.")
        return os.environ | {"PYTHONPATH": str(self.folder)}


def install_compiled(source: Path, target: Path) -> "subprocess.CompletedProcess[bytes]":
    return subprocess.run(
        [PYTHON, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", target, source],
        env=os.environ | {"KNOCKABOUT_COMPILE": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def _settings(root: Path) -> dict[str, list[str]]:
    wheel = read_project(root)["tool"]["hatch"]["build"]["targets"]["wheel"]
    return dict(wheel["hooks"]["custom"])


def _engine_folders(root: Path) -> list[Path]:
    return [root / path.lstrip("/") for path in _settings(root)["include"]]


def _fingerprint(root: Path) -> str:
    """Of all that goes into a build, so that a stale one is never found."""
    sources = [path for folder in _engine_folders(root) for path in folder.rglob("*.py")]
    sources += [*map(root.joinpath, _BUILD_SCRIPTS), *(root / _PACKAGE).glob("*.py")]
    digest = hashlib.sha256(repr((_settings(root), str(PYTHON), str(PYTHON.resolve()))).encode())
    for path in sorted(sources):
        digest.update(path.relative_to(root).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]


def _may_have_compiler() -> bool:
    """On Windows only the build itself can tell."""
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    return os.name == "nt" or shutil.which(command.split()[0]) is not None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """SQLite's is the standard library's one lock that works everywhere and dies with its owner."""
    with closing(sqlite3.connect(path, timeout=0.5)) as database:
        while True:
            try:
                database.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
        yield


if __name__ == "__main__":
    if IN_BACKGROUND not in sys.argv:
        prepare()
        Build().insist()
    else:
        if sys.platform != "win32":
            os.nice(10)
        Build().make()
