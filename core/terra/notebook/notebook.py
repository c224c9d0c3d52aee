"""Everyone's map, as far as the messages prove it."""

from collections.abc import Iterable

from core.grid import Direction, Tile, step
from core.terra.model.messages import Message, MessageKind, Result
from core.terra.model.things import Item, Setup, combined
from core.terra.notebook.page import Border, Change, Page
from core.terra.referee.tally import Tally

_PROVES: dict[MessageKind | Result, Border] = {
    MessageKind.MOVED: Border.OPEN,
    MessageKind.BLOCKED: Border.WALL,
    MessageKind.EXIT_FOUND: Border.CLEAR,
    MessageKind.ESCAPED: Border.CLEAR,
    Result.WALL: Border.WALL,
    Result.FLEW: Border.CLEAR,
    Result.DESTROYED: Border.OPEN,
    Result.DAMAGED: Border.WALL,
    Result.UNHARMED: Border.WALL,
    Result.NOTHING: Border.CLEAR,
    Result.BUILT: Border.WALL,
    Result.THICKENED: Border.WALL,
}
_AT_THE_EXIT = {MessageKind.EXIT_FOUND, MessageKind.ESCAPED}
_AT_THE_RIM = {*_AT_THE_EXIT, Result.UNHARMED, Result.WASTED}
_INSIDE = {Result.DESTROYED, Result.DAMAGED, Result.BUILT, Result.THICKENED}
_UNDOES = {Result.DESTROYED: Border.WALL, Result.BUILT: Border.OPEN}


class Notebook:
    """A page for each player. Pages are joined when two players meet the same unique landmark.

    The landmarks are a location of which there is only one, the exit, the treasure while it lies
    still, and the field's corner once a page has proved where that is.
    """

    __slots__ = ("_joining", "_landmarks", "_walked", "heard", "pages", "setup", "tally")

    def __init__(
        self, setup: Setup, messages: Iterable[Message] = (), joining: bool = True
    ) -> None:
        self.setup = setup
        self.tally = Tally(setup)
        self.pages = {name: Page(name, setup) for name in setup.names}
        self.heard = 0
        self._joining = joining
        self._walked: dict[str, Tile] = dict.fromkeys(setup.names, (0, 0))
        self._landmarks: dict[str, tuple[str, Tile]] = {}
        for message in messages:
            self.hear(message)

    def positions(self, owner: str) -> dict[str, Tile]:
        """Where the owner stands on their page, and everyone whose map is joined to it."""
        page = self.pages[owner]
        return {name: self._place(page, name) for name in self.pages if name in page.starts}

    def hear(self, message: Message) -> None:
        self.heard += 1
        self.tally.hear(message)
        if not (message.direction or message.counts or message.kind is MessageKind.STARTED):
            return
        name = message.player
        for page in self.pages.values():
            if name in page.starts:
                self._write(page, self._place(page, name), message)
            else:
                for change in _changes(message):
                    page.note_change_elsewhere(name, change, self.heard)
            if message.kind in _AT_THE_EXIT:
                page.exit_side = message.direction
        if message.kind is MessageKind.MOVED and message.direction:
            self._walked[name] = step(self._walked[name], message.direction)
        if self._joining:
            self._look_for_landmarks(message)

    def _place(self, page: Page, name: str) -> Tile:
        return _plus(page.starts[name], self._walked[name])

    def _write(self, page: Page, here: Tile, message: Message) -> None:
        now = self.heard
        match message.kind:
            case MessageKind.STARTED:
                page.note_tile(here, message.location, now)
            case MessageKind.FOUND:
                page.note_items(here, message.counts, now)
            case MessageKind.DROPPED:
                page.note_items(here, combined(page.items(here), message.counts), now)
            case MessageKind.TOOK:
                page.note_items(here, combined(page.items(here), message.counts, -1), now)
            case _ if message.direction:
                self._write_border(page, here, message.direction, message)

    def _write_border(self, page: Page, here: Tile, side: Direction, message: Message) -> None:
        news = message.result or message.kind
        if news in _PROVES:
            page.note_border(here, side, _PROVES[news], self.heard)
        if news is MessageKind.MOVED:
            page.note_tile(step(here, side), message.location, self.heard)
        elif news in _INSIDE:
            page.include(step(here, side))
        elif news in _AT_THE_RIM:
            page.note_rim(here, side)
        if news in _AT_THE_EXIT:
            page.exit = here, side

    def _look_for_landmarks(self, message: Message) -> None:
        name, here = message.player, self._walked[message.player]
        if message.location and self.setup.locations.count(message.location) == 1:
            self._meet(message.location, name, here)
        if message.kind in _AT_THE_EXIT:
            self._meet("exit", name, here)
        if Item.TREASURE in message.counts:
            if message.kind is MessageKind.TOOK:
                self._landmarks.pop(Item.TREASURE, None)
            else:
                self._meet(Item.TREASURE, name, here)
        if corner := self.pages[name].corner:
            self._meet("corner", name, corner)

    def _meet(self, landmark: str, name: str, tile: Tile) -> None:
        """`name` has the landmark at `tile`; join their page to that of its first finder."""
        finder, found_at = self._landmarks.setdefault(landmark, (name, tile))
        if finder in self.pages[name].starts:
            return
        ours, theirs = self._sightings(name, tile), self._sightings(finder, found_at)
        for page, (x, y) in ours:
            for other, (other_x, other_y) in theirs:
                page.absorb(other, (x - other_x, y - other_y))
                other.absorb(page, (other_x - x, other_y - y))

    def _sightings(self, name: str, tile: Tile) -> list[tuple[Page, Tile]]:
        """Where a tile of `name`'s page lies on each page that is joined to it."""
        joined = [page for page in self.pages.values() if name in page.starts]
        return [(page, _plus(page.starts[name], tile)) for page in joined]


def _changes(message: Message) -> list[Change]:
    if message.kind is MessageKind.TOOK:
        return list(message.counts)
    if message.direction and message.result in _UNDOES:
        return [(_UNDOES[message.result], message.direction.dx != 0)]
    return []


def _plus(one: Tile, other: Tile) -> Tile:
    return one[0] + other[0], one[1] + other[1]
