"""The line that commands are typed on, with history and completion."""

import re
from collections.abc import Sequence
from os.path import commonprefix

from textual.widgets import Input

from core.grid import Direction
from core.terra.model.commands import AIMED_VERBS, DIRECTION_WORDS
from core.terra.talk.words import Role, Word, words_in

_LONGEST = 400
_REMEMBERED = 200


class CommandLine(Input):
    DEFAULT_CSS = "CommandLine { width: 1fr; }"

    def __init__(self) -> None:
        example = " Type here, such as: shoot left, then go north"
        super().__init__(placeholder=example, max_length=_LONGEST, select_on_focus=False)
        self.cursor_blink = False
        self._history: list[str] = []
        self._recalled = 0  # How far back in the history the line is.
        self._draft = ""

    @property
    def awaits_direction(self) -> bool:
        """Is the line empty, or just a verb such as 'shoot'? Then an arrow key finishes it."""
        words = list(words_in(self.value))
        return all(
            map(_is_aimed, [w for w in words[:-1] if w.role is not Role.FILLER] + words[-1:])
        )

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """On an empty line, '?' is left to the screen, where it opens the help."""
        if character == "?" and not self.value:
            return False
        return super().check_consume_key(key, character)

    def take(self) -> str:
        """The typed line, which leaves the field for the history."""
        line = self.value.strip()
        if line and [line] != self._history[-1:]:
            self._history = [*self._history[-_REMEMBERED:], line]
            self.placeholder = ""
        self.put("")
        self._recalled = 0
        return line

    def put(self, line: str) -> None:
        with self.prevent(Input.Changed):  # Only typing takes a notice down.
            self.value = line
        self.cursor_position = len(line)

    def recall(self, back: int) -> None:
        if not self.value:
            self._recalled = 0
        if not self._recalled:
            self._draft = self.value
        self._recalled = max(0, min(self._recalled + back, len(self._history)))
        self.put(self._history[-self._recalled] if self._recalled else self._draft)
        if self._recalled:
            self.select_all()  # Whoever pressed enter once too often can simply type on.

    def complete(self, verbs: Sequence[str]) -> list[str]:
        """Extend the last word as far as it is certain. Returns the words that it could be."""
        command = re.split(r"[;,]|\b(?:then|and) ", self.value.lower())[-1]
        *before, begun = command.lstrip().split(" ")
        if not before:
            words = list(verbs)
        elif any(map(_is_aimed, words_in(" ".join(before)))) and before[0] != "say":
            words = list(Direction)
        else:
            return []
        compass = [word for word in DIRECTION_WORDS if len(word) > 1]
        fits = [word for word in words if word.startswith(begun)]
        fits = fits or [word for word in compass if word.startswith(begun)]
        ending = commonprefix(fits)[len(begun) :]  # noqa: RUF071 - these are words, not paths
        more_to_come = len(fits) == 1 and not before and fits[0] in (*AIMED_VERBS, "say")
        self.put(self.value + ending + (" " if more_to_come else ""))
        return fits


def _is_aimed(word: Word) -> bool:
    return word.role is Role.VERB and word.verbs[0] in AIMED_VERBS
