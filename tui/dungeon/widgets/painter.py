"""Drawing a scene on a sheet."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count, pairwise, repeat
from operator import gt, is_

from rich.style import Style
from textual.geometry import Region

from core.dungeon.model.bitgrid import Box
from core.dungeon.model.kinds import BULBS, Kind
from core.dungeon.view import BARE_WALL, Seen
from core.grid import Tile, around
from tui.dungeon.letters import logic_mark, wire_in_wall
from tui.dungeon.looks import LOOKS
from tui.dungeon.widgets.camera import Camera
from tui.dungeon.widgets.masonry import masonry
from tui.dungeon.widgets.pictures import ground_of, is_enemy, picture
from tui.dungeon.widgets.scene import DARK, REMEMBERED, Scene
from tui.kit.palette import Hue, Palette
from tui.kit.sheet import Sheet
from tui.kit.view import View

Row = tuple[tuple[bool, ...], tuple[int, ...]]
"""For each tile of a row: whether it is a wall, and its light."""

_CONDUCTORS = {Kind.WIRE, Kind.SWITCH, Kind.SWITCH_DOOR, *BULBS}
# By the sum of the neighbours that a wire joins: 1 up, 2 right, 4 down, 8 left.
_JOINTS = {False: "─│─└││┌├─┘─┴┐┤┬┼", True: "═║═╚║║╔╠═╝═╩╗╣╦╬"}


def paint_map(
    view: View, sheet: Sheet, area: Region, scene: Scene, camera: Camera | None = None
) -> list[Sequence[Seen]]:
    """Gives the piles that are shown, bare walls aside."""
    return _Painter(view, sheet, area, scene, camera or Camera.on(scene, area.size)).paint()


def is_bare_wall(pile: Sequence[Seen]) -> bool:
    return pile is BARE_WALL or (len(pile) == 1 and pile[0].thing.kind is Kind.WALL)


class _Painter:
    def __init__(self, view: View, sheet: Sheet, area: Region, scene: Scene, camera: Camera):
        self.view, self.sheet, self.area, self.scene, self.camera = view, sheet, area, scene, camera
        self.in_ascii = view.shell.glyph_set == "ascii"
        self._enemies: dict[Kind, tuple[str, Style]] = {}

    def paint(self) -> list[Sequence[Seen]]:
        things = self._paint_ground()
        for at, pile in things:
            if is_enemy(pile[0]) and self.camera.zoom == 1 and self.scene.light(at) != REMEMBERED:
                self._paint_enemy(at, pile[0])
            else:
                self._paint_things(at, pile)
        for at, sign in self.scene.signs.items():
            if at in self.camera.shown:
                pile = self.scene.piles(at)
                hostile = pile and is_enemy(pile[0])
                style = picture(self.view, pile)[1] if hostile else self.view.palette.title
                self._put(self._cells(at), self.view.glyph(sign), style)
        for at, style in self.scene.marks.items():
            if at in self.camera.shown:
                self._mark(at, style)
        self._mark_more()
        return [pile for _, pile in things]

    def _paint_ground(self) -> list[tuple[Tile, Sequence[Seen]]]:
        """Nearly every tile is floor or wall, so these go straight into the sheet's rows.

        Returns the other tiles.
        """
        shown, zoom = self.camera
        shown = shown.overlap(self.scene.known or shown)
        look = self.view.palette, self.in_ascii, self.scene.torch, zoom
        others: list[tuple[Tile, Sequence[Seen]]] = []
        rows = [self._survey(tiles, others) for tiles in _rows(shown)]
        x, y = self._cells((shown.left, shown.top)).offset
        for here, below in pairwise(rows):
            for letters, styles in _ground(here, below, *look):
                span = slice(x, x + len(letters))
                self.sheet.letters[y][span], self.sheet.styles[y][span] = letters, styles
                y += 1
        return [(at, pile) for at, pile in others if at in shown]

    def _survey(self, tiles: list[Tile], others: list[tuple[Tile, Sequence[Seen]]]) -> Row:
        """What is neither floor nor bare wall goes into `others`."""
        piles = list(map(self.scene.piles, tiles))
        walls = list(map(is_, piles, repeat(BARE_WALL)))
        for x in compress(count(), map(gt, map(bool, piles), walls)):
            walls[x] = Kind.WALL in [seen.thing.kind for seen in piles[x]]
            if len(piles[x]) > 1 or not walls[x]:
                others.append((tiles[x], piles[x]))
        return tuple(walls), tuple(map(self.scene.light, tiles))

    def _paint_enemy(self, at: Tile, enemy: Seen) -> None:
        """There can be hundreds. Each covers its whole tile, and those of a kind look alike."""
        if (kind := enemy.thing.kind) not in self._enemies:
            self._enemies[kind] = picture(self.view, [enemy])
        self._put(self._cells(at), *self._enemies[kind])

    def _paint_things(self, at: Tile, pile: Sequence[Seen]) -> None:
        view, sheet, zoom, top = self.view, self.sheet, self.camera.zoom, pile[0]
        cells, (drawn, style) = self._cells(at), picture(view, pile)
        for y in range(cells.y, cells.bottom):
            sheet.put(cells.x, y, " " * cells.width)
        remembered = self.scene.light(at) == REMEMBERED
        if (ground := ground_of(view.palette, pile)) and not remembered:
            sheet.tint(cells, ground)
        wire = top if top.thing.kind is Kind.WIRE else wire_in_wall(pile)
        if wire and not self.in_ascii:
            self._paint_wire(cells, wire)
            if wire is not top:
                sheet.tint(cells, style)
        elif top.thing.kind is Kind.SWAMP:
            ripples = "~~" if self.in_ascii or not view.palette.rich else "≈≈"
            ink = (
                view.palette.faint if remembered else view.palette.fade(LOOKS[Kind.SWAMP].hue, 0.7)
            )
            for y in range(cells.y, cells.bottom):
                sheet.put(cells.x, y, ripples * zoom, ink)
        else:
            self._put(cells, drawn, view.palette.dim if remembered else style)
            logic = None if self.scene.torch and not logic_mark(top.thing) else top.thing.logic
            if zoom > 1 and (tag := top.thing.key or top.thing.colour or logic):
                sheet.line(cells.x + (len(tag) < 3), cells.y + 1, _cut(tag), cells.width)

    def _paint_wire(self, cells: Region, wire: Seen) -> None:
        style, joints, zoom = picture(self.view, [wire])[1], _JOINTS[wire.on], self.camera.zoom
        neighbours = map(self.scene.piles, around(wire.thing.at))
        joins = [any(s.thing.kind in _CONDUCTORS for s in pile) for pile in neighbours]
        joint = joints[sum(joined << place for place, joined in enumerate(joins))]
        left, right = (joints[0] if joins[side] else " " for side in (3, 1))
        self.sheet.put(cells.x, cells.y, left * (zoom - 1) + joint + right * zoom, style)
        if zoom > 1 and joins[2]:
            self.sheet.put(cells.x + 1, cells.y + 1, joints[1], style)

    def _mark(self, at: Tile, style: Style) -> None:
        cells = self._cells(at)
        if style.reverse and is_bare_wall(self.scene.piles(at)):  # A solid block would hide it.
            for y in range(cells.y, cells.bottom):
                self.sheet.put(cells.x, y, "#" * cells.width)
        self.sheet.tint(cells, style)

    def _mark_more(self) -> None:
        """An arrow on each side where the map goes on. A torch shows too little to tell."""
        sheet, area, style = self.sheet, self.area, self.view.palette.key
        whole, shown = self.scene.whole, self.camera.shown
        if self.scene.torch:
            return
        middle_x, middle_y = area.x + area.width // 4 * 2, area.y + area.height // 2
        if whole.top < shown.top:
            sheet.put(middle_x, area.y, "▲ ", style)
        if whole.top + whole.height > shown.top + shown.height:
            sheet.put(middle_x, area.bottom - 1, "▼ ", style)
        if whole.left < shown.left:
            sheet.put(area.x, middle_y, "◀ ", style)
        if whole.left + whole.width > shown.left + shown.width:
            sheet.put(area.x + area.width // 2 * 2 - 2, middle_y, " ▶", style)

    def _cells(self, at: Tile) -> Region:
        return self.camera.cells(at).translate(self.area.offset)

    def _put(self, cells: Region, drawn: str, style: Style) -> None:
        self.sheet.put(cells.x + self.camera.zoom - 1, cells.y, drawn, style)


@lru_cache(2)
def _rows(shown: Box) -> list[list[Tile]]:
    """With one more below, since a wall's face depends on it."""
    columns = range(shown.left, shown.left + shown.width)
    return [[(x, y) for x in columns] for y in range(shown.top, shown.top + shown.height + 1)]


@lru_cache(128)
def _ground(
    here: Row, below: Row, palette: Palette, in_ascii: bool, torch: Hue | None, zoom: int
) -> list[tuple[list[str], list[Style]]]:
    """The lines of a row of tiles. Most rows are the same as for the last key."""
    shades, lines = masonry(palette, in_ascii, torch, zoom), []
    for line in range(zoom):
        letters: list[str] = []
        styles: list[Style] = []
        for is_wall, light, wall_below, light_below in zip(*here, *below, strict=True):
            shade = shades[light]
            if not is_wall:
                cells = shade.blank if line else shade.floor
            elif wall_below or light_below == DARK or line < zoom - 1:
                cells = shade.wall
            else:
                cells = shade.face
            letters += cells[0]
            styles += cells[1]
        lines.append((letters, styles))
    return lines


def _cut(tag: str) -> str:
    return "".join(letter for letter in tag.replace("co_and", "co&") if letter.isprintable())[:4]
