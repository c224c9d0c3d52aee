"""Choosing a level of a Sokoban collection."""

from collections.abc import Sequence
from functools import lru_cache, partial

from rich.text import Text
from textual.geometry import Region

from core.dungeon import Dungeon
from core.dungeon.formats.catalogue import puzzle_level
from core.dungeon.formats.sokoban import Collection, Puzzle
from core.dungeon.model.config import Config
from core.dungeon.model.world import World
from core.text import counted
from tui.dungeon import puzzles
from tui.dungeon.screens.play import PlayPage
from tui.dungeon.widgets.painter import paint_map
from tui.dungeon.widgets.scene import world_scene
from tui.dungeon.wording import capital
from tui.kit import keys
from tui.kit.dialogs import Prompt, typed_number
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.kit.sheet import Sheet

_LIST = 28  # columns


class CollectionPage(ListPage):
    ABOUT = (
        "Push a boulder onto every switch; none can be pulled. Take the levels in any order. The "
        "fewest moves are remembered for each board, whichever file it is in."
    )
    BINDINGS = [keys.FIND.does("jump", "Go to a level by its number", "go to")]

    def __init__(self, collection: Collection, config: Config | None = None) -> None:
        super().__init__()
        self._collection, self._config = collection, config
        self._best: dict[str, int] = {}
        self._rows: list[Row] = []
        self._won = 0
        self._playing: PlayPage | None = None
        self._preview = lru_cache(maxsize=1)(self._first_world)

    def on_mount(self) -> None:
        self.on_screen_resume()
        waiting = (p for p in self._collection.puzzles if p.fingerprint not in self._best)
        self.list.index = next((puzzle.number - 1 for puzzle in waiting if not puzzle.fault), 0)

    def on_screen_resume(self) -> None:
        self._best = puzzles.fewest_moves(self.shell.store)
        self._rows = [self._row(puzzle) for puzzle in self._collection.puzzles]
        self._won = sum(puzzle.fingerprint in self._best for puzzle in self._collection.puzzles)
        if self._playing and (puzzle := self._playing.run.puzzle):
            self.list.index, self._playing = puzzle.number - 1, None

    def heading(self) -> str:
        return f"Sokoban · {self._collection.name}"

    def status(self) -> str:
        return f"{self._won} of {counted(len(self._collection.puzzles), 'level')} won"

    def rows(self) -> Sequence[Row]:
        return self._rows

    def paint(self, sheet: Sheet) -> None:
        self.list.paint(sheet, Region(1, 1, _LIST, sheet.height - 1), self.palette)
        right = Region(_LIST + 2, 1, sheet.width - _LIST - 3, sheet.height - 1)
        puzzle = self._collection.puzzles[self.list.index]
        if fault := puzzle.fault:
            sheet.paragraph(right, Text(f"{capital(fault)}.", self.palette.bad))
            return
        best = self._best.get(puzzle.fingerprint)
        record = f" Your best is {counted(best, 'move')}." if best else ""
        title = puzzle.title or f"Level {puzzle.number}"
        sheet.line(right.x, right.y, Text(title, self.palette.title), right.width)
        sheet.line(right.x, right.bottom - 1, f"{counted(puzzle.boxes, 'boulder')}.{record}")
        world = self._preview(puzzle.number)
        paint_map(self, sheet, right.shrink((1, 0, 1, 0)), world_scene(world))

    def action_jump(self) -> None:
        def jump(text: str) -> None:
            self.list.index = self._collection.puzzle(typed_number(text)).number - 1

        self.app.push_screen(Prompt(f"Go to level (1 to {len(self._rows)})", jump, longest=7))

    def _row(self, puzzle: Puzzle) -> Row:
        digits, best = len(str(len(self._collection.puzzles))), self._best.get(puzzle.fingerprint)
        number = f"{puzzle.number:>{digits}}"
        name = Text(f"{number} {puzzle.title}" if puzzle.title else f"Level {number}")
        name.truncate(_LIST - 11, overflow="ellipsis", pad=True)
        if puzzle.fault:
            name.append(" ✗", self.palette.bad)
        elif best:
            name.append(f" ✓ {best}", self.palette.good)
        return Row(name, partial(self._play, puzzle.number))

    def _first_world(self, number: int) -> World:
        return Dungeon(puzzle_level(self._collection, number)).world

    def _play(self, number: int) -> None:
        self._playing = PlayPage(puzzles.begin(self._collection, number, self._config))
        self.app.push_screen(self._playing)
