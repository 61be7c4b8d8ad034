"""Ways in which a disk, a copy or a download damages a SQLite file."""

import sqlite3
from contextlib import closing

PAGE_BYTES = 4096


def cut(path, missing_bytes):
    path.write_bytes(path.read_bytes()[:-missing_bytes])


def overwrite(path, offset, content):
    with path.open("rb+") as file:
        file.seek(offset)
        file.write(content)


def change(path, found, changed):
    """In the file's bytes, the last time that `found` occurs."""
    overwrite(path, path.read_bytes().rindex(found), changed)


def zero_page(path, number):
    overwrite(path, (number - 1) * PAGE_BYTES, bytes(PAGE_BYTES))


def zero_page_with(path, found):
    zero_page(path, path.read_bytes().rindex(found) // PAGE_BYTES + 1)


def zero_root_of(path, name):
    [(number,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)
    zero_page(path, number)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()
