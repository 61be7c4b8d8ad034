"""Reads TOML as people really type it."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from knockabout.errors import InputError
from knockabout.formats.decoding import decoded

LARGEST_FILE_BYTES = 5_000_000
DEEPEST_NESTING = 20

# Strings and comments come first, so that nothing inside them is touched. A string that is never
# closed still matches: to fail, and try again from each quotation mark in it, would be quadratic.
_TOKEN = re.compile(
    r'(?P<kept>"""(?:[^\\"]++|\\.?|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'{3}.*?(?:'{3,5}|\Z)|'[^'\n]*')"
    r"|(?P<comment>#[^\n]*)"
    r"|[\u201c\u201d]{3}(?P<long>[^\u201c\u201d]*)[\u201c\u201d]{3}"
    r'|[\u201c\u201d](?P<double>[^\u201c\u201d"\n]*)[\u201c\u201d"]'
    r"|\u2018(?P<single>[^\u2018\u2019\n]*)\u2019"
    r"|(?P<minus>[\u2010-\u2015\u2212])"
    r"|(?P<space>[\u00a0\u2009\u202f])"
    r"|(?P<truth>\b(?i:true|false)\b)"
    r"|(?P<mark>[\[\]{}\n])"
    r"|(?P<dot>\.)|(?P<break>[=,])",
    re.DOTALL,
)


def read_text_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(content) > LARGEST_FILE_BYTES:
        raise InputError(f"the file is over the limit of {LARGEST_FILE_BYTES // 10**6} MB")
    return decoded(content)


def parse_toml(text: str, keys: Collection[str]) -> dict[str, Any]:
    """`keys` are the top-level ones: a first line that starts with one is no title."""
    if len(text) > LARGEST_FILE_BYTES:
        raise InputError(f"the text is over the limit of {LARGEST_FILE_BYTES // 10**6} MB")
    lines = re.split("\r\n|\r|\n", text.removeprefix("\ufeff"))
    for number, line in enumerate(lines):
        first_word = re.match(r"\s*(\w*)", line.casefold())
        if line.lstrip().startswith("#"):
            continue
        if re.match(r"\W*+\w[^=]*=|\s*\[", line) or (first_word and first_word[1] in keys):
            break
        lines[number] = ""
    # A code fence that opened the text has gone with the title, and this is its other half.
    body = "\n".join(lines).rstrip().removesuffix("\n```") + "\n"
    try:
        return tomllib.loads(_plain(body))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None


def _plain(text: str) -> str:
    """Straightens typographic signs, and joins an inline table that was wrapped."""
    opened: list[str] = []
    joined = dots = 0

    def replace(token: re.Match[str]) -> str:
        nonlocal joined, dots
        kind, found = token.lastgroup, token[token.lastgroup or 0]
        dots = 0 if kind in ("mark", "break") else dots + (kind == "dot")
        if dots > DEEPEST_NESTING:  # tomllib takes quadratic time over a long dotted key
            raise InputError(f"a key has more than {DEEPEST_NESTING} dots. Are quotes missing?")
        in_table = opened[-1:] == ["{"]
        if kind == "mark" and found in "[{":
            opened.append(found)
            if len(opened) > DEEPEST_NESTING:
                raise InputError(f"brackets are nested more than {DEEPEST_NESTING} deep")
        elif kind == "mark" and found in "]}":
            del opened[-1:]
        elif kind == "mark":
            # The line ends are given back afterwards, so that later line numbers hold.
            ending, joined = (" ", joined + 1) if in_table else ("\n" * (joined + 1), 0)
            return ending
        return {
            "comment": "",
            "long": f'"""{found}"""',
            "double": f'"{found}"',
            "single": f"'{found}'",
            "minus": "-",
            "space": " ",
            "truth": found.lower(),
        }.get(kind or "", found)

    return _TOKEN.sub(replace, text)
