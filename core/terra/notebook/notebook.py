"""Everyone's map, as far as the messages prove it."""

from collections.abc import Iterable

from core.grid import Direction, Tile, step
from core.terra.model.items import Item, combined
from core.terra.model.locations import CARRYING, Terrain
from core.terra.model.messages import CARRIED, Detail, Message, MessageKind
from core.terra.model.things import Setup
from core.terra.notebook.atlas import Atlas
from core.terra.notebook.deductions import Deductions
from core.terra.notebook.page import Border, Change, Page, Spot, minus
from core.terra.notebook.signs import Signs
from core.terra.referee.tally import Tally

_PROVES: dict[MessageKind | Detail, Border] = {
    MessageKind.MOVED: Border.OPEN,
    MessageKind.BLOCKED: Border.WALL,
    MessageKind.EXIT_FOUND: Border.CLEAR,
    MessageKind.ESCAPED: Border.CLEAR,
    Detail.WALL: Border.WALL,
    Detail.FLEW: Border.CLEAR,
    Detail.DESTROYED: Border.OPEN,
    Detail.DAMAGED: Border.WALL,
    Detail.UNHARMED: Border.WALL,
    Detail.NOTHING: Border.CLEAR,
    Detail.BUILT: Border.WALL,
    Detail.THICKENED: Border.WALL,
}
_AT_THE_EXIT = {MessageKind.EXIT_FOUND, MessageKind.ESCAPED}
_AT_THE_RIM = {*_AT_THE_EXIT, Detail.UNHARMED, Detail.WASTED}
_INSIDE = {Detail.DESTROYED, Detail.DAMAGED, Detail.BUILT, Detail.THICKENED}
_UNDOES = {Detail.DESTROYED: Border.WALL, Detail.BUILT: Border.OPEN}


class Notebook:
    """A page for each player, and a new one after each fall or current, until they are joined.

    Pages that share a unique landmark are joined: a location of which there is only one, the exit,
    the treasure while it lies still, and the field's corner. In the Wilds, `Deductions` does more.
    """

    def __init__(
        self, setup: Setup, messages: Iterable[Message] = (), joining: bool = True
    ) -> None:
        """Without `joining`, each player's pages hold only their own steps."""
        self.setup = setup
        self.tally = Tally(setup)
        self.atlas = Atlas(setup, joining)
        self.signs = Signs()
        self.heard = 0
        seats = enumerate(setup.names, -len(setup.names))  # Numbered before the first message.
        self._spots = {name: self.atlas.begin(name, number) for number, name in seats}
        self._starts = dict(self._spots)
        self.deductions = Deductions(self.atlas, self.signs, self.tally, self.spot)
        for message in messages:
            self.hear(message)

    def spot(self, name: str) -> Spot:
        """Where a player stands."""
        return self._spots[name].now

    def positions(self, owner: str) -> dict[str, Tile]:
        """Where the owner stands on their page, and everyone else who stands on it."""
        page = self.spot(owner).page
        spots = {name: self.spot(name) for name in self._spots}
        origin = page.starts[owner]
        return {name: minus(at.tile, origin) for name, at in spots.items() if at.page is page}

    def whereabouts(self, name: str) -> str:
        """The answer to "where am I?"."""
        x, y = self.positions(name)[name]
        ways = {"right": x, "left": -x, "down": y, "up": -y}
        steps = " and ".join(f"{count} {way}" for way, count in ways.items() if count > 0)
        lost = self._starts[name].now.page is not self.spot(name).page
        origin = "the first tile of this fragment" if lost else "the starting tile"
        return f"{name} is {steps} from {origin}." if steps else f"{name} is on {origin}."

    def hear(self, message: Message) -> None:
        self.heard += 1
        self.tally.hear(message)
        name = message.player
        if message.kind in CARRIED:
            self._land(name, message.terrain)
        elif name and (message.direction or message.counts or message.kind is MessageKind.STARTED):
            self._write(self.spot(name), message)
            self._look_for_landmarks(message)
        self.signs.hear(message, self.spot(name) if name else None, self.tally.round)
        if self.setup.rules.wild:
            self.deductions.hear(message, self.heard)

    def _write(self, here: Spot, message: Message) -> None:
        (page, tile), now = here, self.heard
        match message.kind:
            case MessageKind.STARTED:
                page.note_tile(tile, message.location, now)
            case MessageKind.FOUND:
                page.note_items(tile, message.counts, now)
            case MessageKind.DROPPED:
                page.note_items(tile, combined(page.items(tile), message.counts), now)
            case MessageKind.TOOK:
                page.note_items(tile, combined(page.items(tile), message.counts, -1), now)
            case _ if message.direction:
                self._write_border(page, tile, message.direction, message)
        for change in _changes(message):
            page.note_change(change, now, self.atlas.pages)

    def _write_border(self, page: Page, here: Tile, side: Direction, message: Message) -> None:
        news = message.result or message.kind
        if news in _PROVES:
            page.note_border(here, side, _PROVES[news], self.heard)
        if news is MessageKind.MOVED:
            self._enter(Spot(page, step(here, side)), message)
        elif news in _INSIDE:
            page.include(step(here, side))
        elif news in _AT_THE_RIM:
            page.note_rim(here, side)
        if news in _AT_THE_EXIT:
            page.exit = here, side
            for any_page in self.atlas.pages:
                any_page.exit_side = side

    def _enter(self, spot: Spot, message: Message) -> None:
        page, tile = self._spots[message.player] = spot
        if message.terrain:
            page.terrain[tile] = message.terrain
        if message.terrain in CARRYING:
            page.include(tile)  # The player is carried off without seeing what lies here.
        else:
            page.note_tile(tile, message.location, self.heard)

    def _land(self, name: str, terrain: Terrain | None) -> None:
        """Dead reckoning is broken, so a new page begins."""
        entry = self.spot(name)
        page, tile = landing = self._spots[name] = self.atlas.begin(name, self.heard)
        page.terrain[tile] = terrain or Terrain.PIT
        page.note_tile(tile, None, self.heard)
        self.deductions.carried(entry, landing)

    def _look_for_landmarks(self, message: Message) -> None:
        atlas, here = self.atlas, self.spot(message.player)
        if message.location and self.setup.locations.count(message.location) == 1:
            atlas.meet(message.location, here)
        if message.terrain is Terrain.MOUTH:
            atlas.meet((Terrain.RIVER, 0), here)
        if message.kind in _AT_THE_EXIT:
            atlas.meet("exit", here)
        if Item.TREASURE in message.counts:
            if message.kind is MessageKind.TOOK:
                atlas.forget(Item.TREASURE)
            else:
                atlas.meet(Item.TREASURE, here)
        page = here.now.page
        if corner := page.corner:
            atlas.meet("corner", Spot(page, corner))


def _changes(message: Message) -> list[Change]:
    if message.kind is MessageKind.TOOK:
        return list(message.counts)
    if message.direction and message.result in _UNDOES:
        return [(_UNDOES[message.result], message.direction.dx != 0)]
    return []
