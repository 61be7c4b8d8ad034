"""A trial has a process of its own, so that it takes neither the table's time nor its memory."""

import asyncio
import json
import signal
import sys
from collections.abc import AsyncIterator

from knockabout.table.records import Data


async def news_of(wanted: Data) -> AsyncIterator[bytes]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    assert process.stdin and process.stdout
    try:
        process.stdin.write(json.dumps(wanted).encode())
        process.stdin.close()
        while news := await process.stdout.read(2**16):
            yield news
        await process.wait()
    finally:
        if process.returncode is None:  # the GM has stopped listening
            process.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the server's Ctrl-C ends this too, quietly
    from knockabout.app.trial import run_trial

    run_trial(json.load(sys.stdin), lambda news: print(json.dumps(news), flush=True))
