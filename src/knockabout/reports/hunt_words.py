"""A hunt's findings in plain words."""

from knockabout.lab.hunt.findings import Finding, Haul, Hunt
from knockabout.lab.hunt.suspects import KINDS, Kind
from knockabout.reports.words import NO_CLEAR_DIFFERENCE, counted, in_a_sentence, percent

_MOST_NAMED = 8


def answer(hunt: Hunt) -> list[str]:
    """The first sentence is the headline."""
    found = counted(len(hunt.findings), "degenerate case")
    worst = max(hunt.results, key=lambda haul: sum(haul.subjects.values())).rule_set.title
    where = f", and {worst} has the most suspects" if len(hunt.results) > 1 else f" under {worst}"
    lines = [f"Confirmed {found}{where}." if hunt.findings else "No degenerate case was found."]
    for haul in hunt.results:
        kinds = [in_a_sentence(kind.title) for kind, _ in by_kind(haul)]
        lines.append(f"{haul.rule_set.title}: {'; '.join(kinds) or 'nothing'}.")
    if hunt.interrupted:
        lines.append("Stopped early, so there may be more.")
    return lines


def by_kind(haul: Haul) -> list[tuple[Kind, list[Finding]]]:
    groups = [(kind, [one for one in haul.findings if one.kind is kind]) for kind in KINDS]
    return [(kind, findings) for kind, findings in groups if findings]


def claim(finding: Finding) -> str:
    names = finding.as_bad
    if not names:
        return finding.suspect.claim
    more = f", and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return f"{finding.suspect.claim} As bad: {', '.join(names[:_MOST_NAMED])}{more}."


def confirmation(finding: Finding) -> str:
    without, with_rules = finding.duel.arms
    before, after = (percent(arm.estimate("party_win").estimate) for arm in (without, with_rules))
    duels = (
        f"The attacker won {after} of {finding.duel.fights:,} duels, and {before} without the rules"
    )
    if not with_rules.difference("party_win").is_clear:
        duels += f": {NO_CLEAR_DIFFERENCE}"
    hits = f"{percent(finding.signal.estimate)} of {finding.hits:,} fresh hits"
    return f"{hits} {finding.kind.signal_title}. {duels}."
