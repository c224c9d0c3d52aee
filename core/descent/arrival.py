"""What goes down the stairs. A floor's first moment follows from this and the seed."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.descent.tables import Way, tables
from core.dungeon.formats.saves import Count, StoredItem
from core.dungeon.model.numbers import CreatureKind
from core.errors import unknown
from core.store.forms import Form, Label, Number

VERSION = 1

Health = Annotated[Number, Field(ge=0, le=100_000)]


class Route(Form):
    """A floor as the player left it."""

    way: Way
    ticks: Count
    health: Health
    chart: Annotated[tuple[Label, ...], Field(max_length=80)]
    """Rows of '#' for wall, '.' for floor, '*' where the player walked, '@' where that began, 'x'
    for a battle and '>' for stairs. '?' is unseen."""


class Arrival(Form):
    routes: tuple[Route, ...] = ()
    """One for each floor above."""
    way: Way = "rich"
    health: Health | None = None
    """None is full health."""
    pack: tuple[StoredItem, ...] = ()
    boons: tuple[str, ...] = ()
    allies: Annotated[tuple[CreatureKind, ...], Field(max_length=20)] = ()
    kill_points: Count = 0
    commands: Count = 0
    """How many had been given."""

    @property
    def floor(self) -> int:
        return len(self.routes) + 1

    @model_validator(mode="after")
    def _in_the_tables(self) -> Self:
        if self.floor > len(tables().depths):
            raise ValueError(f"there is no floor {self.floor}")
        if strange := [boon for boon in self.boons if boon not in tables().boons]:
            raise ValueError(unknown("boon", strange[0], tables().boons))
        return self


class StoredDescent(Form):
    """Only the commands since the last stairs are played again, so Continue is quick."""

    version: Literal[1]
    recording: dict[str, object]
    arrival: Arrival
