"""What happens in a battle, for the screen, the log and the statistics."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from core.battle.model.board import Side
from core.battle.model.board import Spot as Spot
from core.battle.model.effect import Stat

Cause = Literal["blow", "shot", "pierce", "acid", "poison", "blast", "effect"]


@dataclass(frozen=True, slots=True)
class Who:
    """One unit, the same throughout a battle."""

    number: int
    unit: str
    side: Side


@dataclass(slots=True)
class Event:
    tick: int

    def to_json(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        for name, value in values.items():
            if isinstance(value, Who):
                values[name] = {"number": value.number, "unit": value.unit, "side": value.side}
        return {"event": type(self).__name__.lower(), **values}


@dataclass(slots=True)
class Step(Event):
    who: Who
    start: Spot
    at: Spot


@dataclass(slots=True)
class Teleport(Event):
    who: Who
    start: Spot
    at: Spot


@dataclass(slots=True)
class Launch(Event):
    who: Who
    start: Spot
    at: Spot
    lands: int


@dataclass(slots=True)
class Hit(Event):
    who: Who
    target: Who
    at: Spot
    damage: int
    lost: int  # The health that it really lost.
    cause: Cause


@dataclass(slots=True)
class Miss(Event):
    who: Who
    at: Spot


@dataclass(slots=True)
class Block(Event):
    who: Who
    shooter: Who
    at: Spot


@dataclass(slots=True)
class Heal(Event):
    who: Who
    target: Who
    at: Spot
    amount: int


@dataclass(slots=True)
class Stun(Event):
    who: Who
    target: Who
    at: Spot
    until: int


@dataclass(slots=True)
class Frost(Event):
    who: Who
    target: Who
    at: Spot
    until: int


@dataclass(slots=True)
class Shield(Event):
    who: Who
    target: Who
    at: Spot
    amount: int


@dataclass(slots=True)
class Absorb(Event):
    """The target's shield takes this much of the hit that follows."""

    who: Who
    target: Who
    at: Spot
    amount: int


@dataclass(slots=True)
class Boost(Event):
    who: Who
    target: Who
    at: Spot
    stat: Stat
    amount: int
    until: int | None


@dataclass(slots=True)
class Push(Event):
    who: Who
    target: Who
    start: Spot
    at: Spot


@dataclass(slots=True)
class Pull(Push):
    """A push towards the enemy's edge."""


@dataclass(slots=True)
class Poison(Event):
    who: Who
    target: Who
    at: Spot
    until: int


@dataclass(slots=True)
class Revive(Event):
    who: Who
    at: Spot
    health: int


@dataclass(slots=True)
class Puddle(Event):
    who: Who
    at: Spot
    until: int


@dataclass(slots=True)
class Blast(Event):
    who: Who
    at: Spot
    reach: int


@dataclass(slots=True)
class Summon(Event):
    who: Who
    target: Who
    at: Spot


@dataclass(slots=True)
class Death(Event):
    who: Who
    killer: Who | None
    at: Spot
    health: int  # What it had left, if it blew itself up.


@dataclass(slots=True)
class Overtime(Event):
    pass


@dataclass(slots=True)
class End(Event):
    winner: str
    reason: str
