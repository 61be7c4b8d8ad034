"""Saving throws and ability checks."""
