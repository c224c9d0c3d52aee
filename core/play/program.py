"""A user's program as a player: it gets a line of JSON, and answers with a command."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import ceil
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from core.errors import BadInput
from core.play.bots import Forfeit
from core.play.game import Json
from core.store.files import cause
from core.text import plain, quoted

MOST_OUTPUT = 4096  # bytes that it may have written and that were not asked for yet
MOST_ERRORS = 1 << 20  # bytes on standard error in one game
_GOODBYE = 1.0  # seconds in which it may end by itself
_GLANCE = 0.1
_FIRST_BREATH = 0.4
_ADOPT_ORPHANS = 36  # PR_SET_CHILD_SUBREAPER


def words_of(command_line: str) -> list[str]:
    """On Windows a backslash is part of a path."""
    text = command_line.replace("\\", "\\\\") if os.name == "nt" else command_line
    try:
        return shlex.split(text)
    except ValueError as error:
        raise BadInput(f"{quoted(command_line)}: {str(error).lower()}") from None


@contextmanager
def no_strays() -> Iterator[None]:
    """A daemon leaves its program's group and family. Linux can hand it to us, to be ended."""
    if sys.platform != "linux":
        yield
        return
    import ctypes

    import psutil

    me, prctl = psutil.Process(), ctypes.CDLL(None).prctl
    ours = me.children()
    prctl(_ADOPT_ORPHANS, 1)
    try:
        yield
    finally:
        with suppress(psutil.Error, OSError):
            while strays := [
                child
                for child in me.children()
                if child not in ours and os.getpgid(child.pid) != os.getpgrp()
            ]:
                for stray in strays:
                    stray.kill()
                    stray.wait()
        prctl(_ADOPT_ORPHANS, 0)


class Program:
    """It is started by the first question. `leave` ends it, and all that it has started."""

    def __init__(self, command_line: str, seconds: float) -> None:
        self.errors = bytearray()
        self._words, self._seconds = words_of(command_line), seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._guard: subprocess.Popen[bytes] | None = None

    def start_early(self) -> None:
        """Forfeit if it ends at once, as with a missing file or a syntax error."""
        process = self._start()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_FIRST_BREATH)
            raise Forfeit(self._how_it_ended(process))

    def command(self, view: Json) -> str:
        process = self._process or self._start()
        self._questions.put(view)
        answer = self._answer(process)
        if isinstance(answer, Forfeit):
            raise answer
        if answer is None:
            raise Forfeit(self._how_it_ended(process))
        return answer

    def leave(self, last: Json | None = None) -> None:
        """It is shown the `last` view, if there is one."""
        import psutil

        if not (process := self._process):
            return
        self._process, family = None, list[Any]()
        try:
            with suppress(psutil.Error):
                family = psutil.Process(process.pid).children(recursive=True)
            self._questions.put(last)
            self._questions.put(None)
            self._drain.join(_GOODBYE if last else 0)
        finally:
            for member in (process, *family):
                with suppress(psutil.Error):
                    member.kill()
            process.wait()
            if self._guard:
                self._guard.communicate()
            self._drain.join(_GOODBYE)

    def _answer(self, process: "subprocess.Popen[bytes]") -> str | Forfeit | None:
        """In slices, since a child of a program that has ended may hold its output open."""
        slices = ceil(self._seconds / _GLANCE)
        for _ in range(slices):
            has_ended = process.poll() is not None
            try:
                return self._answers.get(timeout=self._seconds / slices)
            except Empty:
                if has_ended:
                    return None
        unit = "second" if self._seconds == 1 else "seconds"
        return Forfeit(f"it took over {self._seconds:g} {unit} for a command")

    def _start(self) -> "subprocess.Popen[bytes]":
        pipe, group = subprocess.PIPE, None
        if os.name == "posix":
            # It ends the program's whole group once its input closes, even if we are killed.
            watch = ["/bin/sh", "-c", "read line; kill -KILL 0"]
            self._guard = subprocess.Popen(watch, stdin=pipe, process_group=0)
            group = self._guard.pid
        try:
            self._process = process = subprocess.Popen(
                self._words, stdin=pipe, stdout=pipe, stderr=pipe, process_group=group
            )
        except OSError as error:
            if self._guard:
                self._guard.communicate()
            raise Forfeit(f"it could not be started: {cause(error)}") from None
        self._questions: SimpleQueue[Json | None] = SimpleQueue()
        self._answers: SimpleQueue[str | Forfeit | None] = SimpleQueue()
        # Threads, since a program that does not read would block even a write.
        Thread(target=self._talk, args=(process.stdin, process.stdout), daemon=True).start()
        self._drain = Thread(target=self._keep_errors, args=(process.stderr,), daemon=True)
        self._drain.start()
        return process

    def _talk(self, its_input: IO[bytes], its_output: IO[bytes]) -> None:
        unread = b""
        with suppress(OSError, EOFError), its_output, its_input:
            while (view := self._questions.get()) is not None:
                its_input.write(json.dumps(view).encode() + b"\n")
                its_input.flush()
                if view["over"]:
                    its_input.close()
                    its_output.read(MOST_OUTPUT)  # A last word must not meet a closed pipe.
                    break
                while b"\n" not in unread and len(unread) <= MOST_OUTPUT:
                    unread += _read_some(its_output)
                if len(unread) > MOST_OUTPUT:
                    self._answers.put(Forfeit("it flooded its standard output"))
                    break
                line, _, unread = unread.partition(b"\n")
                self._answers.put(line.decode(errors="replace").strip())
        self._answers.put(None)

    def _keep_errors(self, stream: IO[bytes]) -> None:
        with suppress(OSError, EOFError), stream:
            while len(self.errors) <= MOST_ERRORS:
                self.errors += _read_some(stream)
            del self.errors[MOST_ERRORS:]
            self._answers.put(Forfeit("it flooded its standard error"))

    def _how_it_ended(self, process: "subprocess.Popen[bytes]") -> str:
        self._drain.join(_GLANCE)
        try:
            ending = f"it ended with status {process.wait(_GOODBYE)}"
        except subprocess.TimeoutExpired:
            ending = "it closed its input or output"
        last_words = self.errors.decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([ending, *(plain(line[:120]) for line in last_words)])


def _read_some(stream: IO[bytes]) -> bytes:
    if data := os.read(stream.fileno(), 1 << 16):
        return data
    raise EOFError
