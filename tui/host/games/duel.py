"""A Warband duel. A seat sees its own round; a watcher sees only what has been fought.

The seed never leaves the host, even at the end, since every shop follows from it.
"""

import time
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Self

from core.errors import BadInput, Refused
from core.play.recording import Recording, follow
from core.warband.game import FIRST_RIVAL, Warband, duel_recording
from core.warband.match import Match
from core.warband.rivals.bots import think
from core.warband.seat import Seat
from tui.host.games.hosted import HostedGame, Json

UNREADY = "unready"  # A duel's own command. It removes a `fight`, and is not recorded itself.

_FIGHT_SECONDS = 30  # Added to the clock, so that watching a fight costs no time to shop.
_BOT_SECONDS = 0.05  # A stand-in thinks on the host's event loop.


class Duel(HostedGame):
    TITLE = "Warband"
    SEATS = range(2, 3)
    TURN = "round"
    RATED = True

    def __init__(self, seed: int, names: tuple[str, str]) -> None:
        self._match, self._names = Match(seed), names
        self._history = [self._match.public]

    @classmethod
    def start(
        cls, options: Mapping[str, Any], people: Sequence[str], seats: int, seed: int
    ) -> Self:
        first, second = people
        return cls(seed, (first, second))

    @classmethod
    def describe(cls, options: Mapping[str, Any]) -> str:
        if options:
            raise BadInput("a duel has no options")
        return "a rated duel"

    @classmethod
    def resume(cls, state: Json) -> Self:
        recording = Recording.from_json(state, "the duel")
        if recording.rules != Warband.RULES or recording.options.keys() != {"a", "b"}:
            raise BadInput("not a duel under these rules")
        duel = cls(recording.seed, (recording.options["a"], recording.options["b"]))

        def play(line: str) -> None:
            duel._match.play_marked(line)
            duel._note_public()

        follow(recording, play)
        return duel

    def state(self) -> Json:
        return duel_recording(self._match, self._names).to_json()

    def view(self, seat: str | None, since: int) -> Json:
        if seat is None:
            return {"names": self._names, "new": [it.to_json() for it in self._history[since:]]}
        return {"names": self._names, "own": self._match.view(self._names.index(seat)).to_json()}

    def play(self, seat: str, command: str) -> None:
        if command == UNREADY:
            self._take_back_ready(self._names.index(seat))
        else:
            self._match.play(self._names.index(seat), command)
            self._note_public()

    def time_out(self, seat: str) -> None:
        self._match.time_out(self._names.index(seat))
        self._note_public()

    def play_bot(self, seat: str) -> None:
        match, number = self._match, self._names.index(seat)
        deadline = time.thread_time() + _BOT_SECONDS
        scratch = Seat(match.seed, match.view(number))
        plan = think(scratch, match.seed, FIRST_RIVAL, lambda: time.thread_time() > deadline)
        try:
            for command in plan:
                match.play(number, command)
        except Refused:  # The seat's owner had used up the round's commands.
            match.time_out(number)
        self._note_public()

    def has_resigned(self, seat: str) -> bool:
        return False  # Resigning ends a duel, so nobody is left out of one that goes on.

    @property
    def names(self) -> Sequence[str]:
        return self._names

    @property
    def waiting_for(self) -> Sequence[str]:
        if self._match.public.ending:
            return []
        return [name for seat, name in enumerate(self._names) if not self._match.view(seat).ready]

    @property
    def turn(self) -> Hashable:
        return self.round

    @property
    def extra_seconds(self) -> int:
        last = self._match.public.last
        return _FIGHT_SECONDS if last and last.contested else 0

    @property
    def round(self) -> int:
        return self._match.public.round

    @property
    def events(self) -> int:
        return len(self._history)

    @property
    def winner(self) -> str | None:
        ending = self._match.public.ending
        return None if ending is None or ending.winner is None else self._names[ending.winner]

    def _take_back_ready(self, number: int) -> None:
        """The seat plays its round again, without the `fight` that ended it."""
        match = self._match
        if match.public.ending or not match.view(number).ready:
            raise Refused("Too late to take that back: the round has been fought.")
        seats = list(match.seats)
        seats[number] = seats[number].restarted()
        for command in match.seats[number].commands[:-1]:
            seats[number].send(command)
        match.seats = seats[0], seats[1]

    def _note_public(self) -> None:
        if self._match.public is not self._history[-1]:
            self._history.append(self._match.public)
