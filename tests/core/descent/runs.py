"""Runs on floors that are drawn as text."""

from contextlib import contextmanager
from unittest.mock import patch

from core.descent import Descent, load_content, stage
from core.descent.arrival import Arrival, Route
from core.descent.content import WAYS, DescentContent
from core.descent.events import Noticed
from core.descent.floors import Floor, Placed, Sleeper
from core.descent.trips import Trip
from core.dungeon import parse_level
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Level, Thing
from core.dungeon.travel import Halt, Why
from core.play.recording import content_of_1_1
from tests.core.dungeon.sketch import commands, sketch

CONTENT = DescentContent.from_json(content_of_1_1("descent"))
"""Its battles take one tick, as in every run that release 1.1.0 began."""
TODAY = load_content()
ROUTE = Route(way="quiet", ticks=0, health=100, chart=("@",))


class Run(Descent):
    """A run with short ways to ask about it."""

    told = ()

    def go(self, play):
        self.told = [event for line in commands(play) for event in self.play(line)]
        return self

    @property
    def at(self):
        return self.view().player.at

    @property
    def pack(self):
        return sorted(item["type"] for item in self.summary()["inventory"])

    def news(self):
        return [event.news for event in self.told if isinstance(event, Noticed)]

    def where(self, kind):
        return [(e["x"], e["y"]) for e in self.summary()["entities"] if e["type"] == kind]


def walk(game, trip):
    """Follow a trip to its next stop, as the screen does."""
    for _ in range(500):
        before = game.view()
        if isinstance(move := trip.next_move(before), Halt):
            return move
        happened = game.play(str(move))
        if halt := trip.halt_after(before, game.view(), happened):
            return halt
    raise AssertionError("the trip never stops")


def explored(game):
    while walk(game, Trip(fight=True)).why is not Why.NOTHING_LEFT:
        pass
    return game


def walled(picture):
    """With two rings of wall, so the picture's corner is at (2, 2)."""
    rows = picture.replace("/", " ").split()
    rim = ["#" * (len(rows[0]) + 4)] * 2
    return "/".join([*rim, *(f"##{row}##" for row in rows), *rim])


@contextmanager
def first_floor_is(floor):
    with patch.object(stage, "make_floor", lambda *_: floor):
        yield


def arriving(floor=1, carrying="", seed=1, content=CONTENT, options=None, **arrival):
    """A run that has just come down to a floor."""
    gear = content.rules_for(floor, ()).dungeon.gear
    pack = [(k, gear[k].uses if k in gear else None, None, None) for k in carrying.split()]
    run = Run(content, seed, options)
    run._enter(Arrival(routes=(ROUTE,) * (floor - 1), pack=pack, **arrival))
    return run


def drawn(picture, floor=1, guards=(), legend=None, **arrival):
    """The floors below this one are the usual ones."""
    plain = {"D": "door", "k": "key", "~": "swamp_tile"} | (legend or {})
    level = parse_level(sketch(walled(picture), **plain))
    exits = [thing.at for thing in level.things if thing.kind is Kind.EXIT]
    lair = (Placed("lair", CONTENT.pieces.lair, level.box, [], level.start),) if floor == 10 else ()
    with first_floor_is(
        Floor(level, lair, dict(zip(exits, WAYS, strict=False)), frozenset(guards))
    ):
        return arriving(floor, **arrival)


_GROUND = {"#": "wall", "@": "player", ">": "exit", "0": "boulder", "~": "swamp_tile"}
_GROUND |= {"=": "switch_door", "D": "door", "$": "treasure", "_": "switch", "k": "key"}
_BREEDS = {breed.letter: kind for kind, breed in reversed(TODAY.creatures.items())}
ARMED = "bow shield bomb bomb arrow arrow"


def room(picture, carrying=ARMED, kit="knight", floor=1, awake=True, content=TODAY, **arrival):
    """A blow-by-blow run. Creatures have their own letters, and a boulder is '0'."""
    rows = walled(picture).split("/")
    tiles = [((x, y), letter) for y, row in enumerate(rows) for x, letter in enumerate(row)]
    things = [Thing(Kind(_GROUND[letter]), at) for at, letter in tiles if letter in _GROUND]
    sleepers = [Sleeper(_BREEDS[letter], at) for at, letter in tiles if letter in _BREEDS]
    level, exits = Level(tuple(things)), [at for at, letter in tiles if letter == ">"]
    stairs = dict(zip(exits, WAYS, strict=False))
    options = {"kit": kit, "tier": str(arrival.pop("tier", 1))}
    with first_floor_is(Floor(level, (), stairs, frozenset(), tuple(sleepers))):
        run = arriving(floor, carrying, content=content, options=options, **arrival)
    for foe in run._stage._fray.foes:
        foe.asleep = not awake or foe.breed.is_inert
    run._stage._look(run._stage.world)
    run._observe()
    return run
