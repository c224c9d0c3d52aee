"""What goes down the stairs. A floor's first moment follows from this and the seed."""

from typing import Annotated, Literal

from pydantic import Field

from core.descent.content import DescentContent, Way
from core.dungeon.formats.saves import Count, StoredItem
from core.errors import BadInput, unknown
from core.play.stored import StoredGame
from core.store.forms import Form, Label, Name, Number

VERSION = 2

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
    allies: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    kill_points: Count = 0
    bribes: Count = 0
    met: tuple[Name, ...] = ()
    """The creatures whose habits have been told."""
    commands: Count = 0
    """How many had been given."""

    @property
    def floor(self) -> int:
        return len(self.routes) + 1

    def check_fits(self, content: DescentContent) -> None:
        if self.floor > len(content.depths):
            raise BadInput(f"saved descent: there is no floor {self.floor}")
        if strange := [boon for boon in self.boons if boon not in content.boons]:
            raise BadInput(f"saved descent: {unknown('boon', strange[0], content.boons)}")
        kinds = content.creatures or content.dungeon.creatures
        if strange := [ally for ally in self.allies if ally not in kinds]:
            raise BadInput(f"saved descent: {unknown('creature', strange[0], kinds)}")


class StoredDescent(StoredGame):
    """Only the commands since the last stairs are played again, so Continue is quick."""

    version: Literal[2]
    arrival: Arrival
