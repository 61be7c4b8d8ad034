"""Damage, dying and healing."""
