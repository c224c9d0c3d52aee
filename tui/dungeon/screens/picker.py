"""Choosing a level and a mode."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.geometry import Region

from core.chance import seed_or_fresh
from core.dungeon import Dungeon
from core.dungeon.formats.catalogue import built_in
from core.dungeon.formats.configfile import ConfigFile
from core.dungeon.formats.mapfile import read_level
from core.dungeon.formats.sokoban import SUFFIXES, is_collection, read_collection
from core.dungeon.model.config import Config
from core.dungeon.model.kinds import Mode
from core.dungeon.model.level import Level
from core.dungeon.progress import Progress
from core.text import counted
from tui.descent.menu import PITCH, DescentMenu, glimpse
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.screen import Editor
from tui.dungeon.progress import amend, recall
from tui.dungeon.run import Run
from tui.dungeon.screens.choose_rules import choose_rules, naming, rules_for
from tui.dungeon.screens.collection import CollectionPage
from tui.dungeon.screens.endless import open_endless
from tui.dungeon.screens.play import PlayPage
from tui.dungeon.widgets.painter import paint_map
from tui.dungeon.widgets.scene import world_scene
from tui.kit import keys
from tui.kit.page import ListPage
from tui.kit.rows import Row, cycled
from tui.kit.sheet import Sheet
from tui.screens.file_picker import pick_file
from tui.screens.saves import SaveBrowser

_MODES = {
    Mode.PEACEFUL: "Enemies do no damage.",
    Mode.STANDARD: "The game as it is meant to be played.",
    Mode.HARD: "Less health, more zombies, hydras, and no invincibility.",
}


class LevelPicker(ListPage):
    HEADING = "Dungeon"
    ABOUT = (
        "The Descent is the game to play again. "
        "Each level teaches one idea, and the last mixes them. Take them in any order; your best "
        "is remembered for each mode. Endless digs a new floor whenever you clear one."
    )
    BINDINGS = [
        keys.LEFT.does("mode(-1)", "Change the mode", "mode"),
        keys.RIGHT.does("mode(1)", "Change the mode", "mode"),
        keys.OPEN.does("open", "Open a map file", "open file"),
        keys.CONFIGURE.does("rules", "Choose the rules for levels and map files", "rules"),
    ]

    def __init__(
        self,
        mode: str | None = None,
        seed: int | None = None,
        config: Config | None = None,
        opening: Path | None = None,
    ) -> None:
        super().__init__()
        self._opening = opening
        self._wanted_mode, self._seed, self._config = mode, seed, config
        self._levels = {name: read_level(path) for name, path in built_in().items()}
        self._progress = Progress()

    def on_mount(self) -> None:
        self.on_screen_resume()
        # Whoever is partway through the lessons starts on the next one, and others on the Descent.
        waiting = [n for n, name in enumerate(self._levels, 1) if not self._progress.has_won(name)]
        self.list.index = waiting[0] if waiting and self._progress.best else 0
        if self._opening:
            with self.acting():
                self._open(self._opening)

    def on_screen_resume(self) -> None:
        progress = recall(self.shell.store)
        self._progress = progress.in_mode(self._wanted_mode or progress.mode)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "mode":
            return not self._config
        return self.session.may_use_files if action == "open" else action != "change"

    def status(self) -> str:
        won = sum(map(self._progress.has_won, self._levels))
        return f"{won} of {len(self._levels)} levels won"

    def rows(self) -> Sequence[Row]:
        progress = self._progress
        about = f"{PITCH} Start here, or learn its rules in the levels below. It has no modes."
        rows = [Row("   The Descent", self._descent, about=about)]
        for number, (name, level) in enumerate(self._levels.items(), 1):
            best = progress.bests(name, level)
            won = ", ".join(f"{mode} in {counted(moves, 'move')}" for mode, moves in best.items())
            label = Text.assemble(
                f"{number:>2} {level.name}", (" ✓" * progress.has_won(name), self.palette.good)
            )
            about = level.lesson + (f"\nWon on {won}." if won else "")
            rows.append(Row(label, partial(self._play, level, name, self._config), about=about))
        deepest = f"\nYour deepest is floor {progress.deepest}." * bool(progress.deepest)
        endless = "Floor after floor of new rooms and mazes, each larger and more dangerous."
        rows.append(Row("   Endless", self._endless, about=endless + deepest))
        if self.session.may_use_files:
            about = "A Dungeonmania map of any year, or Sokoban levels (.xsb, .sok, .slc, .txt)."
            rows.append(Row("   Open a map file…", self.action_open, about=about))
        return [
            *rows,
            Row("   Level editor", self._edit, about="Paint a map, test it and ask the solver."),
            Row("   Saved games", self._saves, about="Dungeons and drafts that you kept."),
        ]

    def paint(self, sheet: Sheet) -> None:
        self.list.paint(sheet, Region(1, int(sheet.height > 21), 26, sheet.height), self.palette)
        right = Region(28, 1, sheet.width - 29, sheet.height - 1)
        self._paint_rules(sheet, right)
        if row := self.list.current:
            sheet.paragraph(Region(right.x, right.bottom - 3, right.width, 3), row.about)
        if self.list.index == 0:
            paint_map(self, sheet, Region(right.x, 3, right.width, right.height - 5), glimpse(self))
        elif self.list.index <= len(self._levels):
            level = list(self._levels.values())[self.list.index - 1]
            preview = Region(right.x, 3, right.width + 1, right.height - 5)
            paint_map(self, sheet, preview, world_scene(Dungeon(level).world))

    def _paint_rules(self, sheet: Sheet, area: Region) -> None:
        palette, mode = self.palette, self._progress.mode
        if self._config:
            sheet.line(area.x, area.y, Text.assemble(("Rules ", palette.title), "2023"))
            about = "For the levels and map files. They have no modes."
        else:
            chooser = ("Mode ", palette.title), ("‹ ", palette.key), mode, (" ›", palette.key)
            sheet.line(area.x, area.y, Text.assemble(*chooser))
            sheet.button(Region(area.x, area.y, 18, 1), partial(self.action_mode, 1))
            about = _MODES[mode]
        sheet.paragraph(Region(area.x, area.y + 1, area.width, 2), Text(about, palette.dim))

    def action_mode(self, step: int) -> None:
        self._wanted_mode = mode = cycled(list(Mode), self._progress.mode, step)
        self._progress = self._progress.in_mode(mode)
        amend(self.shell.store, lambda progress: progress.in_mode(mode))

    def action_open(self) -> None:
        pick_file(self, "Open a map", self._open, (".json", *SUFFIXES))

    def action_rules(self) -> None:
        def take(file: ConfigFile | None) -> None:
            self._config = file and file.config
            if file and file.remarks:
                self.warn(f"Config: {'; '.join(file.remarks)}.")

        choose_rules(self, None, take)

    def _open(self, path: Path) -> None:
        def play(file: ConfigFile | None) -> None:
            if file:
                remarks = *level.remarks, *(f"config: {each}" for each in file.remarks)
                naming(self._play(replace(level, remarks=remarks), None, file.config), file.source)
            else:
                self._play(level, None, None)

        if is_collection(path):
            self.app.push_screen(CollectionPage(read_collection(path)))
            return
        level = read_level(path)
        if self._config:
            self._play(level, None, self._config)
        else:
            rules_for(self, path, play)

    def _play(self, level: Level, name: str | None, config: Config | None) -> PlayPage:
        game = Dungeon(level, self._progress.mode, seed_or_fresh(self._seed), config=config)
        page = PlayPage(Run(game, None if config else name))  # Bests are 2021's.
        self.app.push_screen(page)
        return page

    def _endless(self) -> None:
        open_endless(self, self._progress.mode, seed_or_fresh(self._seed))

    def _descent(self) -> None:
        self.app.push_screen(DescentMenu(self._seed))

    def _edit(self) -> None:
        self.app.push_screen(Editor(Document.new(self._config)))

    def _saves(self) -> None:
        self.app.push_screen(SaveBrowser(("dungeon", "editor")))
