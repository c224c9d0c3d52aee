"""Bytes from a terminal as events, whatever the bytes are and however the link splits them."""

import re
from codecs import getincrementaldecoder

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

# Seconds of silence after which the rest is no longer expected.
ESCAPE_PATIENCE = 0.4  # after a lone escape, which is also a key
SEQUENCE_PATIENCE = 2.0
PASTE_PATIENCE = 3.0
LONGEST_PASTE = 65_536  # bytes; no field takes as much

_ESCAPE = b"\x1b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
# OSC, DCS, APC, PM and SOS: a terminal's answers in words, which end with BEL or ESC \.
_STRING = rb"\x1b(?:\][0-9lL]|[P_^X])[^\x00-\x1f]*"
_UNFINISHED = re.compile(
    rb"(?:%b\x1b?|\x1b(?:\[M.{0,2}|\[[ -?]{0,30}|[O\]]|))\Z" % _STRING, re.DOTALL
)
_LONGEST_HELD = 64  # bytes; the middle of a longer string is of no interest
_LATE_REST = re.compile(rb"\[[ -?]*[@-~]|O[A-DFHP-S]|\]\d+;|P[>!\d][|$+]")
_LEGACY_MOUSE = re.compile(rb"\x1b\[M(...)", re.DOTALL)
# Reports that nobody asked for, which Textual would deliver letter by letter as keys.
_NOISE = re.compile(
    rb"\x1b\[(?:20[01]~|[?>][\d;]*(?:c|\$y|u)|[\d;:]*[nt])|%b(?:\x07|\x1b\\)?" % _STRING
)


class Keyboard:
    def __init__(self) -> None:
        self._parser = XTermParser()
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        self._held = b""  # the start of a sequence
        self._paste: bytes | None = None
        self._last_data = 0.0
        self._gave_up_on_escape = False
        self._button = 0
        self.waiting = False  # The rest of something may still come.

    def feed(self, data: bytes, now: float) -> list[Message]:
        """The events in `data`. While `waiting`, call it with nothing now and then."""
        silence = now - self._last_data
        self.waiting = bool(data) or silence <= PASTE_PATIENCE  # the longest of the waits
        if not data:
            if not self.waiting:
                # Dropping noise can join up the start of a paste, whose end Textual would await.
                self._parser = XTermParser()
            return self._give_up(silence) + self._parsed(b"")
        self._last_data = now
        found: list[Message] = []
        if self._held == _ESCAPE and self._paste is None and data[:1] not in b"[O]P_^X":
            found, self._held = [_escape_key()], b""
        if self._gave_up_on_escape and silence < SEQUENCE_PATIENCE and _LATE_REST.match(data):
            data = _ESCAPE + data  # Too late to stop the escape, but these are no letters.
        self._gave_up_on_escape = False
        if self._held == b"\x1b]" and self._paste is None and data[:1] not in b"0123456789lL":
            found, self._held = [_escape_key()], b"]"
        data, self._held = self._held + data, b""
        if unfinished := _UNFINISHED.search(data):
            data, held = data[: unfinished.start()], unfinished[0]
            self._held = held[:-1][:_LONGEST_HELD] + held[-1:]
        return found + self._keys_and_pastes(data)

    def _keys_and_pastes(self, data: bytes) -> list[Message]:
        found: list[Message] = []
        while data:
            if self._paste is None:
                keys, started, data = data.partition(_PASTE_START)
                found += self._parsed(keys)
                self._paste = b"" if started else None
            else:
                text, ended, data = data.partition(_PASTE_END)
                self._paste = (self._paste + text)[:LONGEST_PASTE]
                if ended:
                    found.append(self._end_paste())
        return found

    def _end_paste(self) -> events.Paste:
        text, self._paste = self._paste or b"", None
        return events.Paste(text.decode(errors="ignore"))

    def _give_up(self, silence: float) -> list[Message]:
        if self._paste is not None:
            if silence > PASTE_PATIENCE:
                self._held = b""
                return [self._end_paste()]
        elif self._held == _ESCAPE and silence > ESCAPE_PATIENCE:
            self._held, self._gave_up_on_escape = b"", True
            return [_escape_key()]
        elif self._held == b"\x1b]" and silence > ESCAPE_PATIENCE:  # Two keys, after all.
            self._held = b""
            return [_escape_key(), *self._parsed(b"]")]
        elif silence > SEQUENCE_PATIENCE:
            self._held = b""
        return []

    def _parsed(self, data: bytes) -> list[Message]:
        data = _NOISE.sub(b"", _LEGACY_MOUSE.sub(self._modern_mouse, data))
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


def _escape_key() -> events.Key:
    return events.Key("escape", "\x1b")
