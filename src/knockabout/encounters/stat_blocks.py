"""A completed stat block, in the engine's own terms."""

from knockabout.encounters.grips import other_hand
from knockabout.encounters.references import missing_from_multiattack
from knockabout.engine.actions.attack_modes import upcast
from knockabout.engine.actions.basic_actions import basic_actions
from knockabout.engine.dice.dice import Dice
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.action import (
    ATTACK,
    SPELL,
    Action,
    Area,
    Effect,
    Save,
    Zone,
    slot_pool,
)
from knockabout.engine.model.conditions import CONDITIONS, conditions_named
from knockabout.engine.model.damage import DamagePart, parse_damage
from knockabout.engine.model.stat_block import MultiattackPart, Regeneration, StatBlock
from knockabout.engine.model.terms import ABILITIES, DEX, STR, modifier, size_named
from knockabout.engine.model.weapons import weapon_named
from knockabout.formats.attack import AttackSpec, EffectSpec, SaveSpec
from knockabout.formats.base import folded
from knockabout.formats.creature import CreatureSpec


def stat_block(spec: CreatureSpec, fight_edition: int) -> StatBlock:
    assert spec.ac is not None and spec.hp is not None, "the stat block has not been completed"
    size, scores = size_named(spec.size), spec.scores
    edition = spec.edition or fight_edition
    actions = [action_from(one, edition, other_hand(spec, one)) for one in spec.attacks]
    names = {folded(action.name) for action in actions}
    basics = basic_actions(fight_edition, size, modifier(scores[STR]), spec.proficiency)
    actions += [action for action in basics if action.name not in names]
    healing = spec.regeneration
    return StatBlock(
        name=spec.name or "creature",
        size=size,
        size_name=spec.size,
        type=spec.type,
        ac=spec.ac,
        hp=spec.hp,
        scores=scores,
        saves=tuple(
            spec.saves.get(key, modifier(score))
            for key, score in zip(ABILITIES, scores, strict=True)
        ),
        skills=spec.skills,
        proficiency=spec.proficiency,
        initiative=modifier(scores[DEX]) if spec.initiative is None else spec.initiative,
        level=spec.level,
        speed_ft=spec.speed_ft,
        fly_ft=spec.fly_ft,
        climb_ft=spec.climb_ft,
        swim_ft=spec.swim_ft,
        hover=spec.hover,
        legs=spec.legs,
        free_hand=spec.free_hand,
        shapeless=bool(spec.tags),
        mass=spec.mass,
        knockdown_steps=spec.knockdown_steps,
        knockdown_dc_bonus=spec.knockdown_dc_bonus,
        resist=frozenset(spec.resist),
        immune=frozenset(spec.immune),
        vulnerable=frozenset(spec.vulnerable),
        warded=frozenset(spec.warded),
        condition_immunities=conditions_named(
            [name for name in spec.condition_immune if name in CONDITIONS]
        ),
        actions=tuple(actions),
        reactions=tuple(action for action in actions if action.trigger),
        routines=_routines(spec, actions),
        pools=_pools(spec),
        features=frozenset(spec.features),
        sneak_attack=_dice(spec.sneak_attack),
        martial_advantage=_dice(spec.martial_advantage),
        regeneration=(
            Regeneration(healing.hp, tuple(healing.stopped_by), healing.survives_zero_hp)
            if healing
            else None
        ),
        legendary_actions=spec.legendary_actions,
        legendary_resistance=spec.legendary_resistance,
        ignored=_ignored(spec),
    )


def _ignored(spec: CreatureSpec) -> tuple[str, ...]:
    names = [ability.name for ability in spec.abilities if not ability.runs]
    names += [f"{attack.name} (in part)" for attack in spec.attacks if attack.unread]
    if missing_from_multiattack(spec):
        names.append("Multiattack (in part)")
    return tuple(dict.fromkeys(names))


def _routines(spec: CreatureSpec, actions: list[Action]) -> tuple[tuple[MultiattackPart, ...], ...]:
    """The first is the plain Attack action, whose one slot takes any attack."""
    exact = {folded(action.name): action.name for action in actions if not action.other_hand}
    routines: list[tuple[MultiattackPart, ...]] = [(MultiattackPart(spec.attacks_per_action, ()),)]
    for routine in spec.multiattack:
        slots = [
            MultiattackPart(slot.count, tuple(exact[name] for name in slot.of if name in exact))
            for slot in routine
        ]
        if usable := tuple(slot for slot in slots if slot.names):
            routines.append(usable)
    return tuple(routines)


