"""What handlers share: the seed and the jobs that were asked for, output, and the screens."""

import csv
import json
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from core.batch import all_cores
from core.chance import fresh_seed
from core.errors import BadInput, Refused
from core.text import plain

if TYPE_CHECKING:
    from textual.screen import Screen

    from tui.session import Session

Step = TypeVar("Step")


def jobs_of(options: Namespace) -> int | str:
    return str(options.cluster) if options.cluster else options.jobs or all_cores()


def seed_of(options: Namespace) -> int:
    """The chosen seed, or a fresh one, which is shown."""
    if options.seed is None:
        options.seed = fresh_seed()
        print(f"seed {options.seed}", file=sys.stderr)
    return int(options.seed)


def open_screen(
    options: Namespace, first: "Callable[[], Screen[Any]]", session: "Session | None" = None
) -> int:
    """Run the app, beginning on the screen that `first` makes."""
    from tui.launch import launch

    return launch(first, getattr(options, "glyphs", None), session)


def with_progress(steps: Iterable[Step], share: Callable[[Step], float]) -> Step | None:
    """Work through `steps`, with a bar on standard error if that is a terminal. Gives the last."""
    if not sys.stderr.isatty():
        last = deque(steps, maxlen=1)
        return last[0] if last else None

    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: without one the workers can fork, which is quicker than starting anew.
    with Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("Fighting", total=1)
        shown, step = -1, None
        for step in steps:
            if (percent := int(100 * share(step))) != shown:  # Drawing takes longer than a battle.
                bar.update(task, completed=percent / 100, refresh=True)
                shown = percent
    return step


@contextmanager
def blamed_on(file: object) -> Iterator[None]:
    """Name the file in an error that comes of playing it."""
    try:
        yield
    except (BadInput, Refused) as fault:
        raise BadInput(f"{plain(str(file))}: {fault}") from None


def print_json(content: object) -> None:
    print(json.dumps(content))


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(map(_inert, row) for row in rows)


def _inert(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if not isinstance(value, str):
        return value
    text = plain(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
