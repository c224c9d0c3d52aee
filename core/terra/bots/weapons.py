"""How the hunters of both rules use bullets and grenades to find their way."""

from collections.abc import Iterator, Mapping

from core.grid import Direction, Tile, step
from core.terra.bots.explorer import COSTS, PASSABLE
from core.terra.model.commands import Command, Verb
from core.terra.model.items import Item
from core.terra.notebook.page import Border, Page
from core.terra.referee.tally import Player

SPARE_BULLETS = 3  # kept for bears, rivals and the dragon
WALLS = (Border.WALL, Border.WAS_WALL)
_UNTRIED = (Border.UNKNOWN, Border.RIM, Border.WAS_WALL)


def armed_costs(player: Player, wall_cost: float) -> Mapping[Border, float]:
    """Spare bullets make untried borders cheap, and a grenade opens a wall at `wall_cost`."""
    costs = dict(COSTS)
    if player.has(Item.BULLETS) > SPARE_BULLETS:
        costs |= {Border.UNKNOWN: 1.2, Border.RIM: 0.2}
    if player.has(Item.GRENADES):
        costs |= dict.fromkeys(WALLS, wall_cost)
    return costs


def armed_advance(player: Player, side: Direction, border: Border) -> Command:
    """A bullet finds a wall without costing the move, and a grenade removes it."""
    if border in _UNTRIED and player.has(Item.BULLETS) > SPARE_BULLETS:
        return Command(Verb.SHOOT, side)
    if border in WALLS and player.has(Item.GRENADES):
        return Command(Verb.GRENADE, side)
    return Command(Verb.GO, side)


def line_of_fire(page: Page, tile: Tile, side: Direction) -> Iterator[Tile]:
    """The tiles that a bullet may reach, for all that the page shows."""
    while page.border(tile, side) in (*PASSABLE, Border.UNKNOWN):
        tile = step(tile, side)
        yield tile
