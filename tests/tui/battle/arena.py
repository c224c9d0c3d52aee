"""Ways into Battle's screens."""

from core.battle import load_scenario
from tests.core.battle.lanes import UNITS, scenario
from tests.driving import playing
from tui.battle.screens.sandbox import SandboxPage
from tui.battle.widgets.board import Layout


def sandbox(armies=None, units=UNITS, units_file=None, **options):
    """`armies` is a ready-made name, or a text as in `lanes.py`."""
    if armies:
        armies = scenario(armies, overtime=True) if "|" in armies else load_scenario(armies, units)
    return playing(lambda: SandboxPage(units, armies, 1, units_file), **options)


def armies(player):
    """The line-up as (unit, column, row), the player's first."""
    board = player.screen.lineup.scenario
    return [(placed.unit, *placed.at) for placed in board.player + board.opponent]


def tile(player, col, row=1):
    """A tile's cell on the screen."""
    layout = Layout.fitting(*player.screen.query_one("#body").size, player.screen.board_rows)
    x, y = layout.corner((col, row))
    return x, y + 1


async def fight_to(player, tick):
    """Start the battle, and stop it at a tick."""
    await player.press("space", "g", *str(tick), "enter")
