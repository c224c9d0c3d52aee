"""What the Wilds prove beyond landmarks: by pits, the current, bullets and the dragon's flights."""

from collections.abc import Callable

from core.grid import Direction, Tile, distance
from core.terra.model.locations import Terrain
from core.terra.model.messages import Detail, Message, MessageKind
from core.terra.model.things import flight
from core.terra.notebook.atlas import Atlas
from core.terra.notebook.fitting import Clue, Fitter
from core.terra.notebook.page import Border, Spot, minus
from core.terra.notebook.signs import Signs
from core.terra.referee.tally import Tally

_HERE = 0, 0


class Deductions:
    def __init__(
        self, atlas: Atlas, signs: Signs, tally: Tally, spot_of: Callable[[str], Spot]
    ) -> None:
        self._atlas, self._signs, self._tally, self._spot_of = atlas, signs, tally, spot_of
        self.fitter = Fitter(atlas)
        self._changed: list[Spot] = []  # since the pages were last laid against each other

    @property
    def treasure(self) -> Spot | None:
        """Carried or lying. It is on somebody's page from when it is first seen."""
        if holder := self._tally.holder:
            return self._spot_of(holder)
        return self._signs.treasure and self._signs.treasure.now

    def carried(self, entry: Spot, landing: Spot) -> None:
        self._atlas.lead(entry, landing)
        if landing.page.terrain[landing.tile] is Terrain.PIT:
            self.fitter.add(Clue(entry, landing, lambda way: way != _HERE))
        else:
            self.fitter.add(Clue(entry, landing, lambda way: distance(way, _HERE) == 1, reach=1))
        self._changed.append(landing)

    def hear(self, message: Message, now: int) -> None:
        if message.player and message.direction:
            self._changed.append(self._spot_of(message.player))
        if self._atlas.joining:
            self._listen_to_the_others(message, now)
        self._atlas.follow_leads()
        if message.kind is MessageKind.TURN:
            self.fitter.settle(self._changed)
            self._changed = []

    def _listen_to_the_others(self, message: Message, now: int) -> None:
        signs, dragon = self._signs, self._signs.dragon
        match message.kind:
            case MessageKind.FOUND if self._tally.dragon and not dragon:
                signs.dragon = signs.treasure
            case MessageKind.KILLED if message.result is Detail.BULLET:
                self._hit(self._spot_of(message.player), now)
            case MessageKind.DRAGON_HIT if dragon:
                self._hit(dragon.now, now)
            case MessageKind.DRAGON_FLEW if dragon and message.direction:
                self._flew(dragon.now, message.direction)
            case MessageKind.DRAGON_SLEPT if dragon and (treasure := self.treasure):
                self._atlas.join(dragon, treasure)
                self._changed.append(dragon)

    def _hit(self, target: Spot, now: int) -> None:
        """The target stands in the line of the last shot, with no wall in between."""
        if not self._signs.shots:
            return
        shot = self._signs.shots[-1]
        start, side = shot.start.now, shot.side

        def in_line(way: Tile) -> bool:
            length = distance(way, _HERE)
            return length > 0 and way == (length * side.dx, length * side.dy)

        known = start.page is target.page
        length = distance(minus(target.tile, start.tile), _HERE) if known else 1
        for spot, way in (start, side), (target, side.opposite):
            for _ in range(length):
                spot.page.note_border(spot.tile, way, Border.OPEN, now)
                spot = spot.step(way)
                spot.page.include(spot.tile)
        self.fitter.add(Clue(start, target, in_line))
        self._changed += start, target

    def _flew(self, dragon: Spot, side: Direction) -> None:
        """The tile that it flew to is in the field, and the treasure lay that way."""
        dragon.page.include(dragon.tile)
        if treasure := self.treasure:
            before = dragon.step(side.opposite)
            self.fitter.add(Clue(before, treasure, lambda way: flight(_HERE, way) is side))
            self._changed += dragon, treasure
