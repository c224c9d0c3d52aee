"""Labyrinth files and saves."""
