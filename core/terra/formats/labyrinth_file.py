"""Labyrinth files."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from core.errors import BadInput
from core.forms import Form, Label, Whole, check, loose_name
from core.grid import Direction, step
from core.terra.model.commands import DIRECTION_WORDS
from core.terra.model.labyrinth import Labyrinth
from core.terra.model.things import (
    LONGEST_NAME,
    MOST_PLAYERS,
    MOST_ROUNDS,
    NAMES,
    Item,
    Level,
    Location,
    Seat,
    combined,
    edge,
)
from core.text import plain, quoted

LONGEST_SIDE = 100
MOST_BEARS = 1000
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
    if not 1 <= len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters, not {len(name)}")
    return name


Coordinate = Annotated[Whole, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]
At = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]
Count = Annotated[Whole, Field(ge=1, le=LARGEST_COUNT)]


class BorderForm(Form):
    at: At
    side: Annotated[Direction, BeforeValidator(_side)]


class WallForm(BorderForm):
    thickness: Count = 1


class PlayerForm(Form):
    name: Annotated[Label, AfterValidator(_name)] | None = None
    at: At
    bot: Annotated[Level | None, BeforeValidator(loose_name)] = None


class KeptPlayerForm(PlayerForm):
    """Whatever name was typed must open again, even one that looks like a wrong encoding."""

    name: Annotated[str, AfterValidator(plain), AfterValidator(_name)]


class ItemForm(Form):
    kind: Annotated[Item, BeforeValidator(loose_name)]
    at: At
    count: Count = 1


class LocationForm(Form):
    kind: Annotated[Location, BeforeValidator(loose_name)]
    at: At


class LabyrinthForm(Form):
    width: Annotated[Whole, Field(ge=1, le=LONGEST_SIDE)]
    height: Annotated[Whole, Field(ge=1, le=LONGEST_SIDE)]
    exit: BorderForm
    players: list[PlayerForm] = Field(max_length=MOST_PLAYERS, fail_fast=True)
    walls: list[WallForm] = Field([], max_length=MOST_ENTRIES, fail_fast=True)
    bears: list[At] = Field([], max_length=MOST_BEARS, fail_fast=True)
    items: list[ItemForm] = Field([], max_length=MOST_ENTRIES, fail_fast=True)
    locations: list[LocationForm] = Field([], max_length=MOST_ENTRIES, fail_fast=True)
    round_limit: Annotated[Whole, Field(ge=1, le=MOST_ROUNDS)] | None = None


class KeptLabyrinthForm(LabyrinthForm):
    players: list[KeptPlayerForm] = Field(max_length=MOST_PLAYERS)  # type: ignore[assignment]


def read_labyrinth(content: object, source: str) -> Labyrinth:
    """A labyrinth that a person wrote."""
    return _build(check(LabyrinthForm, content, source), source, carried_treasures=0)


def read_kept_labyrinth(content: object, source: str, carried_treasures: int = 0) -> Labyrinth:
    """A labyrinth that a game wrote, at its start or later."""
    return _build(check(KeptLabyrinthForm, content, source), source, carried_treasures)


def _build(form: LabyrinthForm, source: str, carried_treasures: int) -> Labyrinth:
    labyrinth = Labyrinth(form.width, form.height, (form.exit.at, form.exit.side))
    labyrinth.bears, labyrinth.round_limit = list(form.bears), form.round_limit
    for faults in (
        _outside(form, labyrinth),
        _add_walls(form, labyrinth),
        _add_players(form, labyrinth),
        _add_things(form, labyrinth, carried_treasures),
    ):
        for fault in faults:
            raise BadInput(f"{plain(source)}: {fault}")
    return labyrinth


def _outside(form: LabyrinthForm, labyrinth: Labyrinth) -> Iterator[str]:
    places = {
        "exit": [form.exit.at],
        "players[{}]": [player.at for player in form.players],
        "walls[{}]": [wall.at for wall in form.walls],
        "bears[{}]": form.bears,
        "items[{}]": [item.at for item in form.items],
        "locations[{}]": [location.at for location in form.locations],
    }
    field = f"the {form.width}x{form.height} field, whose tiles count from [1, 1]"
    for place, tiles in places.items():
        for index, tile in enumerate(tiles):
            if tile not in labyrinth:
                yield f"{place.format(index)}: {list(tile)} is outside {field}"
    if step(form.exit.at, form.exit.side) in labyrinth:
        yield f"exit: side '{form.exit.side}' of {list(form.exit.at)} is not on the field's edge"


def _add_walls(form: LabyrinthForm, labyrinth: Labyrinth) -> Iterator[str]:
    for index, wall in enumerate(form.walls):
        if (wall.at, wall.side) == labyrinth.exit:
            yield f"walls[{index}]: a wall cannot stand in the exit"
        if step(wall.at, wall.side) in labyrinth:  # The outer wall is there in any case.
            thickness = labyrinth.walls.setdefault(edge(wall.at, wall.side), wall.thickness)
            if thickness != wall.thickness:
                yield f"walls[{index}]: this wall is listed already, with thickness {thickness}"


def _add_players(form: LabyrinthForm, labyrinth: Labyrinth) -> Iterator[str]:
    if not form.players:
        yield f"players: there are none; a game takes 1 to {MOST_PLAYERS}"
    for index, player in enumerate(form.players):
        name = player.name or NAMES[index]
        if name.casefold() in map(str.casefold, labyrinth.players):
            yield f"players[{index}]: two players are called {quoted(name)}"
        labyrinth.players[name] = player.at
        labyrinth.seats += (Seat(name, player.bot),)


def _add_things(form: LabyrinthForm, labyrinth: Labyrinth, carried: int) -> Iterator[str]:
    for index, location in enumerate(form.locations):
        if other := labyrinth.locations.get(location.at):
            yield f"locations[{index}]: {list(location.at)} already has a location, '{other}'"
        labyrinth.locations[location.at] = location.kind
    for item in form.items:
        pile = combined(labyrinth.items.get(item.at, {}), {item.kind: item.count})
        labyrinth.items[item.at] = pile
    treasures = carried + sum(item.count for item in form.items if item.kind is Item.TREASURE)
    if treasures == 0:
        yield 'items: there is no treasure; add {"kind": "treasure", "at": [column, row]}'
    if treasures > 1:
        yield f"items: there are {treasures} treasures; a labyrinth has one"
