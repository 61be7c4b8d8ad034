"""The standing study behind `docs/findings.md`: each rule and option, in three kinds of fight."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from knockabout.encounters.loading import read_encounter
from knockabout.engine.kernel.options import CHOICE, SWITCH
from knockabout.engine.kernel.scene import HouseRule
from knockabout.formats.base import validated
from knockabout.formats.encounter import EncounterSpec
from knockabout.lab.hunt.findings import Hunt
from knockabout.lab.hunt.hunting import hunt
from knockabout.lab.results import Study
from knockabout.lab.studies import Run, arm_of, play
from knockabout.rules import known_rules

# A number has no list of choices, so this one is picked. The hunt is run with it and without.
_CAP = "knockback-size.max_distance_ft=30"
_MASS = "knockback-mass"
_DUELS = 200


@dataclass(frozen=True)
class Setting:
    title: str
    description: str
    spec: EncounterSpec
    tactics: str
    fights_factor: int


@dataclass
class Review:
    run: Run
    # For each setting: every rule against none, and then each rule's options against its defaults.
    studies: list[tuple[Setting, Study, list[Study]]]
    as_written: Hunt
    capped: Hunt


def settings() -> list[Setting]:
    bridge = read_encounter("bridge")
    levelled = bridge.to_data()
    levelled["map"]["legend"]["v"] = {}
    return [
        Setting(
            "Equal foes",
            "The `skirmish` example: four against four in melee, all Medium with Strength 16.",
            read_encounter("skirmish"),
            "default",
            4,
        ),
        Setting(
            "Giants",
            "The `bridge` example with its gorge filled in: five PCs against a frost giant and six "
            "hobgoblins, on level ground.",
            validated(EncounterSpec, levelled),
            "default",
            1,
        ),
        Setting(
            "Ledges",
            "The `bridge` example itself, 60 ft above a gorge, with foes who use the drop.",
            bridge,
            "foes=ruthless",
            1,
        ),
    ]


def _rule_set(rule: type[HouseRule]) -> str:
    """A rule for ledges does little unless something throws people at them."""
    return f"{_MASS},{rule.id}" if rule.at_ledge is not HouseRule.at_ledge else rule.id


def _variations(rule: type[HouseRule]) -> Iterator[str]:
    for option in rule.options:
        choices = ("true", "false") if option.kind == SWITCH else option.choices
        for choice in choices if option.kind in (SWITCH, CHOICE) else ():
            if choice != str(option.default).lower():
                yield f"{rule.id}.{option.key}={choice}"


def _options_study(spec: EncounterSpec, rule: type[HouseRule], run: Run) -> Study:
    numbers = [_CAP] if _CAP.startswith(f"{rule.id}.") else []
    arms = [arm_of(spec, run, _rule_set(rule))]
    for setting in [*_variations(rule), *numbers]:
        arms.append(arm_of(spec, run, _rule_set(rule), [setting]))
        arms[-1].label = arms[-1].title = setting
    return _whole(play("compare", arms, run))


def _whole(study: Study) -> Study:
    """Part of a review is no use, so Ctrl-C ends it."""
    if study.interrupted:
        raise KeyboardInterrupt
    return study


def review(run: Run, monster_names: tuple[str, ...] = ()) -> Review:
    rules, studies = list(known_rules().values()), []
    for setting in settings():
        each = replace(run, fights=run.fights * setting.fights_factor, tactics=setting.tactics)
        arms = [arm_of(setting.spec, each, one) for one in ("none", *map(_rule_set, rules))]
        by_rule = _whole(play("compare", arms, each))
        studies.append(
            (setting, by_rule, [_options_study(setting.spec, one, each) for one in rules])
        )
    duels = replace(run, fights=min(run.fights, _DUELS))
    hunts = (
        hunt(duels, monster_names=monster_names, top=1),
        hunt(duels, ["knockback-size"], [_CAP], monster_names=monster_names, top=1),
    )
    if any(one.interrupted for one in hunts):
        raise KeyboardInterrupt
    return Review(run, studies, *hunts)
