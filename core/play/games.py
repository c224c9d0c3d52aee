"""Starting and replaying a game that is played in turns, by its name."""

from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Any

from core.errors import BadInput, unknown
from core.games import KINDS
from core.play.game import Game
from core.play.recording import Recording

Start = Callable[[int, dict[str, str]], Game[Any]]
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
