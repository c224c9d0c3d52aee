"""The one list of games, and starting or replaying one by its id, which names its packages.

Nothing of a game is imported until it is asked for, so that each command starts quickly.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from core.errors import BadInput, unknown

if TYPE_CHECKING:
    from core.play.game import Game
    from core.play.recording import Recording


class Listed(NamedTuple):
    in_turns: bool = True  # Its package has a `Game` of its name, and a `starter`.
    arena_seats: int = 0  # With none, it has no bots.
    sections: tuple[str, ...] = ()  # Of a pack. Its package has `SECTIONS` and `load_content`.


GAMES = {
    "battle": Listed(in_turns=False, sections=("units",)),
    "warband": Listed(arena_seats=2, sections=("clans", "perks", "relics", "rivals")),
    "dungeon": Listed(),
    "descent": Listed(
        arena_seats=1,
        sections=("descent.boons", "descent.kits", "descent.creatures", "descent.pieces.optional"),
    ),
    "terra": Listed(arena_seats=2),
}
KINDS = [kind for kind, game in GAMES.items() if game.in_turns]
SEATS = {kind: game.arena_seats for kind, game in GAMES.items() if game.arena_seats}


def content_of(kind: str, packs: Sequence[Any] = ()) -> Any:
    return resolve_name(f"core.{kind}:load_content")(packs=packs)


Start = Callable[[int, dict[str, str]], "Game[Any]"]
"""Makes a game from a seed and its seats' own options. Worker processes need it to pickle."""


def rules_of(kind: str) -> type[Game[Any]]:
    if kind not in KINDS:
        raise BadInput(unknown("game", kind, KINDS))
    rules: type[Game[Any]] = resolve_name(f"core.{kind}:{kind.title()}")
    return rules


def starter(kind: str, packs: Sequence[Any] = (), **options: Any) -> Start:
    """Loads a game's content once, for many games."""
    rules_of(kind)
    make: Start = resolve_name(f"core.{kind}:starter")(packs, **options)
    return make


def starter_for(
    rules: Callable[..., Game[Any]],
    load_content: Callable[..., object],
    packs: Sequence[Any],
    **options: object,
) -> Start:
    """For a game that is made of its content, a seed and options."""
    chosen = {name: str(value) for name, value in options.items()}
    return partial(_begin, rules, load_content(packs=packs), chosen)


def _begin(
    rules: Callable[..., Game[Any]],
    content: object,
    options: dict[str, str],
    seed: int,
    more: dict[str, str],
) -> Game[Any]:
    return rules(content, seed, options | more)


def start(kind: str, seed: int = 0, packs: Sequence[Any] = (), **options: Any) -> Game[Any]:
    """A new game. A pack is a file's path, or what the file would hold."""
    return starter(kind, packs, **options)(seed, {})


def replay(recording: Recording, source: str = "the recording") -> Game[Any]:
    """The game at the end of a recording, or BadInput that says why it cannot be played."""
    try:
        return rules_of(recording.game).replay(recording)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
