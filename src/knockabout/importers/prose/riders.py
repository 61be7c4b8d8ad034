"""Reads the sentences that follow a hit or a save, one by one, into effects."""

import re

from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft
from knockabout.importers.prose.damage import DamageReader
from knockabout.importers.prose.outcomes import TARGET, does_something, read_gate, read_outcomes
from knockabout.importers.prose.wording import ABILITY, NUMBER

_ABILITIES = rf"(?P<ability>{ABILITY})(?: or (?P<other>{ABILITY}))?"
# The two editions' ways to call for a save.
MUST_SAVE = (
    r"(?:must (?:succeed|make)(?: on| at)?|makes|(?P<fails>that fails)) an? "
    rf"dc ?(?P<dc>{NUMBER}) {_ABILITIES} save(?: \([\w' ]+ choice\))?"
)
NAMED_SAVE = rf"{_ABILITIES} save: ?dc ?(?P<dc>{NUMBER})"

_MUST_SAVE = Pattern(
    rf"{TARGET} (?:also )?{MUST_SAVE}(?: against [\w ]+?(?=$|,| or ))?"
    r"(?:$|,? or |, (?=taking|falling|becoming)|(?(fails) |(?!)))"
)
_NAMED_SAVE = Pattern(NAMED_SAVE)
_SAVE_FOLLOWS = Pattern(
    rf"{TARGET} (?:is subjected to the following effect|must make the following save)"
)
_ON_FAILURE = Pattern(
    r"(?:first )?failure: |on a (?:failed save|failure|fail),? |if (?:it|the save) fails, "
)
_TRAILING_FAILURE = Pattern(
    r" on a (?:failed save|failure|fail)"
    r"(?P<half>,? (?:or|and) half(?: as much| that| the)?(?: damage)? on a success(?:ful \w+)?)?$"
)
_HALF_ON_SUCCESS = Pattern(
    r"(?:success: |(?:on a success(?:ful save)?|if the save (?:is successful|succeeds)), "
    rf"{TARGET} takes (?:only )?)half(?: as much| the)?(?: \w+)? damage(?: only)?"
    r"(?:,? (?:and|but) (?:isn't|is not) [\w ]+$)?"
)
_OTHER_LABEL = Pattern(r"[\w ]{0,24}(?:failures?|success|more|miss): |on a success")
_IF = Pattern(r"if ([^,]+), ")
_OTHERWISE = Pattern(r"otherwise, |(?<=^it )otherwise ")
_WHILE = Pattern(
    r"(?:until th(?:e|is) (grapple|poison) ends|while (grapple|poison|swallow)e?d(?: in this way)?)"
    r", |(?=(?:a|the) (swallow)ed )"
)
_HELD_BY = {"grapple": "grappled", "poison": "poisoned", "swallow": "anchored"}
_REPEAT = Pattern(
    r"(?:(?:,? and (?:it )?|^(?:the|an?|it)(?: \w+){0,2}? )(?:can |must )?repeats? "
    r"(?:the|this) save at the end of (?:each of its turns|(?P<once>its next turn))"
    r"|^at the end of each of its turns, [\w ]+ repeats? the save)"
    r"(?P<end>, ending the [\w ]+? on a success$|$)?"
)
_ENDS_ANYWAY = Pattern(r"after 1 minute, it succeeds automatically")
_ESCAPE = Pattern(rf"as an action, the restrained \w+ can make a dc ({NUMBER}) strength check")
_INSTEAD = Pattern(r"instead of dealing damage, [\w ]+ can grapple|instead of dealing damage$")
ONCE_PER_ROUND = Pattern(
    r"(?:failure or success: )?"
    r"[\w' -]+ can't take this action again until the start of its next turn"
)


def save_in(found: re.Match[str]) -> Draft:
    """The save of a `MUST_SAVE` or `NAMED_SAVE` match."""
    abilities = [name[:3] for name in found.group("ability", "other") if name]
    return {"ability": abilities, "dc": int(found["dc"])}


def _is_exact(gate: Draft) -> bool:
    """An elf is no creature type, so the engine cannot tell one."""
    return "elf" not in gate.get("except_types", [])


