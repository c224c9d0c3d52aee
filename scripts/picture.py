"""Turns a terminal's screen into a PNG. Needs the DejaVu and Noto Color Emoji fonts.

tmux capture-pane -epN | .venv/bin/python scripts/picture.py screen.png
"""

import sys
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from tui.kit.glyphs import cells

CELL_WIDTH, CELL_HEIGHT = 12, 24

_XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
_XTERM_BRIGHT = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
_SIXTEEN = [[tuple(bytes.fromhex(c)) for c in half.split()] for half in (_XTERM, _XTERM_BRIGHT)]
_THEME = TerminalTheme((0, 0, 0), (220, 220, 220), *_SIXTEEN)

# Terminals draw blocks and Braille themselves, to fill the cell. Blocks are boxes in eighths.
_BLOCKS = {
    **{block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: (0, 0, 1 + n, 8) for n, block in enumerate("▏▎▍▌▋▊▉")},
    "▀": (0, 0, 8, 4),
    "▔": (0, 0, 8, 1),
    "▐": (4, 0, 8, 8),
    "▘": (0, 0, 4, 4),
    "▝": (4, 0, 8, 4),
    "▖": (0, 4, 4, 8),
    "▗": (4, 4, 8, 8),
}
_BRAILLE_DOTS = (0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)


def draw(lines, path):
    picture(lines).save(path, optimize=True)


def picture(lines):
    """`lines` holds, for each row, its Rich segments."""
    columns = max(sum(segment.cell_length for segment in line) for line in lines)
    image = Image.new("RGB", (columns * CELL_WIDTH, len(lines) * CELL_HEIGHT), "black")
    for row, line in enumerate(lines):
        x = 0
        for text, style, _ in line:
            for letter, width in cells(text):
                image.paste(_cell(letter, width, style or Style()), (x, row * CELL_HEIGHT))
                x += width * CELL_WIDTH
    return image


@cache
def _cell(letter, width, style):
    ink, paper = _rgb(style.color, True), _rgb(style.bgcolor, False)
    if style.reverse:
        ink, paper = paper, ink
    cell = Image.new("RGB", (width * CELL_WIDTH, CELL_HEIGHT), paper)
    pen = ImageDraw.Draw(cell)
    if width == 2:
        emoji = Image.new("RGBA", (136, 128))
        font = _font("NotoColorEmoji.ttf", 109)  # The font's only size.
        ImageDraw.Draw(emoji).text((0, 0), letter[0], font=font, embedded_color=True)
        emoji = emoji.resize((2 * CELL_WIDTH - 2, CELL_HEIGHT - 3), Image.LANCZOS)
        cell.paste(emoji, (1, 1), emoji)
    elif letter in _BLOCKS:
        sizes = CELL_WIDTH, CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT
        cell.paste(ink, [n * size // 8 for n, size in zip(_BLOCKS[letter], sizes, strict=True)])
    elif "\u2800" <= letter <= "\u28ff":
        for bit, (across, down) in enumerate(_BRAILLE_DOTS):
            if (ord(letter) - 0x2800) >> bit & 1:
                x, y = across * CELL_WIDTH // 2 + 1, down * CELL_HEIGHT // 4 + 1
                cell.paste(ink, (x, y, x + 3, y + 3))
    else:
        font = _font("DejaVuSansMono-Bold.ttf" if style.bold else "DejaVuSansMono.ttf", 20)
        pen.text((0, 0), letter, ink, font)
    if style.underline:
        pen.line((0, CELL_HEIGHT - 2, cell.width, CELL_HEIGHT - 2), ink)
    return cell


@cache
def _font(name, size):
    return ImageFont.truetype(name, size)


def _rgb(colour, is_ink):
    if colour is None:
        return tuple(_THEME.foreground_color if is_ink else _THEME.background_color)
    return tuple(colour.get_truecolor(_THEME, is_ink))


if __name__ == "__main__":
    rows = Text.from_ansi(sys.stdin.read().rstrip("\n")).split("\n", allow_blank=True)
    draw([list(row.render(Console())) for row in rows], sys.argv[1])
