import time


def wait_until(page, holds, seconds=10):
    """For what is not on the page. Its events are handled in the meantime."""
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)
