"""The way into Endless from the picker."""

from functools import partial

from core.dungeon import Dungeon
from core.dungeon.progress import Endless
from tui.dungeon import progress
from tui.dungeon.run import Run
from tui.dungeon.screens.play import PlayPage
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.view import View
from tui.screens.saves import open_save


def open_endless(page: View, mode: str, seed: int) -> None:
    """A floor that was left half done is resumed, not dug again."""
    store = page.shell.store
    under_way, following = progress.floors_under_way(store), progress.recall(store).endless
    rows = [
        Row(f"Go on to floor {floor.floor}", partial(open_save, page, save), about=save.progress)
        for floor, save in list(under_way.items())[:3]
    ]
    if following and following not in under_way:
        rows.append(Row(f"Go on to floor {following.floor}", partial(_dig, page, following, mode)))
    anew = partial(_dig, page, Endless(seed), mode)
    if rows:
        page.app.push_screen(Choice("Endless", "", [*rows, Row("Begin again at floor 1", anew)]))
    else:
        anew()


def _dig(page: View, floor: Endless, mode: str) -> None:
    def enter(game: Dungeon) -> None:
        page.tell("")
        if page.watched:
            page.app.push_screen(PlayPage(Run(game, endless=floor)))

    page.tell("Digging…")
    page.think(partial(floor.dig, mode), enter)
