"""TerraIncognita's own keys. Most of the game is typed in words."""

from tui.kit.keys import Key

PAN = Key("terra.pan", "m", "Move the map")
NEW_TABLE = Key("terra.table", "n", "Open a table")
CHAT = Key("terra.chat", "y", "Say something in the lobby")

KEYS = [PAN, NEW_TABLE, CHAT]
