"""TerraIncognita's own keys. Most of the game is typed in words."""

from core.grid import DIRECTIONS
from tui.kit.keys import Key

PAN = Key("terra.pan", "m", "Move the map")
PENCIL_WALL = Key("terra.wall", "b", "Pencil a wall")
GUESS = Key("terra.guess", "g", "Lay two fragments together")
NEW_GAME = Key("terra.table", "n", "A new game: a table, or a rematch")
CHAT = Key("terra.chat", "y", "Say something in the lobby")

KEYS = [PAN, PENCIL_WALL, GUESS, NEW_GAME, CHAT]

ARROW_SIDES = {(side.dx, side.dy): side for side in DIRECTIONS}  # by what `keys.arrows` passes
