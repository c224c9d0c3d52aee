"""Bots, and the one loop in which they play."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import Generic

from core.errors import Refused
from core.play.game import Game, View
from core.text import joined, quoted

MOST_REFUSALS = 10  # in a row
MOST_COMMANDS = 500  # in one turn or round


class Forfeit(Exception):
    """A bot has lost its game by not playing it. The message gives the cause."""


class Bot(ABC, Generic[View]):
    """A view goes in, and a command comes out. It never holds the game."""

    forfeit = ""  # the cause, if it has

    @abstractmethod
    def command(self, view: View) -> str: ...

    def refused(self, refusal: Refused) -> None:
        """Its last command was refused. A bot that can learn from that need not raise it."""
        raise refusal

    def leave(self, view: View, over: str | None) -> None:
        """Its game has ended, or with None was broken off."""


def play_turn(game: Game[View], seat: str, bot: Bot[View]) -> list[str]:
    """Let a bot play the rest of its seat's turn. Gives the commands that were accepted.

    One that forfeits resigns, in a game where it can.
    """
    given: list[str] = []
    try:
        _play_turn(game, seat, bot, given)
    except Forfeit as forfeit:
        bot.forfeit = str(forfeit)
        with suppress(Refused):
            game.play("resign", seat)
            given.append("resign")
    return given


def _play_turn(game: Game[View], seat: str, bot: Bot[View], given: list[str]) -> None:
    turn, refused = game.clock, list[str]()
    while game.clock == turn and seat in game.waiting_for:
        if len(given) == MOST_COMMANDS:
            raise Forfeit(f"it gave {MOST_COMMANDS} commands without ending its turn")
        command = bot.command(game.view(seat))
        try:
            game.play(command, seat)
        except Refused as refusal:
            bot.refused(refusal)
            refused.append(command)
            if len(refused) == MOST_REFUSALS:
                lines = joined([quoted(line) for line in dict.fromkeys(refused[-2:])])
                cause = f"it was refused {MOST_REFUSALS} times in a row, last for {lines}"
                raise Forfeit(f"{cause}: {refusal}") from None
        else:
            given.append(command)
            refused.clear()


def let_bots_play(game: Game[View], bots: Mapping[str, Bot[View]]) -> None:
    """Until the game is over, a bot forfeits, or only seats without a bot are to play."""
    while seat := next((seat for seat in game.waiting_for if seat in bots), None):
        play_turn(game, seat, bots[seat])
        if bots[seat].forfeit:
            return
