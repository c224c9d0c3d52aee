"""The Dungeon's nouns: levels, worlds, actors, commands and events."""
