"""What every game that is played in turns offers to screens, scripts, bots and the host."""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from core.batch import Stop, never
from core.errors import BadInput, Refused, unknown
from core.play.recording import PAST_LOST, Recording
from core.text import quoted

if TYPE_CHECKING:
    from core.play.bots import Bot

View = TypeVar("View")
Json = dict[str, Any]

PLAYER = "player"  # the seat in a game for one
MARKS = "abcdefgh"  # In a recording of several seats, one of these begins each command.


class Result(NamedTuple):
    winner: str | None  # a seat
    reason: str


class Game(ABC, Generic[View]):
    """The same content, seed, options and commands give the same game.

    A seat is known by its name. Where none is given, `play` takes the first that the game waits
    for, and the other methods take the first of all.
    """

    KIND: ClassVar[str]
    STAGE: ClassVar[str] = "round"  # what a recording has a check for
    DAILY: ClassVar[Mapping[str, str]] = {}  # the options of its daily game

    seed: int
    options: Mapping[str, str] = {}
    programs: Mapping[str, "Bot[View]"] = {}
    """By seat, those that play in place of its built-in bot. A save never names one."""

    @property
    def seats(self) -> Sequence[str]:
        return (PLAYER,)

    @property
    def waiting_for(self) -> Sequence[str]:
        """The seats that must play now. There are none once the game is over."""
        return () if self.result else self.seats

    @property
    def stage(self) -> int:
        """The number of this round or floor."""
        return 1

    @property
    def clock(self) -> Hashable:
        """Changes whenever a new turn begins."""
        return self.stage

    @property
    @abstractmethod
    def result(self) -> Result | None: ...

    @abstractmethod
    def view(self, seat: str | None = None) -> View:
        """All that the seat may know, and nothing from which the rest would follow."""

    @abstractmethod
    def legal(self, seat: str | None = None) -> list[str]:
        """Commands that would be accepted now. Of those that name a tile, some are left out."""

    @abstractmethod
    def play(self, command: str, seat: str | None = None) -> Sequence[object]:
        """Gives what happened. Or it raises Refused, and has then changed nothing."""

    @abstractmethod
    def copy(self) -> Self:
        """A game that goes on by itself from here, to try things out in."""

    @staticmethod
    @abstractmethod
    def summarise(view: View, earlier: View | None = None) -> Json:
        """A view as JSON. A game that tells its story may leave out what was `earlier` told."""

    def summary(self, seat: str | None = None) -> Json:
        return self.summarise(self.view(seat))

    def report(self) -> Json:
        """The last state, as `run --json` and `replay --json` print it."""
        return self.summary()

    def bot(self, name: str, seat: str, stop: Stop = never) -> "Bot[View]":
        """A built-in one. Once `stop()` is true, it ends its turn with the best that it has."""
        raise BadInput(unknown("bot", name, ()))

    @property
    def score(self) -> int:
        """The first seat's, for a board of best games."""
        return int(bool(self.result and self.result.winner == self.seats[0]))

    @staticmethod
    def settled(commands: Sequence[str]) -> int:
        """How many of a game's recorded commands can no longer be taken back."""
        return len(commands)

    @abstractmethod
    def to_state(self) -> Json:
        """A save: the content and the position, which opens even after a rule is corrected."""

    @classmethod
    @abstractmethod
    def from_state(cls, state: Json) -> Self:
        """BadInput if it is damaged."""

    @property
    @abstractmethod
    def stored_content(self) -> Json: ...

    @property
    @abstractmethod
    def commands(self) -> Sequence[str]:
        """Those that stand, as `follow` takes them."""

    @abstractmethod
    def stages(self) -> Iterable[object]:
        """A little JSON on each round or floor so far. Recordings hold digests of it, so its
        form never changes."""

    @classmethod
    @abstractmethod
    def begin(cls, recording: Recording) -> Self:
        """The recorded game before its first command."""

    @property
    def beginning(self) -> Recording:
        return Recording(self.KIND, self.seed, dict(self.options), self.stored_content)

    @property
    def recording(self) -> Recording:
        return self.beginning._replace(commands=tuple(self.commands), checks=self._checks())

    def follow(self, line: str) -> Sequence[object]:
        """Play a recorded command."""
        if len(self.seats) == 1:
            return self.play(line)
        mark, _, command = line.partition(" ")
        if not (seat := dict(zip(MARKS, self.seats, strict=False)).get(mark)):
            raise Refused(f"{quoted(line)} should begin with its seat, such as 'a'.")
        return self.play(command, seat)

    @classmethod
    def replay(cls, recording: Recording) -> Self:
        """The game at the recording's end, or BadInput that says where it goes otherwise."""
        if PAST_LOST.items() <= recording.options.items():
            raise BadInput("this game's first moves were not kept, so it cannot be played again")
        game, fault = cls.begin(recording), ""
        for number, line in enumerate(recording.commands, 1):
            try:
                game.follow(line)
            except Refused as refusal:
                fault = f": command {number}, {quoted(line)}, is refused: {refusal}"
                break
        checks = game._checks()
        pairs = zip_longest(checks, recording.checks or checks)
        stage = next((n for n, (now, then) in enumerate(pairs, 1) if now != then), 0)
        if stage or fault:
            stage = stage or game.stage
            raise BadInput(f"{cls.STAGE} {stage} does not go as it was recorded{fault}")
        return game

    def _checks(self) -> tuple[str, ...]:
        texts = map(json.dumps, self.stages())
        return tuple(blake2b(text.encode(), digest_size=4).hexdigest() for text in texts)
