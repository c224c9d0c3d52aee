"""What a unit is made from: its profile, and the abilities that act on the field."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from core.battle.engine.fighter import Blow, Named, Profile, Unit

# It is always the `Field`. That holds blueprints, so naming it here would make an import circle.
F_contra = TypeVar("F_contra", contravariant=True)


class Usable(Named, Protocol[F_contra]):
    """What the engine needs of a `Power`."""

    @property
    def stage(self) -> str: ...
    @property
    def in_overtime(self) -> bool: ...
    def first_ready(self) -> int: ...
    def choose(self, field: F_contra, unit: Unit) -> int | None: ...
    def use(self, field: F_contra, unit: Unit, tile: int) -> int | None: ...


@dataclass(frozen=True, slots=True, eq=False)
class Blueprint(Profile, Generic[F_contra]):
    summons: Callable[[str], "Blueprint[F_contra]"]  # what it calls, by id
    powers: list[Usable[F_contra]]
    on_land: list[Callable[[F_contra, Blow, Unit | None], None]]
    on_kill: list[Callable[[F_contra, Unit], None]]
    on_death: list[Callable[[F_contra, Unit], None]]
