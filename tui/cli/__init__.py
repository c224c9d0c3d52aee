"""The `triptych` command. Handlers import what they need, so that each command starts quickly.

This module imports almost nothing, so that Ctrl-C is handled from the first moment.
"""

import gc
import os
import signal
import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Without `arguments` it is the program itself, and sets up the process."""
    if arguments is not None:
        return _run(arguments)
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    try:
        signal.signal(signal.SIGINT, interrupt)
        _prepare_process()
        return _run(sys.argv[1:])
    except BaseException as error:
        # An interrupted import can fail with any kind of error.
        if not (interrupted or isinstance(error, KeyboardInterrupt)):
            raise
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        print("triptych: stopped", file=sys.stderr)
        return 130
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # No traceback on the way out either.
        gc.freeze()  # Or Python would look through every object on the way out: a tenth of a start.


def _run(arguments: Sequence[str]) -> int:
    from tui.cli.commands import run

    return run(arguments)


def _prepare_process() -> None:
    gc.set_threshold(20_000)  # Importing makes many objects and no garbage: this saves a tenth.
    sys.unraisablehook = _stop_if_interrupted
    if sys.stderr is None:  # `print` would send warnings to standard output, among the JSON.
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            # Like a file, what is piped in is UTF-8. Windows would use its code page both ways.
            as_file = not stream.isatty() and (stream is sys.stdin or os.name == "nt")
            reconfigure(encoding="utf-8" if as_file else None, errors="replace")


def _stop_if_interrupted(details: "sys.UnraisableHookArgs") -> None:
    """Ctrl-C inside a finalizer cannot be raised. Python would print it, and carry on."""
    if details.exc_type is KeyboardInterrupt:
        os._exit(130)
    sys.__unraisablehook__(details)
