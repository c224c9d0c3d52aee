"""The map on a sheet: the camera, and the picture of each tile. The game and editor share it."""

from collections import defaultdict
from collections.abc import Callable

from rich.style import Style
from textual.geometry import Region

from core.dungeon.model.bitgrid import Box
from core.dungeon.model.kinds import BULBS, CREATURES, Kind
from core.dungeon.model.level import Thing
from core.dungeon.model.world import World
from core.dungeon.view import Seen, beings, furnished, outdoors, scenery
from core.grid import Tile, around
from tui.dungeon import glyphs
from tui.dungeon.letters import is_boulder_home, letters, logic_mark, wire_in_wall
from tui.kit.glyphs import Glyph
from tui.kit.palette import Hue
from tui.kit.sheet import Sheet
from tui.kit.view import View

Piles = Callable[[Tile], list[Seen]]
"""What is on a tile, from the top down."""

_MARGIN = 5  # The camera moves when the focus is this near an edge.
_BARE_WALL = [Seen(Thing(Kind.WALL, (0, 0)))]  # It looks the same anywhere.
_CONDUCTORS = {Kind.WIRE, Kind.SWITCH, Kind.SWITCH_DOOR, *BULBS}
# By the sum of the neighbours that a wire joins: 1 up, 2 right, 4 down, 8 left.
_JOINTS = {False: "─│─└││┌├─┘─┴┐┤┬┼", True: "═║═╚║║╔╠═╝═╩╗╣╦╬"}
_TAG_HUES: tuple[Hue, ...] = "cyan", "yellow", "blue", "red", "green", "purple", "orange", "grey"


