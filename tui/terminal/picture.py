"""What the terminal shows, what it should show, and the fewest bytes from one to the other.

Textual repaints a row from its left edge and spells out every colour anew. Sending only the
cells that changed cuts a battle's output several times over, and lets frames be merged.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from tui.kit.glyphs import cells

_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|([^\x00-\x1f]+)")
_STYLE = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")


class Pen(NamedTuple):
    """Select Graphic Rendition codes."""

    effects: str = ""
    ink: str = "39"
    paper: str = "49"


Cell = tuple[str, Pen]


def is_frame(data: str) -> bool:
    """Textual's frames begin by moving the cursor; its other output switches modes."""
    return bool((token := _TOKEN.match(data)) and token[1])


class Picture:
    def __init__(self) -> None:
        self._size = (0, 0)
        self._wanted: dict[int, dict[int, Cell]] = {}
        self._shown: dict[int, dict[int, Cell]] = {}
        self._dirty: set[int] = set()
        self._turn = 0
        self._sent_in: dict[int, int] = {}  # for each row, the last turn in which it was sent
        self._cursor = self._cursor_sent = ""

    @property
    def stale(self) -> bool:
        return bool(self._dirty)

    def resize(self, width: int, height: int) -> None:
        """Terminals rearrange their content when resized, so all of it is sent again."""
        self._size = width, height
        self.forget_all()

    def forget_all(self) -> None:
        for y in self._wanted:
            self.forget(y)

    def forget(self, y: int) -> None:
        self._shown.pop(y, None)
        self._dirty.add(y)

    def draw(self, frame: str) -> None:
        run: list[Cell] = []
        runs, pen = [(0, 0, run)], Pen()  # A run begins wherever the cursor is moved.
        for row, column, codes, text in _TOKEN.findall(frame):
            if text:
                run += _cells(text, pen)
            elif row:
                run = []
                runs.append((int(column) - 1, int(row) - 1, run))
                self._cursor = f"\x1b[{row};{column}H"
            else:
                pen = _pen(codes)
        for x, y, run in runs:
            if run:
                self._wanted.setdefault(y, {}).update(enumerate(run, x))
                self._dirty.add(y)

    def changes(self, most: int | None = None) -> str:
        """The output that brings the terminal up to date, or whole rows until `most` bytes.

        The rows that were sent longest ago go first. So none starves, and one that seldom changes,
        such as the reply to a key, goes before the animation.
        """
        self._dirty = {y for y in self._dirty if y < self._size[1] and y in self._wanted}
        self._turn += 1
        out, pen, size = "", Pen(), 0
        for y in sorted(self._dirty, key=lambda y: (self._sent_in.get(y, 0), y)):
            if most is not None and out and size >= most:
                break
            text, pen = self._row(y, pen)
            self._dirty.remove(y)
            if text:
                self._sent_in[y] = self._turn
                out, size = out + text, size + len(text.encode(errors="replace"))
        moved, self._cursor_sent = self._cursor != self._cursor_sent, self._cursor
        return f"{out}\x1b[m{self._cursor}" if out or moved else ""

    def _row(self, y: int, pen: Pen) -> tuple[str, Pen]:
        """The output for the changed cells of a row, and the pen that it leaves."""
        wanted, shown = self._wanted[y], self._shown.get(y, {})
        out: list[str] = []
        at = -1
        changed = [x for x, cell in wanted.items() if cell != shown.get(x) and x < self._size[0]]
        for x in sorted(changed):
            if x < at:
                continue  # the second half of a wide character
            letter, needed = wanted[x]
            if x > at:
                out.append(f"\x1b[{y + 1};{x + 1}H" if at < 0 else f"\x1b[{x - at}C")
            if letter == " " and not needed.effects:
                needed = Pen("", pen.ink, needed.paper)
            out += _switch(pen, needed), letter or " "
            pen, at = needed, x + (cells(letter)[0][1] if letter else 1)
        self._shown[y] = wanted.copy()
        return "".join(out), pen


@lru_cache(4096)
def _cells(text: str, pen: Pen) -> list[Cell]:
    return [cell for letter in cells(text) for cell in _letter(*letter, pen)]


@lru_cache(4096)
def _letter(letter: str, width: int, pen: Pen) -> list[Cell]:
    if letter == " " and not pen.effects:
        pen = Pen(paper=pen.paper)  # A space has no ink.
    return [(letter, pen), ("", pen)][:width]


@lru_cache(1024)
def _pen(codes: str) -> Pen:
    effects, ink, paper = [], "39", "49"
    for code in _STYLE.findall(codes):
        number = int(code.partition(";")[0])
        if 30 <= number <= 39 or 90 <= number <= 97:
            ink = code
        elif 40 <= number <= 49 or 100 <= number <= 107:
            paper = code
        elif number:
            effects.append(code)
    return Pen(";".join(effects), ink, paper)


@lru_cache(4096)
def _switch(old: Pen, new: Pen) -> str:
    codes = []
    if old.effects != new.effects:
        codes += ["0", new.effects] if old.effects else [new.effects]
        old = Pen() if old.effects else old
    codes += [code for code, was in zip(new[1:], old[1:], strict=True) if code != was]
    return f"\x1b[{';'.join(filter(None, codes))}m" if codes else ""
