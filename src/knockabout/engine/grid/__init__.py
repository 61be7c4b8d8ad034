"""Distances, sight, cover and areas on the map."""
