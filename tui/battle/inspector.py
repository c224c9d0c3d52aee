"""The cursor of a fight, with which the viewer inspects a unit."""

from core.battle.engine.events import Spot
from core.battle.engine.replay import Replay
from core.battle.model.board import tile_at
from tui.battle.billing import Billing
from tui.battle.widgets.board import stepped


class Inspector:
    """It walks along with the unit that it was put on, and goes away when that one falls."""

    def __init__(self, replay: Replay, billing: Billing) -> None:
        self._replay, self._seen_at = replay, billing.seen_at
        self._tile: Spot | None = None
        self._followed: int | None = None  # a unit's number

    @property
    def at(self) -> Spot | None:
        """In the battle's own columns, which the screen may mirror."""
        roll = self._replay.now.field.roll
        if self._followed is not None and self._followed < len(roll):
            unit = roll[self._followed]
            return unit.at if unit.hp > 0 else None
        return self._tile

    def point_at(self, seen: Spot | None) -> None:
        """Put it on a tile, given as the screen shows it."""
        self._tile = seen and self._seen_at(seen)
        unit = self._replay.now.field.grid[tile_at(*self._tile)] if self._tile else None
        self._followed = unit.who.number if unit else None

    def move(self, dx: int, dy: int) -> None:
        if at := self.at:
            self.point_at(stepped(self._seen_at(at), dx, dy, self._replay.scenario.rows))

    def next_unit(self) -> None:
        """From left to right. After the last unit, the cursor goes away."""
        here = self._seen_at(self.at) if self.at else (0, 0)
        spots = (self._seen_at(unit.at) for unit in self._replay.now.field.standing())
        self.point_at(min((spot for spot in spots if spot > here), default=None))
