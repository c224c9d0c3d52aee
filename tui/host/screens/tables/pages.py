"""The page of each hosted game."""

from collections.abc import Callable

from tui.host.guest.client import Client
from tui.host.protocol.news import TableNews
from tui.host.screens.tables.duel import duel_page
from tui.host.screens.tables.seated import Seated
from tui.host.screens.tables.terra import TerraPage

TABLE_PAGES: dict[str, Callable[[Client, TableNews], Seated]] = {
    "terra": TerraPage,
    "warband": duel_page,
}
