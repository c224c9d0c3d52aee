"""The games that are played in turns, by name. Each is imported only when it is asked for."""

from pkgutil import resolve_name
from typing import Any

from core.errors import BadInput, unknown
from core.play.game import Game
from core.play.recording import Recording

KINDS = ("warband", "dungeon", "descent", "terra")


def rules_of(kind: str) -> type[Game[Any]]:
    if kind not in KINDS:
        raise BadInput(unknown("game", kind, KINDS))
    rules: type[Game[Any]] = resolve_name(f"core.{kind}:{kind.title()}")
    return rules


def replay(recording: Recording, source: str = "the recording") -> Game[Any]:
    """The game at the end of a recording, or BadInput that says why it cannot be played."""
    try:
        return rules_of(recording.game).replay(recording)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
