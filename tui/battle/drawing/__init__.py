"""Painting the board: where things go, the scenery, the units, and a fight in motion."""
