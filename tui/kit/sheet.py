"""A rectangle of cells to draw on."""

import sys
from collections.abc import Callable
from functools import lru_cache
from itertools import compress, count, groupby, pairwise
from math import ceil
from operator import is_not, ne, or_
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.control import strip_control_codes
from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual.geometry import Region
from textual.strip import Strip

from tui.kit.glyphs import cells

_PLAIN = Style()
_CONSOLE = Console(color_system=None, force_terminal=False, width=80, height=24)


def wrapped(text: Text | str, width: int) -> list[Text]:
    """`text` as lines of at most `width` cells."""
    return [line.text() for line in _wrapped(Styled.of(text), max(width, 2))]


class Styled(NamedTuple):
    """Styled text that can be compared and hashed. Rich's own leaves its style out of `==`."""

    plain: str
    style: Style | str
    spans: tuple[Span, ...] = ()

    @classmethod
    def of(cls, text: Text | str) -> "Styled":
        if isinstance(text, str):
            return cls(strip_control_codes(text), "")
        return cls(text.plain, text.style, tuple(text.spans))

    def text(self) -> Text:
        return Text(self.plain, self.style, spans=list(self.spans))


class Sheet:
    """Whatever falls outside is cut off. A wide character's second cell holds ''."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.letters = [[" "] * width for _ in range(height)]
        self.styles = [[_PLAIN] * width for _ in range(height)]
        self.buttons: list[tuple[Region, Callable[[], object]]] = []
        self.cursor: tuple[int, int] | None = None

    def paste(self, other: "Sheet") -> None:
        """Become like `other`, a sheet of the same size: a backdrop need be drawn only once."""
        self.letters = [row.copy() for row in other.letters]
        self.styles = [row.copy() for row in other.styles]
        self.buttons = other.buttons.copy()

    def inset(self, x: int, other: "Sheet") -> None:
        """Copy in a narrower sheet of the same height."""
        for y in range(self.height):
            self.letters[y][x : x + other.width] = other.letters[y]
            self.styles[y][x : x + other.width] = other.styles[y]
        if other.cursor:
            self.cursor = x + other.cursor[0], other.cursor[1]

    def put(self, x: int, y: int, text: str, style: Style = _PLAIN, until: int = -1) -> int:
        """Draw plain text over the background that is there. Returns the x after it."""
        return self._stamp(x, y, Styled(text, style), until) or self._put(x, y, text, style, until)

    def _stamp(self, x: int, y: int, look: Styled, until: int) -> int:
        """Copy the cells from the last time, if it fits whole on one ground. Or else give 0."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return 0
        letters, styles = self.letters[y], self.styles[y]
        new_letters, new_styles, ground = _cells(look, styles[x])
        after = x + len(ground)
        if 0 <= until < after or styles[x:after] != ground or "" in letters[x : after + 1]:
            return 0
        letters[x:after], styles[x:after] = new_letters, new_styles
        return after

    def _put(self, x: int, y: int, text: str, style: Style, until: int = -1) -> int:
        if not 0 <= y < self.height:
            return x
        letters, styles = self.letters[y], self.styles[y]
        end = self.width if until < 0 else min(until, self.width)
        beneath = drawn = None
        for letter, width in cells(text):
            after = x + width
            if after > end:
                break
            if x >= 0 and width:
                # Half of a wide character cannot be shown.
                if not letters[x]:
                    letters[x - 1] = " "
                if after < self.width and not letters[after]:
                    letters[after] = " "
                if drawn is None or styles[x] is not beneath:
                    beneath, drawn = styles[x], _over(styles[x], style)
                letters[x], styles[x] = letter, drawn
                if width == 2:
                    letters[x + 1], styles[x + 1] = "", drawn
            x = after
        return x

    def line(self, x: int, y: int, text: Text | str, width: int | None = None) -> int:
        """Draw one line of styled text, ending in … if it is too long. Returns the x after it."""
        return self._line(x, y, Styled.of(text), self.width - x if width is None else width)

    def _line(self, x: int, y: int, look: Styled, room: int) -> int:
        return self._stamp(x, y, look, max(x + room, 0)) or self._write(x, y, look, room)

    def _write(self, x: int, y: int, look: Styled, room: int) -> int:
        if cell_len(look.plain) > room:
            (text := look.text()).truncate(max(room, 1), overflow="ellipsis")
            look = Styled.of(text)
        if not look.spans:
            return self._put(x, y, look.plain, _CONSOLE.get_style(look.style or _PLAIN))
        for part in look.text().render(_CONSOLE):
            x = self._put(x, y, part.text, part.style or _PLAIN)
        return x

    def divider(self, style: Style) -> None:
        """A line down the left edge of a sheet that is still blank there."""
        for letters, styles in zip(self.letters, self.styles, strict=True):
            letters[0], styles[0] = "│", _over(styles[0], style)

    def centred(self, y: int, text: Text | str) -> None:
        text = Text(text) if isinstance(text, str) else text
        self.line(max(0, (self.width - text.cell_len) // 2), y, text)

    def paragraph(self, area: Region, text: Text | str) -> int:
        """Draw wrapped text within `area`. Returns the y after it."""
        lines = list(_wrapped(Styled.of(text), max(area.width, 2)))
        if 0 < area.height < len(lines):
            (last := lines[area.height - 1].text()).rstrip()
            lines[area.height - 1] = Styled.of(last.append("…"))
        del lines[max(area.height, 0) :]
        for y, line in enumerate(lines, area.y):
            self._line(area.x, y, line, area.width + 1)
        return area.y + len(lines)

    def tint(self, area: Region, style: Style) -> None:
        """Add `style` to what is drawn in `area`."""
        left, right = max(area.x, 0), max(area.right, 0)
        for styles in self.styles[max(area.y, 0) : max(area.bottom, 0)]:
            tinted: list[Style] = []
            for _, run in groupby(styles[left:right], id):
                same = list(run)
                tinted += [same[0] + style] * len(same)
            styles[left:right] = tinted

    def box(self, area: Region, style: Style, title: Text | str = "") -> Region:
        """Draw a frame. Returns the room inside, less a cell of margin left and right."""
        rule = "─" * (area.width - 2)
        self.put(area.x, area.y, f"╭{rule}╮", style)
        self.put(area.x, area.bottom - 1, f"╰{rule}╯", style)
        for y in range(area.y + 1, area.bottom - 1):
            self.put(area.x, y, "│", style)
            self.put(area.right - 1, y, "│", style)
        if title:
            self.line(area.x + 1, area.y, Text.assemble(" ", title, " "), area.width - 2)
        return area.shrink((1, 2, 1, 2))

    def button(self, area: Region, press: Callable[[], object]) -> None:
        """Call `press` when `area` is clicked."""
        self.buttons.append((area, press))

    def point(self, x: int, y: int) -> None:
        """Rest the terminal's own cursor here. Braille displays and magnifiers follow it."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self.cursor = x, y

    def strip(self, y: int, base: Style, columns: range | None = None) -> Strip:
        """A row, with neighbours of one style merged: that is a third of the work downstream."""
        columns = columns or range(self.width)
        letters = self.letters[y][columns.start : columns.stop]
        styles = self.styles[y][columns.start : columns.stop]
        changes = compress(count(1), map(is_not, styles, styles[1:]))
        cuts = [0, *filter(letters.__getitem__, changes), len(columns)] if columns else []
        segments = [
            Segment("".join(letters[start:end]), base + styles[start])
            for start, end in pairwise(cuts)
        ]
        return Strip(segments, len(columns))

    def changes(self, old: "Sheet") -> dict[int, range]:
        """For each row that differs from `old`'s, the columns from its first change to its last."""
        found = {}
        rows = zip(self.letters, old.letters, self.styles, old.styles, strict=True)
        for y, (letters, old_letters, styles, old_styles) in enumerate(rows):
            if letters != old_letters or styles != old_styles:
                differ = map(or_, map(ne, letters, old_letters), map(is_not, styles, old_styles))
                columns = list(compress(count(), differ))
                start, stop = columns[0], columns[-1] + 1
                # A wide character is not cut.
                halves = not letters[start], stop < self.width and not letters[stop]
                found[y] = range(start - halves[0], stop + halves[1])
        return found


@lru_cache(512)
def _cells(look: Styled, ground: Style) -> tuple[list[str], list[Style], list[Style]]:
    """Its letters and styles on a ground, and that ground."""
    sheet = Sheet(sum(width for _, width in cells(look.plain)), 1)
    sheet.styles[0] = [ground] * sheet.width
    sheet._write(0, 0, look, sys.maxsize)
    return sheet.letters[0], sheet.styles[0], [ground] * sheet.width


@lru_cache(128)
def _wrapped(look: Styled, width: int) -> tuple[Styled, ...]:
    return tuple(map(Styled.of, look.text().wrap(_CONSOLE, width, overflow="fold")))


@lru_cache(4096)
def _over(beneath: Style, style: Style) -> Style:
    return beneath.background_style + style


def column_cell(eighths: float) -> str:
    """One cell of a chart's column, filled so far from below."""
    return " ▁▂▃▄▅▆▇█"[max(0, min(ceil(eighths), 8))]


def window(lines: range, focus: int, room: int) -> range:
    """As many of the rows or columns as there is room for, centred on `focus` if they can be."""
    first = max(lines.start, min(focus - room // 2, lines.stop - room))
    return range(first, min(first + room, lines.stop))
