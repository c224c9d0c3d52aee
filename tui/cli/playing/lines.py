"""The one loop for playing by lines, on standard input and output."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

from core.errors import BadInput, NotSaved, Refused
from core.store.backlog import RETRY_SECONDS
from core.text import plain
from tui.cli.options import print_json
from tui.keeper import TAKEN, Keeper, Recorder
from tui.session import Session

if TYPE_CHECKING:
    from tui.narrator import Narrator

LONGEST_LINE = 2000


def at_a_keyboard(options: Namespace) -> bool:
    """Then the game is saved, as on the screen. A script's game leaves nothing behind."""
    return bool(sys.stdin and sys.stdin.isatty()) and not options.json


def play_by_lines(
    narrator: "Narrator[Any]",
    options: Namespace,
    keeper: Keeper | None = None,
    session: Session | None = None,
) -> None:
    """Until the input ends or says `quit`."""
    game, session, refusals = narrator.game, session or Session(), []
    stepwise = options.json and narrator.STATE_A_LINE

    def show(refused: str | None = None) -> None:
        said, narrator.said = narrator.said, []
        if stepwise:
            print_json(game.summary() | {"refused": refused})
        for line in () if options.json else chain(*said):
            print(line, flush=True)
        sys.stdout.flush()
        if cause := session.unsaved():
            print(f"Not saved: {cause}. It is tried again every few seconds.", file=sys.stderr)

    narrator.begin()
    if keeper:
        keeper.open(session)
    show()
    asked, typed = False, at_a_keyboard(options)

    def must_ask() -> bool:
        return bool(session.unsaved()) and typed and not asked

    for number in count(1):
        if game.result and typed and not (narrator.LINGERS or session.unsaved()):
            break
        try:
            with _trying_again(session):
                line = _read_line(number)
        except KeyboardInterrupt:
            if not must_ask():
                raise
            line = "quit"
        if line.lower() == "quit":
            if not (asked := must_ask()):
                break
            print("Your last moves are not saved. Type quit again to leave without them.")
            continue
        if not (line or stepwise):
            continue
        reason, asked = None, False
        try:
            if not narrator.answer(line):
                narrator.play(line)
        except Refused as refusal:
            reason = plain(str(refusal))
            refusals.append({"line": number, "reason": reason})
            narrator.say([narrator.REFUSAL.format(line=number, reason=reason)])
        if isinstance(keeper, Recorder) and narrator.game is not game:  # It was taken up again.
            game = narrator.game
            keeper = Recorder(game, saving=keeper.saving)
            keeper.open(session)
        if keeper:
            (keeper.drop if game.result else keeper.keep)()
            if keeper.taken:
                raise Refused(TAKEN)
        show(reason)
    if not options.json:
        narrator.end()
        show()
    elif not stepwise:
        print_json(game.report() | {"refused": refusals})
    if cause := session.unsaved():
        raise NotSaved(f"not saved: {cause}")


def _read_line(number: int) -> str:
    """The end of the input reads as `quit`."""
    line = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
    if len(line.rstrip("\n")) > LONGEST_LINE:
        raise BadInput(f"standard input: line {number}: longer than {LONGEST_LINE} characters")
    return line.lstrip("\ufeff").strip() if line else "quit"


@contextmanager
def _trying_again(session: Session) -> Iterator[None]:
    """What is unsaved is tried again while the game stands still, until the player answers."""
    if not session.store.backlog.cause:
        yield
        return
    answered = Event()

    def retry() -> None:
        while not answered.wait(RETRY_SECONDS):
            session.unsaved()

    (thread := Thread(target=retry, daemon=True)).start()
    try:
        yield
    finally:
        answered.set()
        thread.join()
