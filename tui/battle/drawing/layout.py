"""Where the sky, the lanes and the tiles go within the board's widget."""

from dataclasses import dataclass

from textual.geometry import Region

from core.battle.engine.events import Spot
from core.battle.model.board import COLUMNS

MARGIN = 2  # for the lanes' numbers
NARROWEST_SIDEBAR = 18
WIDEST_TILE = 6


def board_width(window: int) -> int:
    """The widest board that leaves room for a sidebar."""
    room = window - max(NARROWEST_SIDEBAR, window // 7) - MARGIN
    return MARGIN + COLUMNS * max(2, min(room // COLUMNS, WIDEST_TILE))


def tallest_lane(width: int) -> int:
    """Lanes grow with the tiles, so that the board keeps its proportions."""
    return min((width - MARGIN) // COLUMNS + 1, 5)


@dataclass(frozen=True, slots=True)
class Layout:
    """A lane of three lines holds signs, pictures and health. A lower one gives up the first."""

    width: int
    height: int
    rows: int
    tile: int  # cells across
    lane: int  # lines
    sky: int  # lines
    placing: bool  # Then a line below the lanes names the zones.

    @classmethod
    def fitting(cls, width: int, height: int, rows: int, placing: bool) -> "Layout":
        room = height - placing
        least_sky = room // 8 if placing else max(3, room // 5)
        lane = max(1 if placing else 2, min((room - least_sky) // rows, tallest_lane(width)))
        spare = max(0, room - lane * rows)
        # The lanes stay in the upper half, where a result's box does not hide them.
        sky = min(spare - max(0, spare - 4) // 4, height * 4 // 9)
        tile = max(2, (width - MARGIN) // COLUMNS)
        return cls(width, height, rows, tile, lane, sky, placing)

    @property
    def bottom(self) -> int:
        return self.sky + self.lane * self.rows

    @property
    def padded(self) -> bool:
        """Is there room for a unit's tile to reach half a line above and below its picture?"""
        return self.tile >= 4 and self.lane >= 4

    def corner(self, spot: Spot) -> tuple[int, int]:
        """A tile's first cell on the line of its picture."""
        below_top = (0, 0, 0, 1, 2, 2)[self.lane]
        if self.placing and self.lane == 2:
            below_top = 1  # No health is shown, so the spare line is for signs.
        x = MARGIN + (spot[0] - 1) * self.tile
        return x, self.sky + (spot[1] - 1) * self.lane + below_top

    def sign_line(self, spot: Spot) -> int:
        return self.corner(spot)[1] - 1 - self.padded

    def health_line(self, spot: Spot) -> int:
        return self.corner(spot)[1] + 1 + (self.padded and self.lane > 4)

    def lane_area(self, row: int, columns: range) -> Region:
        x, y = MARGIN + (columns[0] - 1) * self.tile, self.sky + (row - 1) * self.lane
        return Region(x, y, len(columns) * self.tile, self.lane)

    def spot_at(self, x: int, y: int) -> Spot | None:
        if MARGIN <= x < MARGIN + COLUMNS * self.tile and self.sky <= y < self.bottom:
            return (x - MARGIN) // self.tile + 1, (y - self.sky) // self.lane + 1
        return None
