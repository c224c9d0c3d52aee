"""What a table adds to a `Game`. A hosted game is one subclass of this, and its screen."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from core.errors import BadInput, unknown
from core.play.game import Game, Json
from core.play.packs import Pack
from tui.games import HOSTED

if TYPE_CHECKING:
    from tui.host.games.table import Table

Played = TypeVar("Played", bound=Game[Any])


@cache
def hosted(kind: str) -> "type[HostedGame[Any]]":
    if kind not in HOSTED:
        raise BadInput(unknown("game", kind, HOSTED))
    found: type[HostedGame[Any]] = resolve_name(f"tui.host.games.{HOSTED[kind].table}:AtTable")
    return found


class HostedGame(ABC, Generic[Played]):
    """Here a seat is known by its player's name. A watcher has none."""

    SEATS: ClassVar[range]
    TURN: ClassVar[str] = "turn"  # what players call one run of the clock
    DUEL: ClassVar[bool] = False  # Two people, no bots, and it counts for the ladder.

    def __init__(self, game: Played) -> None:
        self.game = game

    @classmethod
    @abstractmethod
    def start(cls, table: "Table", people: Sequence[str], packs: Sequence[Pack]) -> Self:
        """With bots in the seats that are left. BadInput if the options do not fit."""

    @classmethod
    @abstractmethod
    def describe(cls, options: Mapping[str, Any]) -> str:
        """The options in a few words."""

    @abstractmethod
    def view(self, seat: str | None, since: int) -> Json:
        """All that a seat may see. It already knows the first `since` events."""

    def play(self, seat: str, command: str) -> None:
        self.game.play(command, self.seat_of(seat))

    def seat_of(self, name: str) -> str:
        return self.game.seats[self.names.index(name)]

    @abstractmethod
    def time_out(self, seat: str) -> None:
        """End the turn of a seat that the game waits for."""

    @abstractmethod
    def play_bot(self, seat: str) -> None:
        """Let a bot play the whole turn of a seat that the game waits for."""

    def has_resigned(self, seat: str) -> bool:
        """From a game that goes on."""
        return False

    def captain(self, seat: str) -> str | None:
        """Its name, for the player's record."""
        return None

    @classmethod
    def commands(cls, line: str) -> list[str]:
        """The commands on a typed line. Talk comes out as 'say TEXT'."""
        return [line]

    @property
    def names(self) -> Sequence[str]:
        """Every seat, the people first."""
        return self.game.seats

    @property
    def waiting_for(self) -> Sequence[str]:
        return [name for name in self.names if self.seat_of(name) in self.game.waiting_for]

    @property
    def turn(self) -> Hashable:
        return self.game.clock

    @property
    def round(self) -> int:
        return self.game.stage

    @property
    @abstractmethod
    def events(self) -> int:
        """How many public things have happened."""

    @property
    def winner(self) -> str | None:
        seat = self.game.result and self.game.result.winner
        return self.names[self.game.seats.index(seat)] if seat else None

    @property
    def extra_seconds(self) -> int:
        """What this turn adds to the table's clock."""
        return 0

    @property
    def over(self) -> bool:
        return not self.waiting_for
