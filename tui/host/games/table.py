"""One table: who sits there, its game, and the talk."""

import secrets
import time
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, PrivateAttr, model_validator

from core.errors import Refused
from core.play.games import rules_of
from core.text import counted
from tui.host.games.hosted import HostedGame, hosted
from tui.host.limits import CLOCKS, KEPT_FINISHED, KEPT_UNPLAYED, REMARKS_KEPT
from tui.host.names import unused
from tui.host.protocol.news import Remark, TableSummary
from tui.host.protocol.wire import Plain
from tui.host.seeds import secret_seed


class Table(BaseModel):
    """This model is also the table's file."""

    format: Literal[3] = 3
    number: int
    id: str = Field(default_factory=lambda: secrets.token_hex(4))  # Unlike `number`, never reused.
    kind: str
    seats: int
    clock: Annotated[int, Field(ge=0, le=max(CLOCKS))]
    options: dict[str, Any]
    seed: int = Field(default_factory=secret_seed)
    people: dict[str, Plain] = {}  # from a player's id to their name, in the order of the seats
    challenged: str | None = None
    lent: list[str] = []  # the seats that a bot plays until their owners return
    played: list[str] = []  # the seats in which their owners have played
    stood_in: bool = False  # A bot has played for a person.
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
            raise ValueError(f"{rules.TITLE} cannot be played with {counted(self.seats, 'seat')}")
        clock = f"{self.clock} seconds a {rules.TURN}" if self.clock else "no clock"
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
    def game(self) -> HostedGame[Any] | None:
        return self._game

    @property
    def is_duel_offer(self) -> bool:
        return self.rules.RATED and not self._game

    @property
    def rated(self) -> bool:
        """Would the game count for the ladder, if it ended now?"""
        return self.rules.RATED and len(self.played) == self.seats and not self.stood_in

    @property
    def done(self) -> bool:
        """The game is over, or is left to the bots."""
        return not any(map(self.holds, self.people))

    @property
    def stale(self) -> bool:
        return time.time() - self.touched > (KEPT_FINISHED if self.done else KEPT_UNPLAYED)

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

    def waits_for(self, player: str) -> bool:
        return self._game is not None and self.people.get(player) in self._game.waiting_for

    def seat(self, player: str, name: str) -> None:
        if self._game:
            raise Refused("that game has begun, but you can watch it")
        if self.people and self.challenged not in (None, player):
            raise Refused("that seat is kept for somebody else")
        if player not in self.people:
            self.people[player] = unused(name, self.people.values())

    def start(self) -> None:
        people = list(self.people.values())
        self._game = self.rules.start(self.options, people, self.seats, self.seed)

    def rematch(self, staying: Collection[str]) -> "Table":
        """The next game at this table, begun. The seats move round by one."""
        people = [(player, name) for player, name in self.people.items() if player in staying]
        same = self.model_dump(include={"number", "kind", "seats", "clock", "options"})
        table = Table(**same, people=dict([*people[1:], people[0]]), wins=self.score)
        table.start()
        return table

    def remark(self, text: str, author: str, name: str, about: str) -> Remark:
        after = self._game.events if self._game else 0
        self.remarks.append(Remark(after=after, player=name, author=author, about=about, text=text))
        del self.remarks[:-REMARKS_KEPT]
        return self.remarks[-1]

    def starter(self, online: Collection[str]) -> str | None:
        """Who may start with bots: the first to have sat down, so long as they are online."""
        waiting = () if self._game or self.rules.RATED else self.people
        return next((player for player in waiting if player in online), None)

    def summary(self, player: str, online: Mapping[str, str]) -> TableSummary:
        game, seat = self._game, self.people.get(player)
        my_turn = self.waits_for(player)
        challenged = not game and player == self.challenged
        progress = "your turn" if my_turn else self.progress
        if challenged:
            progress = "waits for you"
        elif not game and self.challenged and self.challenged in online:
            progress = f"waits for {online[self.challenged]}"
        return TableSummary(
            number=self.number,
            duel=self.rules.RATED,
            title=self.rules.TITLE,
            about=self._about,
            names=list(game.names if game else self.people.values()),
            progress=progress,
            begun=game is not None,
            seated=seat is not None,
            playing=game is not None and self.holds(player),
            my_turn=my_turn,
            may_start=player == self.starter(online),
            may_join=not (game or seat) and self.challenged in (None, player),
            challenger=next(iter(self.people), None) if challenged else None,
        )
