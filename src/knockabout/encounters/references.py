"""Finds the attacks, pools and zones that a stat block names, though it does not have them."""

from collections.abc import Iterable, Iterator
from typing import Any

from knockabout import content
from knockabout.encounters.spell_changes import changes_at
from knockabout.engine.actions.basic_actions import basic_actions
from knockabout.engine.model.names import folded
from knockabout.engine.model.stat_block import StatBlock
from knockabout.errors import InputError, unknown
from knockabout.formats.creature import CreatureSpec


def missing_from_multiattack(spec: CreatureSpec) -> list[str]:
    """`spec` has been completed. A spell or an ability that stays as text is not missing."""
    return _missing(spec, (name for one in spec.multiattack for slot in one for name in slot.of))


def missing_follow_ups(spec: CreatureSpec) -> dict[str, list[str]]:
    """For each attack of a completed spec that allows another that is not there."""
    found = {
        attack.name or "": _missing(spec, (one.follow_up for one in attack.effects))
        for attack in spec.attacks
    }
    return {name: missing for name, missing in found.items() if missing}


def check_names_in_steps(spec: CreatureSpec, stats: StatBlock) -> None:
    """Of its own attacks' `steps`. A status that they give may end up on anyone."""
    if not any(attack.steps for attack in spec.attacks):
        return
    granted = list(_granted_in(spec.to_data()))
    attacks = [action.key for action in stats.actions] + [one.get("name", "") for one in granted]
    pools = [
        *stats.pools,
        *(one.get("pool") or one["name"] for one in granted if one.keys() & {"uses", "recharge"}),
    ]
    zones = [action.key for action in stats.actions if action.area is not None]
    for attack in spec.attacks:
        if not attack.steps:
            continue
        outlook = stats.action(attack.name or "").outlook
        # One that an effect names is only listed as missing, so that a library can be edited.
        follow_ups = set(outlook.follow_ups) - {effect.follow_up for effect in attack.effects}
        for kind, names, known in (
            ("pool", outlook.spends + outlook.regains, pools),
            ("attack", sorted(follow_ups), attacks),
            ("zone", [outlook.moves_zone], zones),
        ):
            for name in names:
                if name and name not in map(folded, known):
                    raise InputError(f"{attack.name}: {unknown(kind, name, known)}")


def check_spell_changes(text: str, stats: StatBlock, edition: int) -> None:
    for change in changes_at(text, edition, 1) if text else ():
        if change.pool and change.pool not in stats.pools:
            raise InputError(f"{change.name}: {unknown('pool', change.pool, stats.pools)}")


def _granted_in(data: object) -> Iterator[dict[str, Any]]:
    """The actions of each status that is given anywhere within it."""
    if isinstance(data, dict):
        status = data.get("status") or data.get("confers")
        if isinstance(status, str):
            status = content.STATUSES.get(status)
        if isinstance(status, dict):
            yield from status.get("actions", [])
        data = list(data.values())
    for part in data if isinstance(data, list) else ():
        yield from _granted_in(part)


def _missing(spec: CreatureSpec, names: Iterable[str | None]) -> list[str]:
    known = {folded(attack.name or "") for attack in spec.attacks}
    known.update(folded(ability.name) for ability in spec.abilities)
    known.update(action.name for action in basic_actions(2014, 0, 0))
    return [name for name in dict.fromkeys(names) if name and name not in known]
