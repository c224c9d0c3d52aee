"""Colours for each theme and colour depth. Screens ask for a hue, never for a colour code."""

from typing import Literal

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from tui.terminal.capabilities import Depth

Hue = Literal["red", "orange", "yellow", "green", "cyan", "blue", "purple", "grey"]

_NAMES = "background text dim faint red orange yellow green cyan blue purple grey"
_RICH = {
    "dark": "#14161b #dcdfe4 #959cab #4d5361 #ff7676 #ffa657 #f2d16b #7ed687 #62d6d6 #6cb2ff "
    "#d09cff #a8aebb",
    "light": "#fafaf8 #22252b #5c6370 #b2b6be #c0262d #a84f00 #866500 #1a7431 #00707a #1257c4 "
    "#8036bf #5c6370",
}
# Picked by hand, since the nearest of sixteen colours is often unreadable.
_SIXTEEN = {
    "dark": "black bright_white white bright_black bright_red yellow bright_yellow bright_green "
    "bright_cyan bright_cyan bright_magenta white",
    "light": "bright_white black bright_black bright_black red red magenta green blue blue "
    "magenta bright_black",
}
# Grounds that carry a letter or an emoji: as picked from the 256 colours, and from the sixteen.
_TILES: dict[Hue, tuple[int, int, str]] = {  # dark theme, light theme, sixteen
    "red": (124, 217, "bright_white on red"),
    "orange": (130, 215, "black on yellow"),
    "yellow": (142, 227, "black on bright_yellow"),
    "green": (28, 114, "black on green"),
    "cyan": (30, 116, "black on cyan"),
    "blue": (25, 111, "bright_white on blue"),
    "purple": (91, 183, "bright_white on magenta"),
    "grey": (240, 250, "black on white"),
}
_TRUE_TILES = {
    "dark": "#b03038 #a8540e #b39a22 #2f7d3b #1c7f86 #1d56b0 #7c43bd #4d5361",
    "light": "#ff9c9c #ffb061 #f5df62 #8fd694 #86dbe0 #86b9ff #d3b0fa #c3c7cf",
}
_TRUE_LIGHT = dict(zip(_TILES, _TRUE_TILES["light"].split(), strict=True))
_WHITE = Color(255, 255, 255)


class Palette:
    def __init__(self, theme: str, depth: Depth) -> None:
        self.dark = theme != "light"
        self.depth = depth
        self.rich = depth in ("true", "256")
        table = (_RICH if self.rich else _SIXTEEN)["dark" if self.dark else "light"]
        self._colours = dict(zip(_NAMES.split(), table.split(), strict=True))
        if depth == "none":
            self._colours = dict.fromkeys(self._colours, "default")
        self._inks = {name: Style(color=colour) for name, colour in self._colours.items()}
        self._bolds = {name: ink + Style(bold=True) for name, ink in self._inks.items()}
        self._washes: dict[tuple[Hue, float], Style] = {}
        self._fades: dict[tuple[Hue, float], Style] = {}
        self._tiles = {hue: self._tile(hue) for hue in _TILES}

        self.text = self._inks["text"]
        self.dim = self._inks["dim"]
        self.faint = self._inks["faint"]  # for lines and dots, not for words
        self.strong = self.text + Style(bold=True)
        self.title = self.bold("yellow")
        self.key = self.bold("cyan")
        self.good = self.ink("green")
        self.bad = self.ink("red")
        self.cursor = self.ink("yellow") + Style(reverse=True, bold=True)
        self.flash = Style.parse("bold black on bright_white" if depth != "none" else "bold")
        if self.rich:
            self.flash = Style(color="#000000", bgcolor="#ffffff", bold=True)

    def ink(self, hue: Hue) -> Style:
        return self._inks[hue]

    def bold(self, hue: Hue) -> Style:
        return self._bolds[hue]

    def wash(self, hue: Hue, strength: float = 0.12) -> Style:
        """A background tint. It is decoration: with few colours it fades to grey, or to nothing."""
        if (hue, strength) not in self._washes:
            style = Style()
            if self.rich:
                # The 256 colours have no pale tints, but many greys.
                tint = "grey" if self.depth == "256" and strength < 0.4 else hue
                ground = Color.parse(self._colours["background"])
                style = Style(bgcolor=ground.blend(Color.parse(self._colours[tint]), strength).hex)
            self._washes[hue, strength] = style
        return self._washes[hue, strength]

    def fade(self, hue: Hue, strength: float) -> Style:
        """Weaker ink, where 1 is the hue's own. With few colours it is either that or grey."""
        if (hue, strength) not in self._fades:
            style = self.ink(hue) if strength > 0.5 else self.faint
            if self.depth == "true":
                ground = Color.parse(self._colours["background"])
                style = Style(color=ground.blend(Color.parse(self._colours[hue]), strength).hex)
            elif self.depth == "256" and strength <= 0.5:
                style = Style(color=self.tile(hue).bgcolor) if strength > 0.3 else self.faint
            self._fades[hue, strength] = style
        return self._fades[hue, strength]

    def tile(self, hue: Hue) -> Style:
        """A solid ground with ink to match. Unlike a wash, it keeps its hue with few colours."""
        return self._tiles[hue]

    def pale(self, hue: Hue) -> Style:
        """A white flash that still tells the hue, where the colours allow."""
        if self.depth != "true":
            return self.flash
        ground = _WHITE.blend(Color.parse(_TRUE_LIGHT[hue]), 0.45 if self.dark else 0.2)
        return self.flash + Style(bgcolor=ground.hex)

    def _tile(self, hue: Hue) -> Style:
        dark, light, sixteen = _TILES[hue]
        if hue == "orange" and not self.dark:
            sixteen = _TILES["red"][2]  # Its ink is red there, since yellow on white is unreadable.
        if not self.rich:
            return Style.parse("bold" if self.depth == "none" else sixteen)
        true = _TRUE_TILES["dark" if self.dark else "light"].split()[list(_TILES).index(hue)]
        ground = true if self.depth == "true" else f"color({dark if self.dark else light})"
        return Style(color="color(231)" if self.dark else "color(16)", bgcolor=ground, bold=True)

    def theme(self) -> Theme:
        """The same colours for Textual's own widgets and for style sheets."""
        css = {name: c if self.rich else f"ansi_{c}" for name, c in self._colours.items()}
        ground, text = css["background"], css["text"]
        return Theme(
            name=f"triptych-{self.dark}-{self.depth}",
            primary=css["blue"],
            secondary=css["cyan"],
            accent=css["yellow"],
            warning=css["orange"],
            error=css["red"],
            success=css["green"],
            foreground=text,
            background=ground,
            surface=ground,
            panel=ground,
            boost=None if self.rich else ground,
            dark=self.dark,
            ansi=not self.rich,
            variables={
                "ansi-background": ground,
                "ansi-foreground": text,
                "border": css["dim"],
                "border-blurred": css["faint"],
                "text-muted": css["dim"],
                "text-disabled": css["dim"],
            },
        )
