"""What the commands of recorded games share, and `triptych replay`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from core.errors import BadInput, Refused
from core.store.saves import SaveStore, saves_folder
from core.text import plain
from tui import games
from tui.cli.options import (
    Commands,
    Parser,
    add_command,
    add_jobs,
    add_json,
    add_seed,
    input_lines,
    open_screen,
    print_json,
    seed_of,
    whole,
)

if TYPE_CHECKING:
    from core.play.recording import Recorded
    from tui.kit.game_page import RecordedPage

Game = TypeVar("Game", bound="Recorded")


def add_commands(commands: Commands) -> None:
    replay = add_command(commands, "replay", _replay)
    replay.add_argument("file", type=Path, metavar="FILE", help="a recording")
    add_json(replay)


def add_start_options(parser: Parser) -> None:
    """`[--seed N | --daily] [--record FILE]`"""
    either = parser.add_mutually_exclusive_group()
    add_seed(either)
    either.add_argument("--daily", action="store_true", help="the same game for everyone today")
    parser.add_argument("--record", type=Path, metavar="FILE", help="keep a recording here")


def add_match_options(parser: Parser) -> None:
    """`[--games N] [--jobs N] [--seed N] [--json]`"""
    parser.add_argument(
        "--games", type=whole(1, 100_000), default=20, metavar="N", help="default 20"
    )
    add_jobs(parser)
    add_seed(parser)
    add_json(parser)


def play_on_screen(options: Namespace, page: "Callable[[], RecordedPage]") -> int:
    from tui.screens.daily import resumed_if_left

    return open_screen(options, lambda: resumed_if_left(page(), SaveStore(saves_folder())))


def start_of(options: Namespace, game: str) -> tuple[int, str | None]:
    """The seed, and the day if it is the daily game."""
    from tui.session import Session

    if options.record:
        _check_room_for_recording(options.record)
    return Session().daily(game) if options.daily else (seed_of(options), None)


def run_by_lines(
    game: Game, options: Namespace, describe: Callable[[Game, object], Iterable[str]]
) -> None:
    """Play standard input. `describe` gets what `play` returned: None at the start."""

    def show(happened: object, refused: str | None = None) -> None:
        if options.json:
            print_json(game.summary() | {"refused": refused})
        else:
            for line in [f"Refused: {refused}"] if refused else describe(game, happened):
                print(line)
        sys.stdout.flush()

    def record() -> None:
        if options.record:
            game.recording.write(options.record)

    record()
    show(None)
    for _, line in input_lines(blank_too=options.json):
        try:
            happened = game.play(line)
        except Refused as refusal:
            show(None, plain(str(refusal)))
        else:
            record()
            show(happened)


def _check_room_for_recording(path: Path) -> None:
    """An earlier recording may be replaced. Any other file was probably named by mistake."""
    from core.play.recording import Recording

    if path.is_file() and path.stat().st_size:
        try:
            Recording.load(path)
        except BadInput:
            raise BadInput(f"{path}: exists and is not a recording; choose another name") from None


def _replay(options: Namespace) -> int:
    """Show a recording. With --json, play it without a screen and print the last state."""
    from core.play.recording import Recording

    recording = Recording.load(options.file)
    game = games.replay(recording, plain(str(options.file)))
    if not options.json:
        return open_screen(options, lambda: games.viewer(recording))
    print_json(game.summary() | {"refused": None})
    return 0
