"""A Warband duel. A seat sees its own round; a watcher sees only what has been fought.

The seed stays in the host until the duel is over, since every shop follows from it.
"""

import time
from collections.abc import Mapping, Sequence
from typing import Any, Self

from core.errors import BadInput, Refused
from core.play.bots import play_turn
from core.play.game import Json
from core.play.packs import Pack
from core.warband import Warband, load_content
from core.warband.deals import PICKED
from core.warband.game import FIRST_RIVAL
from tui.host.games.hosted import HostedGame
from tui.host.games.table import Table

_FIGHT_SECONDS = 30  # Added to the clock, so that watching a fight costs no time to shop.
_BOT_SECONDS = 0.05  # A stand-in thinks on the host's event loop.


class AtTable(HostedGame[Warband]):
    SEATS = range(2, 3)
    TURN = "round"
    DUEL = True

    @classmethod
    def start(cls, table: Table, people: Sequence[str], packs: Sequence[Pack]) -> Self:
        captains = {"captain_a": PICKED, "captain_b": PICKED}
        names = dict(zip("ab", people, strict=True))
        return cls(Warband(load_content(packs), table.seed, names | captains))

    @classmethod
    def describe(cls, options: Mapping[str, Any]) -> str:
        if options:
            raise BadInput("a duel has no options")
        return "a rated duel"

    def view(self, seat: str | None, since: int) -> Json:
        view: Json = {"names": self.names}
        if not since:
            view["content"] = self.game.stored_content
        if seat is None:
            return view | {"new": [public.to_json() for public in self.game.match.history[since:]]}
        return view | {"own": self.game.view(self.seat_of(seat)).to_json()}

    def time_out(self, seat: str) -> None:
        self.game.match.time_out(self.names.index(seat))

    def captain(self, seat: str) -> str | None:
        content, clans = self.game.content, self.game.view(self.seat_of(seat)).band.clans
        return content.unit_name(content.clan[clans[0]].captain) if clans else None

    def play_bot(self, seat: str) -> None:
        deadline, own = time.thread_time() + _BOT_SECONDS, self.seat_of(seat)
        bot = self.game.bot(FIRST_RIVAL, own, lambda: time.thread_time() > deadline)
        try:
            play_turn(self.game, own, bot)
        except Refused:  # The seat's owner had used up the round's commands.
            self.time_out(seat)

    @property
    def names(self) -> Sequence[str]:
        return [self.game.options.get(seat, "") for seat in self.game.seats]

    @property
    def extra_seconds(self) -> int:
        last = self.game.match.public.last
        return _FIGHT_SECONDS if last and last.contested else 0

    @property
    def events(self) -> int:
        return len(self.game.match.history)
