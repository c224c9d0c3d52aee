"""The games that can be played at a table."""

from core.errors import BadInput, unknown
from tui.host.games.duel import Duel
from tui.host.games.hosted import HostedGame
from tui.host.games.terra import TerraTable

HOSTED: dict[str, type[HostedGame]] = {"terra": TerraTable, "warband": Duel}


def hosted(game: str) -> type[HostedGame]:
    if game not in HOSTED:
        raise BadInput(unknown("game", game, HOSTED))
    return HOSTED[game]
