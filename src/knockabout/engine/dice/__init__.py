"""Dice: their notation and their exact distributions."""
