"""The house rules: our five, and any that another package registers."""

from collections.abc import Mapping
from importlib.metadata import entry_points
from typing import Final

from knockabout.engine.kernel.options import Field, Settings
from knockabout.engine.kernel.scene import HouseRule, Rulebook
from knockabout.errors import InputError
from knockabout.rules.knockback_mass import KnockbackByMass
from knockabout.rules.knockback_size import KnockbackBySize
from knockabout.rules.knockdown import Knockdown
from knockabout.rules.npcko import NpcKnockOut
from knockabout.rules.precipice import Precipice

ENTRY_POINT_GROUP: Final = "knockabout.rules"
_OURS: Final[tuple[type[HouseRule], ...]] = (
    Knockdown,
    KnockbackByMass,
    KnockbackBySize,
    Precipice,
    NpcKnockOut,
)
_known: Final[dict[str, type[HouseRule]]] = {}


def known_rules() -> dict[str, type[HouseRule]]:
    if not _known:
        installed = [point.load() for point in entry_points(group=ENTRY_POINT_GROUP)]
        _known.update({rule.id: rule for rule in (*_OURS, *installed)})
    return _known


def known_fields(declared_as: str) -> dict[str, Field]:
    """Every rule's "creature_fields" or "attack_fields", by their keys."""
    fields: dict[str, Field] = {}
    for rule in known_rules().values():
        for field in getattr(rule, declared_as):
            if fields.setdefault(field.key, field) is not field:
                raise InputError(
                    f'{rule.id} declares "{field.key}", and so does another house rule'
                )
    return fields


def rulebook(options: Mapping[str, Mapping[str, object]]) -> Rulebook:
    """The rules named by the keys, in one fixed order, with option values that are checked."""
    return Rulebook(
        [
            rule(Settings(rule.options, options[rule_id]))
            for rule_id, rule in known_rules().items()
            if rule_id in options
        ]
    )
