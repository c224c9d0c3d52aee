"""What a guest's process may ask. The host knows who asks from the SSH key."""

from typing import Annotated, Any

from pydantic import Field

from tui.host.protocol.wire import Plain, WireMessage

Number = Annotated[int, Field(ge=0, lt=2**31)]


class Request(WireMessage):
    pass


class Hello(Request):
    """The first request. A name that is taken gets a number."""

    name: Plain
    private: bool = False


class Rename(Request):
    name: Plain


class SetPrivate(Request):
    """Forbid watchers, or allow them again."""

    private: bool


class Doing(Request):
    what: Plain
    in_lobby: bool = False  # The menu counts. Only these screens get each new Overview.


class SendChat(Request):
    text: Plain


class Read(Request):
    """The player has read the chat as far as this line."""

    line: Number


class Open(Request):
    game: str
    seats: int
    clock: int
    options: dict[str, Any] = Field(default_factory=dict)
    by_days: bool = False
    challenge: str | None = None  # The one player for whom the other seat is kept.


class Join(Request):
    table: Number


class Unseat(Request):
    """Give up a seat at a waiting table, or decline a challenge."""

    table: Number


class StartTable(Request):
    """Begin with bots in the empty seats."""

    table: Number


class Visit(Request):
    """Go to a table, to play or to watch."""

    table: Number


class Next(Request):
    """Go to the table that has most need of this player."""


class Leave(Request):
    """Leave the table, and keep the seat."""


class Play(Request):
    line: Plain


class Lend(Request):
    """Let a bot play for someone who is away."""

    seat: Plain


class Rematch(Request):
    pass


class BeginRun(Request):
    """The guest has opened a recorded game. Moves follow."""

    game: str
    seed: int
    options: dict[str, str]
    content: str


class Moves(Request):
    """The run keeps its `first` commands, and goes on with these. An undo takes some back."""

    first: Number
    commands: list[Plain]
    more: bool = False  # The rest did not fit, and comes next.
    over: bool = False


class EndRun(Request):
    """The guest has left the recorded game."""


class WatchGuest(Request):
    player: str


class StopWatching(Request):
    pass


class ShowLadder(Request):
    pass


class ShowRecord(Request):
    player: str


class ShowDuel(Request):
    """One that is over, from the side of `player`."""

    duel: Number
    player: str
    review: bool = False


class ShowBoard(Request):
    game: str
    days_ago: Annotated[int, Field(ge=0, le=366)] = 0


class PlayDaily(Request):
    """Begin today's attempt, or go on with it."""

    game: str


class GiveUp(Request):
    """End today's attempt where it stands."""

    game: str


class ShowEntry(Request):
    entry: Number
