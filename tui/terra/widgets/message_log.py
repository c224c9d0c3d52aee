"""The log: the referee's messages by round, and remarks between them."""

from rich.text import Text

from core.terra import Message
from core.terra.model.messages import MessageKind
from tui.kit.scroller import Scroller
from tui.kit.sheet import wrapped
from tui.terra.folding import LogEntry, folded
from tui.terra.looks import Looks


class MessageLog(Scroller):
    def __init__(self, looks: Looks) -> None:
        super().__init__(self._wrap, follow=True)
        self._looks = looks
        self.only = ""  # The one player whose lines are shown.
        self.reader = ""  # The player whose lines stand out.
        self.clear()

    def clear(self) -> None:
        self._earlier: list[LogEntry] = []
        self._this_round: list[Message | LogEntry] = []  # It is folded anew as it grows.
        self._round = 0
        self._wrapped: dict[str, _Wrapped] = {}  # by reader, since people may take turns to read

    def add(self, entry: LogEntry) -> None:
        self._this_round.append(entry)

    def hear(self, message: Message) -> None:
        if message.kind is MessageKind.TURN:
            if message.round != self._round:
                self._round = message.round
                self._earlier += folded(self._this_round)
                self._this_round = [LogEntry(f"Round {message.round}", heading=True)]
        elif message.kind is not MessageKind.ENDED:  # Keeping one's concrete is no news.
            self._this_round.append(message)

    def _wrap(self, width: int) -> list[Text]:
        view, known = (width, self.only, self._looks.palette), self._wrapped.get(self.reader)
        if known is None or known.view != view:
            known = self._wrapped[self.reader] = _Wrapped(view, self._looks, self.reader)
        return known.lines(self._earlier, folded(self._this_round))


class _Wrapped:
    """A cache of the log's lines. Sentences repeat, so even a long game is wrapped quickly."""

    def __init__(self, view: tuple[int, str, object], looks: Looks, reader: str) -> None:
        self.view, self._looks, self._reader = view, looks, reader
        self._lines: list[Text] = []
        self._known: dict[LogEntry, list[Text]] = {}
        self._entries_done = self._lines_done = 0

    def lines(self, earlier: list[LogEntry], latest: list[LogEntry]) -> list[Text]:
        del self._lines[self._lines_done :]
        self._add(earlier[self._entries_done :])
        self._entries_done, self._lines_done = len(earlier), len(self._lines)
        self._add(latest)
        return self._lines

    def _add(self, entries: list[LogEntry]) -> None:
        width, only, _ = self.view
        for entry in entries:
            if not (only and entry.player) or entry.is_about(only):
                if entry not in self._known:
                    self._known[entry] = self._lines_of(entry, width)
                self._lines += self._known[entry]

    def _lines_of(self, entry: LogEntry, width: int) -> list[Text]:
        looks, palette = self._looks, self._looks.palette
        if entry.heading:
            rule = "─" * (width - len(entry.text) - 4)
            parts = ("── ", palette.faint), (entry.text, palette.dim), (f" {rule}", palette.faint)
            return [Text.assemble(*parts)]
        own = bool(self._reader) and entry.is_about(self._reader)
        bright = own or (bool(entry.player) and not self._reader)
        hue = entry.hue or (entry.own_hue if bright else None)
        text = Text(
            entry.text, palette.ink(hue) if hue else palette.text if bright else palette.dim
        )
        for name in filter(None, (entry.player, *entry.others)):
            start = entry.text.find(name)
            text.stylize(looks.style(name), start, start + len(name))
        # The bar tells the reader's lines from the others' where there is no colour too.
        margin = ("┃", looks.style(self._reader)) if own else " "
        first, *rest = wrapped(text, width - 3) if text.cell_len >= width else [text]
        return [Text.assemble(margin, first), *(Text.assemble(margin, "  ", line) for line in rest)]
