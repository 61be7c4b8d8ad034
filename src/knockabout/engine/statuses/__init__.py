"""Putting statuses on creatures and on the ground, and setting off their triggers."""
