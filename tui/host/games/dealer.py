"""Running one table: commands in, messages out, the bots' turns and the clock."""

import asyncio
import time
from collections.abc import Callable

from core.errors import Refused
from core.terra import Command, Terra
from tui.host.games.table import Table
from tui.host.lobby.archive import Archive
from tui.host.lobby.visitor import Visitor

_BOT_PACE = 0.3  # seconds a turn, once every person has resigned


class Dealer:
    """Until the game is over, nothing leaves here but the public set-up and the messages."""

    def __init__(self, table: Table, archive: Archive, changed: Callable[[], None]) -> None:
        self.table = table
        self._archive, self._changed = archive, changed
        self._heard: dict[Visitor, int] = {}  # how many messages each one here has been sent
        self._timer: asyncio.TimerHandle | None = None
        self._timed_turn: tuple[str | None, int] | None = None
        self._unsaved = False

    @property
    def deserted(self) -> bool:
        return not self._heard

    @property
    def game(self) -> Terra:
        if self.table.game is None:
            raise Refused("that game has not begun")
        return self.table.game

    def admit(self, visitor: Visitor) -> None:
        table = self.table
        seat = table.people.get(visitor.player)
        visitor.send(arrive=table.number, setup=self.game.setup.to_json(), seat=seat)
        self._heard[visitor] = 0
        self._wind_clock()
        self._tell(visitor, [remark.model_dump() for remark in table.remarks])
        self._tell_all()

    def dismiss(self, visitor: Visitor) -> None:
        if self._heard.pop(visitor, None) is not None:
            self._wind_clock()
            self._tell_all()

    def has(self, visitor: Visitor) -> bool:
        return visitor in self._heard

    def play(self, visitor: Visitor, command: Command) -> None:
        """The bots answer at once, so that commands typed ahead never come out of turn."""
        if (seat := self.table.people.get(visitor.player)) is None:
            raise Refused("you are watching; you can 'say' something")
        self.game.play(command, seat)
        self._let_bots_play()

    def say(self, text: str, name: str = "") -> None:
        self.table.remark(text, name)
        for visitor in self._heard:
            self._tell(visitor, [self.table.remarks[-1].model_dump()])

    def publish(self) -> None:
        """After any change: keep it, then tell it."""
        self.table.touched = time.time()
        failure = self._archive.keep(self.table)
        if failure and not self._unsaved:
            self.say(f"The host cannot save this table: {failure}. The game goes on.")
        self._unsaved = bool(failure)
        if self.table.game:
            self._wind_clock()
            self._tell_all()
        self._changed()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._timed_turn = None

    def _let_bots_play(self) -> None:
        while self.game.bot_to_play and not self.table.done:
            self.game.play_bot()

    def _wind_clock(self) -> None:
        """A table that nobody is at stands still, so no game runs out while all are away."""
        game = self.game
        seconds = _BOT_PACE if game.bot_to_play else self.table.wish.clock
        if self.deserted or game.outcome or not seconds:
            self.close()
        elif self._timed_turn != (game.turn, game.round):
            self.close()
            self._timed_turn = game.turn, game.round
            self._timer = asyncio.get_running_loop().call_later(seconds, self._time_is_up)

    def _time_is_up(self) -> None:
        if not self.game.play_bot():
            self.say(f"{self.game.turn} has run out of time.")
            self.game.play("end")
            self._let_bots_play()
        self.publish()

    def _tell_all(self) -> None:
        for visitor in self._heard:
            self._tell(visitor, [])

    def _tell(self, visitor: Visitor, remarks: list[dict[str, object]]) -> None:
        game, people = self.game, self.table.people
        here = {other.player for other in self._heard}
        clock = None
        if self._timer and not game.bot_to_play:
            clock = self._timer.when() - asyncio.get_running_loop().time()
        visitor.send(
            table=self.table.number,
            messages=[message.to_json() for message in game.messages[self._heard[visitor] :]],
            remarks=remarks,
            away=[name for player, name in people.items() if player not in here],
            watching=len(here - people.keys()),
            clock=clock,
            revealed=game.outcome and {"labyrinth": game.reveal().to_json(), "seed": game.seed},
        )
        self._heard[visitor] = len(game.messages)
