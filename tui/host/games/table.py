"""One table: who sits there, its game, and the talk."""

import secrets
import time
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, PrivateAttr, model_validator

from core.chance import secret_seed
from core.errors import Refused
from core.games import rules_of
from core.play.packs import Pack
from core.text import counted
from tui.games import HOSTED
from tui.host.games.hosted import HostedGame, hosted
from tui.host.house import HOUSE
from tui.host.limits import CLOCKS, DAY, KEPT_FINISHED, KEPT_UNPLAYED, REMARKS_KEPT, ROUND_SECONDS
from tui.host.names import unused
from tui.host.protocol.news import Remark, TableSummary
from tui.host.protocol.wire import Plain
from tui.host.times import span


class Table(BaseModel):
    """This model is also the table's file."""

    format: Literal[3] = 3
    number: int
    id: str = Field(default_factory=lambda: secrets.token_hex(4))  # Unlike `number`, never reused.
    kind: str
    seats: int
    clock: Annotated[int, Field(ge=0, le=max(CLOCKS))]
    by_days: bool = False
    options: dict[str, Any]
    seed: int = Field(default_factory=secret_seed)
    people: dict[str, Plain] = {}  # from a player's id to their name, in the order of the seats
    challenged: str | None = None
    lent: list[str] = []  # the seats that a bot plays until their owners return
    played: list[str] = []  # the seats in which their owners have played
    stood_in: bool = False  # A bot has played for a person.
    due: tuple[int, float] = 0, 0  # By days: the round, and its end by the host's uptime.
    missed: dict[str, int] = {}  # By days: the last round that each seat has missed.
    unseen: dict[str, int] = {}  # A duel's events since each player was last at the table.
    wins: dict[str, int] = {}  # in earlier games at this table, by name
    remarks: list[Remark] = []
    touched: float = Field(default_factory=time.time)
    state: dict[str, Any] | None = None
    _game: HostedGame[Any] | None = PrivateAttr(None)
    _about: str = PrivateAttr("")

    @model_validator(mode="before")
    @classmethod
    def _from_older_formats(cls, fields: Any) -> Any:
        match fields:
            case {"format": 1, "wish": {"seats": seats, "clock": clock, **options}}:
                moved = {"seats": seats, "clock": clock, "options": options}
                return {**fields, **moved, "format": 3, "kind": "terra"}
            case {"format": 2, "people": dict(people)}:
                played = list(people.values()) if fields.get("state") else []
                return {
                    **fields,
                    "format": 3,
                    "played": played,
                    "stood_in": bool(fields.get("lent")),
                }
        return fields

    def model_post_init(self, context: Any) -> None:
        rules = self.rules
        if self.seats not in rules.SEATS or len(self.people) > self.seats:
            raise ValueError(f"{self.title} cannot be played with {counted(self.seats, 'seat')}")
        clock = f"{self.clock} seconds a {rules.TURN}" if self.clock else "no clock"
        if self.by_days:
            if self.clock or not rules.DUEL:
                raise ValueError("only a duel is played by days, and it has no other clock")
            clock = f"{ROUND_SECONDS // DAY} days a round"
        self._about = f"{rules.describe(self.options)}, {clock}"
        if self.state:
            self._game, self.state = rules(rules_of(self.kind).from_state(self.state)), None
            if list(self._game.names[: len(self.people)]) != list(self.people.values()):
                raise ValueError("the people at the table are not those in its game")

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json") | {"state": self._game and self._game.game.to_state()}

    @property
    def rules(self) -> type[HostedGame[Any]]:
        return hosted(self.kind)

    @property
    def title(self) -> str:
        return HOSTED[self.kind].name

    @property
    def game(self) -> HostedGame[Any] | None:
        return self._game

    @property
    def is_live_offer(self) -> bool:
        return self.rules.DUEL and not (self._game or self.by_days)

    @property
    def house(self) -> str | None:
        """The house player who sits here."""
        return next((player for player in self.people if player in HOUSE), None)

    @property
    def public(self) -> bool:
        """Is it listed for those who have no part in it?"""
        return not ((self.done or self.by_days) if self._game else self.challenged)

    @property
    def done(self) -> bool:
        """The game is over, or is left to the bots."""
        return not any(map(self.holds, self.people))

    @property
    def stale(self) -> bool:
        if self.by_days and self._game and not self.done:
            return False  # Its own clock will end it.
        finished = self.done and not self.unseen
        return time.time() - self.touched > (KEPT_FINISHED if finished else KEPT_UNPLAYED)

    @property
    def progress(self) -> str:
        game = self._game
        if game is None:
            free = counted(self.seats - len(self.people), "seat")
            return "a challenge" if self.challenged else f"{free} free"
        if game.over:
            return f"{game.winner} won" if game.winner else "a draw"
        return f"round {game.round}"

    @property
    def score(self) -> dict[str, int]:
        """The wins at this table, with this game's."""
        winner = self._game and self._game.winner
        return self.wins | {winner: self.wins.get(winner, 0) + 1} if winner else self.wins

    def holds(self, player: str) -> bool:
        """Does this player have a seat in a game that is still to be finished?"""
        if player not in self.people:
            return False
        game = self._game
        return not (game and (game.over or game.has_resigned(self.people[player])))

    def rival_of(self, player: str) -> str:
        return next(name for other, name in self.people.items() if other != player)

    def waits_for(self, player: str) -> bool:
        return self._game is not None and self.people.get(player) in self._game.waiting_for

    def seat(self, player: str, name: str) -> None:
        if self._game:
            raise Refused("that game has begun, but you can watch it")
        if self.people and self.challenged not in (None, player):
            raise Refused("that seat is kept for somebody else")
        if player not in self.people:
            self.people[player] = unused(name, self.people.values())

    def start(self, packs: Sequence[Pack]) -> None:
        self._game = self.rules.start(self, list(self.people.values()), packs)

    def wind(self, uptime: float) -> None:
        """By days, a new round gets its time."""
        if self.by_days and self._game:
            round, end = self.due
            whole = uptime + ROUND_SECONDS  # After a kill, the stored uptime may be behind.
            self.due = self._game.round, (min(end, whole) if round == self._game.round else whole)

    def seconds_left(self, uptime: float) -> float | None:
        """In this round of a duel by days."""
        return self.due[1] - uptime if self.by_days and self._game and not self.done else None

    def rematch(self, staying: Collection[str]) -> "Table":
        """The next game at this table. The seats move round by one."""
        people = [(player, name) for player, name in self.people.items() if player in staying]
        same = self.model_dump(include={"number", "kind", "seats", "clock", "by_days", "options"})
        return Table(**same, people=dict([*people[1:], people[0]]), wins=self.score)

    def remark(self, text: str, author: str, name: str, about: str) -> Remark:
        after = self._game.events if self._game else 0
        self.remarks.append(Remark(after=after, player=name, author=author, about=about, text=text))
        del self.remarks[:-REMARKS_KEPT]
        return self.remarks[-1]

    def starter(self, online: Collection[str]) -> str | None:
        """Who may start with bots: the first to have sat down, so long as they are online."""
        waiting = () if self._game or self.rules.DUEL else self.people
        return next((player for player in waiting if player in online), None)

    def summary(
        self, player: str, online: Collection[str], names: Mapping[str, str], uptime: float
    ) -> TableSummary:
        game, seat = self._game, self.people.get(player)
        challenged = not game and player == self.challenged
        others = [name for name in (game.names if game else self.people.values()) if name != seat]
        if self.challenged and not (game or challenged):
            others.append(names.get(self.challenged, "somebody"))
        left = self.seconds_left(uptime)
        return TableSummary(
            number=self.number,
            duel=self.rules.DUEL,
            by_days=self.by_days,
            title=self.title,
            about=self._about,
            names=others,
            progress=self.progress,
            time_left="" if left is None else f"{span(left)} left",
            begun=game is not None,
            seated=seat is not None,
            playing=game is not None and self.holds(player),
            my_turn=self.waits_for(player),
            unseen=player in self.unseen,
            may_start=player == self.starter(online),
            may_join=not (game or seat) and self.challenged in (None, player),
            challenger=next(iter(self.people), None) if challenged else None,
        )
