"""What passes over the map without being part of it: snores, bears, bullets and the dragon."""

from typing import NamedTuple

from core.grid import Direction
from core.terra.model.items import Item
from core.terra.model.messages import Detail, Message, MessageKind
from core.terra.notebook.page import Border, Spot

_ROUNDS_A_SHOT_SHOWS = 2


class Shot(NamedTuple):
    """A bullet certainly left the first `borders` tiles from `start` by this side."""

    player: str
    start: Spot
    side: Direction
    borders: int
    round: int


class Signs:
    def __init__(self) -> None:
        self.snores: dict[Spot, int] = {}  # the moves from there to the sleeping dragon
        self.warnings: dict[str, Spot] = {}  # where a bear is within two moves now
        self.shots: list[Shot] = []
        self.dragon: Spot | None = None  # known from when its treasure is first seen
        self.treasure: Spot | None = None  # likewise, while it is not carried

    def hear(self, message: Message, here: Spot | None, round_now: int) -> None:
        """`here` is where the message's player stands."""
        match message.kind:
            case MessageKind.TURN if self.shots:
                oldest = round_now - _ROUNDS_A_SHOT_SHOWS
                self.shots = [shot for shot in self.shots if shot.round > oldest]
            case MessageKind.MOVED | MessageKind.FELL | MessageKind.BEAR_KILLED:
                self.warnings = {}  # Those that still hold are repeated after the next move.
            case MessageKind.CONCRETE if message.result is Detail.BUILT:
                self.warnings = {}
            case MessageKind.WARNED if here:
                self.warnings[message.player] = here
            case MessageKind.SHOT if here and message.direction and message.result is Detail.FLEW:
                borders = _certain_flight(here, message.direction)
                self.shots.append(Shot(message.player, here, message.direction, borders, round_now))
            case MessageKind.SNORE if here:
                self.snores[here] = 1 if message.result is Detail.CLOSE else 2
            case MessageKind.DRAGON_WOKE:
                self.snores = {}
            case MessageKind.DRAGON_FLEW if self.dragon and message.direction:
                self.dragon = self.dragon.step(message.direction)
            case _ if Item.TREASURE in message.counts:
                self.treasure = None if message.kind is MessageKind.TOOK else here


def _certain_flight(start: Spot, side: Direction) -> int:
    borders, spot = 1, start
    while spot.page.border(spot.tile, side) is Border.OPEN:
        spot = spot.step(side)
        if spot.page.border(spot.tile, side) not in (Border.OPEN, Border.CLEAR, Border.EXIT):
            break
        borders += 1
    return borders
