"""Finds where a sentence names a creature's own attacks, as in "two with its claws"."""

import re

from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft

MENTION = Pattern(r"<(\d+)>")
_WORD = Pattern(r"[\w']+")
_TOO_COMMON = {"attack", "multiattack", "weapon", "melee", "ranged", "one", "two", "use", "it"}
_LONGEST_NAME_WORDS = 6


def _stem(word: str) -> str:
    """The same for a singular and its plural."""
    return re.sub(r"ves$", "f", word).removesuffix("s").removesuffix("e") if len(word) > 3 else word


def _key(name: str) -> tuple[str, ...]:
    return tuple(_stem(word) for word in _WORD.findall(name.lower()))


class Mentions:
    """The names of a creature's entries. Each stands for the attacks that were read from it."""

    def __init__(self) -> None:
        self._groups: list[list[Draft]] = []
        self._by_name: dict[tuple[str, ...], int] = {}
        self._by_last_word: dict[tuple[str, ...], int] = {}

    def add(self, name: str, attacks: list[Draft]) -> None:
        key = _key(name)
        if not key or name.lower() in _TOO_COMMON:
            return
        if key in self._by_name:
            self._groups[self._by_name[key]] += attacks
            return
        self._by_name[key] = len(self._groups)
        if attacks and key[-1] not in _TOO_COMMON:
            self._by_last_word.setdefault(key[-1:], len(self._groups))
        self._groups.append(list(attacks))

    def marked(self, sentence: str) -> str:
        """The sentence with each name replaced by a mark such as `<3>`."""
        sentence = sentence.replace("<", "")
        words = list(_WORD.finditer(sentence))
        stems = [_stem(word[0]) for word in words]
        pieces, done, index = [], 0, 0
        while index < len(words):
            group, length = self._longest_at(stems, index)
            if group is not None:
                pieces.append(f"{sentence[done : words[index].start()]}<{group}>")
                done = words[index + length - 1].end()
            index += length
        return "".join(pieces) + sentence[done:]

    def attacks_in(self, marked: str) -> list[Draft]:
        return [attack for mark in MENTION.findall(marked) for attack in self._groups[int(mark)]]

    def _longest_at(self, stems: list[str], index: int) -> tuple[int | None, int]:
        for length in range(min(_LONGEST_NAME_WORDS, len(stems) - index), 0, -1):
            group = self._by_name.get(tuple(stems[index : index + length]))
            if group is not None:
                return group, length
        return self._by_last_word.get((stems[index],)), 1
