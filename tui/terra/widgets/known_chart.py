"""A fragment of the notebook as a map."""

from collections.abc import Iterable

from rich.cells import set_cell_size
from rich.text import Text

from core.grid import Direction, Tile, step
from core.terra.model.items import Item
from core.terra.model.locations import Terrain
from core.terra.model.things import edge
from core.terra.notebook.page import Border, Page, Spot, plus
from core.terra.notebook.pencil import Fragment
from tui.kit.palette import Hue
from tui.terra.binder import Binder
from tui.terra.looks import PENCIL, Looks, Mark
from tui.terra.widgets.charts import Chart


class KnownChart(Chart):
    """It holds the tiles that certainly belong to the field, and any that the pencil has marked."""

    def __init__(
        self, looks: Looks, binder: Binder, fragment: Fragment, also: Iterable[Tile] = ()
    ) -> None:
        notebook, atlas = binder.notebook, binder.notebook.atlas
        self._binder, self.fragment = binder, fragment
        names = [name for name in notebook.setup.names if binder.shows(name)]
        places = ((name, fragment.place(notebook.spot(name))) for name in names)
        self.positions = {name: tile for name, tile in places if tile is not None}
        super().__init__(looks, notebook.tally, self.positions, binder.owner)
        self.notes = binder.pencil.notes_on(atlas, fragment)
        walls = list(binder.pencil.walls_on(atlas, fragment))
        self._walls = {edge(*wall) for wall in walls}
        self._passing: dict[Tile, list[Mark]] = {}
        self._leads: dict[Tile, Mark] = {}
        self.first_pit: Tile | None = None
        self._sought: Spot | None = None  # the treasure, if flights hint at its place here
        pencilled = [*(tile for tile, _ in walls), *self.notes]
        self._span([*pencilled, *also])
        latest = pencilled[-1] if pencilled and binder.blank else (0, 0)
        self.focus = self.positions.get(binder.owner, latest)
        self._add_leads()
        self._add_signs()

    def _span(self, tiles: list[Tile]) -> None:
        for page, shift in self.fragment.shifts.items():
            columns, rows = page.columns.certain, page.rows.certain
            tiles += (plus(shift, (columns[end], rows[end])) for end in (0, -1) if columns and rows)
        xs, ys = zip(*tiles or [(0, 0)], strict=True)
        self.columns, self.rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)

    def _add_leads(self) -> None:
        """Where pits and the current lead: to another fragment, or by number and arrow on this."""
        leads, cyan = self._binder.notebook.atlas.leads, self.looks.palette.ink("cyan")
        pits = {}
        for entry, landing in leads.items():
            if (here := self.fragment.place(entry)) is None:
                continue
            if (there := self.fragment.place(landing)) is None:
                self._leads[here] = Text(f"→{landing.page.letter}"[-2:], cyan), "to that fragment"
            elif entry.page.terrain.get(entry.tile) is Terrain.PIT:
                pits[here] = there
            else:
                self.add_current(here, there, cyan, "current")
        # One run of pits is numbered. A second run's numbers would seem to belong to it.
        tile = next((pit for pit in pits if pit not in pits.values()), next(iter(pits), None))
        self.first_pit = tile
        for number in range(1, len(pits) + 2):
            if tile is not None:
                self._leads.setdefault(tile, self.looks.pit_number(number))
                tile = pits.get(tile)

    def _add_signs(self) -> None:
        binder, looks, place = self._binder, self.looks, self.fragment.place
        signs, watch = binder.notebook.signs, binder.notebook.tally.dragon
        passing = []
        if watch and signs.dragon:
            passing.append((signs.dragon, looks.mark(watch.look)))
            treasure = binder.notebook.deductions.treasure
            if watch.awake and place(signs.dragon) is not None and place(treasure) is None:
                self._sought = treasure
        # Snores add nothing once the dragon itself is drawn.
        snores = signs.snores if place(signs.dragon) is None else {}
        for spot, moves in snores.items():
            passing.append((spot, looks.mark("close snore" if moves == 1 else "faint snore")))
        passing += ((spot, looks.mark("bear near")) for spot in signs.warnings.values())
        for spot, mark in passing:
            if (tile := place(spot)) is not None and mark not in self._passing.get(tile, ()):
                self._passing.setdefault(tile, []).append(mark)
        for shot in reversed(signs.shots):
            tile = place(shot.start)
            for _ in range(shot.borders):
                if tile is not None:
                    self._add_bullet(tile, shot.side, shot.player)
                    tile = step(tile, shot.side)

    def _add_bullet(self, tile: Tile, side: Direction, shooter: str) -> None:
        border, style = self.border(tile, side), self.looks.style(shooter)
        if border is Border.OPEN:
            self.add_sign(tile, side, "×", style, "line of fire")
        elif border is Border.CLEAR:
            self.add_sign(tile, side, "○", style, "")

    def things(self, tile: Tile) -> list[Mark]:
        marks = []
        if note := self.notes.get(tile):
            start = set_cell_size(note, 2)
            meaning = "your note" if start.strip() == note else note
            marks.append((Text(start, self.looks.palette.bold(PENCIL)), meaning))
        spots = self.fragment.spots(tile)
        items = {item for page, at in spots for item in page.items(at)}
        grounds = (page.locations.get(at) or page.terrain.get(at) for page, at in spots)
        lying = self.looks.things(items, ground := next(filter(None, grounds), None))
        fixed = (Item.TREASURE in items) + bool(ground)
        marks += [*self._passing.get(tile, ()), *lying[:fixed]]
        if self._may_hold_treasure(tile):
            marks.append(self.looks.mark("treasure maybe"))
        marks += [*filter(None, [self._leads.get(tile)]), *lying[fixed:]]
        if not marks and (laid := self._laid_page(tile)):  # Not every terminal shows the tint.
            letter = Text(f"{laid.letter.lower():<2}"[:2], self.looks.palette.ink(PENCIL))
            marks.append((letter, "guessed"))
        return marks

    def _laid_page(self, tile: Tile) -> Page | None:
        """The page that a guess has brought a known tile from."""
        return next((page for page, at in self.fragment.spots(tile)[1:] if page.knows(at)), None)

    def _may_hold_treasure(self, tile: Tile) -> bool:
        notebook = self._binder.notebook
        if not (self._sought and notebook.signs.dragon and self.in_field(tile)):
            return False
        page = notebook.signs.dragon.now.page
        spot = next(spot for spot in self.fragment.spots(tile) if spot.page is page)
        return notebook.deductions.fitter.may_be_same(spot, self._sought)

    def border(self, tile: Tile, side: Direction) -> Border:
        for page, at in self.fragment.spots(tile):
            if _holds(page, at):
                border = page.border(at, side)
            elif _holds(page, step(at, side)):
                border = page.border(step(at, side), side.opposite)
            else:
                continue
            if border is not Border.UNKNOWN and not self._binder.blank:
                return border
        return Border.UNKNOWN

    def seen(self, tile: Tile) -> bool:
        return any(page.knows(at) for page, at in self.fragment.spots(tile))

    def in_field(self, tile: Tile) -> bool:
        return not self._binder.blank and any(_holds(*spot) for spot in self.fragment.spots(tile))

    def floor(self, tile: Tile) -> Hue:
        if self._laid_page(tile):
            return PENCIL
        wet = self.fragment.page.terrain.get(tile) in (Terrain.RIVER, Terrain.MOUTH)
        return "blue" if wet else "grey"

    def pencilled(self, tile: Tile, side: Direction) -> bool:
        return edge(tile, side) in self._walls


def _holds(page: Page, tile: Tile) -> bool:
    return tile[0] in page.columns.certain and tile[1] in page.rows.certain
