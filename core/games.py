"""The one list of games. A game's id names its packages in `core` and `tui`.

Nothing of a game is imported until it is asked for, so that each command starts quickly.
"""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple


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
