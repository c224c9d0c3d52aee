"""Labyrinths that are fair to every seat."""

from collections.abc import Sequence

from core.chance import Chance, branch
from core.errors import BadInput, unknown
from core.grid import DIRECTIONS, Direction, Tile, maze_passages, step
from core.terra.model.locations import USUAL_LOCATIONS, Location
from core.terra.model.things import (
    LONGEST_NAME,
    MOST_PLAYERS,
    RULES,
    Rules,
    Seat,
    Setup,
    edge,
    seats_for,
    tidy_name,
)
from core.terra.placing import populate
from core.terra.referee.labyrinth import Labyrinth
from core.text import counted, joined, quoted

SHORTEST_SIDE, LONGEST_SIDE = 3, 30
USUAL_SIZE = 5, 5
_WALLS_REMOVED = 0.15
_EFFORT = 30_000  # tiles laid out before giving up
_WILD_TRIES = 400  # at most, since a try in the Wilds costs several classic ones


def generate(
    seed: int,
    size: tuple[int, int] = USUAL_SIZE,
    players: int | Sequence[Seat] = 2,
    bears: int = 1,
    locations: Sequence[Location] = USUAL_LOCATIONS,
    rules: Rules | str = "classic",
) -> Labyrinth:
    """A labyrinth for a number of people, or for seats. BadInput if the counts cannot fit."""
    rules = _checked(rules)
    width, height = size
    count = players if isinstance(players, int) else len(players)
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in size):
        sizes = f"{SHORTEST_SIDE}x{SHORTEST_SIDE} to {LONGEST_SIDE}x{LONGEST_SIDE}"
        raise BadInput(f"a labyrinth's size is {sizes}, not {width}x{height}")
    if not 1 <= count <= MOST_PLAYERS:
        raise BadInput(f"a game takes 1 to {MOST_PLAYERS} players, not {count}")
    seats = tuple(seats_for([None] * count) if isinstance(players, int) else players)
    for name in (seat.name for seat in seats):
        if not name or name != tidy_name(name):
            raise BadInput(f"a name is 1 to {LONGEST_NAME} plain characters, not {quoted(name)}")
    if len({seat.name.casefold() for seat in seats}) < count:
        raise BadInput("two players have the same name")
    chance = Chance(branch(seed, "labyrinth"))
    tiles = [(x, y) for y in range(1, height + 1) for x in range(1, width + 1)]
    locations = [Location(kind) for kind in locations]
    needed = count + max(len(locations), bears + 1) + rules.pits + rules.river
    tries = _EFFORT // len(tiles) if bears >= 0 and needed <= len(tiles) else 0
    tries = min(tries, _WILD_TRIES) if rules.wild else tries
    for attempt in range(tries):
        labyrinth = _maze(width, height, tiles, chance)
        if not any(len(labyrinth.neighbours(tile)) == 1 for tile in tiles):
            continue  # Removing walls left no dead end.
        labyrinth.seats = seats
        labyrinth.bullets, labyrinth.grenades = rules.bullets, rules.grenades
        if populate(labyrinth, bears, locations, rules, chance, attempt / tries):
            return labyrinth
    things = [counted(count, "player"), counted(bears, "bear"), counted(len(locations), "location")]
    if rules.pits:
        things.append(counted(rules.pits, "pit"))
    if rules.river:
        things.append(f"a river of {rules.river}")
    raise BadInput(
        f"{joined(things)} do not fit fairly into {width}x{height}; "
        "choose a larger size or fewer of them"
    )


def generate_like(setup: Setup, seed: int) -> Labyrinth:
    """Another labyrinth for the same table: for a rematch."""
    size = setup.width, setup.height
    labyrinth = generate(seed, size, setup.seats, setup.bears, setup.locations, setup.rules)
    labyrinth.notebook = setup.notebook
    if labyrinth.setup().round_limit != setup.round_limit:
        labyrinth.round_limit = setup.round_limit
    return labyrinth


def _checked(rules: Rules | str) -> Rules:
    if isinstance(rules, str):
        if rules not in RULES:
            raise BadInput(unknown("rules", rules, RULES))
        return RULES[rules]
    for what, number in ("the pace", rules.pace), ("pits", rules.pits), ("the river", rules.river):
        if number and number < 2:
            raise BadInput(f"{what}: 0 for none, or else 2 or more, not {number}")
    return rules


def _maze(width: int, height: int, tiles: list[Tile], chance: Chance) -> Labyrinth:
    inside = set(tiles)
    borders = [(tile, side) for tile in tiles for side in DIRECTIONS]
    rim = [border for border in borders if step(*border) not in inside]
    walls = {edge(*border): 1 for border in borders if step(*border) in inside}
    for passage in maze_passages(width, height, chance):
        (x, y), (beyond_x, _) = sorted(passage)
        del walls[(x + 1, y + 1), Direction.RIGHT if beyond_x > x else Direction.DOWN]
    standing = chance.shuffled(walls)
    kept = standing[round(len(standing) * _WALLS_REMOVED) :]
    return Labyrinth(width, height, chance.pick(rim), walls=dict.fromkeys(kept, 1))
