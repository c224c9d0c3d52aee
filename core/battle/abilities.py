"""The base classes of an ability that is written in Python."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Literal

from core.store.forms import Form

if TYPE_CHECKING:
    from core.battle.engine.field import Field
    from core.battle.engine.fighter import Blow, Unit
    from core.battle.model.board import Reach


class Ability(Form):
    """The hooks, in the order of a tick. The engine calls only those that a class overrides."""

    type: str

    def on_attack(self, blow: Blow) -> None:
        """Its owner has declared an attack."""

    def blocks(self, unit: Unit) -> bool:
        """A projectile lands on its owner. True cancels it."""
        return False

    def softens(self, damage: int, unit: Unit, source: Unit) -> int:
        """What is left of damage to its owner. Acid does not come by here."""
        return damage

    def on_land(self, field: Field, blow: Blow, victim: Unit | None) -> None:
        """Its owner's attack arrived unblocked, on a unit or an empty tile."""

    def on_kill(self, field: Field, unit: Unit) -> None:
        """An enemy that its owner struck in this tick is at 0 HP."""

    def on_death(self, field: Field, unit: Unit) -> None:
        """Its owner has left the board."""


class Power(Ability):
    """An ability that is used on a tile. All units choose, and then all act."""

    stage: ClassVar[Literal["opening", "heal", "summon"]]
    in_overtime: ClassVar[bool] = True  # whether it still works then

    def first_ready(self) -> int:
        """Ticks from its owner's arrival to the first use."""
        return 0

    def tends(self) -> Reach:
        """If it is only for wounded allies: where one must stand for `choose` to be asked."""
        return ()

    def choose(self, field: Field, unit: Unit) -> int | None:
        raise NotImplementedError

    def use(self, field: Field, unit: Unit, tile: int) -> int | None:
        """Returns the ticks until it is ready again, or None if it is spent."""
        raise NotImplementedError
