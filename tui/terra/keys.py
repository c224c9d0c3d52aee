"""TerraIncognita's own keys. Most of the game is typed in words."""

from core.grid import DIRECTIONS
from tui.kit.keys import Key

PAN = Key("terra.pan", "m", "Move the map")
PENCIL_WALL = Key("terra.wall", "b", "Pencil a wall")
GUESS = Key("terra.guess", "g", "Lay two fragments together")
REMATCH = Key("terra.rematch", "n", "A rematch, in a new labyrinth")
NEW_TABLE = Key("terra.table", "n", "Open a table")
CHAT = Key("terra.chat", "y", "Say something in the lobby")

KEYS = [PAN, PENCIL_WALL, GUESS, REMATCH, NEW_TABLE, CHAT]

ARROW_SIDES = {(side.dx, side.dy): side for side in DIRECTIONS}  # by what `keys.arrows` passes
