"""Knockdown: every hit rolls a die that may floor its target. See `docs/rules/knockdown.md`."""

from knockabout.rules.knockdown.rule import Knockdown

__all__ = ["Knockdown"]
