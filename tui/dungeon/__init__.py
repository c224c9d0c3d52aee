"""The Dungeon as a person sees it."""
