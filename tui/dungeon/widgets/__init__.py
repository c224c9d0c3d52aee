"""The parts of the Dungeon's screens."""
