"""Warband: a match of several fights between two armies that last and grow."""
