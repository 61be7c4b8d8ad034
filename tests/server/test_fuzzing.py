"""Whatever is sent to a route, the reply is an answer or a refusal, and never a crash."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis.errors import Unsatisfiable

from tests.server.caller import EDITS, REQUESTS, Caller
from tests.server.process import serving
from tests.server.schema import openapi
from tests.server.words import with_words

# These have the most kinds of message. A trial starts a process, so it has the fewest.
CASES = {REQUESTS: 1000, EDITS: 600, "/api/cards": 150, "/api/replays": 60, "/api/trials": 3}
USUAL_CASES = 30
CASES_TO_A_CAMPAIGN = 60  # by then, little is left of the fight


def fuzz(caller, operation, mode):
    sent, random = count(), Random(operation.label)
    cases = CASES.get(operation.path, USUAL_CASES)

    @settings(max_examples=cases, suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode))
    def send(case):
        if next(sent) % CASES_TO_A_CAMPAIGN == 0:
            caller.start_afresh()
        # The server remembers, so a crash could not be shrunk. The caller notes it instead.
        caller.send(case, random)

    with suppress(Unsatisfiable):  # some routes take nothing that could be wrong
        send()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "mode"),
    [("real", "positive"), ("awkward", "positive"), ("random", "positive"), ("real", "negative")],
)
def test_no_request_crashes_the_server(words, mode):
    schemathesis = pytest.importorskip("schemathesis", reason="it comes with the slow extra")
    with serving("bridge") as (_, client, _):
        caller, schema = Caller(client, words == "awkward"), openapi()
        api = schemathesis.openapi.from_dict(schema if words == "random" else with_words(schema))
        for operation in (one.ok() for one in api.get_all_operations()):
            fuzz(caller, operation, schemathesis.GenerationMode(mode))
    assert not caller.crashes, "\n".join(caller.crashes)
    assert caller.accepted[REQUESTS]
    if (words, mode) == ("real", "positive"):
        assert caller.accepted[REQUESTS] > CASES[REQUESTS] / 5
        assert caller.accepted[EDITS] > CASES[EDITS] / 5
