"""The stat block of a creature that takes another's body, and keeps its own mind and features."""

from dataclasses import replace

from knockabout.engine.model.action import FEATURE, SPELL
from knockabout.engine.model.folding import with_traits
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.terms import CON, SKILLS, modifier


def with_mind_of(own: StatBlock, form: StatBlock, has_forms_hp: bool) -> StatBlock:
    """Its weapons and its magic items merge into the form, and do nothing there."""
    stats = form.foldings.get((own, has_forms_hp))
    if stats is None:
        traits = tuple([status for status, _ in own.borne if status.key not in own.gear])
        body = _merged(own, form)
        if not has_forms_hp:
            body = replace(body, type=own.type)
        stats = with_traits(body, traits)
        stats.hp = form.hp if has_forms_hp else own.hp  # a trait may have added to its own
        form.foldings[own, has_forms_hp] = stats
    return stats


def _merged(own: StatBlock, form: StatBlock) -> StatBlock:
    scores = form.scores[: CON + 1] + own.scores[CON + 1 :]
    gains = [modifier(score) - own.modifier(ability) for ability, score in enumerate(scores)]
    skills = {name: bonus + gains[SKILLS[name]] for name, bonus in own.skills.items()}
    for name, bonus in form.skills.items():
        skills[name] = max(bonus, skills.get(name, modifier(scores[SKILLS[name]])))
    granted = [action for status, _ in own.borne for action in status.actions]
    taken = [action.key for action in form.actions]
    kept = [
        action
        for action in own.actions
        if action.kind in (FEATURE, SPELL)
        and not (action.key in own.gear or action.key in taken or action in granted)
    ]
    return replace(
        form,
        scores=scores,
        saves=tuple([_save(own, form, ability) + gain for ability, gain in enumerate(gains)]),
        skills=skills,
        proficiency=own.proficiency,
        level=own.level,
        actions=form.actions + tuple(kept),
        pools=form.pools | own.pools,
        features=form.features | own.features,
        resist=form.resist | own.resist,
        immune=form.immune | own.immune,
        condition_immunities=form.condition_immunities | own.condition_immunities,
        legendary_actions=0,
    )


def _save(own: StatBlock, form: StatBlock, ability: int) -> int:
    """The better of its own and any in which the form is proficient, at its own score."""
    if form.saves[ability] == form.modifier(ability):
        return own.saves[ability]
    shift = own.modifier(ability) - form.modifier(ability) if ability <= CON else 0
    return max(own.saves[ability], form.saves[ability] + shift)