class Riders:
    """The effects of one entry so far. A sentence often leans on the one before it."""

    def __init__(self, damage: DamageReader) -> None:
        self.damage = damage
        self.unread: list[str] = []
        self.once_per_round = False
        self._effects: list[Draft] = []
        self._save: Draft | None = None  # the save whose outcomes are being told
        self._halvable: Draft | None = None  # the save that "half damage on a success" is about
        self._save_gate: Draft | None = {}  # who faces the next save; None if that is unknown
        self._failed = False  # whether sentences now tell of its failure
        self._aside = False  # whether they tell of a case that is not run, such as a second failure

    @property
    def effects(self) -> list[Draft]:
        return [effect for effect in self._effects if does_something(effect)]

    def read(self, sentence: str, printed: str) -> None:
        """Reads a sentence in `plain` form, and keeps `printed` as unread unless all of it runs."""
        if not self._understands(sentence):
            self.skip(printed)

    def skip(self, printed: str) -> None:
        if printed not in self.unread:
            self.unread.append(printed)

    def begin_save(self, save: Draft, gate: Draft) -> Draft:
        self._save = self._halvable = save
        self._failed = self._aside = False
        self._effects.append({**gate, "save": save})
        return self._effects[-1]

    def _understands(self, sentence: str) -> bool:
        if ONCE_PER_ROUND.fullmatch(sentence):
            self.once_per_round = True
            return True
        if self._halvable and (half := _HALF_ON_SUCCESS.match(sentence)):
            self._halvable["half"] = self._aside = True
            return half.end() == len(sentence)
        if failure := _ON_FAILURE.match(sentence):
            self._aside = self._failed or not self._save
            self._failed = True
            sentence = sentence[failure.end() :]
        elif _OTHER_LABEL.match(sentence):
            self._aside = True
        repeat = _REPEAT.search(sentence)
        if self._aside and not (repeat and not repeat.start() and self._save_is_halved()):
            return False
        if not repeat:
            return self._statement(sentence)
        whole = not repeat.start() or self._statement(sentence[: repeat.start()])
        lasting = self._last_with_conditions()
        if not (lasting and "save" in lasting):
            return False
        lasting["save_ends"] = True
        return whole and repeat["end"] is not None and not repeat["once"]

    def _save_is_halved(self) -> bool:
        return bool(self._save and self._save.get("half"))

    def _statement(self, sentence: str) -> bool:
        if (whole := self._extends_last_effect(sentence)) is not None:
            return whole
        if _INSTEAD.search(sentence):
            return False
        sentence = _OTHERWISE.sub("", sentence, count=1) if self._failed else sentence
        gate: Draft | None = {}
        if condition := _IF.match(sentence):
            gate, sentence = read_gate(condition[1]), sentence[condition.end() :]
        if sentence.endswith(("following effect", "following save")):
            self._save_gate = gate if _SAVE_FOLLOWS.fullmatch(sentence) else None
            return self._save_gate is not None and _is_exact(self._save_gate)
        if gate is None:
            return self._lose_track(sentence)
        if named := _NAMED_SAVE.fullmatch(sentence):
            if self._save_gate is None:
                return self._lose_track(sentence)
            self.begin_save(save_in(named), self._save_gate)
            return True
        exact = _is_exact(gate)
        if must := _MUST_SAVE.match(sentence):
            return self._save_or_suffer(must, gate) and exact
        return (self._outcomes(sentence, gate) and exact) or self._lose_track(sentence)

    def _save_or_suffer(self, must: re.Match[str], gate: Draft) -> bool:
        effect = self.begin_save(save_in(must), gate)
        outcomes = must.string[must.end() :]
        if not outcomes:
            return True
        if trailing := _TRAILING_FAILURE.search(outcomes):
            outcomes = outcomes[: trailing.start()]
            if trailing["half"]:
                effect["save"]["half"] = True
        self._failed = True
        return read_outcomes(outcomes, effect, self.damage)

    def _outcomes(self, clause: str, gate: Draft) -> bool:
        if not self._save:
            self._effects.append(dict(gate))
        elif not self._failed:
            return False
        elif gate:
            self._effects.append({**gate, "save": self._save})
        return read_outcomes(clause, self._effects[-1], self.damage)

    def _extends_last_effect(self, sentence: str) -> bool | None:
        """Reads "until this grapple ends" and its like. None for any other sentence."""
        lasting = self._last_with_conditions()
        if _ENDS_ANYWAY.fullmatch(sentence):
            if lasting:
                lasting["rounds"] = 10
            return bool(lasting)
        if escape := _ESCAPE.match(sentence):
            if lasting:
                lasting["escape_dc"] = int(escape[1])
            return bool(lasting)
        if held := _WHILE.match(sentence):
            cause = _HELD_BY[held[1] or held[2] or held[3]]
            if not (lasting and cause in lasting["conditions"]):
                return False
            more: Draft = {}
            whole = read_outcomes(sentence[held.end() :], more, self.damage)
            conditions = [*lasting["conditions"], *more.pop("conditions", [])]
            lasting["conditions"] = list(dict.fromkeys(conditions))
            return whole and not more
        return None

    def _last_with_conditions(self) -> Draft | None:
        return next((effect for effect in reversed(self._effects) if "conditions" in effect), None)

    def _lose_track(self, sentence: str) -> bool:
        """A save that was not understood must not lend its outcomes to an earlier one."""
        if re.search(rf"dc ?\d+ {ABILITY} save|save: ", sentence):
            self._save, self._aside = None, True
            if "save or " not in sentence:
                self._halvable = None
        return False
