"""Compiles the engine, unoptimised to save time, and runs its tests on it. Needs a C compiler."""

import os
import subprocess
import sys
from pathlib import Path

from compiling import Build
from environment import HOME, ROOT, prepare

ENGINE_TESTS = (
    "engine",
    "content",
    "rules",
    "odds",
    "encounters",
    "tactics",
    "sim",
    "table",
    "extending",
)

python = str(prepare("[dev]"))
os.environ["KNOCKABOUT_OPTIMISE"] = "0"
compiled = Build(builds=HOME / "compiled-for-tests").insist()
version = subprocess.check_output([python, "-m", "knockabout", "--version"], env=compiled)
if b"compiled" not in version:
    sys.exit("The build succeeded, but the plain engine is the one that runs.")
tests = [str(Path("tests", name)) for name in ENGINE_TESTS]
pytest = [python, "-m", "pytest", "-q", "-n", "auto", *tests, *sys.argv[1:]]
sys.exit(subprocess.call(pytest, cwd=ROOT, env=compiled))
