"""Compiles the core with hatch-mypyc, but only when KNOCKABOUT_COMPILE=1.

With GCC it compiles twice: once to count what `scripts/training.py` runs, and then by those counts.
That is no slower than once, since the second time GCC need not work hard on what seldom runs.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_NOT_NEEDED_TO_TRAIN = ("matplotlib", "numpy", "scipy")
# These passes are slow, and come after the counters are placed, so they change no count.
_LATE_PASSES = "inline-functions tree-pre gcse rerun-cse-after-loop schedule-insns schedule-insns2"
_COUNTING = " ".join(["-fprofile-arcs", *[f"-fno-{name}" for name in _LATE_PASSES.split()]])
_BY_THE_COUNTS = "-fprofile-use -Wno-missing-profile -Wno-error=coverage-mismatch"


class OptionalMypycHook(BuildHookInterface):
    wanted = os.environ.get("KNOCKABOUT_COMPILE") == "1"
    has_gcc = platform.python_compiler().startswith("GCC") and "gcc" in os.environ.get("CC", "gcc")

    def dependencies(self) -> list[str]:
        if not self.wanted:
            return []
        to_run = self.metadata.core.dependencies if self.has_gcc else []
        to_train = [one for one in to_run if not one.startswith(_NOT_NEEDED_TO_TRAIN)]
        return [*self.config["compile-with"], *to_train]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not self.wanted:
            return
        if version == "editable":
            raise ValueError("KNOCKABOUT_COMPILE=1 cannot be combined with an editable install")
        if not self.has_gcc:
            self._compile(version, build_data, "")
            return
        with TemporaryDirectory() as counts, TemporaryDirectory() as scratch:
            folder = f"-fprofile-dir={counts}"
            unused = {"artifacts": [], "force_include": {}}
            self._compile(version, unused, f"{_COUNTING} {folder}", scratch)
            self._train()
            self._compile(version, build_data, f"{_BY_THE_COUNTS} {folder}", scratch)

    def _compile(
        self, version: str, build_data: dict[str, Any], flags: str, scratch: str = ""
    ) -> None:
        from hatch_mypyc.plugin import MypycBuildHook

        self.mypyc = MypycBuildHook(
            self.root,
            self.config,
            self.build_config,
            self.metadata,
            self.directory,
            self.target_name,
            self.app,
        )
        # CFLAGS would replace Python's own flags. Counts are matched to files by their paths.
        settings = {
            "CPPFLAGS": f"{os.environ.get('CPPFLAGS', '')} {flags}",
            "HATCH_MYPYC_BUILD_DIR": scratch,
        }
        with patch.dict(os.environ, settings):
            self.mypyc.initialize(version, build_data)
        for name in ("build", "tmp") if scratch else ():
            shutil.rmtree(Path(scratch, name))

    def _train(self) -> None:
        paths = filter(None, [str(Path(self.root, "src")), os.environ.get("PYTHONPATH")])
        with TemporaryDirectory() as home:
            settings = {"PYTHONPATH": os.pathsep.join(paths), "KNOCKABOUT_HOME": home}
            script = Path(self.root, "scripts", "training.py")
            subprocess.run([sys.executable, "-B", script], env=os.environ | settings, check=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        # It compiles in place, where a module left behind would hide later edits to its source.
        if self.wanted:
            self.mypyc.clean([version])
