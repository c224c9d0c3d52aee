"""Warband on the screen and by lines."""
