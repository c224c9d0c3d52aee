"""What the environment says about the terminal's colours and characters."""

import locale
import os
import re
import sys
from typing import Literal

Depth = Literal["true", "256", "16", "none"]

# SSH passes TERM on, but not COLORTERM, so these are known by name.
_TRUE_COLOUR = re.compile(r"alacritty|foot|kitty|ghostty|wezterm|contour|^rio|iterm2|direct|24bit")
_HARDWARE = re.compile(r"vt\d+")  # vt100 and its kin; "vte" is a modern terminal.


def colour_depth() -> Depth:
    term = os.environ.get("TERM", "").lower()
    if os.environ.get("NO_COLOR") or _HARDWARE.match(term):
        return "none"
    announced = os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if announced or _in_windows_terminal() or _TRUE_COLOUR.search(term):
        # GNU screen garbles true colour, yet inherits the outer terminal's word for it.
        in_screen = "STY" in os.environ or (term.startswith("screen") and "TMUX" not in os.environ)
        return "256" if in_screen else "true"
    return "256" if "256col" in term or term == "vte" else "16"


def first_guess() -> str:
    """The glyph set that `auto` draws until the terminal has told its widths."""
    term = os.environ.get("TERM", "")
    if term.partition("-")[0] == "linux" or _HARDWARE.match(term):
        return "ascii"
    is_utf8 = "utf8" in _locale_name().lower().replace("-", "")
    return "safe" if is_utf8 or _in_windows_terminal() else "ascii"


def _in_windows_terminal() -> bool:
    """It draws Unicode whatever the code page. Under WSL, TERM and the locale speak for it."""
    return "WT_SESSION" in os.environ and (os.name == "nt" or not os.environ.get("TERM"))


def _locale_name() -> str:
    names = ["LC_ALL", "LC_CTYPE", "LANG"]
    # In the C locale, Python turns on its UTF-8 mode and sets LC_CTYPE itself (PEP 538).
    if sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8"):
        names = ["LC_ALL", "LANG", "LC_CTYPE"]
    named = next(filter(None, map(os.environ.get, names)), "")
    return named or locale.getpreferredencoding()
