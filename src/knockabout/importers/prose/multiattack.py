"""Reads Multiattack into routines. Each routine is one way to spend the action."""

import re
from collections import Counter
from itertools import combinations, islice

from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft
from knockabout.importers.prose.mentions import MENTION, Mentions
from knockabout.importers.prose.wording import COUNT, count_of, plain, sentences

# One use, as the names that may fill it; and a routine, as its uses.
Use = tuple[str, ...]
Routine = list[Use]

_MOST_ROUTINES = 20
_MOST_SLOTS = 8
_MOST_USES = 20

_VERB = (
    r"(?:can |may )?(?:also |then )?(?:makes?|uses?|casts?|replace|attacks? (?=twice|three|with))"
)
_FIRST_VERB = Pattern(rf"\b{_VERB}")
_NEXT = rf"(?=(?:it |he |she )?(?:{_VERB}\b|(?!an? use){COUNT}))"
_OR = Pattern(rf",? or {_NEXT}")
_AND = Pattern(rf"(?:,? and |, )(?:then )?{_NEXT}")
_ANOTHER_WAY = Pattern(r"alternatively|or |in \w+ form")
_ASIDE = Pattern(r",? if (?:it can|available|able)\b,?| \((?:level \d version|\w+ form|[ab])\)")
_SPELL_NAMED = Pattern(r"spellcasting to cast ")
_COUNT = Pattern(rf"(?<!<)\b({COUNT})(?! use)|\b(twice|thrice)")
_ROLLED_COUNT = Pattern(r"\b([1-9])d(\d\d?)\b")
_HEADS = Pattern(rf"has ({COUNT}) heads")
_FILLER = Pattern(
    rf"<\d+>|\b(?:{COUNT}|it|he|she|its|his|her|their|can|may|also|then|makes?|uses?|using|casts?|"
    r"attacks?|with|to|or|and|either|melee|ranged|weapon|other|in any combination|once|twice|"
    r"thrice|times|against the same target|the|of)\b|[ ,]"
)
_ONLY_ONE = Pattern(r",? only one of which (?:can|may) be (.+)")
_EACH_REPLACED = Pattern(r", (?:each|any) of which (?:it )?can (?:be )?replaced? with (.+)")
_ALL_DIFFERENT = Pattern(r", each (?:one )?with a different weapon")
_REPLACE = Pattern(r"(?:can|may) replace (?P<old>.+?) with (?P<new>.+)")
_IN_PLACE_OF = Pattern(r"(?:can|may) (?:use|make) (?P<new>.+?) (?:in place|instead) of (?P<old>.+)")


