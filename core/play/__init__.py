"""What every game shares: its content, the way to play it, its recording and its bots."""

from core.play.arena import compete
from core.play.game import Game
from core.play.games import replay, start
from core.play.recording import Recording

__all__ = ["Game", "Recording", "compete", "replay", "start"]