def _pools(spec: CreatureSpec) -> dict[str, int]:
    slots = spec.spellcasting.slots if spec.spellcasting else []
    pools = {slot_pool(level): count for level, count in enumerate(slots, 1) if count}
    for attack in spec.attacks:
        if attack.pool and (attack.recharge or attack.uses is not None):
            pools[attack.pool] = 1 if attack.uses is None else attack.uses
    return pools


def action_from(attack: AttackSpec, edition: int, in_other_hand: str = "") -> Action:
    weapon = weapon_named(attack.weapon, edition) if attack.weapon else None
    damage = _damage(attack.damage)
    weapon_dice = weapon.dice(bool(attack.two_handed)) if weapon else None
    if weapon_dice and not weapon_dice.count and damage:
        weapon_dice = damage[0].dice  # a monk's unarmed strike has a die of its own
    area, zone = attack.area, attack.zone
    action = Action(
        name=attack.name or "",
        kind=attack.kind or "",
        cost=attack.cost or ATTACK,
        legendary_cost=attack.legendary_cost,
        once_per_round=attack.once_per_round,
        trigger=attack.trigger or "",
        to_hit=attack.to_hit,
        save=_save(attack.save),
        reach_ft=attack.reach_ft or 0,
        range_ft=attack.range_ft[0] if attack.range_ft else 0,
        long_range_ft=attack.range_ft[1] if attack.range_ft else 0,
        area=Area(area.shape, area.size_ft, area.width_ft) if area else None,
        zone=Zone(**{**zone.to_data(), "triggers": tuple(zone.triggers)}) if zone else None,
        targets=attack.targets,
        strikes=attack.strikes,
        on_self=attack.on_self,
        enemies_only=attack.enemies_only,
        target_has=conditions_named(attack.target_has),
        damage=damage,
        bloodied_damage=_damage(attack.bloodied_damage),
        miss_damage=attack.miss_damage,
        effects=tuple(_effect(effect) for effect in attack.effects),
        heal=_dice(attack.heal),
        stabilises=attack.stabilises,
        no_aid_for=tuple(attack.no_aid_for),
        teleport_ft=attack.teleport_ft,
        extra_action=attack.extra_action,
        magical=attack.magical or attack.kind == SPELL,
        weapon=attack.weapon or "",
        weapon_die=weapon_dice.count * weapon_dice.sides if weapon_dice else 0,
        properties=weapon.properties if weapon else frozenset(),
        ability=ABILITIES.index(attack.ability or "str"),
        proficient=attack.proficient,
        off_hand=attack.off_hand,
        other_hand=in_other_hand,
        pool=attack.pool or "",
        recharge=attack.recharge or 0,
        spell_level=attack.spell_level,
        concentration=attack.concentration,
        upcast_dice=_dice(attack.upcast_dice),
        upcast_count=attack.upcast_count,
        knockdown_die=attack.knockdown_die,
        knockdown_dc_bonus=attack.knockdown_dc_bonus,
        text=attack.text,
    )
    return upcast(action, attack.cast_at)


def _effect(effect: EffectSpec) -> Effect:
    return Effect(
        name=effect.name or "",
        save=_save(effect.save),
        max_size=size_named(effect.max_size),
        only_types=tuple(effect.only_types),
        except_types=tuple(effect.except_types),
        after_moving_ft=effect.after_moving_ft,
        needs_advantage=effect.needs_advantage,
        needs_damage=effect.needs_damage,
        once_per_turn=effect.once_per_turn,
        optional=effect.optional,
        option=effect.option or "",
        damage=_damage(effect.damage),
        push_ft=effect.push_ft,
        pull_ft=effect.pull_ft,
        prone=effect.prone or "prone" in effect.conditions,
        conditions=conditions_named([name for name in effect.conditions if name != "prone"]),
        until=effect.until or "",
        rounds=effect.rounds,
        save_ends=effect.save_ends,
        escape_dc=effect.escape_dc or 0,
        breaks_concentration=effect.breaks_concentration,
        follow_up=effect.follow_up or "",
    )


def _save(save: SaveSpec | None) -> Save | None:
    if save is None:
        return None
    abilities = tuple(ABILITIES.index(name) for name in save.ability)
    return Save(
        abilities, save.dc or 0, save.half, save.ignores_cover, hard_for=tuple(save.hard_for)
    )


def _damage(text: str | None) -> tuple[DamagePart, ...]:
    return parse_damage(text) if text else ()


def _dice(text: str | None) -> Dice | None:
    return parse_dice(text) if text else None
