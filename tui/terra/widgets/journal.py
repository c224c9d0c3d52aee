"""The scrolling log: the referee's messages by round, and remarks between them."""

from dataclasses import dataclass

from rich.text import Text
from textual.geometry import Region

from core.terra import Message
from core.terra.model.items import Item
from core.terra.model.messages import MessageKind
from tui.kit.palette import Hue
from tui.kit.sheet import Sheet, wrapped
from tui.terra.looks import Looks

_STRESSED: dict[MessageKind, Hue] = {
    MessageKind.KILLED: "red",
    MessageKind.WARNED: "orange",
    MessageKind.EXIT_FOUND: "green",
    MessageKind.REVIVED: "green",
    MessageKind.BEAR_KILLED: "green",
    MessageKind.ESCAPED: "yellow",
    MessageKind.DRAWN: "yellow",
    MessageKind.SAID: "cyan",
    MessageKind.ENDED: "grey",
}


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    player: str = ""
    hue: Hue | None = None
    heading: bool = False


def entry_for(message: Message) -> Entry:
    hue = "yellow" if Item.TREASURE in message.counts else _STRESSED.get(message.kind)
    return Entry(message.text, message.player, hue)


def styled(entry: Entry, looks: Looks) -> Text:
    palette = looks.palette
    usual = palette.text if entry.player else palette.dim
    text = Text(entry.text, palette.ink(entry.hue) if entry.hue else usual)
    if entry.player:
        text.stylize(looks.style(entry.player), 0, len(entry.player))
    return text


class Journal:
    def __init__(self, looks: Looks) -> None:
        self._looks = looks
        self._entries: list[Entry] = []
        self._round = 0
        self._end: int | None = None  # While scrolled back: the first entry below the view.
        self._in_view = 1
        self.only = ""  # The one player whose lines are shown.

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)

    def hear(self, message: Message) -> None:
        if message.kind is not MessageKind.TURN:
            self.add(entry_for(message))
        elif message.round != self._round:
            self._round = message.round
            self.add(Entry(f"Round {message.round}", heading=True))

    def scroll(self, pages: float) -> None:
        end = len(self._entries) if self._end is None else self._end
        end = max(end + round(pages * max(self._in_view - 1, 4)), self._in_view)
        self._end = end if end < len(self._entries) else None

    def follow(self) -> None:
        self._end = None

    def paint(self, sheet: Sheet, area: Region) -> None:
        """Only the entries in view are wrapped, so a long game draws as fast as a short one."""
        index = end = len(self._entries) if self._end is None else self._end
        lines: list[Text] = []
        while index and len(lines) < area.height:
            index -= 1
            entry = self._entries[index]
            if not self.only or entry.player in (self.only, ""):
                lines[:0] = self._lines(entry, area.width)
        # An entry that is cut off at the top does not count, so scrolling can still reach it.
        self._in_view = max(end - index - (len(lines) > area.height), 1)
        for y, line in enumerate(lines[-area.height :], area.y):
            sheet.line(area.x, y, line, area.width + 1)
        if self._end is not None:
            sheet.put(area.right - 9, area.bottom - 1, " newer ↓ ", self._looks.palette.cursor)

    def _lines(self, entry: Entry, width: int) -> list[Text]:
        palette = self._looks.palette
        if entry.heading:
            rule = "─" * (width - len(entry.text) - 4)
            parts = ("── ", palette.faint), (entry.text, palette.dim), (f" {rule}", palette.faint)
            return [Text.assemble(*parts)]
        first, *rest = wrapped(styled(entry, self._looks), width - 2)
        return [first, *(Text.assemble("  ", line) for line in rest)]
