"""Runs tests against a mutant. Starting pytest for each would cost far more than the tests do."""

import inspect
import os
import signal
import sys
from collections import Counter, defaultdict
from contextlib import redirect_stdout, suppress
from functools import partial
from io import StringIO
from itertools import accumulate
from multiprocessing import RawValue
from time import process_time

import pytest

# A survivor meets every test that reaches it. This keeps that to about a second, and can only
# lower the score.
MOST_CALLS = 2_000_000


class Suite:
    """The tests that need no fixture, as plain calls, and the lines that each of them runs."""

    def __init__(self, arguments, watched_paths):
        self.tests = []
        with redirect_stdout(StringIO()) as listing:
            failed = pytest.main(["--collect-only", "-q", "--assert=plain", *arguments], [self])
        if failed:
            sys.exit(listing.getvalue())
        self._watched = set(map(str, watched_paths))
        self._reaching = defaultdict(set)
        self._calls = Counter()
        self._seconds = [self._trace(number) for number in range(len(self.tests))]
        self._last_kill = defaultdict(float)

    def pytest_collection_finish(self, session):
        for item in session.items:
            given = item.callspec.params if hasattr(item, "callspec") else {}
            if set(inspect.signature(item.obj).parameters) == set(given):
                self.tests.append(partial(item.obj, **given))

    def _trace(self, number):
        """Runs a test on the unchanged code, where a failure ends everything."""

        def note(frame, event, _argument):
            self._calls[number] += event == "call"
            if frame.f_code.co_filename in self._watched:
                self._reaching[frame.f_code.co_filename, frame.f_lineno].add(number)
                return note
            return None

        start = process_time()
        sys.settrace(note)
        self.tests[number]()
        sys.settrace(None)
        return process_time() - start

    def _tests_of(self, mutant):
        """The cheapest that reach it. The likeliest killer is the one that killed its neighbour."""
        code = mutant.function().__code__
        # A default or a folded constant has no line to reach, so a call of its function stands in.
        for lines in (mutant.lines, [code.co_firstlineno]):
            if found := set().union(*(self._reaching[code.co_filename, line] for line in lines)):
                break
        cheapest = sorted(found, key=self._calls.get)
        costs = accumulate(map(self._calls.get, cheapest), initial=0)
        chosen = [one for one, spent in zip(cheapest, costs, strict=False) if spent < MOST_CALLS]
        return sorted(chosen, key=lambda one: -self._last_kill[one])

    def kills(self, mutant):
        """In a process of its own, so that no mutant leaves its mark on the next."""
        function, changed, numbers = mutant.function(), mutant.compiled(), self._tests_of(mutant)
        running = RawValue("i", -1)
        if not (child := os.fork()):
            function.__code__, function.__defaults__ = changed.__code__, changed.__defaults__
            function.__kwdefaults__ = changed.__kwdefaults__
            with suppress(BaseException):
                for running.value in numbers:
                    # This ends an endless loop. It counts CPU time, so a busy machine kills none.
                    signal.setitimer(signal.ITIMER_VIRTUAL, 1 + 5 * self._seconds[running.value])
                    self.tests[running.value]()
                os._exit(0)
            os._exit(1)
        # With no test begun, the failure would be this runner's own.
        killed = os.waitpid(child, 0)[1] != 0 and running.value >= 0
        if killed:
            self._last_kill[running.value] = process_time()
        return killed
