"""What every game shares: its content, the way to play it, its recording and its bots."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from core.games import replay, start

if TYPE_CHECKING:
    from core.play.arena import compete
    from core.play.game import Game
    from core.play.recording import Recording

__all__ = ["Game", "Recording", "compete", "replay", "start"]
_HOMES = {"Game": "game", "Recording": "recording", "compete": "arena"}


def __getattr__(name: str) -> object:
    """Every command imports this package, and few need the arena."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{__name__}.{_HOMES[name]}:{name}")
