"""What the referee says. Nothing else ever reaches a player, a notebook or a bot."""

from dataclasses import dataclass, field
from typing import Any

from core.grid import Direction
from core.terra.model.items import Item, Pile
from core.terra.model.kinds import SENTENCES, MessageKind, Result
from core.terra.model.locations import Location, Terrain
from core.terra.model.wording import listed, some

__all__ = ["Message", "MessageKind", "Result"]

_TERRAIN_WORDS = {
    (MessageKind.MOVED, Terrain.PIT): ", into a pit",
    (MessageKind.MOVED, Terrain.RIVER): ", into the river",
    (MessageKind.MOVED, Terrain.MOUTH): ", into the river's mouth",
    (MessageKind.PASSED, Terrain.PIT): " in the pit",
    (MessageKind.SWEPT, Terrain.RIVER): ", down the river",
    (MessageKind.SWEPT, Terrain.MOUTH): " to the river's mouth",
}


@dataclass(frozen=True, slots=True)
class Message:
    """One announcement about `player`. It has no field in which coordinates could travel."""

    kind: MessageKind
    player: str = ""
    direction: Direction | None = None
    result: Result | None = None
    location: Location | None = None
    counts: Pile = field(default_factory=dict)
    ghost: bool = False
    round: int = 0
    words: str = ""
    terrain: Terrain | None = None

    @property
    def text(self) -> str:
        return SENTENCES[self.result or self.kind].format(
            who=f"{self.player}'s ghost" if self.ghost else self.player,
            goes="drifts" if self.ghost else "goes",
            way=self.direction,
            place=self._place(),
            things=listed(self.counts),
            cheer="!" if Item.TREASURE in self.counts else ".",
            round=self.round,
            words=self.words,
        )

    def _place(self) -> str:
        if self.location:
            joint = ", in" if self.kind is MessageKind.STARTED else ", into"
            return f"{joint} {some(1, self.location.site.name)}"
        return _TERRAIN_WORDS.get((self.kind, self.terrain), "") if self.terrain else ""

    def to_json(self) -> dict[str, Any]:
        """The fields that are set."""
        fields = {name: value for name in self.__slots__ if (value := getattr(self, name))}
        if self.counts:
            fields["counts"] = dict(self.counts)
        return fields
