"""The log: the referee's messages by round, and remarks between them."""

from dataclasses import dataclass, replace

from rich.text import Text

from core.terra import Message
from core.terra.model.items import Item
from core.terra.model.messages import MessageKind
from tui.kit.palette import Hue
from tui.kit.scroller import Scroller
from tui.kit.sheet import wrapped
from tui.terra.looks import Looks

_STRESSED: dict[MessageKind, Hue] = {
    MessageKind.KILLED: "red",
    MessageKind.WARNED: "orange",
    MessageKind.SNORE: "orange",
    MessageKind.EXIT_FOUND: "green",
    MessageKind.REVIVED: "green",
    MessageKind.BEAR_KILLED: "green",
    MessageKind.DRAGON_HIT: "green",
    MessageKind.ESCAPED: "yellow",
    MessageKind.DRAWN: "yellow",
    MessageKind.SAID: "cyan",
    MessageKind.FELL: "purple",
    MessageKind.SWEPT: "purple",
}


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    player: str = ""
    hue: Hue | None = None
    heading: bool = False


def _entry_for(message: Message) -> Entry:
    hue = "yellow" if Item.TREASURE in message.counts else _STRESSED.get(message.kind)
    return Entry(message.text, message.player, hue or (None if message.player else "orange"))


class Journal(Scroller):
    def __init__(self, looks: Looks) -> None:
        super().__init__(self._wrap, follow=True)
        self._looks = looks
        self.only = ""  # The one player whose lines are shown.
        self.clear()

    def clear(self) -> None:
        self._entries: list[Entry] = []
        self._round = 0
        self._warned: dict[str, int] = {}  # the round of each player's last warning of a bear
        self._wrapped: _Wrapped | None = None

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)

    def hear(self, message: Message) -> None:
        if message.kind is MessageKind.TURN:
            if message.round != self._round:
                self._round = message.round
                self.add(Entry(f"Round {message.round}", heading=True))
        elif message.kind is MessageKind.WARNED:
            # It follows every player's move, and in full it would crowd out the rest.
            entry, name = _entry_for(message), message.player
            again = self._warned.get(name, -2) >= self._round - 1
            self._warned[name] = self._round
            self.add(replace(entry, text=f"{name} hears a bear again.") if again else entry)
        elif message.kind is not MessageKind.ENDED:  # Keeping one's concrete is no news.
            self.add(_entry_for(message))

    def _wrap(self, width: int) -> list[Text]:
        view = width, self.only, self._looks.palette
        if self._wrapped is None or self._wrapped.view != view:
            self._wrapped = _Wrapped(view, self._looks)
        return self._wrapped.extend(self._entries)


class _Wrapped:
    """A cache of the log's lines. Sentences repeat, so even a long game is wrapped quickly."""

    def __init__(self, view: tuple[int, str, object], looks: Looks) -> None:
        self.view, self._looks = view, looks
        self._lines: list[Text] = []
        self._known: dict[Entry, list[Text]] = {}
        self._done = 0

    def extend(self, entries: list[Entry]) -> list[Text]:
        width, only, _ = self.view
        for entry in entries[self._done :]:
            if not only or entry.player in (only, ""):
                if entry not in self._known:
                    self._known[entry] = self._lines_of(entry, width)
                self._lines += self._known[entry]
        self._done = len(entries)
        return self._lines

    def _lines_of(self, entry: Entry, width: int) -> list[Text]:
        palette = self._looks.palette
        if entry.heading:
            rule = "─" * (width - len(entry.text) - 4)
            parts = ("── ", palette.faint), (entry.text, palette.dim), (f" {rule}", palette.faint)
            return [Text.assemble(*parts)]
        usual = palette.text if entry.player else palette.dim
        text = Text(entry.text, palette.ink(entry.hue) if entry.hue else usual)
        if entry.player:
            text.stylize(self._looks.style(entry.player), 0, len(entry.player))
        first, *rest = wrapped(text, width - 2)
        return [first, *(Text.assemble("  ", line) for line in rest)]
