"""Bytes from a terminal as events, whatever the bytes are."""

import re
from codecs import getincrementaldecoder

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_LEGACY_MOUSE = re.compile(rb"\x1b\[M(...)", re.DOTALL)
_CUT_MOUSE = re.compile(rb"\x1b\[M.{0,2}\Z", re.DOTALL)
# Paste marks, where a lone opening one would swallow every later key; and reports that nobody
# asked for, which Textual would deliver letter by letter as keys.
_NOISE = re.compile(rb"\x1b\[(?:20[01]~|[?>][\d;]*(?:c|\$y|u)|[\d;:]*[nt])")


class Keyboard:
    def __init__(self) -> None:
        self._parser = XTermParser()
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        self._held = b""
        self._button = 0

    def feed(self, data: bytes) -> list[Message]:
        """The events in `data`. Call it with nothing now and then, to let a lone escape through."""
        data, self._held = self._held + data, b""
        data = _NOISE.sub(b"", _LEGACY_MOUSE.sub(self._modern_mouse, data))
        if cut := _CUT_MOUSE.search(data):
            data, self._held = data[: cut.start()], cut[0]
        found: list[Message] = []
        try:
            if text := self._decode(data):
                found += self._parser.feed(text)
            found += self._parser.tick()
        except Exception:  # Textual's parser trusts the numbers in a sequence, and dies of some.
            self._parser = XTermParser()
        return [event for event in found if not isinstance(event, events.Resize)]

    def _modern_mouse(self, report: re.Match[bytes]) -> bytes:
        code, x, y = (max(byte - 32, 0) for byte in report[1])
        if code == 3:  # The old form does not say which button was released.
            return b"\x1b[<%d;%d;%dm" % (self._button, x, y)
        self._button = code & 3
        return b"\x1b[<%d;%d;%dM" % (code, x, y)
