"""One table: who sits there, the game with its referee, and the talk."""

import time
from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, PrivateAttr

from core.errors import Refused
from core.terra import Labyrinth, Terra, generate
from core.terra.model.things import MOST_PLAYERS, Level, Seat
from core.text import counted, plain
from tui.host.limits import CLOCKS, KEPT_FINISHED, KEPT_UNPLAYED, LONGEST_TABLE_SIDE, REMARKS_KEPT

Side = Annotated[int, Field(le=LONGEST_TABLE_SIDE)]
Plain = Annotated[str, AfterValidator(plain)]


class Wish(BaseModel):
    """What the opener of a table chooses."""

    width: Side
    height: Side
    bears: int
    seats: Annotated[int, Field(ge=1, le=MOST_PLAYERS)]
    bots: Level
    clock: Annotated[int, Field(ge=0, le=max(CLOCKS))]


class Remark(BaseModel):
    """Chat, or with no `player` a word from the host. It stands after so many messages."""

    after: int = 0
    player: Plain = ""
    text: Plain


class Table(BaseModel):
    """This model is also the table's file."""

    format: Literal[1] = 1
    number: int
    wish: Wish
    seed: int  # As secret as the labyrinth, which follows from it.
    people: dict[str, Plain] = {}  # from a player's id to their name, in the order of the seats
    remarks: list[Remark] = []
    touched: float = Field(default_factory=time.time)
    state: dict[str, Any] | None = None
    _game: Terra | None = PrivateAttr(None)

    def model_post_init(self, context: Any) -> None:
        if self.state:
            self._game, self.state = Terra.from_state(self.state), None
            seated = [seat.name for seat in self._game.setup.seats if not seat.bot]
            if seated != list(self.people.values()):
                raise ValueError("the people at the table are not those in its game")

    def to_file(self) -> str:
        state = self._game and self._game.to_state()
        return self.model_copy(update={"state": state}).model_dump_json() + "\n"

    @property
    def game(self) -> Terra | None:
        return self._game

    @property
    def done(self) -> bool:
        """The game is over, or is left to the bots."""
        return not any(map(self.holds, self.people))

    @property
    def stale(self) -> bool:
        return time.time() - self.touched > (KEPT_FINISHED if self.done else KEPT_UNPLAYED)

    def holds(self, player: str) -> bool:
        """Does this player have a seat in a game that is still to be finished?"""
        if player not in self.people:
            return False
        game = self._game
        return not (game and (game.outcome or game.has_resigned(self.people[player])))

    def labyrinth(self) -> Labyrinth:
        """With bots in the empty seats. The names change nothing else about it."""
        wish = self.wish
        seats = [Seat(name) for name in self.people.values()]
        while len(seats) < wish.seats:
            seats.append(Seat(unused(wish.bots.title(), [seat.name for seat in seats]), wish.bots))
        return generate(self.seed, (wish.width, wish.height), seats, wish.bears)

    def seat(self, player: str, name: str) -> None:
        if self._game:
            raise Refused("that game has begun, but you can watch it")
        if player not in self.people:
            self.people[player] = unused(name, list(self.people.values()))

    def start(self) -> None:
        self._game = Terra(self.labyrinth(), self.seed)

    def remark(self, text: str, player: str = "") -> None:
        after = len(self._game.messages) if self._game else 0
        self.remarks.append(Remark(after=after, player=player, text=text))
        del self.remarks[:-REMARKS_KEPT]

    def starter(self, present: Collection[str]) -> str | None:
        """Who may start with bots: the first to have sat down, so long as they are still about."""
        waiting = () if self._game else self.people
        return next((player for player in waiting if player in present), None)

    def summary(self, player: str, present: Collection[str]) -> dict[str, Any]:
        """What the lobby shows to one player."""
        game, seat = self._game, self.people.get(player)
        if game is None:
            progress = f"{counted(self.wish.seats - len(self.people), 'seat')} free"
        elif game.outcome:
            progress = f"{game.outcome.winner} won" if game.outcome.winner else "a draw"
        else:
            progress = "your turn" if game.turn == seat else f"round {game.round}"
        return {
            "number": self.number,
            "wish": self.wish.model_dump(),
            "names": game.setup.names if game else list(self.people.values()),
            "progress": progress,
            "begun": game is not None,
            "seated": seat is not None,
            "may_start": player == self.starter(present),
        }


def unused(name: str, taken: list[str]) -> str:
    """`name`, with a number if it is taken."""
    folded = {other.casefold() for other in taken}
    options = (f"{name[:16]} {number}" for number in range(2, len(taken) + 3))
    return next(option for option in (name, *options) if option.casefold() not in folded)
