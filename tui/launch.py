"""Starting the app on a real terminal, and ending it tidily whatever happens."""

import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from textual.screen import Screen

from core.errors import BadInput, unknown
from core.store.disk import sync_waiting
from core.store.files import write_file
from core.text import as_name
from tui.app import Triptych
from tui.session import Session
from tui.settings import GLYPH_CHOICES
from tui.terminal.capabilities import colour_depth


def launch(
    first: Callable[[], Screen[Any]], glyphs: str | None = None, session: Session | None = None
) -> int:
    """Run the app from the screen that `first` makes. Returns the exit status."""
    glyphs = glyphs or as_name(os.environ.get("TRIPTYCH_GLYPHS", "")) or None
    if glyphs not in (None, *GLYPH_CHOICES):
        raise BadInput(f"TRIPTYCH_GLYPHS: {unknown('glyph set', str(glyphs), GLYPH_CHOICES)}")
    if not (os.isatty(0) and os.isatty(1)) or os.environ.get("TERM") in ("dumb", "unknown"):
        raise BadInput(
            "the screens need a terminal (over SSH, use 'ssh -t'). Without one, use "
            "'triptych battle run', 'triptych dungeon run' or 'triptych terra run'"
        )
    app = Triptych(first, glyphs, session, colour_depth())
    signals: list[int] = []
    if sys.platform != "win32":
        from tui.terminal.driver import TerminalDriver

        app.driver_class = TerminalDriver
        _leave_on_signals(app, signals)
    _fail_with_threads(app)
    # A search in a thread holds the interpreter for this long each time the screen wants it.
    sys.setswitchinterval(0.001)
    # Small collections that skip all that was imported: a large one delays a key by 30 ms.
    gc.freeze()
    # A frame holds a few thousand objects for a moment, which should not set off a collection.
    gc.set_threshold(5000, 4)
    app.run()
    if cause := app.session.unsaved():
        print(f"triptych: your last changes were not saved: {cause}", file=sys.stderr)
    sync_waiting()  # A forked guest ends without running `atexit`.
    if isinstance(app.failure, BadInput) and app.session.may_use_files:
        raise app.failure
    if app.failure:
        print(_report(app, app.failure), file=sys.stderr)
        return 1
    return 128 + signals[0] if signals else 0


def _leave_on_signals(app: Triptych, received: list[int]) -> None:
    def leave(number: int, frame: object) -> None:
        received.append(number)
        signal.alarm(4)  # Ends the process even if a dead link blocks the goodbye.
        app.exit_soon()

    for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, leave)


def _fail_with_threads(app: Triptych) -> None:
    """Python would print a thread's error over the screen, and go on without the thread."""

    def fail(details: threading.ExceptHookArgs) -> None:
        if isinstance(details.exc_value, Exception):
            app.fail_soon(details.exc_value)

    threading.excepthook = fail


def _report(app: Triptych, failure: BaseException) -> str:
    apology = "Triptych met an unexpected error. Continue resumes your game."
    details = "".join(traceback.format_exception(failure))
    log = app.store.folder / "logs" / f"{datetime.now():%Y%m%d-%H%M%S}.log"
    with suppress(OSError):
        write_file(log, details)
        details = f"The details are in {log}"
    return f"{apology}\n{details}" if app.session.may_use_files else apology