class Multiattack:
    """`routines` is what was read, and `whole` says whether that is all that the text says."""

    def __init__(self, text: str, mentions: Mentions, attacks: list[Draft], traits: str) -> None:
        self.whole = True
        self._mentions = mentions
        self._attacks = [
            attack for attack in attacks if "to_hit" in attack and "cost" not in attack
        ]
        self._routines: list[Routine] = []
        text = text.lower()
        if "as many" in text and (heads := _HEADS.search(traits.lower())):
            text = re.sub(r"as many (.+) as it has heads", rf"{heads[1]} \1", text)
        if rolled := _ROLLED_COUNT.search(text):
            average = int(rolled[1]) * (int(rolled[2]) + 1) // 2
            text, self.whole = text.replace(rolled[0], str(average)), False
        for sentence in sentences(text):
            self._read(plain(sentence))
            del self._routines[_MOST_ROUTINES:]

    @property
    def routines(self) -> list[list[Draft]]:
        slots = [list(Counter(routine).items()) for routine in self._routines if routine]
        distinct = [each for index, each in enumerate(slots) if each not in slots[:index]]
        return [
            [
                {"count": min(count, _MOST_USES), "of": list(use)}
                for use, count in each[:_MOST_SLOTS]
            ]
            for each in distinct
        ]

    def _read(self, sentence: str) -> None:
        sentence = _SPELL_NAMED.sub(
            "", _ASIDE.sub("", sentence.replace(" and, if it can, ", " and "))
        )
        verb = _FIRST_VERB.search(sentence)
        if not verb or re.search(r"can't|^if both", sentence[: verb.end()]):
            self.whole = False
            return
        opening = sentence[: verb.start()]
        self.whole = self.whole and "same target" not in sentence
        if re.match(r"if |while |when (?!.* available)", opening):
            self.whole = False  # it is offered whether or not the proviso holds
        body = self._mentions.marked(sentence[verb.start() :])
        if swap := _REPLACE.match(body) or _IN_PLACE_OF.match(body):
            self._replace(swap["old"], swap["new"])
            return
        ways = self._ways(body)
        if _ANOTHER_WAY.match(opening) or not self._routines:
            self._routines += ways
        elif ways:
            self._routines = [routine + way for routine in self._routines for way in ways]

    def _ways(self, body: str) -> list[Routine]:
        if limited := _ONLY_ONE.search(body):
            rare = self._names(limited[1])
            return [
                [tuple(name for name in use if name not in rare) or use for use in way[1:]]
                + way[:1]
                for way in self._ways(body[: limited.start()])
            ]
        if swap := _EACH_REPLACED.search(body):
            new = self._names(swap[1])
            return [[use + new for use in way] for way in self._ways(body[: swap.start()])]
        if different := _ALL_DIFFERENT.search(body):
            return [
                [(name,) for name in chosen]
                for way in self._ways(body[: different.start()])
                if way
                for chosen in islice(combinations(way[0], len(way)), _MOST_ROUTINES)
            ]
        body = re.sub(r" ?--? ?(?=or )", " ", body)
        body = re.sub(
            rf"(?<=attacks)(?: ?--? ?|[,;] )(?={COUNT} (?:attacks? )?(?:with|to) )", ": ", body
        )
        return [way for choice in _OR.split(body)[:_MOST_ROUTINES] for way in self._choice(choice)]

    def _choice(self, choice: str) -> list[Routine]:
        """One alternative. It is several routines if it says "either"."""
        summary, colon, breakdown = choice.partition(":")
        # "It uses its Roar and makes two attacks: ..." counts the attacks twice, but not the Roar.
        parts = [*_AND.split(summary)[:-1], *_AND.split(breakdown)] if colon else _AND.split(choice)
        ways: list[Routine] = [[]]
        for part in parts[:_MOST_USES]:
            if _FILLER.sub("", part):
                self.whole = False
                return []
            found = _COUNT.search(part)
            count = (
                1 if not found else count_of(found[1]) if found[1] else 2 + (found[2] == "thrice")
            )
            if count > 1 and "either" in part and MENTION.search(part):
                uses = [self._names(mark[0]) for mark in MENTION.finditer(part)]
            else:
                uses = [self._names(part) if MENTION.search(part) else self._any_attack(part)]
            ways = [way + [use] * (count if use else 0) for way in ways for use in uses]
            del ways[_MOST_ROUTINES:]
        return ways

    def _replace(self, old: str, new: str) -> None:
        names, replaced = self._names(new), set(self._names(old))
        if not names:
            # A known entry that does not run is listed by itself, but an unknown word is not.
            self.whole = self.whole and bool(MENTION.search(new))
            return
        if _FILLER.sub("", re.sub(r"\b(?:any|those|these)\b", "", f"{old} {new}")):
            self.whole = False
        found = _COUNT.search(old)
        count = count_of(found[1]) if found and found[1] else 1
        rolled = {attack["name"] for attack in self._attacks}
        routines = []
        for routine in self._routines:
            open_uses = [use for use in dict.fromkeys(routine) if set(use) & (replaced or rolled)]
            if re.match(r"(?:any|each|all)\b(?! one)", old):
                routines.append([use + names if use in open_uses else use for use in routine])
                continue
            if count > 1 or not open_uses:
                routines.append(routine)
            for use in open_uses:
                if routine.count(use) >= count:
                    kept = list((Counter(routine) - Counter({use: count})).elements())
                    routines.append(
                        [*kept, names if count > 1 else tuple(dict.fromkeys(use + names))]
                    )
        self._routines = routines

    def _names(self, marked: str) -> Use:
        return tuple(dict.fromkeys(each["name"] for each in self._mentions.attacks_in(marked)))

    def _any_attack(self, part: str) -> Use:
        if "attack" not in part:
            self.whole = False
            return ()
        return tuple(
            attack["name"]
            for attack in self._attacks
            if (
                ("melee" not in part or attack.get("reach_ft"))
                and ("ranged" not in part or "range_ft" in attack)
            )
            or ("melee" in part and "ranged" in part)
        )
