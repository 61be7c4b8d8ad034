"""Named counts, kept as sorted pairs so that equal states are equal snapshots."""

Counters = tuple[tuple[str, int], ...]


def count_in(counters: Counters, key: str) -> int:
    for counted, value in counters:
        if counted == key:
            return value
    return 0


def with_count(counters: Counters, key: str, value: int) -> Counters:
    if value == count_in(counters, key):
        return counters
    others = [counter for counter in counters if counter[0] != key]
    if value:
        others.append((key, value))
        others.sort()
    return tuple(others)
