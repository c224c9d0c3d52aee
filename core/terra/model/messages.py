"""What the referee says. Nothing else ever reaches a player, a notebook or a bot."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from core.grid import Direction
from core.terra.model.items import Item, Pile
from core.terra.model.locations import Location, Terrain
from core.terra.model.wording import listed, some


class MessageKind(StrEnum):
    STARTED = auto()
    TURN = auto()
    MOVED = auto()
    BLOCKED = auto()
    EXIT_FOUND = auto()
    PASSED = auto()
    ENDED = auto()
    SHOT = auto()
    GRENADE = auto()
    CONCRETE = auto()
    FOUND = auto()
    TOOK = auto()
    DROPPED = auto()
    RESTOCKED = auto()
    BOGGED = auto()
    REVIVED = auto()
    KILLED = auto()
    BEAR_KILLED = auto()
    WARNED = auto()
    SAID = auto()
    RESIGNED = auto()
    ESCAPED = auto()
    DRAWN = auto()
    FELL = auto()
    SWEPT = auto()
    SNORE = auto()
    DRAGON_WOKE = auto()
    DRAGON_FLEW = auto()
    DRAGON_STAYED = auto()
    DRAGON_HIT = auto()
    DRAGON_SKIPPED = auto()
    DRAGON_SLEPT = auto()


class Detail(StrEnum):
    """What came of a deed, what killed a player, how near a sound is, or why a game ended."""

    WALL = auto()
    FLEW = auto()
    DESTROYED = auto()
    DAMAGED = auto()
    UNHARMED = auto()
    NOTHING = auto()
    BUILT = auto()
    THICKENED = auto()
    WASTED = auto()
    BULLET = auto()
    BEAR = auto()
    DRAGON = auto()
    FAINT = auto()
    CLOSE = auto()
    ALL_RESIGNED = auto()
    ALL_GHOSTS = auto()
    ROUND_LIMIT = auto()


RESULTS = {
    MessageKind.SHOT: (Detail.WALL, Detail.FLEW),
    MessageKind.GRENADE: (Detail.DESTROYED, Detail.DAMAGED, Detail.UNHARMED, Detail.NOTHING),
    MessageKind.CONCRETE: (Detail.BUILT, Detail.THICKENED, Detail.WASTED),
    MessageKind.KILLED: (Detail.BULLET, Detail.BEAR, Detail.DRAGON),
    MessageKind.SNORE: (Detail.FAINT, Detail.CLOSE),
    MessageKind.DRAWN: (Detail.ALL_RESIGNED, Detail.ALL_GHOSTS, Detail.ROUND_LIMIT),
}
MOVES = frozenset(
    {MessageKind.MOVED, MessageKind.BLOCKED, MessageKind.EXIT_FOUND, MessageKind.ESCAPED}
)
AIMED = MOVES | {
    MessageKind.SHOT,
    MessageKind.GRENADE,
    MessageKind.CONCRETE,
    MessageKind.BEAR_KILLED,
    MessageKind.DRAGON_HIT,
    MessageKind.DRAGON_FLEW,
}
ABOUT_NOBODY = {
    MessageKind.DRAWN,
    MessageKind.DRAGON_WOKE,
    MessageKind.DRAGON_FLEW,
    MessageKind.DRAGON_STAYED,
    MessageKind.DRAGON_SKIPPED,
    MessageKind.DRAGON_SLEPT,
}
CARRIED = (MessageKind.FELL, MessageKind.SWEPT)


SENTENCES: dict[MessageKind | Detail, str] = {
    MessageKind.STARTED: "{who} wakes in the dark{place}.",
    MessageKind.TURN: "Round {round}: {who} to play.",
    MessageKind.MOVED: "{who} {goes} {way}{place}.",
    MessageKind.BLOCKED: "{who} tries {way}: a wall.",
    MessageKind.EXIT_FOUND: "{who} tries {way}: the exit! No leaving without the treasure.",
    MessageKind.PASSED: "{who} stays put{place}.",
    MessageKind.ENDED: "{who} keeps the concrete for later.",
    Detail.WALL: "{who} shoots {way}: a wall, point-blank.",
    Detail.FLEW: "{who} shoots {way}: the bullet flies off.",
    Detail.DESTROYED: "{who} throws a grenade {way}: the wall is destroyed!",
    Detail.DAMAGED: "{who} throws a grenade {way}: the wall is damaged, but stands.",
    Detail.UNHARMED: "{who} throws a grenade {way}: the outer wall is unharmed.",
    Detail.NOTHING: "{who} throws a grenade {way}: nothing there.",
    Detail.BUILT: "{who} pours concrete {way}: a new wall is built.",
    Detail.THICKENED: "{who} pours concrete {way}: the wall is thickened.",
    Detail.WASTED: "{who} pours concrete {way}: wasted on the labyrinth's edge.",
    MessageKind.FOUND: "{who} sees {things}.",
    MessageKind.TOOK: "{who} takes {things}{cheer}",
    MessageKind.DROPPED: "{who} drops {things}{cheer}",
    MessageKind.RESTOCKED: "{who} stocks up with {things}.",
    MessageKind.BOGGED: "{who} sinks to the knees, and loses the next move.",
    MessageKind.REVIVED: "{who} is alive again, empty-handed!",
    Detail.BULLET: "{who} is shot dead, and rises as a ghost!",
    Detail.BEAR: "{who} is killed by a bear, and rises as a ghost!",
    MessageKind.BEAR_KILLED: "{who}'s bullet kills a bear!",
    MessageKind.WARNED: "{who} hears a bear, one or two moves away.",
    MessageKind.SAID: "{who} says: {words}",
    MessageKind.RESIGNED: "{who} resigns and leaves the game.",
    MessageKind.ESCAPED: "{who} goes {way}, out into daylight with the treasure, and wins!",
    Detail.ALL_RESIGNED: "A draw: everyone has resigned.",
    Detail.ALL_GHOSTS: "A draw: only ghosts are left, and none can reach a Hospital.",
    Detail.ROUND_LIMIT: "A draw: the last round is over, and the labyrinth keeps its treasure.",
    MessageKind.FELL: "{who} falls to the next pit.",
    MessageKind.SWEPT: "{who} is swept away{place}.",
    Detail.FAINT: "{who} hears snoring, two moves away.",
    Detail.CLOSE: "{who} hears snoring, close by!",
    MessageKind.DRAGON_WOKE: "The dragon wakes!",
    MessageKind.DRAGON_FLEW: "The dragon flies {way}.",
    MessageKind.DRAGON_STAYED: "The dragon stays where it is.",
    MessageKind.DRAGON_HIT: "{who}'s bullet hits the dragon!",
    MessageKind.DRAGON_SKIPPED: "The dragon licks its wound, and skips a flight.",
    MessageKind.DRAGON_SLEPT: "The dragon comes down on the treasure, and falls asleep.",
    Detail.DRAGON: "{who} is killed by the dragon, and rises as a ghost!",
}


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
    result: Detail | None = None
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
