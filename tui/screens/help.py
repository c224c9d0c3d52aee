"""The help page, built from the bindings of the screen that asked for it."""

from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text

from tui.kit import keys
from tui.kit.scroller import TextPage
from tui.kit.sheet import wrapped
from tui.kit.shell import NEXT, TALK
from tui.kit.view import View

_KEYS_WIDTH = 8  # at least, with the gap after them


class _Entry(NamedTuple):
    keys: Text
    meaning: Text


class Help(TextPage):
    HEADING = "Help"
    DEFAULT_CSS = """
    Help { align-horizontal: center; }
    Help > Scroller { max-width: 114; padding: 0 2; }
    """
    BINDINGS = [
        keys.GO.does("scroll_pages(1)", "Scroll a page"),
        keys.CHOOSE.does("back"),
        keys.HELP.does("back"),
    ]

    def __init__(self, subject: View) -> None:
        super().__init__()
        self._subject = subject

    def lines(self, width: int) -> list[Text]:
        """The keys stand in one column if the page has room for that."""
        about = self._subject.about()
        opening = [Text(), *wrapped(about, width), Text()] if about else [Text()]
        entries = self._entries()
        lines = [*opening, *_one_column(entries, width)]
        if len(lines) <= self.scroller.size.height:
            return lines
        return [*opening, *_two_columns(entries, width)]

    def _entries(self) -> list[_Entry]:
        """Keys with one purpose share an entry."""
        purposes: dict[str, list[list[str]]] = {}
        for binding in self._subject.explained_bindings():
            purposes.setdefault(binding.tooltip, []).append(self._subject.key_names(binding))
        if self.shell.talk:
            purposes["Open the chat"] = [[TALK]]
            purposes["Go to the next game that waits for you"] = [[NEXT]]
        entries = []
        for purpose, actions in purposes.items():
            firsts = " ".join(names[0] for names in actions)
            if len(actions) > 6:
                firsts = firsts.replace(" ", "")
            others = " ".join(filter(None, (_alternatives(actions, rank) for rank in (1, 2))))
            alternatives = f" (or {others})" if others else ""
            meaning = Text.assemble(purpose, (alternatives, self.palette.dim))
            entries.append(_Entry(Text(firsts, self.palette.key), meaning))
        return entries


def _one_column(entries: list[_Entry], width: int) -> list[Text]:
    indent = max([_KEYS_WIDTH, *(entry.keys.cell_len + 1 for entry in entries)])
    lines = []
    for names, meaning in entries:
        first, *rest = wrapped(meaning, width - indent)
        lines.append(Text.assemble(names, " " * (indent - names.cell_len), first))
        lines += (Text.assemble(" " * indent, line) for line in rest)
    return lines


def _two_columns(entries: list[_Entry], width: int) -> list[Text]:
    """Entries that are too long for a column come first, across the page."""
    half = width // 2

    def is_short(entry: _Entry) -> bool:
        return entry.keys.cell_len < _KEYS_WIDTH and _KEYS_WIDTH + entry.meaning.cell_len < half

    short = _one_column([entry for entry in entries if is_short(entry)], half)
    lines = _one_column([entry for entry in entries if not is_short(entry)], width)
    middle = (len(short) + 1) // 2
    for left, right in zip_longest(short[:middle], short[middle:], fillvalue=Text()):
        left.align("left", half)
        lines.append(Text.assemble(left, right))
    return lines


def _alternatives(actions: list[list[str]], rank: int) -> str:
    """Each action's second or third key: 'kjhl', or 'pageup/pagedown'."""
    names = [names[rank] for names in actions if rank < len(names)]
    return ("" if all(len(name) == 1 for name in names) else "/").join(names)
