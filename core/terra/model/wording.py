"""The referee's voice: one short sentence for each message."""

from core.terra.model.messages import Message, MessageKind, Result
from core.terra.model.things import Item, Location, Pile, Setup
from core.text import counted, joined

LOCATION_NAMES = {
    Location.ARSENAL: "Arsenal",
    Location.CONCRETE_FACTORY: "Concrete Factory",
    Location.SWAMP: "Swamp",
    Location.HOSPITAL: "Hospital",
}

_SENTENCES: dict[MessageKind | Result, str] = {
    MessageKind.STARTED: "{who} wakes in the dark{place}.",
    MessageKind.TURN: "Round {round}: {who} to play.",
    MessageKind.MOVED: "{who} {goes} {way}{place}.",
    MessageKind.BLOCKED: "{who} tries {way}: a wall.",
    MessageKind.EXIT_FOUND: "{who} tries {way}: the exit! No leaving without the treasure.",
    MessageKind.PASSED: "{who} stays put.",
    MessageKind.ENDED: "{who} keeps the concrete for later.",
    Result.WALL: "{who} shoots {way}: a wall, point-blank.",
    Result.FLEW: "{who} shoots {way}: the bullet flies off.",
    Result.DESTROYED: "{who} throws a grenade {way}: the wall is destroyed!",
    Result.DAMAGED: "{who} throws a grenade {way}: the wall is damaged, but stands.",
    Result.UNHARMED: "{who} throws a grenade {way}: the outer wall is unharmed.",
    Result.NOTHING: "{who} throws a grenade {way}: nothing there.",
    Result.BUILT: "{who} pours concrete {way}: a new wall is built.",
    Result.THICKENED: "{who} pours concrete {way}: the wall is thickened.",
    Result.WASTED: "{who} pours concrete {way}: wasted on the labyrinth's edge.",
    MessageKind.FOUND: "{who} sees {things}.",
    MessageKind.TOOK: "{who} takes {things}{cheer}",
    MessageKind.DROPPED: "{who} drops {things}{cheer}",
    MessageKind.RESTOCKED: "{who} stocks up with {things}.",
    MessageKind.BOGGED: "{who} sinks to the knees, and loses the next move.",
    MessageKind.REVIVED: "{who} is alive again, empty-handed!",
    Result.BULLET: "{who} is shot dead, and rises as a ghost!",
    Result.BEAR: "{who} is killed by a bear, and rises as a ghost!",
    MessageKind.BEAR_KILLED: "{who}'s bullet kills a bear!",
    MessageKind.WARNED: "{who} hears a bear, one or two moves away.",
    MessageKind.SAID: "{who} says: {words}",
    MessageKind.RESIGNED: "{who} resigns and leaves the game.",
    MessageKind.ESCAPED: "{who} goes {way}, out into daylight with the treasure, and wins!",
    Result.ALL_RESIGNED: "A draw: everyone has resigned.",
    Result.ALL_GHOSTS: "A draw: only ghosts are left, and none can reach a Hospital.",
    Result.ROUND_LIMIT: "A draw: the last round is over, and the labyrinth keeps its treasure.",
}


def wording(message: Message) -> str:
    place = ""
    if message.location:
        joint = ", in" if message.kind is MessageKind.STARTED else ", into"
        place = f"{joint} {_some(1, LOCATION_NAMES[message.location])}"
    return _SENTENCES[message.result or message.kind].format(
        who=f"{message.player}'s ghost" if message.ghost else message.player,
        goes="drifts" if message.ghost else "goes",
        way=message.direction,
        place=place,
        things=listed(message.counts),
        cheer="!" if Item.TREASURE in message.counts else ".",
        round=message.round,
        words=message.words,
    )


def introduction(setup: Setup) -> str:
    """The public set-up."""
    places = [
        _some(count, name)
        for location, name in LOCATION_NAMES.items()
        if (count := setup.locations.count(location))
    ]
    things = joined([_some(setup.bears, "bear"), *places])
    return f"A labyrinth {setup.width} wide and {setup.height} high, with {things}."


def listed(pile: Pile) -> str:
    """'the treasure, 5 bullets and 1 grenade'."""
    return joined([_amount(item, pile[item]) for item in Item if item in pile] or ["nothing"])


def _some(count: int, noun: str) -> str:
    """'no bears', 'an Arsenal', '2 Concrete Factories'."""
    if count == 1:
        return f"{'an' if noun.startswith('A') else 'a'} {noun}"
    return f"{count or 'no'} {noun.replace('Factory', 'Factorie')}s"


def _amount(item: Item, count: int) -> str:
    if item is Item.TREASURE:
        return "the treasure"
    if item is Item.CONCRETE:
        return f"{counted(count, 'bag')} of concrete"
    return counted(count, item.removesuffix("s"))
