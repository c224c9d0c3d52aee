"""A guest's process. The host starts it in the guest's folder: python -m tui.host.guest TERMS"""

import fcntl
import json
import os
import sys
import termios
from pathlib import Path
from typing import Any

from textual.screen import Screen

from tui.host.client import Line
from tui.launch import launch
from tui.screens.menu import MainMenu
from tui.session import Guest, Place


def main(terms: dict[str, Any]) -> int:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # Brings resizes and the hang-up as signals.
    os.nice(5)  # However hard the guests think, the host itself answers.
    line = Line(terms["line"])

    def lobby() -> Screen[Any]:
        from tui.host.screens.lobby import LobbyPage

        return LobbyPage(line, terms["name"])

    places = [Place("Play together", "TerraIncognita with others on this host", lobby)]
    return launch(MainMenu, None, Guest(Path.cwd(), places, terms["saves"], terms["thinking"]))


if __name__ == "__main__":
    sys.exit(main(json.loads(sys.argv[1])))
