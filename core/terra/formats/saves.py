"""Reading a saved game: the map at the start, the map now, and all that was said."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from core.errors import BadInput
from core.grid import Direction
from core.store.forms import Form, Whole, check_saved
from core.terra.formats.labyrinth_file import At
from core.terra.model.commands import LONGEST_SPEECH
from core.terra.model.items import Item
from core.terra.model.locations import Location, Terrain
from core.terra.model.messages import (
    ABOUT_NOBODY,
    AIMED,
    CARRIED,
    RESULTS,
    Detail,
    Message,
    MessageKind,
)
from core.terra.model.things import MOST_ROUNDS
from core.terra.referee.actions import Referee
from core.terra.referee.labyrinth import Labyrinth
from core.text import plain

_SOURCE = "the saved game"


class MessageForm(Form):
    kind: MessageKind
    player: str = ""
    direction: Direction | None = None
    result: Detail | None = None
    location: Location | None = None
    counts: dict[Item, Annotated[Whole, Field(ge=1, lt=2**63)]] = Field(default_factory=dict)
    ghost: bool = False
    round: Annotated[Whole, Field(ge=0, le=MOST_ROUNDS)] = 0
    words: Annotated[str, Field(max_length=LONGEST_SPEECH), AfterValidator(plain)] = ""
    terrain: Terrain | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if (
            self.result not in RESULTS.get(self.kind, [None])
            or (self.kind in AIMED) != bool(self.direction)
            or (self.kind in ABOUT_NOBODY) == bool(self.player)
            or (self.kind in CARRIED and not self.terrain)
        ):
            raise ValueError(f"these fields do not fit the kind '{self.kind}'")
        return self


class StateForm(Form):
    version: Whole
    seed: Whole
    start: dict[str, Any]
    now: dict[str, Any]
    messages: list[MessageForm] = Field(fail_fast=True)
    commands: list[str] | None = None  # Before version 3 they were not kept.
    dragon: At | None = None
    desk: dict[str, Any] = Field(default_factory=dict)  # the screen's: pencil marks and the score


def read_state(state: object, newest: int) -> tuple[int, Labyrinth, Referee, list[str] | None]:
    """The seed, the labyrinth at the start, the referee where the game stood, and the commands."""
    form = check_saved(StateForm, state, _SOURCE, newest)
    start = Labyrinth.from_json(form.start, f"{_SOURCE}: start", carried_treasures=0)
    messages = [Message(**dict(message)) for message in form.messages]
    if any(message.player not in start.players for message in messages if message.player):
        raise BadInput(f"{_SOURCE}: a message names a player who has no seat")
    referee = Referee(start, start.setup(), messages)
    tally = referee.tally
    now = Labyrinth.from_json(form.now, f"{_SOURCE}: now", carried_treasures=bool(tally.holder))
    waiting = tally.turn is not None and not tally.players[tally.turn].resigned
    now.dragon = form.dragon
    alike = (now.seats, now.rules, bool(now.dragon)) == (start.seats, start.rules, bool(start.pace))
    if not alike or waiting == bool(tally.outcome):
        raise BadInput(f"{_SOURCE}: its parts do not belong together")
    referee.labyrinth = now
    return form.seed, start, referee, form.commands
