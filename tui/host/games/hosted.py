"""What the host needs from a game. A hosted game is one subclass of this, and its screen."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar, Self

Json = dict[str, Any]


class HostedGame(ABC):
    """A seat is known by its player's name. A watcher has none."""

    TITLE: ClassVar[str]
    SEATS: ClassVar[range]
    TURN: ClassVar[str] = "turn"  # what players call one run of the clock
    RATED: ClassVar[bool] = False  # A duel: two people, no bots, and it counts for the ladder.

    @classmethod
    @abstractmethod
    def start(
        cls, options: Mapping[str, Any], people: Sequence[str], seats: int, seed: int
    ) -> Self:
        """With bots in the seats that are left. BadInput if the options do not fit."""

    @classmethod
    @abstractmethod
    def describe(cls, options: Mapping[str, Any]) -> str:
        """The options in a few words."""

    @classmethod
    @abstractmethod
    def resume(cls, state: Json) -> Self:
        """The game that `state()` came from. BadInput if it is damaged."""

    @abstractmethod
    def state(self) -> Json:
        """Everything, secrets included."""

    @abstractmethod
    def view(self, seat: str | None, since: int) -> Json:
        """All that a seat may see. It already knows the first `since` events."""

    @abstractmethod
    def play(self, seat: str, command: str) -> None:
        """Refused changes nothing."""

    @abstractmethod
    def time_out(self, seat: str) -> None:
        """End the turn of a seat that the game waits for."""

    @abstractmethod
    def play_bot(self, seat: str) -> None:
        """Let a bot play the whole turn of a seat that the game waits for."""

    @abstractmethod
    def has_resigned(self, seat: str) -> bool: ...

    @classmethod
    def commands(cls, line: str) -> list[str]:
        """The commands on a typed line. Talk comes out as 'say TEXT'."""
        return [line]

    @property
    @abstractmethod
    def names(self) -> Sequence[str]:
        """Every seat, the people first."""

    @property
    @abstractmethod
    def waiting_for(self) -> Sequence[str]:
        """The seats that must play now. There are none once the game is over."""

    @property
    @abstractmethod
    def turn(self) -> Hashable:
        """Changes whenever the clock should start again."""

    @property
    @abstractmethod
    def round(self) -> int: ...

    @property
    @abstractmethod
    def events(self) -> int:
        """How many public things have happened."""

    @property
    @abstractmethod
    def winner(self) -> str | None: ...

    @property
    def extra_seconds(self) -> int:
        """What this turn adds to the table's clock."""
        return 0

    @property
    def over(self) -> bool:
        return not self.waiting_for
