"""The three glyph sets, and the filter that keeps every screen within the chosen one."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

EMOJI_SELECTOR = "\ufe0f"

_LOOK_ALIKES = {
    "-": "─━═╌┄–—−╴╶╸╺▔",
    "|": "│┃║╎┆╵╷▏▕▌▐▎▊",
    "+": "┌┐└┘╭╮╰╯├┤┬┴┼╔╗╚╝╠╣╦╩╬┏┓┗┛┣┫┳┻╋±",
    ".": "·∙…░˙♡",
    "*": "•●★✦◆✓✔♥",
    "o": "○◦◇°☆",
    "x": "×✗✘",
    ">": "→▶▸›»►≥",
    "<": "←◀◂‹«◄≤",
    "^": "↑▲▴",
    "v": "↓▼▾",
    "/": "↗↙╱",
    "\\": "↘↖╲",
    "#": "█▓■▇▆",
    "=": "▅▄▀",
    ":": "▒",
    "_": "▁▂▃",
    "'": "‘’",
    '"': "“”",
    "~": "≈",
}
_IN_ASCII = {fancy: simple for simple, fancies in _LOOK_ALIKES.items() for fancy in fancies}


class Glyph(NamedTuple):
    """One picture, two cells wide. `safe` stands in for an emoji that ends in U+FE0F."""

    emoji: str
    ascii: str
    safe: str = ""

    def drawn_in(self, glyph_set: str) -> str:
        if glyph_set == "ascii":
            return self.ascii
        if glyph_set == "safe" and not is_safe(self.emoji):
            return self.safe or self.ascii
        return self.emoji


@lru_cache(512)
def is_safe(picture: str) -> bool:
    """Terminals disagree on the width of anything that is composed of several code points."""
    return sum(map(cell_len, picture)) == 2 and all(map(cell_len, picture))


class GlyphFilter(LineFilter):
    """Rewrites whatever lies outside a glyph set, borders and users' text too, in equal width."""

    def __init__(self, glyph_set: str) -> None:
        super().__init__()
        self._rewrite = {"ascii": _to_ascii, "safe": _to_safe}.get(glyph_set)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if (rewrite := self._rewrite) is None:
            return segments
        return [
            part if part.text.isascii() else Segment(rewrite(part.text), part.style)
            for part in segments
        ]


@lru_cache(2048)
def _to_safe(text: str) -> str:
    if EMOJI_SELECTOR not in text and "\u200d" not in text:
        return text
    return "".join(
        cell if len(cell) == 1 else cell[0] + " " * (width - cell_len(cell[0]))
        for cell, width in cells(text)
    )


@lru_cache(2048)
def _to_ascii(text: str) -> str:
    letters = []
    for cell, width in cells(text):
        letter = _IN_ASCII.get(cell[0]) or unicodedata.normalize("NFKD", cell)[0]
        letters.append((letter if letter.isascii() else "?") * width)
    return "".join(letters)


@lru_cache(4096)
def cells(text: str) -> tuple[tuple[str, int], ...]:
    """Each character as a reader sees it, with its width."""
    return tuple(_cell(text[start:end], width) for start, end, width in split_graphemes(text)[0])


@lru_cache(1024)
def _cell(letter: str, width: int) -> tuple[str, int]:
    """One object for all that are equal, since the caches hold thousands."""
    return letter, width
