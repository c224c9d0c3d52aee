"""Runs on floors that are drawn as text."""

from contextlib import contextmanager
from unittest.mock import patch

from core.descent import Descent, load_content, stage
from core.descent.arrival import Arrival, Route
from core.descent.content import WAYS
from core.descent.events import Noticed
from core.descent.floors import Floor, Placed
from core.descent.trips import Trip
from core.dungeon import parse_level
from core.dungeon.model.kinds import Kind
from core.dungeon.travel import Halt, Why
from tests.core.dungeon.sketch import commands, sketch

CONTENT = load_content()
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


def arriving(floor=1, carrying="", seed=1, **arrival):
    """A run that has just come down to a floor."""
    gear = CONTENT.rules_for(floor, ()).dungeon.gear
    pack = [(k, gear[k].uses if k in gear else None, None, None) for k in carrying.split()]
    run = Run(CONTENT, seed)
    run._enter(Arrival(routes=(ROUTE,) * (floor - 1), pack=pack, **arrival))
    return run


def drawn(picture, floor=1, guards=(), legend=None, **arrival):
    """The floors below this one are the usual ones."""
    plain = {"D": "door", "k": "key", "~": "swamp_tile"} | (legend or {})
    level = parse_level(sketch(walled(picture), **plain))
    exits = [thing.at for thing in level.things if thing.kind is Kind.EXIT]
    lair = (Placed("lair", CONTENT.pieces.lair, level.box, {}, level.start),) if floor == 10 else ()
    with first_floor_is(
        Floor(level, lair, dict(zip(exits, WAYS, strict=False)), frozenset(guards))
    ):
        return arriving(floor, **arrival)
