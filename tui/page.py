"""The pages of `tui.kit`, under the name that release 1.0.0 documented."""

from tui.kit.game_page import GamePage
from tui.kit.page import ListPage, Page

__all__ = ["GamePage", "ListPage", "Page"]
