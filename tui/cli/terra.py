"""`triptych terra`: play, run, match, generate, labyrinths and schema."""

import json
import sys
from argparse import ArgumentTypeError, Namespace
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from core.chance import seed_or_fresh
from core.errors import BadInput, unknown
from core.store.files import map_text
from core.text import as_name, counted
from tui.cli.options import open_screen, print_json
from tui.cli.parser import MATCH, Flags, Parser, size, whole
from tui.cli.playing.matches import play_match, wins_and_draws
from tui.cli.playing.recorded import last_left
from tui.session import Session

if TYPE_CHECKING:
    from core.terra import Labyrinth, Terra
    from core.terra.model.locations import Location
    from core.terra.model.things import Level, Rules

_SHAPING = ("size", "players", "bears", "locations")
_WILD_COUNTS = ("pace", "pits", "river")
_LABYRINTH = "--size --bears --rules --pace --pits --river"


def add_commands(commands: Parser) -> None:
    terra = commands.group("terra", "TerraIncognita: a labyrinth that only the referee sees", _OWN)
    a_game = f"--seed {_LABYRINTH} --players --bots --locations --rounds"
    for name, handler, more in ("play", _play, "--notebook"), ("run", _run, "--json --continue"):
        parser = terra.command(name, handler, f"{a_game} {more}")
        parser.add_argument("map", nargs="?", metavar="MAP", help="a file or a built-in name")
    terra.command("generate", _generate, f"{a_game} --notebook").set_defaults(map=None)
    terra.command("labyrinths", _list_labyrinths)
    terra.command("schema", _print_schema)
    match = terra.command("match", _match, f"{MATCH} {_LABYRINTH}")
    about = "random, explorer or hunter"
    match.add_argument("--bots", type=_levels, required=True, metavar="LEVEL,...", help=about)
    match.set_defaults(games=100)


def add_arena_options(parser: Parser) -> list[str]:
    parser.add_argument("--rules", type=as_name, choices=("classic", "wilds"))
    parser.add_argument("--size", **_OWN["--size"])
    return ["rules", "size"]


def _play(options: Namespace) -> int:
    """Play on the message-log screen; without a map or players, against a bot."""
    from core.terra import Terra
    from core.terra.model.things import Level
    from tui.terra.screens.local_game import LocalGame

    if not (options.map or options.bots) and options.players is None:
        options.bots = [Level.HUNTER if _rules(options).wild else Level.EXPLORER]
    seed = seed_or_fresh(options.seed)
    game = Terra(_labyrinth(options, seed), seed)
    with _programs(game, options):
        return open_screen(options, lambda: LocalGame(game))


def _run(options: Namespace) -> None:
    """Play by lines on standard input and output."""
    from core.terra import Terra
    from tui.cli.playing.lines import at_a_keyboard, play_by_lines
    from tui.keeper import Keeper
    from tui.terra.by_lines import Telling

    session, seed, keeper = Session(), seed_or_fresh(options.seed), None
    save = last_left(session.store, "terra") if options.go_on else None
    state = session.store.load(save) if save else {}
    game = Terra.from_state(state) if save else Terra(_labyrinth(options, seed), seed)
    if save or at_a_keyboard(options):
        from core.terra.formats.desk import read_desk
        from tui.terra.records import snapshot

        keeper = Keeper(partial(snapshot, game, *read_desk(state.get("desk", {}))))
        keeper.resume(session.store, save)
    with _programs(game, options):
        play_by_lines(Telling(game, at_a_keyboard(options)), options, keeper, session)
    # The seed gives the labyrinth away, so it waits until the game cannot go on.
    if options.seed is None and (game.result or not (keeper and keeper.slot)):
        print(f"seed {game.seed}", file=sys.stderr)


def _generate(options: Namespace) -> None:
    """Print a labyrinth file."""
    labyrinth = _labyrinth(options, seed := seed_or_fresh(options.seed))
    if options.seed is None:  # Shown only once it has served, so that an error stands alone.
        print(f"seed {seed}", file=sys.stderr)
    print(map_text(labyrinth.to_json()), end="")


def _match(options: Namespace) -> None:
    """Let bots play each other, with the seats rotated."""
    from core.terra import starter
    from core.terra.generator import USUAL_SIZE

    bears = 1 if options.bears is None else options.bears
    field = options.size or USUAL_SIZE
    start = starter(players=len(options.bots), size=field, bears=bears, rules=_rules(options))
    wins, draws = wins_and_draws(play_match(options, start, options.bots, "game"))
    if options.json:
        print_json({"games": options.games, "wins": wins, "draws": draws, "seed": options.seed})
        return
    print(counted(options.games, "game"))
    for name, count in [*zip(options.bots, wins, strict=True), ("draws", draws)]:
        print(f"{name:<9}{count:>7}{count / options.games:>6.0%}")


