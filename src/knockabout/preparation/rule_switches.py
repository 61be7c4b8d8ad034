"""The house rules as the editor shows them, and edits to them. No rule is named here."""

from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from knockabout.encounters.loading import build_rulebook
from knockabout.engine.kernel.options import Option, Settings
from knockabout.engine.kernel.scene import HouseRule
from knockabout.errors import InputError
from knockabout.formats.base import Label, one_of
from knockabout.formats.encounter import EncounterSpec
from knockabout.formats.options import checked_options
from knockabout.preparation.drafting import Draft, PlanEdit
from knockabout.rules import known_rules

RuleId = Annotated[str, one_of("rule", known_rules())]


class RuleOption(TypedDict):
    key: str
    kind: str
    meaning: str
    choices: list[str]
    lowest: int
    highest: int
    default: Any
    value: Any


class RuleView(TypedDict):
    id: str
    title: str
    summary: str
    on: bool
    excludes: list[str]
    options: list[RuleOption]


def _rule(name: str) -> type[HouseRule]:
    """However a file spells it."""
    return type(build_rulebook([name], {}).all[0])


def _switched_on(spec: EncounterSpec) -> list[str]:
    return [rule.id for rule in build_rulebook(spec.rules, {}).all]


def _given(spec: EncounterSpec) -> dict[str, dict[str, object]]:
    return {
        _rule(name).id: checked_options(_rule(name).options, options)
        for name, options in spec.options.items()
    }


def _clash(one: str, other: str) -> bool:
    try:
        build_rulebook([one, other], {})
    except InputError:
        return True
    return False


def rule_views(spec: EncounterSpec) -> list[RuleView]:
    on, given, rules = _switched_on(spec), _given(spec), known_rules()
    views: list[RuleView] = []
    for rule in rules.values():
        values = Settings(rule.options, given.get(rule.id, {})).values
        views.append(
            {
                "id": rule.id,
                "title": rule.title,
                "summary": rule.summary,
                "on": rule.id in on,
                "excludes": [other.title for other in rules.values() if _clash(rule.id, other.id)],
                "options": [_option(one, values[one.key]) for one in rule.options],
            }
        )
    return views


def _option(option: Option, value: object) -> RuleOption:
    return {
        "key": option.key,
        "kind": option.kind,
        "meaning": option.meaning,
        "choices": list(option.choices),
        "lowest": option.lowest,
        "highest": option.highest,
        "default": option.default,
        "value": value,
    }


class SwitchRule(PlanEdit):
    """A rule that comes on turns off any that it cannot run with."""

    type: Literal["rule"]
    rule: RuleId
    on: bool

    def apply(self, draft: Draft) -> None:
        on = [one for one in _switched_on(draft.plan.spec) if one != self.rule]
        if self.on:
            on = [*[one for one in on if not _clash(one, self.rule)], self.rule]
        draft.plan.data["rules"] = on


class SetOption(PlanEdit):
    """With `entry`, it sets that one line of a table. No value means the default."""

    type: Literal["option"]
    rule: RuleId
    key: Label
    entry: Label | None = None
    value: Any = None

    def apply(self, draft: Draft) -> None:
        options = _given(draft.plan.spec)
        given = options.setdefault(self.rule, {})
        old, value = given.pop(self.key, None), self.value
        if self.entry:
            table = (old if isinstance(old, dict) else {}) | {self.entry: value}
            value = {entry: number for entry, number in table.items() if number is not None} or None
        if value is not None:
            given |= checked_options(known_rules()[self.rule].options, {self.key: value})
        # TOML has no way to write "no value".
        options[self.rule] = {key: one for key, one in given.items() if one is not None}
        draft.plan.data["options"] = {rule: given for rule, given in options.items() if given}
