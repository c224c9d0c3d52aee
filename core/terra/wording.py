"""The referee's voice: one short sentence for each message."""

from core.terra.messages import Kind, Message, Result
from core.terra.things import Item, Location, Pile, Setup
from core.text import counted, joined

LOCATION_NAMES = {
    Location.ARSENAL: "Arsenal",
    Location.CONCRETE_FACTORY: "Concrete Factory",
    Location.SWAMP: "Swamp",
    Location.HOSPITAL: "Hospital",
}

_SENTENCES: dict[Kind | Result, str] = {
    Kind.STARTED: "{who} wakes in the dark{place}.",
    Kind.TURN: "Round {round}: {who} to play.",
    Kind.MOVED: "{who} {goes} {way}{place}.",
    Kind.BLOCKED: "{who} tries {way}: a wall.",
    Kind.EXIT_FOUND: "{who} tries {way}: the exit! No leaving without the treasure.",
    Kind.PASSED: "{who} stays put.",
    Kind.ENDED: "{who} keeps the concrete for later.",
    Result.WALL: "{who} shoots {way}: a wall, point-blank.",
    Result.FLEW: "{who} shoots {way}: the bullet flies off.",
    Result.DESTROYED: "{who} throws a grenade {way}: the wall is destroyed!",
    Result.DAMAGED: "{who} throws a grenade {way}: the wall is damaged, but stands.",
    Result.UNHARMED: "{who} throws a grenade {way}: the outer wall is unharmed.",
    Result.NOTHING: "{who} throws a grenade {way}: nothing there.",
    Result.BUILT: "{who} pours concrete {way}: a new wall is built.",
    Result.THICKENED: "{who} pours concrete {way}: the wall is thickened.",
    Result.WASTED: "{who} pours concrete {way}: wasted on the labyrinth's edge.",
    Kind.FOUND: "{who} sees {things}.",
    Kind.TOOK: "{who} takes {things}{cheer}",
    Kind.DROPPED: "{who} drops {things}{cheer}",
    Kind.RESTOCKED: "{who} stocks up with {things}.",
    Kind.BOGGED: "{who} sinks to the knees, and loses the next move.",
    Kind.REVIVED: "{who} is alive again, empty-handed!",
    Result.BULLET: "{who} is shot dead, and rises as a ghost!",
    Result.BEAR: "{who} is killed by a bear, and rises as a ghost!",
    Kind.BEAR_KILLED: "{who}'s bullet kills a bear!",
    Kind.WARNED: "{who} hears a bear, one or two moves away.",
    Kind.SAID: "{who} says: {words}",
    Kind.RESIGNED: "{who} resigns and leaves the game.",
    Kind.ESCAPED: "{who} goes {way}, out into daylight with the treasure, and wins!",
    Result.ALL_RESIGNED: "A draw: everyone has resigned.",
    Result.ALL_GHOSTS: "A draw: only ghosts are left, and none can reach a Hospital.",
    Result.ROUND_LIMIT: "A draw: the last round is over, and the labyrinth keeps its treasure.",
}


def wording(message: Message) -> str:
    place = ""
    if message.location:
        joint = ", in" if message.kind is Kind.STARTED else ", into"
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