def _list_labyrinths(options: Namespace) -> None:
    """List the built-in labyrinths."""
    from core.terra import Labyrinth
    from core.terra.formats.library import built_in

    for name, path in built_in().items():
        print(f"{name:<16}{Labyrinth.load(path).about.partition('. ')[0]}.")


def _print_schema(options: Namespace) -> None:
    """Print the JSON Schema of labyrinth files, for an editor."""
    from core.terra.formats.schema import labyrinth_schema

    print(json.dumps(labyrinth_schema(), indent=2))


def _labyrinth(options: Namespace, seed: int) -> "Labyrinth":
    from core.terra import generate
    from core.terra.formats.library import open_labyrinth
    from core.terra.model.things import Level, NotebookLevel, seats_for

    given = _given(options, _SHAPING)
    # In a save, where no program is ever named, an explorer has its seat.
    bots = [bot if isinstance(bot, Level) else Level.EXPLORER for bot in options.bots]
    if options.map is None:
        people = [None] * given.pop("players", 1)
        seated = seats_for([*people, *bots])
        labyrinth = generate(seed, players=seated, rules=_rules(options), **given)
    else:
        for name in given | _given(options, _WILD_COUNTS):
            raise BadInput(f"--{name} is for generated labyrinths; {options.map} has its own")
        labyrinth = open_labyrinth(options.map)
        seats = labyrinth.seats
        if (people_left := len(seats) - len(options.bots)) < 0:
            raise BadInput(f"{options.map}: more bots than its {counted(len(seats), 'seat')}")
        taken = zip(seats[people_left:], bots, strict=True)
        labyrinth.seats = (*seats[:people_left], *(replace(seat, bot=bot) for seat, bot in taken))
    labyrinth.round_limit = options.rounds or labyrinth.round_limit
    labyrinth.notebook = NotebookLevel(getattr(options, "notebook", None) or labyrinth.notebook)
    return labyrinth


def _rules(options: Namespace) -> "Rules":
    from core.terra.model.things import RULES

    return replace(RULES[options.rules], **_given(options, _WILD_COUNTS))


def _given(options: Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _programs(game: "Terra", options: Namespace) -> AbstractContextManager[None]:
    from core.terra.model.things import Level
    from tui.cli.playing.programs import against

    last_seats = zip(reversed(game.seats), reversed(options.bots), strict=False)
    return against(game, {seat: bot for seat, bot in last_seats if not isinstance(bot, Level)})


def _bots(text: str) -> "list[Level | str]":
    from core.play.entrants import is_command_line
    from core.terra.model.things import Level

    def is_program(word: str) -> bool:
        return as_name(word) not in list(Level) and is_command_line(word)

    return [word if is_program(word) else _levels(word)[0] for word in text.split(",")]


def _levels(text: str) -> "list[Level]":
    from core.terra.model.things import Level

    return [Level(name) for name in _names(text, "level", list(Level))]


def _locations(text: str) -> "list[Location]":
    from core.terra.model.locations import Location

    names = [] if as_name(text) == "none" else _names(text, "location", list(Location))
    return [Location(name) for name in names]


def _names(text: str, what: str, known: list[str]) -> list[str]:
    names = [as_name(name) for name in text.split(",")]
    for name in names:
        if name not in known:
            raise ArgumentTypeError(unknown(what, name, known))
    return names


def _count(most: int, about: str, least: int = 0) -> dict[str, Any]:
    return dict(type=whole(least, most), metavar="N", help=about)


_OWN: Flags = {
    "--size": dict(type=size, metavar="WxH", help="3x3 to 30x30 (default 5x5)"),
    "--bears": _count(900, "default 1"),
    "--rules": dict(
        type=as_name,
        choices=("classic", "wilds"),
        default="classic",
        help="the wilds add a dragon, pits and a river (default classic); a MAP has its own",
    ),
    "--pace": _count(1000, "rounds between the dragon's flights (wilds: 2); 0 for none"),
    "--pits": _count(100, "pits in the loop (wilds: 3); 0 for none"),
    "--river": _count(100, "tiles of river (wilds: 3); 0 for none"),
    "--players": _count(6, "people (default 1)"),
    "--bots": dict(
        type=_bots,
        default=[],
        metavar="BOT,...",
        help="random, explorer, hunter or a command line; with a MAP they take its last seats",
    ),
    "--locations": dict(
        type=_locations, metavar="KIND,...", help="default: one of each, or 'none'"
    ),
    "--rounds": _count(1_000_000, "a draw after this round", least=1),
    "--notebook": dict(
        type=as_name,
        choices=("full", "own", "off"),
        help="what the notebook works out: all, your own steps, or nothing (default full)",
    ),
}
