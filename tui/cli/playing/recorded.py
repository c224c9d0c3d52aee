"""What the commands of Warband and the Descent share, and `triptych replay`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.chance import seed_or_fresh
from core.errors import BadInput
from core.store.saves import Save, SaveStore
from core.text import plain
from tui import games
from tui.cli.options import open_screen, print_json
from tui.cli.parser import Parser
from tui.session import Session

if TYPE_CHECKING:
    from core.play.game import Game

Begin = Callable[[int, dict[str, str]], "Game[Any]"]
"""Makes a game from a seed and the options of a daily game, if it is one."""


def add_commands(commands: Parser) -> None:
    replay = commands.command("replay", _replay, "--json")
    replay.add_argument("file", type=Path, metavar="FILE", help="a recording")


def last_left(store: SaveStore, kind: str) -> Save:
    if save := store.latest_autosave(kind):
        return save
    for save in store.saves():
        if save.automatic and save.path.name.startswith(kind):
            raise BadInput(f"--continue: {save.path}: {save.problem}")
    raise BadInput(f"--continue: no game of {games.ALL[kind].name} is in progress")


def play_on_screen(options: Namespace, kind: str, begin: Begin, **for_page: Any) -> int:
    from tui.keeper import Recorder

    session = Session()
    game, save = _game(options, session, kind, begin)

    def page() -> Any:
        page = games.ALL[kind].module("entry").page(game, **for_page)
        assert isinstance(page.keeper, Recorder)
        page.keeper.record_to = options.record
        page.keeper.resume(session.store, save)
        return page

    with _rival_program(game, options):
        return open_screen(options, page, session)


def run_by_lines(options: Namespace, kind: str, begin: Begin) -> None:
    from tui.cli.playing.lines import at_a_keyboard, play_by_lines
    from tui.keeper import Recorder

    session, saving = Session(), at_a_keyboard(options) or options.go_on
    game, save = _game(options, session, kind, begin, saving)
    recorder = Recorder(game, options.record, saving)
    recorder.resume(session.store, save)
    with _rival_program(game, options):
        play_by_lines(games.ALL[kind].module("by_lines").Telling(game), options, recorder, session)


def _rival_program(game: "Game[Any]", options: Namespace) -> AbstractContextManager[None]:
    from tui.cli.playing.programs import against

    named = "program" in game.options and getattr(options, "rival", None)
    return against(game, {game.seats[-1]: named} if named else {})


def _game(
    options: Namespace, session: Session, kind: str, begin: Begin, saving: bool = True
) -> "tuple[Game[Any], Save | None]":
    """The game that the options ask for, and the save that it goes on from."""
    from core.games import rules_of
    from tui.keeper import left_unfinished, origin, todays_game

    if (options.daily or options.go_on) and (options.packs or getattr(options, "units", None)):
        flag, reason = (
            ("--daily", "is the same for everyone")
            if options.daily
            else ("--continue", "keeps what it began with")
        )
        raise BadInput(f"{flag} takes no --pack or --units: that game {reason}")
    save: Save | None
    if options.go_on:
        save = last_left(session.store, kind)
    else:
        daily = todays_game(session, kind) if options.daily else None
        game = begin(*daily or (seed_or_fresh(options.seed), {}))
        save = left_unfinished(session.store, game) if saving else None
    if save:
        game = rules_of(kind).from_state(session.store.load(save))
    if options.record:
        _make_room_for_recording(options.record, game, options.replace)
    if options.seed is None and not options.go_on:  # Only now, so that an error stands alone.
        print(origin(game), file=sys.stderr)
    return game, save


def _make_room_for_recording(path: Path, game: "Game[Any]", replace: bool) -> None:
    """A file that is no recording was probably named by mistake, so nothing replaces it."""
    from core.play.recording import Recording

    if path.is_file() and path.stat().st_size:
        try:
            earlier = Recording.load(path)
        except BadInput:
            raise BadInput(f"{path}: exists and is not a recording; choose another name") from None
        if earlier.commands and not replace:
            if earlier.begins_as(game.beginning):
                return
            raise BadInput(f"{path}: holds another game; choose another name, or add --replace")
    game.recording.write(path)


def _replay(options: Namespace) -> int:
    """Show a recording. With --json, play it without a screen and print the last state."""
    from core.games import replay
    from core.play.recording import Recording

    game = replay(Recording.load(options.file), plain(str(options.file)))
    if not options.json:
        return open_screen(options, lambda: games.viewer(game.recording))
    print_json(game.report() | {"refused": None})
    return 0
