"""Labyrinth files."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from core.errors import BadInput
from core.grid import Direction, Tile, distance, step
from core.store.forms import NO_FLAG, Form, Label, check, loose_name
from core.terra.model.commands import DIRECTION_WORDS
from core.terra.model.items import Item
from core.terra.model.locations import Location
from core.terra.model.things import (
    CLASSIC,
    LONGEST_NAME,
    MOST_PLAYERS,
    MOST_ROUNDS,
    NAMES,
    QUICKEST_PACE,
    Edge,
    Level,
    NotebookLevel,
    edge,
)
from core.terra.referee.beasts import BEASTS
from core.text import plain, quoted

LONGEST_SIDE = 100
MOST_BEASTS = MOST_PITS = LONGEST_RIVER = 1000
MOST_ENTRIES = 4 * LONGEST_SIDE**2
LARGEST_COUNT = 1_000_000


def _side(value: object) -> object:
    name = loose_name(value)
    return DIRECTION_WORDS.get(name, name) if isinstance(name, str) else name


def _pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(f"should be [column, row], not {quoted(value)}")
    return value


def _name(name: str) -> str:
    if len(name) > LONGEST_NAME:
        name = normalize("NFC", name)  # An accent may be stored as a character of its own.
    if not 1 <= len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters, not {len(name)}")
    return name


Coordinate = Annotated[int, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT), NO_FLAG]
At = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]
Dens = Annotated[list[At], Field(max_length=MOST_BEASTS, fail_fast=True)]
Count = Annotated[int, Field(ge=1, le=LARGEST_COUNT), NO_FLAG]


class BorderForm(Form):
    at: At
    side: Annotated[Direction, BeforeValidator(_side)]


class WallForm(BorderForm):
    thickness: Count = 1


class PlayerForm(Form):
    name: Annotated[Label, AfterValidator(_name)] | None = None
    at: At
    bot: Annotated[Level | None, BeforeValidator(loose_name)] = None


class ItemForm(Form):
    kind: Annotated[Item, BeforeValidator(loose_name)]
    at: At
    count: Count = 1


class LocationForm(Form):
    kind: Annotated[Location, BeforeValidator(loose_name)]
    at: At


class DragonForm(Form):
    pace: Annotated[int, Field(ge=QUICKEST_PACE, le=MOST_ROUNDS), NO_FLAG] = QUICKEST_PACE


class SuppliesForm(Form):
    bullets: Annotated[int, Field(ge=0, le=LARGEST_COUNT), NO_FLAG] = CLASSIC.bullets
    grenades: Annotated[int, Field(ge=0, le=LARGEST_COUNT), NO_FLAG] = CLASSIC.grenades


class LabyrinthForm(Form):
    width: Annotated[int, Field(ge=1, le=LONGEST_SIDE), NO_FLAG]
    height: Annotated[int, Field(ge=1, le=LONGEST_SIDE), NO_FLAG]
    exit: BorderForm
    players: list[PlayerForm] = Field(max_length=MOST_PLAYERS, fail_fast=True)
    walls: list[WallForm] = Field([], max_length=MOST_ENTRIES, fail_fast=True)
    bears: Dens = Field([])
    items: list[ItemForm] = Field([], max_length=MOST_ENTRIES, fail_fast=True)
    locations: list[LocationForm] = Field([], max_length=MOST_ENTRIES, fail_fast=True)
    round_limit: Annotated[int, Field(ge=1, le=MOST_ROUNDS), NO_FLAG] | None = None
    dragon: DragonForm | None = None
    pits: list[At] = Field([], max_length=MOST_PITS, fail_fast=True)
    river: list[At] = Field([], max_length=LONGEST_RIVER, fail_fast=True)
    supplies: SuppliesForm = Field(default_factory=SuppliesForm)
    notebook: Annotated[NotebookLevel, BeforeValidator(loose_name)] = NotebookLevel.FULL
    title: Label = ""
    about: Label = ""

    @property
    def names(self) -> list[str]:
        return [player.name or usual for player, usual in zip(self.players, NAMES, strict=False)]

    @property
    def inner_walls(self) -> list[WallForm]:
        """The outer wall is there whether it is listed or not."""
        return [wall for wall in self.walls if self.holds(step(wall.at, wall.side))]

    def holds(self, tile: Tile) -> bool:
        return 1 <= tile[0] <= self.width and 1 <= tile[1] <= self.height


def listed_beasts() -> tuple[str, ...]:
    """The fields that list the tiles of a beast."""
    return tuple(key for key, beast in BEASTS.items() if beast.listed)


@cache
def form_with(beasts: tuple[str, ...]) -> type[LabyrinthForm]:
    """The whole form: `LabyrinthForm`, with a list of tiles for each of these beasts."""
    fields: dict[str, Any] = dict.fromkeys(beasts, (Dens, []))
    return create_model("LabyrinthForm", __base__=LabyrinthForm, **fields)


def read_form(content: object, source: str, carried_treasures: int | None) -> LabyrinthForm:
    form = check(form_with(listed_beasts()), content, source)
    at_the_start = _faults_at_the_start(form) if carried_treasures is None else ()
    for fault in chain(_faults(form, carried_treasures or 0), at_the_start):
        raise BadInput(f"{plain(source)}: {fault}")
    return form


def _faults(form: LabyrinthForm, carried_treasures: int) -> Iterator[str]:
    yield from _outside(form)
    yield from _wall_faults(form)
    yield from _player_faults(form)
    yield from _ground_faults(form)
    treasures = sum(item.count for item in form.items if item.kind is Item.TREASURE)
    treasures += carried_treasures
    if treasures == 0:
        yield 'items: there is no treasure; add {"kind": "treasure", "at": [column, row]}'
    if treasures > 1:
        yield f"items: there are {treasures} treasures; a labyrinth has one"


def _outside(form: LabyrinthForm) -> Iterator[str]:
    places = {
        "exit": [form.exit.at],
        "players[{}]": [player.at for player in form.players],
        "walls[{}]": [wall.at for wall in form.walls],
        **{key + "[{}]": getattr(form, key) for key in listed_beasts()},
        "items[{}]": [item.at for item in form.items],
        "locations[{}]": [location.at for location in form.locations],
        "pits[{}]": form.pits,
        "river[{}]": form.river,
    }
    field = f"the {form.width}x{form.height} field, whose tiles count from [1, 1]"
    for place, tiles in places.items():
        for index, tile in enumerate(tiles):
            if not form.holds(tile):
                yield f"{place.format(index)}: {list(tile)} is outside {field}"
    if form.holds(step(form.exit.at, form.exit.side)):
        yield f"exit: side '{form.exit.side}' of {list(form.exit.at)} is not on the field's edge"


def _wall_faults(form: LabyrinthForm) -> Iterator[str]:
    listed: dict[Edge, int] = {}
    for index, wall in enumerate(form.walls):
        if (wall.at, wall.side) == (form.exit.at, form.exit.side):
            yield f"walls[{index}]: a wall cannot stand in the exit"
        if form.holds(step(wall.at, wall.side)):
            thickness = listed.setdefault(edge(wall.at, wall.side), wall.thickness)
            if thickness != wall.thickness:
                yield f"walls[{index}]: this wall is listed already, with thickness {thickness}"


def _player_faults(form: LabyrinthForm) -> Iterator[str]:
    if not form.players:
        yield f"players: there are none; a game takes 1 to {MOST_PLAYERS}"
    for index, name in enumerate(form.names):
        if name.casefold() in map(str.casefold, form.names[:index]):
            yield f"players[{index}]: two players are called {quoted(name)}"


def _ground_faults(form: LabyrinthForm) -> Iterator[str]:
    grounds = {
        "locations": [(place.at, f"a location, '{place.kind}'") for place in form.locations],
        "pits": [(tile, "a pit") for tile in form.pits],
        "river": [(tile, "the river") for tile in form.river],
    }
    taken: dict[Tile, str] = {}
    for place, entries in grounds.items():
        for index, (tile, ground) in enumerate(entries):
            if tile in taken:
                yield f"{place}[{index}]: {list(tile)} already has {taken[tile]}"
            taken[tile] = ground
    if len(form.pits) == 1:
        yield "pits: there is only one; a loop takes two or more"
    if len(form.river) == 1:
        yield "river: it has only one tile; a river takes two or more"
    for index, (above, tile) in enumerate(pairwise(form.river), 1):
        if distance(above, tile) != 1:
            yield f"river[{index}]: {list(tile)} is not next to {list(above)}, the tile before it"


def _faults_at_the_start(form: LabyrinthForm) -> Iterator[str]:
    barred = dict.fromkeys(form.pits, "a pit") | dict.fromkeys(form.river, "the river")
    for index, player in enumerate(form.players):
        if player.at in barred:
            yield f"players[{index}]: nobody may start on {barred[player.at]}, at {list(player.at)}"
    for index, item in enumerate(form.items):
        if item.kind is Item.TREASURE and item.at in barred:
            yield f"items[{index}]: the treasure may not start on {barred[item.at]}"
    course = {frozenset(reach) for reach in pairwise(form.river)}
    for index, wall in enumerate(form.walls):
        if {wall.at, step(wall.at, wall.side)} in course:
            yield f"walls[{index}]: this wall stands across the river"
