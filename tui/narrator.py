"""A game's words, for playing it by lines: with a screen reader, a dumb terminal or a script."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from core.play.game import Game

Told = TypeVar("Told", bound=Game[Any])


class Narrator(Generic[Told]):
    """`play_by_lines` reads, keeps the game and prints. A narrator plays, and has its `say`."""

    REFUSAL = "Refused: {reason}"
    LINGERS = True  # At a keyboard, it still reads lines once the game is over.
    STATE_A_LINE = True  # With --json. Otherwise only the last state is printed.

    def __init__(self, game: Told) -> None:
        self.game = game
        self.said: list[Iterable[str]] = []

    def say(self, lines: Iterable[str]) -> None:
        """A generator runs only if its words are printed, which is before the next line is read."""
        self.said.append(lines)

    def begin(self) -> None:
        """Before the first line."""

    def play(self, line: str) -> None:
        """May raise Refused."""
        raise NotImplementedError

    def answer(self, line: str) -> bool:
        """Was the line a question, which costs nothing? A program is not answered."""
        if line.lower() in ("help", "?"):
            self.say(self.help())
            self.say(["quit: leaves the game."])
            return True
        return False

    def help(self) -> Iterable[str]:
        raise NotImplementedError

    def end(self) -> None:
        """After the last line."""
