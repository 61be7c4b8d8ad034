"""Knockback by Mass: enough damage throws a creature. See `docs/rules/knockback-mass.md`."""

from knockabout.rules.knockback_mass.rule import KnockbackByMass

__all__ = ["KnockbackByMass"]
