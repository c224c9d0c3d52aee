"""Ways into Battle's screens."""

from core.battle import load_scenario
from core.battle.model.catalogue import UnitFiles
from tests.core.battle.lanes import UNITS, scenario
from tests.driving import playing
from tui.battle.screens.sandbox import SandboxPage
from tui.battle.widgets.board import Board


def sandbox(armies=None, units=UNITS, units_file=None, **options):
    """`armies` is a ready-made name, or a text as in `lanes.py`."""
    if armies:
        armies = scenario(armies, overtime=True) if "|" in armies else load_scenario(armies, units)
    return playing(lambda: SandboxPage(units, armies, 1, UnitFiles(units_file)), **options)


def armies(player):
    """The line-up as (unit, column, row), the player's first."""
    board = player.screen.lineup.scenario
    return [(placed.unit, *placed.at) for placed in board.player + board.opponent]


def tile(player, col, row=1):
    """A tile's cell on the screen."""
    board = player.screen.query_one(Board)
    return tuple(board.region.offset + board.tiles.corner((col, row)))


def board_lines(player):
    """The sky and the lanes, without the sidebar and the log."""
    board = player.screen.query_one(Board)
    return [board.render_line(y).text for y in range(board.size.height)]


async def fight_to(player, tick):
    """Start the battle, and stop it at a tick."""
    await player.press("space", "g", *str(tick), "enter")