class Board:
    def __init__(self, view: View) -> None:
        self._view = view
        self._area = Region()
        self._corner: Tile | None = None
        self._zoom = 1
        self.in_view: list[list[Seen]] = []
        """The piles that were last drawn, bare walls aside."""

    def paint_world(self, sheet: Sheet, area: Region, world: World, focus: Tile) -> None:
        """Draw a game, at twice the size if all of it then fits."""
        whole, box, outside = world.level.box, world.terrain.box, outdoors(world.terrain)
        standing: dict[Tile, list[Seen]] = defaultdict(list)
        for seen in beings(world):
            standing[seen.thing.at].append(seen)
        walled_in = not outside & box.bit(box.nearest(world.player.at))
        busy, walls = furnished(world).union(standing), world.terrain.walls

        def pile(at: Tile) -> list[Seen]:
            if at in busy:
                return [*standing.get(at, ()), *scenery(world, at)]
            return _BARE_WALL if at in walls else []

        def is_floor(at: Tile) -> bool:
            return not walled_in or (at in whole and not outside & box.bit(at))

        fits_twice = whole.width * 4 <= area.width and whole.height * 2 <= area.height
        self._zoom = 2 if fits_twice and area.height > 20 else 1
        self.paint(sheet, area, whole, focus, pile, is_floor)

    def paint(
        self,
        sheet: Sheet,
        area: Region,
        whole: Box,
        focus: Tile,
        piles: Piles,
        is_floor: Callable[[Tile], bool],
    ) -> None:
        """Draw the part of the map round `focus`."""
        if area != self._area:
            self._area, self._corner = area, None
        columns, rows = area.width // (2 * self._zoom), area.height // self._zoom
        left, top = self._corner or (None, None)
        left = _scrolled(left, columns, whole.left, whole.width, focus[0])
        top = _scrolled(top, rows, whole.top, whole.height, focus[1])
        self._corner, self.in_view = (left, top), []
        zoom, faint = self._zoom, self._view.palette.faint
        bricks, mortar = picture(self._view, _BARE_WALL)
        for row, y in enumerate(range(top, top + rows)):
            down = area.y + row * zoom
            for column, x in enumerate(range(left, left + columns)):
                across, pile = area.x + column * 2 * zoom, piles((x, y))
                # Nearly every tile is floor or wall, so those two skip the general way.
                if not pile:
                    if is_floor((x, y)):
                        sheet.put(across + zoom - 1, down, "· ", faint)
                elif len(pile) == 1 and pile[0].thing.kind is Kind.WALL:
                    for line in range(down, down + zoom):
                        sheet.put(across, line, bricks * zoom, mortar)
                else:
                    self.in_view.append(pile)
                    self._paint_tile(sheet, (x, y), pile, piles)
        self._mark_more(sheet, whole, Box(left, top, columns, rows))

    def tile_at(self, x: int, y: int) -> Tile | None:
        """The tile under a cell of the sheet."""
        if not self._corner or not self._area.contains(x, y):
            return None
        across, down = (x - self._area.x) // (2 * self._zoom), (y - self._area.y) // self._zoom
        return self._corner[0] + across, self._corner[1] + down

    def put(self, sheet: Sheet, at: Tile, picture: str, style: Style) -> None:
        if cell := self._cell(at):
            sheet.put(cell.x + self._zoom - 1, cell.y, picture, style)

    def tint(self, sheet: Sheet, at: Tile, style: Style) -> None:
        if cell := self._cell(at):
            sheet.tint(cell, style)

    def mark(self, sheet: Sheet, at: Tile) -> None:
        """The cursor, which shows without colour too."""
        self.tint(sheet, at, self._view.palette.cursor)

    def _cell(self, at: Tile) -> Region | None:
        left, top = self._corner or at
        width, height = 2 * self._zoom, self._zoom
        x, y = self._area.x + (at[0] - left) * width, self._area.y + (at[1] - top) * height
        cell = Region(x, y, width, height)
        return cell if self._area.contains_region(cell) else None

    def _paint_tile(self, sheet: Sheet, at: Tile, pile: list[Seen], piles: Piles) -> None:
        view, top = self._view, pile[0]
        if not (cell := self._cell(at)):
            return
        drawn, style = picture(view, pile)
        if wash := _wash(pile):
            sheet.tint(cell, view.palette.wash(*wash))
        wire = top if top.thing.kind is Kind.WIRE else wire_in_wall(pile)
        if wire and view.shell.glyph_set != "ascii":
            self._paint_wire(sheet, cell, wire, piles)
            if wire is not top:
                sheet.tint(cell, picture(view, pile)[1])
        elif top.thing.kind in (Kind.WALL, Kind.SWAMP):
            for y in range(cell.y, cell.bottom):
                sheet.put(cell.x, y, drawn * self._zoom, style)
        else:
            self.put(sheet, at, drawn, style)
            if self._zoom > 1 and (tag := top.thing.key or top.thing.colour or top.thing.logic):
                sheet.line(cell.x + (len(tag) < 3), cell.y + 1, _cut(tag), cell.width)

    def _paint_wire(self, sheet: Sheet, cell: Region, wire: Seen, piles: Piles) -> None:
        at, style, joints = wire.thing.at, picture(self._view, [wire])[1], _JOINTS[wire.on]
        joins = [any(s.thing.kind in _CONDUCTORS for s in piles(tile)) for tile in around(at)]
        joint = joints[sum(joined << place for place, joined in enumerate(joins))]
        left, right = (joints[0] if joins[side] else " " for side in (3, 1))
        sheet.put(cell.x, cell.y, left * (self._zoom - 1) + joint + right * self._zoom, style)
        if self._zoom > 1 and joins[2]:
            sheet.put(cell.x + 1, cell.y + 1, joints[1], style)

    def _mark_more(self, sheet: Sheet, whole: Box, shown: Box) -> None:
        area, style = self._area, self._view.palette.key
        middle_x, middle_y = area.x + area.width // 4 * 2, area.y + area.height // 2
        if whole.top < shown.top:
            sheet.put(middle_x, area.y, "▲ ", style)
        if whole.top + whole.height > shown.top + shown.height:
            sheet.put(middle_x, area.bottom - 1, "▼ ", style)
        if whole.left < shown.left:
            sheet.put(area.x, middle_y, "◀ ", style)
        if whole.left + whole.width > shown.left + shown.width:
            sheet.put(area.x + area.width // 2 * 2 - 2, middle_y, " ▶", style)


def _glyph_of(pile: list[Seen]) -> Glyph:
    if is_boulder_home(pile):
        return glyphs.BOULDER_ON_SWITCH
    thing, on = pile[0]
    return (on and glyphs.GLYPHS_WHEN_ON.get(thing.kind)) or glyphs.GLYPHS[thing.kind]


def picture(view: View, pile: list[Seen]) -> tuple[str, Style]:
    if (wire := wire_in_wall(pile)) and view.shell.glyph_set != "ascii":
        drawn, style = picture(view, [wire])
        return drawn, style + (view.palette.wash("orange", 0.5) or Style(reverse=True))
    thing, on = pile[0]
    hue = (on and glyphs.HUES_WHEN_ON.get(thing.kind)) or glyphs.HUES[thing.kind]
    # Where no tint can show which key fits which door, letters must.
    needs_its_tag = not view.palette.rich and thing.kind in (Kind.KEY, Kind.DOOR, Kind.PORTAL)
    spelt = view.shell.glyph_set == "ascii" or needs_its_tag or logic_mark(thing)
    drawn = letters(pile) if spelt else view.glyph(_glyph_of(pile))
    quiet = thing.kind in (Kind.WALL, Kind.SWAMP, Kind.WIRE)
    return drawn, view.palette.ink(hue) if quiet else view.palette.bold(hue)


def _wash(pile: list[Seen]) -> tuple[Hue, float] | None:
    """The ground shows through whatever stands on it, and pairs share a hue."""
    if pile[0].thing.kind in CREATURES and not pile[0].on:
        return "red", 0.3  # Some enemies are dark, and some potions look like monsters.
    for thing, on in pile:
        if logic_mark(thing) and thing.kind is not Kind.SWITCH:  # Drawn as letters, so tint it.
            return (on and glyphs.HUES_WHEN_ON.get(thing.kind)) or glyphs.HUES[thing.kind], 0.3
        if thing.kind in (Kind.KEY, Kind.PORTAL) or (thing.kind is Kind.DOOR and not on):
            tag = thing.key or thing.colour or ""
            by_number = _TAG_HUES[sum(map(ord, tag)) % len(_TAG_HUES)]
            return next((hue for hue in _TAG_HUES if hue == tag), by_number), 0.4
        if thing.kind in (Kind.SWITCH, Kind.WIRE) and on:
            return "yellow", 0.15
        if thing.kind in (Kind.SWITCH, Kind.SWAMP, Kind.EXIT):
            return glyphs.HUES[thing.kind], 0.2
    return None


def _cut(tag: str) -> str:
    return "".join(letter for letter in tag.replace("co_and", "co&") if letter.isprintable())[:4]


def _scrolled(start: int | None, shown: int, first: int, length: int, focus: int) -> int:
    """Where the window begins along one axis. It holds still while it can."""
    if length <= shown:
        if start is None or not first + length - shown <= start <= first:
            start = first - (shown - length) // 2
        return min(max(start, focus - shown + 1), focus)
    margin = min(_MARGIN, (shown - 1) // 2)
    start = focus - shown // 2 if start is None else start
    start = min(max(start, focus + margin - shown + 1), focus - margin)
    return min(max(start, min(first, focus)), max(first + length, focus + 1) - shown)
