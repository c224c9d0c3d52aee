"""The title's three panels. Each plays a little scene of its game, and then stands still."""

from collections.abc import Callable

from rich.style import Style
from textual.geometry import Region

from tui.kit.glyphs import Glyph
from tui.kit.palette import Hue, Palette
from tui.kit.sheet import Sheet
from tui.screens.lettering import large

STEPS = 40  # in a scene
HUES: tuple[Hue, ...] = "blue", "orange", "green"

_ARCHER, _BOUNCER, _ATHLETE = Glyph("🏹", "Ar"), Glyph("🦍", "Bo"), Glyph("🏃", "At")
_PLAYER, _ZOMBIE, _BEAR = Glyph("🧙", "@ "), Glyph("🧟", "Z "), Glyph("🐻", "B ")
_KEY, _DOOR, _TREASURE = Glyph("🔑", "k "), Glyph("🚪", "+ "), Glyph("💰", "$ ")

WIDTH, HEIGHT = 20, 5  # of a scene, in cells

_DUNGEON = (
    "##########",
    "#   #    #",
    "#        #",
    "#   #    #",
    "##########",
)
_DUNGEON_WALK = (1, 1), (1, 2), (1, 3), (2, 3), (2, 2), (3, 2), (4, 2), (5, 2), (6, 2)
_LABYRINTH = (
    "┌───┬───────┬─────  ",
    "│   │       │       ",
    "│   ╵   ╷   ╵       ",
    "│       │           ",
    "└───────┴───────    ",
)
_LABYRINTH_WALK = (
    *((2, 1), (2, 2), (2, 3), (4, 3), (6, 3), (6, 2)),
    *((6, 1), (8, 1), (10, 1), (10, 2), (10, 3), (12, 3)),
)


class TitlePanel:
    """Draws within one panel."""

    def __init__(self, sheet: Sheet, area: Region, palette: Palette, glyph_set: str) -> None:
        self.sheet, self.area, self.palette, self.glyph_set = sheet, area, palette, glyph_set

    def put(self, x: int, y: int, what: Glyph | str, style: Style) -> None:
        text = what if isinstance(what, str) else what.drawn_in(self.glyph_set)
        self.sheet.put(self.area.x + x, self.area.y + y, text, style, self.area.right)

    def tint(self, x: int, y: int, width: int, style: Style) -> None:
        self.sheet.tint(Region(x, y, width, 1).translate(self.area.offset), style)


def draw_logo(sheet: Sheet, top: int, palette: Palette, glyph_set: str, step: int) -> None:
    """A glint crosses it once."""
    lines = large("Triptych", glyph_set)
    left = (sheet.width - len(lines[0])) // 2
    for y, line in enumerate(lines):
        sheet.put(left, top + y, line, palette.title)
        if 0 < step < STEPS // 2:
            glint = left + 2 * step * len(line) // STEPS - y
            sheet.tint(Region(glint, top + y, 3, 1), palette.strong)


def _battle(scene: TitlePanel, step: int) -> None:
    """A Bouncer marches up, and is shot at three times. The last arrow stays in the air."""
    palette, (shots, flown) = scene.palette, divmod(min(step + 7, 43), 12)
    for y, strength in enumerate((0.05, 0.1, 0.16)):
        scene.tint(0, y, WIDTH, palette.wash("purple", strength))
    for y in (3, 4):
        scene.tint(0, y, WIDTH, palette.wash("green", 0.1))
    x = 18 - 2 * min(step // 8, 1)
    solid = Style(reverse=palette.depth == "none")
    struck = shots and flown == 0
    runner = 5 + 2 * min(step // 10, 2)
    scene.put(1, 3, _ARCHER, palette.tile("blue"))
    scene.put(runner, 3, _ATHLETE, palette.tile("blue"))
    scene.put(x, 3, _BOUNCER, palette.flash if struck else palette.tile("orange") + solid)
    for left in (1, runner):
        scene.put(left, 4, "━━", palette.ink("blue"))
    scene.put(x, 4, ("━━", "━╸", "━ ", "╸!")[shots], palette.ink("red" if shots > 2 else "orange"))
    head = 3 + flown * (x - 2) // 11
    for column in range(max(2, head - 9), head + 1):
        share = (column - 2) / (x - 1)
        y, dots = divmod(round(11 - 44 * share * (1 - share)), 4)
        if column == head:
            scene.put(column, max(y, 0), "↗→↘"[min(int(3 * share), 2)], palette.strong)
        else:
            tail = "''.." if scene.glyph_set == "ascii" else "⠉⠒⠤⣀"
            scene.put(column, y, tail[dots], palette.fade("blue", 1 if head - column < 5 else 0.55))


def _dungeon(scene: TitlePanel, step: int) -> None:
    """The player fetches a key, opens a door, and finds that the treasure is guarded."""
    palette, walked = scene.palette, step * (len(_DUNGEON_WALK) - 1) // STEPS
    at, been = _DUNGEON_WALK[walked], _DUNGEON_WALK[: walked + 1]
    for y, line in enumerate(_DUNGEON):
        for x, tile in enumerate(line):
            light = max(0, 5 - abs(x - at[0]) - abs(y - at[1]))
            if tile != "#":
                scene.tint(2 * x, y, 2, palette.wash("orange", 0.03 * light))
            elif palette.rich:
                scene.tint(2 * x, y, 2, palette.wash("grey", 0.28 + 0.06 * light))
            else:
                scene.put(2 * x, y, "██", palette.faint)
    for (x, y), thing in {(2, 3): _KEY, (4, 2): _DOOR, (8, 1): _TREASURE}.items():
        if (x, y) not in been:
            scene.put(2 * x, y, thing, palette.bold("yellow"))
    scene.put(16, 3 - (walked > 6), _ZOMBIE, palette.tile("orange"))
    scene.put(2 * at[0], at[1], _PLAYER, palette.strong)


def _terra(scene: TitlePanel, step: int) -> None:
    """The map grows as the player feels the way."""
    palette, walked = scene.palette, step * (len(_LABYRINTH_WALK) - 1) // STEPS
    (at_x, at_y), known = _LABYRINTH_WALK[walked], _LABYRINTH_WALK[walked][0] + 3
    for y, line in enumerate(_LABYRINTH):
        scene.tint(0, y, known, palette.wash("green", 0.08))
        scene.put(0, y, line[:known], palette.ink("green"))
        for x in range(known + 1, WIDTH):
            if (x + 2 * y) % 4 == 0:
                scene.put(x, y, "?", palette.faint)
    for x, y in _LABYRINTH_WALK[:walked]:
        scene.put(x, y, "·", palette.dim)
    scene.put(at_x, at_y, _PLAYER, palette.strong)
    if step == STEPS:
        scene.put(16, 2, _BEAR, palette.bold("orange"))


SCENES: tuple[Callable[[TitlePanel, int], None], ...] = _battle, _dungeon, _terra
