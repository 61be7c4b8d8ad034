"""What the engine will do with a stat block, in words that a GM can check against the book."""

from knockabout.engine.model.action import ACTION, ATTACK, Action, Effect, Save
from knockabout.engine.model.conditions import names_of
from knockabout.engine.model.damage import format_damage
from knockabout.engine.model.names import shown_name
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.terms import ABILITY_NAMES, GARGANTUAN, SIZES, SQUARE_FT

_MOST_CHOICES_NAMED = 3
_DEADLINES = {
    "source start": "until its next turn",
    "source end": "until its next turn ends",
    "target start": "until the target's turn",
    "target end": "until the target's turn ends",
}


def action_in_full(action: Action) -> str:
    """Such as "+5, 2d6+3 piercing; Str DC 13 or prone"."""
    far = f"/{action.long_range_ft}" if action.long_range_ft > action.range_ft else ""
    times = f"{action.strikes} x " if action.strikes > 1 else ""
    main = _joined(
        f"{action.to_hit:+d}" if action.to_hit is not None else "",
        _save(action.save) if action.save else "",
        f"{action.area.size_ft} ft {action.area.shape}" if action.area else "",
        f"reach {action.reach_ft} ft" if action.reach_ft > SQUARE_FT else "",
        f"range {action.range_ft}{far} ft" if action.range_ft else "",
        times + format_damage(action.damage) if action.damage else "",
        f"or {format_damage(action.bloodied_damage)} at half HP" if action.bloodied_damage else "",
        f"{action.miss_damage} on a miss" if action.miss_damage else "",
        "half on a save" if action.save and action.save.half else "",
        f"heals {action.heal}" if action.heal else "",
    )
    return "; ".join(filter(None, [main, *map(_rider, action.effects)]))


def action_limits(action: Action) -> str:
    return _joined(
        "" if action.cost in (ATTACK, ACTION) or f"({action.cost})" in action.name else action.cost,
        f"costs {action.legendary_cost}" if action.legendary_cost > 1 else "",
        f"recharge {action.recharge}+" if action.recharge else "",
        f"level {action.spell_level}" if action.spell_level else "",
        f"not with {action.other_hand}" if action.other_hand else "",
    )


def traits_in_words(stats: StatBlock) -> dict[str, str]:
    """By name, each with its numbers, if it has any."""
    traits = {}
    if healing := stats.regeneration:
        limits = _joined(
            "even at 0 HP" if healing.survives_zero_hp else "",
            f"not after {' or '.join(healing.stopped_by)}" if healing.stopped_by else "",
        )
        traits["Regeneration"] = f"{healing.hp} HP" + (limits and f" ({limits})")
    if stats.sneak_attack:
        traits["Sneak Attack"] = str(stats.sneak_attack)
    if stats.martial_advantage:
        traits["Martial Advantage"] = str(stats.martial_advantage)
    features = [shown_name(name) for name in sorted(stats.features)]
    return traits | {name: "" for name in features if name not in traits}


def multiattack_in_words(stats: StatBlock) -> str:
    """Nothing, for a creature that attacks once."""
    return ", or ".join(
        " + ".join(
            f"{slot.count} \u00d7 {' / '.join(slot.names)}"
            if 0 < len(slot.names) <= _MOST_CHOICES_NAMED
            else f"{slot.count} of any attack"
            for slot in routine
        )
        for routine in stats.routines
        if sum(slot.count for slot in routine) > 1
    )


def _rider(effect: Effect) -> str:
    damage = format_damage(effect.damage) if effect.damage else ""
    # A charge's damage is the hit's own, so no save stops it.
    unavoidable, avoidable = (damage, "") if effect.after_moving_ft else ("", damage)
    outcomes = [
        avoidable + (" (half on a save)" if avoidable and effect.save and effect.save.half else ""),
        f"pushed {effect.push_ft} ft" if effect.push_ft else "",
        f"pulled {effect.pull_ft} ft" if effect.pull_ft else "",
        "prone" if effect.prone else "",
        *names_of(effect.conditions),
        "breaks concentration" if effect.breaks_concentration else "",
        f"allows {effect.follow_up}" if effect.follow_up else "",
    ]
    words = " and ".join(filter(None, outcomes))
    if effect.save and words:
        words = f"{_save(effect.save)} or {words}"
    words = _joined(unavoidable and f"+{unavoidable}", words)
    if words and (provisos := _provisos(effect)):
        words += f" ({provisos})"
    name = "" if effect.name.casefold() in words else effect.name
    return ": ".join(filter(None, [name, words]))


def _provisos(effect: Effect) -> str:
    return _joined(
        "if chosen" if effect.option else "",
        f"after {effect.after_moving_ft} ft" if effect.after_moving_ft else "",
        "with advantage" if effect.needs_advantage else "",
        "once a turn" if effect.once_per_turn else "",
        f"up to {SIZES[effect.max_size].title()}" if effect.max_size < GARGANTUAN else "",
        f"{' or '.join(effect.only_types)} only" if effect.only_types else "",
        f"not {' or '.join(effect.except_types)}" if effect.except_types else "",
        f"escape DC {effect.escape_dc}" if effect.escape_dc > 0 else "",
        _DEADLINES.get(effect.until, ""),
        f"{effect.rounds} round{'s' * (effect.rounds > 1)}" if effect.rounds else "",
        "save ends" if effect.save_ends else "",
    )


def _save(save: Save) -> str:
    abilities = "/".join(ABILITY_NAMES[ability][:3] for ability in save.abilities)
    return "contest" if save.contest else f"{abilities} DC {save.dc}"


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))
