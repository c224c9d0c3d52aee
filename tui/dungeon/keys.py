"""The Dungeon's own keys."""

from tui.kit.keys import TIP, Key

USE = Key("dungeon.use", "p", "Use a potion or a bomb")
BUILD = Key("dungeon.build", "b", "Build")
LOOK = Key("dungeon.look", "i", "Look around")
TRAVEL = Key("dungeon.travel", "m", "Travel to a tile")
EXPLORE = Key("dungeon.explore", "e", "Explore, or collect what lies about")
EXIT = Key("dungeon.exit", "g,greater_than_sign", "Go to the exit")
RESUME = Key("dungeon.resume", "c", "Go on travelling")
REWIND = Key("dungeon.rewind", "z", "Turn back time")
FIRE = Key("dungeon.fire", "f", "Fire an arrow")
THROW = TIP.also("Throw a bomb")
BASH = Key("dungeon.bash", "v", "Bash with the shield")

KEYS = [USE, BUILD, LOOK, TRAVEL, EXPLORE, EXIT, RESUME, REWIND, FIRE, BASH]

PEN = Key("dungeon.pen", "f", "Paint while moving, or stop")
PAIR = Key("dungeon.pair", "v", "Pair a key and a door, or two portals")
GOAL = Key("dungeon.goal", "g", "Set the goal")
EXPORT = Key("dungeon.export", "e", "Write the map file")
NEW = Key("dungeon.new", "n", "Begin a new map")
REDO = Key("dungeon.redo", "U", "Redo")
LINE = Key("dungeon.line", "L", "Draw a line")
BOX = Key("dungeon.box", "B", "Draw a box, hollow or filled")
SELECT = Key("dungeon.select", "M", "Select tiles, and move them")
FIND = Key("dungeon.find", "slash", "Find a brush or a level")
SETTINGS = Key("dungeon.settings", "c", "Level settings, or the rules")

EDITOR_KEYS = [PEN, PAIR, GOAL, EXPORT, NEW, REDO, LINE, BOX, SELECT, FIND, SETTINGS]
