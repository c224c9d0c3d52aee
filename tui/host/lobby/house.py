"""Playing for the house. It thinks for seconds, so each round has a process of its own."""

import asyncio
import json
import logging
import os
import sys
import time
from pathlib import Path

from core.errors import Refused
from core.play.bots import play_turn
from core.play.game import Json
from core.warband import Warband
from tui.host.house import HOUSE
from tui.host.limits import HOUSE_SECONDS
from tui.host.lobby.crowd import Crowd
from tui.host.lobby.dealer import Dealer
from tui.host.protocol.news import Notice
from tui.host.python import output_of
from tui.session import Guest

_log = logging.getLogger(__name__)
_AT_ONCE = 2
_RETRY_SECONDS = 10


class House:
    """Its thinking is charged to its rival. With none left it waits, and never plays weaker."""

    def __init__(self, players: Path, thinking_seconds: float, crowd: Crowd) -> None:
        self._players, self._thinking_seconds, self._crowd = players, thinking_seconds, crowd
        self._rounds: dict[str, asyncio.Task[None]] = {}  # by the table's id
        self._heads = asyncio.Semaphore(_AT_ONCE)

    def check_allowance(self, player: str) -> None:
        self._allowance(player).thinking_left()

    def mind(self, dealer: Dealer) -> None:
        """Begin to think if the table waits for the house, or stop if it no longer does."""
        table = dealer.table
        if not (table.house and table.waits_for(table.house)):
            self.leave(dealer)
        elif table.id not in self._rounds:
            self._rounds[table.id] = asyncio.create_task(self._play(dealer, table.house))

    def leave(self, dealer: Dealer) -> None:
        if round := self._rounds.pop(dealer.table.id, None):
            round.cancel()

    async def _play(self, dealer: Dealer, house: str) -> None:
        table, game = dealer.table, dealer.game
        [rival] = table.people.keys() - {house}
        seat, told = table.people[house], False
        while True:
            try:
                async with self._heads:
                    self.check_allowance(rival)
                    job = game.game.to_state(), game.seat_of(seat), HOUSE[house].level
                    commands, seconds = await think(*job)
                break
            except Refused as refusal:
                if not told:
                    notice = Notice(text=f"{seat} must wait. {refusal}", urgent=True)
                    self._crowd.tell(rival, notice)
                told = True
            except OSError as error:
                _log.warning("table %s: the house has not played: %s", table.number, error.strerror)
            await asyncio.sleep(_RETRY_SECONDS)
        self._allowance(rival).charge(seconds)
        del self._rounds[table.id]
        for command in commands:
            dealer.move(seat, command)
        dealer.publish(seat)

    def _allowance(self, player: str) -> Guest:
        return Guest(self._players / player, thinking_seconds=self._thinking_seconds)


async def think(state: Json, seat: str, level: str) -> tuple[list[str], float]:
    """The seat's commands for this round, and the CPU-seconds that they took."""
    commands, seconds = json.loads(await output_of(__name__, json.dumps([state, seat, level])))
    return commands, seconds


def plan(state: Json, seat: str, level: str) -> list[str]:
    game, deadline = Warband.from_state(state), time.process_time() + HOUSE_SECONDS
    return play_turn(game, seat, game.bot(level, seat, lambda: time.process_time() > deadline))


if __name__ == "__main__":
    os.nice(10)
    print(json.dumps([plan(*json.load(sys.stdin)), time.process_time()]))
