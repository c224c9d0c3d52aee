"""The Dungeon's screens."""
