"""Turns a terminal's screen into a PNG. Needs the DejaVu Sans Mono and Noto Color Emoji fonts.

tmux capture-pane -epN | .venv/bin/python scripts/picture.py screen.png
"""

import sys

from PIL import Image, ImageDraw, ImageFont
from rich.console import Console
from rich.style import Style
from rich.text import Text

from tui.kit.glyphs import cells

CELL_WIDTH, CELL_HEIGHT = 12, 24


def draw(lines, path):
    """`lines` holds, for each row, its Rich segments."""
    regular = ImageFont.truetype("DejaVuSansMono.ttf", 20)
    bold = ImageFont.truetype("DejaVuSansMono-Bold.ttf", 20)
    emoji = ImageFont.truetype("NotoColorEmoji.ttf", 109)  # The font's only size.
    columns = max(sum(segment.cell_length for segment in line) for line in lines)
    image = Image.new("RGB", (columns * CELL_WIDTH, len(lines) * CELL_HEIGHT), "black")
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(lines):
        x, y = 0, row * CELL_HEIGHT
        for text, style, _ in line:
            style = style or Style()
            ink, paper = _rgb(style.color, (220, 220, 220)), _rgb(style.bgcolor, (0, 0, 0))
            if style.reverse:
                ink, paper = paper, ink
            for letter, width in cells(text):
                pen.rectangle((x, y, x + width * CELL_WIDTH, y + CELL_HEIGHT), paper)
                if width == 2:
                    tile = Image.new("RGBA", (136, 128))
                    ImageDraw.Draw(tile).text((0, 0), letter[0], font=emoji, embedded_color=True)
                    tile = tile.resize((2 * CELL_WIDTH, CELL_HEIGHT - 1), Image.LANCZOS)
                    image.paste(tile, (x, y), tile)
                else:
                    pen.text((x, y), letter, ink, bold if style.bold else regular)
                x += width * CELL_WIDTH
    image.save(path, optimize=True)


def _rgb(colour, default):
    return default if colour is None or colour.is_default else tuple(colour.get_truecolor())


if __name__ == "__main__":
    rows = Text.from_ansi(sys.stdin.read().rstrip("\n")).split("\n", allow_blank=True)
    draw([list(row.render(Console())) for row in rows], sys.argv[1])
