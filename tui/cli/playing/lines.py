"""The one loop for playing by lines, on standard input and output."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from core.errors import BadInput, NotSaved, Refused
from core.text import plain
from tui.cli.options import print_json
from tui.keeper import TAKEN, Keeper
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
            print(f"Not saved: {cause}. It is tried again after each line.", file=sys.stderr)

    narrator.begin()
    if keeper:
        keeper.open(session)
    show()
    asked, lines = False, _input_lines(blank_too=stepwise)
    lingers = narrator.LINGERS or not at_a_keyboard(options)
    while (lingers or not game.result) and (numbered := next(lines, None)):
        number, line = numbered
        if line.lower() == "quit":
            if asked or not (at_a_keyboard(options) and session.unsaved()):
                break
            print("Your last moves are not saved. Type quit again to leave without them.")
            asked = True
            continue
        reason, asked = None, False
        try:
            if not narrator.answer(line):
                narrator.play(line)
        except Refused as refusal:
            reason = plain(str(refusal))
            refusals.append({"line": number, "reason": reason})
            narrator.say([narrator.REFUSAL.format(line=number, reason=reason)])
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


def _input_lines(blank_too: bool) -> Iterator[tuple[int, str]]:
    """With their numbers from 1."""
    number = 0
    while sys.stdin and (line := sys.stdin.readline(LONGEST_LINE + 1)):
        number += 1
        if len(line.rstrip("\n")) > LONGEST_LINE:
            raise BadInput(f"standard input: line {number}: longer than {LONGEST_LINE} characters")
        if (text := line.lstrip("\ufeff").strip()) or blank_too:
            yield number, text
