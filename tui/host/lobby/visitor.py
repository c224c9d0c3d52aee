"""A guest's process, as the host sees it."""

import asyncio
from dataclasses import dataclass
from typing import Any

from tui.host import protocol


@dataclass(eq=False, slots=True)
class Visitor:
    player: str  # From the SSH key. The process has no say in it.
    writer: asyncio.StreamWriter
    name: str = ""  # Set while in the lobby or at a table.
    lobby_shown: object = None

    def send(self, **news: Any) -> None:
        protocol.send(self.writer, **news)
