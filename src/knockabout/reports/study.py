"""A study as one HTML file that needs nothing else."""

from knockabout.lab.intervals import percentile
from knockabout.lab.measures import STANDARD
from knockabout.lab.results import MISHAPS, Arm, Study
from knockabout.reports import charts, words
from knockabout.reports.charts import Chart
from knockabout.reports.option_words import options_in_words
from knockabout.reports.templating import render
from knockabout.sim.referee import MOST_ROUNDS

_HEADLINE_MEASURES = ("party_win", "pc_deaths", "rounds", "knockdowns", "falls", "rolls")
_SPREAD_MEASURES = ("rounds", "pc_drops", "pc_deaths", "knockdowns", "turns_lost")
_MOST_ARMS_DRAWN = 6


def study_html(study: Study) -> str:
    return render(
        "lab_study.html",
        study=study,
        answer=words.answer(study),
        measures=words.shown_measures(study),
        effects=_effects(study),
        spreads=_spreads(study),
        maps=[chart for arm in _drawn(study) for chart in _maps(study, arm)],
        changed_options=_changed_options(study),
        words=words,
        percentile=percentile,
        mishaps=MISHAPS,
        most_rounds=MOST_ROUNDS,
    )


def _seen(study: Study, keys: tuple[str, ...]) -> list[str]:
    shown = [measure.key for measure in words.shown_measures(study)]
    return [key for key in keys if key in shown]


def _varied_key(study: Study) -> str:
    """Without its rule or creature, to fit a chart."""
    return study.varied_title.rpartition(": ")[2]


def _effects(study: Study) -> list[Chart]:
    found = []
    for key in _seen(study, _HEADLINE_MEASURES) if study.kind != "sim" else []:
        measure = STANDARD[key]
        if study.kind == "sweep":
            rows = [(arm.title, arm.estimate(key)) for arm in study.arms]
            found.append(charts.curve(measure.title, _varied_key(study), rows, measure.is_chance))
        else:
            rows = [(arm.title, arm.difference(key)) for arm in study.arms[1:]]
            scale, unit = (100, "percentage points") if measure.is_chance else (1, "in each fight")
            found.append(charts.differences(measure.title, rows, scale, f"change, {unit}"))
    return found


def _spreads(study: Study) -> list[Chart]:
    arms, varied = _drawn(study), _varied_key(study)
    names = [f"{varied} = {arm.title}" if varied else arm.title for arm in arms]
    found = [
        charts.distribution(
            STANDARD[key].title,
            [(names[at], arm.totals.scores.of(key)) for at, arm in enumerate(arms)],
        )
        for key in _seen(study, _SPREAD_MEASURES)
    ]
    if any(arm.totals.throws for arm in arms):
        throws = [(names[at], arm.totals.throws) for at, arm in enumerate(arms)]
        found.append(charts.distribution("Feet of each throw", throws, "throws"))
    return found


def _drawn(study: Study) -> list[Arm]:
    """Of a sweep, only its two ends."""
    first, *others = study.arms
    return [first, *others[-1:]] if study.kind == "sweep" else study.arms[:_MOST_ARMS_DRAWN]


def _maps(study: Study, arm: Arm) -> list[Chart]:
    under = f", with {words.arm_name(study, arm)}" if len(study.arms) > 1 else ""
    layers = {"Falls from a ledge": arm.totals.falls, "Drops to 0 HP": arm.totals.drops}
    return [
        charts.heat_map(title + under, arm.encounter.fight.map, counts, study.fights)
        for title, counts in layers.items()
        if counts
    ]


def _changed_options(study: Study) -> list[str]:
    """Less any that differ from arm to arm, which the columns show."""
    by_rule: dict[str, list[list[tuple[str, str]]]] = {}
    for rule in [rule for arm in study.arms for rule in arm.encounter.rules.all]:
        by_rule.setdefault(rule.title or rule.id, []).append(options_in_words(rule))
    return [
        f"{title}. {meaning}: {value}"
        for title, in_arms in by_rule.items()
        for meaning, value in in_arms[0]
        if all((meaning, value) in options for options in in_arms)
    ]
