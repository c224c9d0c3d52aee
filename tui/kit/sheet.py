"""A rectangle of cells to draw on."""

from collections.abc import Callable
from functools import lru_cache

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip

from tui.kit.glyphs import cells

_PLAIN = Style()
_CONSOLE = Console(color_system=None, force_terminal=False, width=80, height=24)


def wrapped(text: Text | str, width: int) -> list[Text]:
    """`text` as lines of at most `width` cells."""
    text = Text(text) if isinstance(text, str) else text
    return list(text.wrap(_CONSOLE, max(width, 2), overflow="fold"))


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

    def put(self, x: int, y: int, text: str, style: Style = _PLAIN, until: int = -1) -> int:
        """Draw plain text over the background that is there. Returns the x after it."""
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
        text = Text(text) if isinstance(text, str) else text
        room = self.width - x if width is None else width
        if text.cell_len > room:
            text = text.copy()
            text.truncate(max(room, 1), overflow="ellipsis")
        if not text.spans:
            return self.put(x, y, text.plain, _CONSOLE.get_style(text.style or _PLAIN))
        for part in text.render(_CONSOLE):
            x = self.put(x, y, part.text, part.style or _PLAIN)
        return x

    def centred(self, y: int, text: Text | str) -> None:
        text = Text(text) if isinstance(text, str) else text
        self.line(max(0, (self.width - text.cell_len) // 2), y, text)

    def paragraph(self, area: Region, text: Text | str) -> int:
        """Draw wrapped text within `area`. Returns the y after it."""
        lines = wrapped(text, area.width)
        if 0 < area.height < len(lines):
            lines[area.height - 1].rstrip()
            lines[area.height - 1].append("…")
        del lines[max(area.height, 0) :]
        for y, line in enumerate(lines, area.y):
            self.line(area.x, y, line, area.width + 1)
        return area.y + len(lines)

    def tint(self, area: Region, style: Style) -> None:
        """Add `style` to what is drawn in `area`."""
        left, right = max(area.x, 0), max(area.right, 0)
        for styles in self.styles[max(area.y, 0) : max(area.bottom, 0)]:
            styles[left:right] = [old + style for old in styles[left:right]]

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

    def strip(self, y: int, base: Style) -> Strip:
        """A row, with neighbours of one style merged: that is a third of the work downstream."""
        letters, styles = self.letters[y], self.styles[y]
        segments = []
        start = 0
        for x in range(1, self.width + 1):
            if x == self.width or (styles[x] is not styles[start] and letters[x]):
                segments.append(Segment("".join(letters[start:x]), base + styles[start]))
                start = x
        return Strip(segments, self.width)


@lru_cache(4096)
def _over(beneath: Style, style: Style) -> Style:
    return beneath.background_style + style


def window(lines: range, focus: int, room: int) -> range:
    """As many of the rows or columns as there is room for, centred on `focus` if they can be."""
    first = max(lines.start, min(focus - room // 2, lines.stop - room))
    return range(first, min(first + room, lines.stop))
