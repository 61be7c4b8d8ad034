"""Knockback by size: big creatures scatter small ones. See `docs/rules/knockback-size.md`."""

from knockabout.rules.knockback_size.rule import KnockbackBySize

__all__ = ["KnockbackBySize"]
