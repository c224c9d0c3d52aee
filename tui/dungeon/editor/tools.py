"""Edits that take two tiles: the first is the anchor, and the cursor is the second."""

from dataclasses import dataclass

from core.dungeon.formats.draft import Draft
from core.dungeon.model.bitgrid import Box
from core.dungeon.model.level import Thing
from core.grid import Tile


def line(start: Tile, end: Tile) -> list[Tile]:
    """Each tile shares a side with the last, so that a wire drawn this way conducts."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = abs(dx) + abs(dy)
    tiles = [start]
    for done in range(1, steps + 1):
        across = (2 * done * abs(dx) + steps) // (2 * steps)  # Rounded to the nearest tile.
        down = done - across
        tiles.append((x + (across if dx > 0 else -across), y + (down if dy > 0 else -down)))
    return tiles


@dataclass
class Tool:
    anchor: Tile
    VERB = "paint"  # what enter does

    def title(self, cursor: Tile) -> str:
        raise NotImplementedError

    def tiles(self, cursor: Tile) -> list[Tile]:
        """Those to highlight."""
        return [self.anchor]

    def result(self, draft: Draft, cursor: Tile, brush: Thing) -> Draft:
        """Shown while the cursor moves, and kept on enter. Raises Refused."""
        return draft.painted_over(self.tiles(cursor), brush)

    def area(self, cursor: Tile) -> Box:
        return Box.around([self.anchor, cursor])

    def grab(self, at: Tile, cursor: Tile) -> None:
        """The mouse begins a drag on `at`, and the cursor is about to jump there."""
        self.anchor = at

    def _size(self, cursor: Tile) -> str:
        return f"{self.area(cursor).width}×{self.area(cursor).height}"


class LineTool(Tool):
    def title(self, cursor: Tile) -> str:
        return f"Line of {len(self.tiles(cursor))}"

    def tiles(self, cursor: Tile) -> list[Tile]:
        return line(self.anchor, cursor)


@dataclass
class BoxTool(Tool):
    filled: bool = False

    def title(self, cursor: Tile) -> str:
        return f"{'Filled' if self.filled else 'Hollow'} box, {self._size(cursor)}"

    def tiles(self, cursor: Tile) -> list[Tile]:
        box = self.area(cursor)
        return [at for at in box if self.filled or at not in box.grown(-1)]


class SelectTool(Tool):
    VERB = "pick up"

    def title(self, cursor: Tile) -> str:
        return f"Selection, {self._size(cursor)}"

    def tiles(self, cursor: Tile) -> list[Tile]:
        return list(self.area(cursor))

    def result(self, draft: Draft, cursor: Tile, brush: Thing) -> Draft:
        return draft


@dataclass
class MoveTool(Tool):
    """A selection that has been picked up."""

    source: Box
    VERB = "put down"

    def title(self, cursor: Tile) -> str:
        return "Moving by {}, {}".format(*self.offset(cursor))

    def offset(self, cursor: Tile) -> Tile:
        return cursor[0] - self.anchor[0], cursor[1] - self.anchor[1]

    def tiles(self, cursor: Tile) -> list[Tile]:
        dx, dy = self.offset(cursor)
        return [(x + dx, y + dy) for x, y in self.source]

    def result(self, draft: Draft, cursor: Tile, brush: Thing) -> Draft:
        return draft.moved(self.source, self.offset(cursor))

    def area(self, cursor: Tile) -> Box:
        return self.source

    def grab(self, at: Tile, cursor: Tile) -> None:
        dx, dy = self.offset(cursor)
        self.anchor = at[0] - dx, at[1] - dy


class PairTool(Tool):
    VERB = "pair"

    def title(self, cursor: Tile) -> str:
        return "Pairing: go to its partner"

    def result(self, draft: Draft, cursor: Tile, brush: Thing) -> Draft:
        return draft.paired(self.anchor, cursor)

    def grab(self, at: Tile, cursor: Tile) -> None:
        """The first of the pair stays chosen."""
