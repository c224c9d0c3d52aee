"""The real program on a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

TRIPTYCH = str(Path(sys.executable).with_name("triptych"))


class Terminal:
    """Runs a command. With `widths`, a function of text, it answers questions about the cursor."""

    def __init__(self, *command, size=(80, 24), widths=None, **environment):
        self.master, self.slave = pty.openpty()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.output = b""
        self._widths, self._answered = widths, 0
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, **environment},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def resize(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, keys):
        os.write(self.master, keys.encode() if isinstance(keys, str) else keys)

    def read(self, seconds=0.05, most=65536):
        """Takes whatever arrives first within the time."""
        if not select.select([self.master], [], [], seconds)[0]:
            return b""
        data = os.read(self.master, most)
        self.output += data
        while self._widths and (end := self.output.find(b"\x1b[6n", self._answered)) >= 0:
            text = self.output[self._answered : end].rpartition(b"H")[2].decode(errors="ignore")
            self.send(f"\x1b[1;{self._widths(text) + 1}R")
            self._answered = end + 4
        return data

    def watch(self, seconds):
        """All that arrives within the time."""
        start, deadline = len(self.output), time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.read(left)
        return self.output[start:]

    @property
    def text(self):
        """The screen, replayed from cursor moves and text."""
        from tui.kit.glyphs import cells

        grid, x, y = {}, 0, 0
        output = self.output.decode(errors="ignore")
        for numbers, code, text in re.findall(r"\x1b\[([^A-Za-z]*)(.)|([^\x00-\x1f]+)", output):
            if code == "H":
                y, x = (int(number) - 1 for number in numbers.split(";"))
            elif code == "C":
                x += int(numbers)
            for letter, width in cells(text):
                grid.setdefault(y, {}).update(enumerate([letter, ""][:width], x))
                x += width
        return "\n".join("".join(row[x] for x in sorted(row)) for _, row in sorted(grid.items()))

    def expect(self, wanted, seconds=30):
        """Waits for some text on the screen, or for a function to return true."""
        deadline = time.monotonic() + seconds
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < deadline, f"never saw {wanted!r} in\n{self.text}"
            self.watch(0.05)

    def wait(self, seconds=15):
        """The exit status."""
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "the program did not end"
            time.sleep(0.02) if self.master is None else self.read()
        while self.master is not None and self.read():
            pass
        return self.process.returncode
