"""Textual's POSIX driver, with frugal output, tolerant input and a measure of emoji widths."""

import os
import re
import select
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event
from typing import Any, cast

from textual import events
from textual.drivers.linux_driver import LinuxDriver

from tui.terminal.app import TerminalApp
from tui.terminal.keyboard import Keyboard
from tui.terminal.link import Link

# The Kitty keyboard protocol and the mouse pointer's shape. Old terminals print them as text.
_NEEDLESS = re.compile(r"\x1b\[[<>]\d*u$|\x1b\]22;")
_POLL_SECONDS = 0.05  # while the keyboard waits for the rest of a sequence


class _SelectableEvent(Event):
    """`select` can wait for it: its pipe holds a byte while it is set."""

    def __init__(self) -> None:
        super().__init__()
        self._reading, self._writing = os.pipe()

    def fileno(self) -> int:
        return self._reading

    def set(self) -> None:
        if not self.is_set():
            super().set()
            os.write(self._writing, b"!")

    def clear(self) -> None:
        if self.is_set():
            os.read(self._reading, 1)
            super().clear()


class TerminalDriver(LinuxDriver):
    _link: Link | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.exit_event: _SelectableEvent = _SelectableEvent()

    @property
    def link(self) -> Link:
        if self._link is None:
            self._link = Link(cast("int", sys.__stdout__ and sys.__stdout__.fileno()))
            self._link.start()
        return self._link

    def write(self, data: str) -> None:
        if not _NEEDLESS.match(data):
            self.link.write(data)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if not (self._key_thread and self._key_thread.is_alive()):
            return  # Resumed in the background. Another SIGCONT comes with `fg`.
        app = cast("TerminalApp", self._app)

        def measured(glyph_set: str) -> None:
            self._loop.call_soon_threadsafe(app.call_later, app.terminal_measured, glyph_set)

        def plain_emoji(width: int) -> None:
            # Only a terminal that answers, and knows wide characters, is sent a U+FE0F.
            if width != 2:
                measured("ascii")
            elif app.wanted_glyphs == "auto":
                self.link.measure("❄️", lambda width: measured("emoji" if width == 2 else "safe"))

        def ambiguous(width: int) -> None:
            # East Asian settings draw lines and dots two cells wide.
            if width != 2:
                measured("ascii")
            else:
                self.link.measure("🏃", plain_emoji)

        if app.glyph_set == "ascii":
            self.link.measure("", lambda width: None)  # Still tells whether it answers.
        else:
            self.link.measure("─·", ambiguous)

    def stop_application_mode(self) -> None:
        self.link.settle()
        super().stop_application_mode()

    def close(self) -> None:
        if self._link:
            self._link.close()
        self._link = None
        super().close()

    def suspend(self) -> None:
        """Ctrl-Z: stop the whole job. Where no shell could resume it, the system refuses."""
        self._give_back()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self._take_again()

    # A signal can arrive in mid-frame, so its work waits for the event loop.

    def _sigtstp_application(self, *_: object) -> None:
        def stop() -> None:
            self._give_back()
            os.kill(os.getpid(), signal.SIGSTOP)
            self._take_again()

        self._soon(stop)

    def _sigcont_application(self, *_: object) -> None:
        self._soon(self._take_again)

    def _soon(self, work: Callable[[], None]) -> None:
        def unless_ending() -> None:
            if self._app.is_running and not self._app._exit:
                work()

        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(unless_ending)

    def _give_back(self) -> None:
        if self._key_thread and self._key_thread.is_alive():
            self.suspend_application_mode()

    def _take_again(self) -> None:
        """After SIGSTOP the terminal was never given back, but the shell has reset it since."""
        self._give_back()
        self.start_application_mode()
        self._app.screen.refresh(layout=True)

    def _run_input_thread(self) -> None:
        """Textual would swallow an error here. `launch` reports it, as that of any thread."""
        self.run_input_thread()

    def run_input_thread(self) -> None:
        """It sleeps until there is input, or Textual tells it to stop."""
        keyboard = Keyboard()
        while not self.exit_event.is_set():
            data, timeout = b"", _POLL_SECONDS if keyboard.waiting else None
            if self.fileno in select.select([self.fileno, self.exit_event], [], [], timeout)[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except BlockingIOError:
                    continue
                except OSError:
                    pass
                if not data:  # A hang-up, even if no signal told of it.
                    self._loop.call_soon_threadsafe(self._app.exit)
                    return
            for event in keyboard.feed(data, time.monotonic()):
                if isinstance(event, events.CursorPosition):
                    self.link.position_reported(event.x)
                else:
                    self.link.key_pressed()
                    self.process_message(event)

    def _get_terminal_size(self) -> tuple[int, int]:
        width = height = 0
        with suppress(OSError):
            width, height = os.get_terminal_size(self.fileno)
        self.link.new_size = size = (min(width, 1000) or 80, min(height, 300) or 24)
        self.link.write("")
        return size

    def _request_terminal_sync_mode_support(self) -> None:
        """A frame is one write anyway, and old terminals print part of this question."""

    def _query_in_band_window_resize(self) -> None:
        """SIGWINCH is enough, and old terminals print part of this question."""
