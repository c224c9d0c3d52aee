"""Output to a terminal at the far end of a link that may be slow.

Frames are never queued. While the link is busy they are merged into one picture, and only the
latest is sent. To learn how busy it is, the terminal is asked now and then for its cursor
position: the answer proves that all output before the question has arrived. On a slow link
the picture goes a few rows at a time, so that a key's reply never waits behind much.
"""

import os
import select
import time
from collections import deque
from collections.abc import Callable
from threading import Condition, Thread
from typing import NamedTuple

from tui.terminal.pace import Pace
from tui.terminal.picture import Picture, is_frame

ASK_POSITION = "\x1b[6n"
ASK_EVERY = 1000  # bytes, or a third of the window if that is less
PATIENCE = 2.0  # seconds, after which an answer counts as lost
BLIND_RATE = 28_000  # bytes a second of animation, for a terminal that never answers
BLIND_BURST = 2000  # bytes


class Question(NamedTuple):
    sent: int  # bytes, up to and including the question
    ahead: int  # how many of those had not yet arrived
    when: float
    answered: Callable[[int], None] | None


class Link(Thread):
    def __init__(self, descriptor: int) -> None:
        super().__init__(name="link", daemon=True)
        self.new_size: tuple[int, int] | None = None  # Set from a signal handler, so no lock.
        self._descriptor = descriptor
        self._picture = Picture()
        self._pace = Pace()
        self._changed = Condition()
        self._outbox: list[str] = []
        self._questions: deque[Question] = deque()
        self._sent = self._asked = self._arrived = 0
        self._answers = False
        self._busy_until = 0.0
        self._open = True

    @property
    def strained(self) -> bool:
        """Is the link too slow for what is being drawn?"""
        return self._pace.strained(time.monotonic())

    def write(self, data: str) -> None:
        with self._changed:
            if is_frame(data):
                self._picture.draw(data)
            else:
                self._outbox.append(data)
            self._changed.notify_all()

    def measure(self, text: str, answered: Callable[[int], None]) -> None:
        """Ask how many cells `text` takes. It is wiped in the same breath, so nobody sees it."""
        with self._changed:
            self._outbox.append(f"\x1b[1;1H{text}{ASK_POSITION}\x1b[1;1H    ")
            self._questions.append(self._question(answered))
            self._picture.forget(0)
            self._changed.notify_all()

    def start_afresh(self) -> None:
        """Trust nothing that the terminal shows, nor its pen and character set."""
        with self._changed:
            self._outbox.append("\x0f\x1b(B\x1b[m")
            self._picture.forget_all()
            self._changed.notify_all()

    def position_reported(self, x: int) -> None:
        with self._changed:
            if not self._questions:
                return
            question = self._questions.popleft()
            self._answers, self._arrived = True, question.sent
            self._pace.answered(question.ahead, time.monotonic() - question.when)
            self._changed.notify_all()
        if question.answered:
            question.answered(x)

    def key_pressed(self) -> None:
        """The reply to a key is no animation, and need not wait its turn."""
        with self._changed:
            self._busy_until = 0

    def settle(self) -> None:
        """Stop drawing, and wait for answers that would otherwise land at the shell's prompt."""
        with self._changed:
            self._picture = Picture()
            if self._answers:
                self._changed.wait_for(lambda: not self._questions, timeout=1)

    def close(self) -> None:
        with self._changed:
            self._open = False
            self._changed.notify_all()
        self.join(PATIENCE)

    def run(self) -> None:
        while data := self._next_output():
            try:
                while data:
                    try:
                        data = data[os.write(self._descriptor, data) :]
                    except BlockingIOError:  # Another program has set O_NONBLOCK.
                        select.select([], [self._descriptor], [])
            except OSError:
                return  # The terminal is gone. The input thread sees that too, and ends the app.

    def _next_output(self) -> bytes:
        with self._changed:
            while True:
                if size := self.new_size:
                    self.new_size = None
                    self._picture.resize(*size)
                text = "".join(self._outbox)
                self._outbox.clear()
                wait = self._delay() if self._picture.stale else None
                if wait is not None and wait <= 0:
                    text, wait = text + self._frame(), None
                if text or not self._open:
                    return text.encode(errors="replace")
                self._changed.wait(wait)

    @property
    def _room(self) -> int:
        return self._pace.window - (self._sent - self._arrived)

    def _question(self, answered: Callable[[int], None] | None = None) -> Question:
        return Question(self._sent, self._sent - self._arrived, time.monotonic(), answered)

    def _delay(self) -> float:
        """Seconds until the link can take another frame."""
        now = time.monotonic()
        if not self._answers:
            return self._busy_until - BLIND_BURST / BLIND_RATE - now
        if not self._questions or self._room > 0:
            return 0
        self._pace.filled(now)
        if (left := self._questions[0].when + PATIENCE - now) <= 0:
            self._arrived = self._questions.popleft().sent
        return left

    def _frame(self) -> str:
        text = self._picture.changes(self._room if self._answers else None)
        size, now = len(text.encode(errors="replace")), time.monotonic()
        self._sent += size
        self._busy_until = max(self._busy_until, now) + size / BLIND_RATE
        if self._answers and self._sent - self._asked >= min(ASK_EVERY, self._pace.window // 3):
            self._asked = self._sent
            self._questions.append(self._question())
            return text + ASK_POSITION
        return text
