"""What the host tells a guest's process."""

import json
from typing import Any, Literal

from pydantic import Field

from core.play.packs import Pack
from core.play.recording import Recording
from tui.host.protocol.wire import Plain, WireMessage


class News(WireMessage):
    pass


class GuestTerms(News):
    """The first line, which a new process reads before it opens a screen."""

    glyphs: str | None
    packs: tuple[Pack, ...]
    saves: int
    thinking_seconds: int
    folder: str = ""
    environment: dict[str, str] = Field(default_factory=dict)
    login: str = ""


class Refusal(News):
    reason: str


class Notice(News):
    """A word from the host, for wherever the guest is."""

    text: str
    urgent: bool = False  # It rings the bell, and stays until a key is pressed.
    cause: str = ""  # The player who brought it about, and who may be muted.


class Unsaved(News):
    """Why the host has something in memory alone. Empty once all is on the disk again."""

    cause: str


class Said(News):
    number: int
    time: float
    player: str  # Empty for the operator.
    name: str
    text: str


class Welcome(News):
    player: str
    chat: list[Said]
    read: int  # the last line of it that this player has read
    seen: float | None  # when they were last here
    letters: list[str]  # what has happened in their games since, the newest first
    passed_by: list[str]  # on the ladder


class Person(WireMessage):
    player: str
    name: str
    rating: int | None
    doing: str = ""
    watchable: bool = False  # In a recorded game, and does not forbid it.
    table: int | None = None
    seen: float | None = None  # Set for someone who is away.


class Leader(WireMessage):
    game: str
    name: str
    score: int


class TableSummary(WireMessage):
    """A table as one player sees it in the lobby."""

    number: int
    duel: bool
    by_days: bool
    title: str
    about: str
    names: list[str]  # The player's own is left out.
    progress: str
    time_left: str  # in a duel by days
    begun: bool
    seated: bool
    playing: bool  # Seated in a game that has begun and is still to be finished.
    my_turn: bool
    unseen: bool  # Something has happened since the player was there.
    may_start: bool
    may_join: bool
    challenger: str | None  # Set for the player who is challenged.


class Overview(News):
    name: str = ""
    people: list[Person] = Field(default_factory=list)
    away: list[Person] = Field(default_factory=list)
    leaders: list[Leader] = Field(default_factory=list)  # of today's boards
    tables: list[TableSummary] = Field(default_factory=list)
    attempts: list[str] = Field(default_factory=list)  # The daily games begun and not ended.


class Remark(WireMessage):
    """Talk at a table, or with no `player` a word from the host."""

    after: int = 0  # so many of the game's events
    player: Plain = ""  # the name
    author: str = ""  # the id, for muting
    about: Plain = ""  # the seat that the host speaks of
    text: Plain

    @property
    def said(self) -> str:
        return f"{self.player} says: {self.text}" if self.player else self.text


class Kept(WireMessage):
    """A duel that is over."""

    number: int
    ratings: list[tuple[str, int, int]]  # If it was rated: each name, its rating and the change.


class Seats(WireMessage):
    """How things stand round a table."""

    waiting_for: list[str]
    away: list[str]
    lent: list[str]
    lendable: list[str]  # away for longer than the grace
    awaited: list[str]  # A duel's clock starts once these have sat down.
    present: int  # players
    watching: int
    over: bool
    rematch: list[str]  # who has asked for one
    wins: dict[str, int]  # over all rematches
    by_days: bool
    kept: Kept | None


class TableNews(News):
    number: int
    id: str  # of this one game
    game: str
    seat: str | None
    arrival: bool  # The first news of this game. Later views may hold only what is new.
    unseen: int  # On arrival at a duel: so many events came while the player was away.
    view: dict[str, Any]
    remarks: list[Remark]
    seats: Seats
    seconds_left: float | None


class TableClosed(News):
    number: int
    reason: str


class YourTurn(News):
    table: int


class Countdown(News):
    """A table from which this player is away will not wait for ever."""

    table: int
    then: str  # what happens when the time is up
    seconds: float | None  # None calls it off.


class SharedRun(WireMessage):
    """A recorded game."""

    game: str
    seed: int
    options: dict[str, str]
    content: str  # JSON, which the host only passes on
    commands: list[str] = Field(default_factory=list)
    checks: tuple[str, ...] = ()

    @property
    def recording(self) -> Recording:
        content = json.loads(self.content)
        commands = tuple(self.commands)
        return Recording(self.game, self.seed, self.options, content, commands, self.checks)


class Showing(News):
    """Somebody's game, to watch. If it is live, MoreMoves follow."""

    name: str
    run: SharedRun
    live: bool


class PastDuel(News):
    run: SharedRun
    seat: int  # from which to show it
    review: bool


class MoreMoves(News):
    first: int  # So many commands stay, and these follow them.
    commands: list[str]


class ShowEnded(News):
    reason: str


class Audience(News):
    """Who watches this guest's recorded game."""

    names: list[str]


class YourAttempt(News):
    run: SharedRun


class AttemptStopped(News):
    """No further move from this connection would count."""

    game: str
    reason: str


class Scored(News):
    game: str
    player: str
    name: str
    score: int | None
    today: bool


class Rung(WireMessage):
    place: int
    player: str
    name: str
    rating: int
    won: int
    drawn: int
    lost: int


class Ladder(News):
    rungs: list[Rung]


class DuelResult(WireMessage):
    """A duel in a player's record."""

    number: int
    rival: str
    verdict: Literal["won", "lost", "draw"]
    ended: float | None  # None, like the next two, for a duel of release 1.1.0.
    rating: int | None  # None also if it was unrated.
    change: int | None
    closed: str  # Why the reader cannot watch it, if so.


class PlayerRecord(News):
    player: str
    name: str
    rung: Rung | None
    streak: int
    captains: list[tuple[str, int, int]]  # each one's name, duels and wins
    duels: list[DuelResult]  # the newest first


class BoardEntry(WireMessage):
    number: int
    place: int | None  # None until it is scored.
    name: str
    score: int | None
    result: str
    mine: bool


class DailyBoard(News):
    game: str
    day: str
    days_ago: int
    entries: list[BoardEntry]
    begun: str | None  # The day of this guest's attempt, if one is under way.
    may_watch: bool
    minutes_left: int
