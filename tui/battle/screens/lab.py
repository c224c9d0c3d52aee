"""The balance lab's heat map."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.battle.analysis.lab import TABLES, Change, Diff, Matrix
from core.battle.engine.replay import Replay
from core.battle.model.catalogue import Units, load_units
from core.errors import Refused
from core.text import counted
from tui.battle.glyphs import unit_glyph
from tui.battle.screens.fight import FightPage
from tui.battle.wording import TABLE_NAMES, share
from tui.kit import keys
from tui.kit.page import ListPage, Page
from tui.kit.rows import Row, cycled
from tui.kit.sheet import Sheet, window
from tui.kit.view import Stop
from tui.screens.file_picker import pick_file

RUNS = 20


class Experiment(Page):
    """A page that fills in while its battles are played in the background."""

    done = 0.0

    def work_through(self, shares: Iterator[float]) -> None:
        def work(stop: Stop) -> None:
            for done in shares:
                self.done = min(done, 0.99)
                if stop():
                    return
            self.done = 1

        timer = self.set_interval(0.25, self.redraw)
        with self.acting():
            self.think(work, lambda _: timer.stop())

    def progress(self) -> str:
        return "" if self.done == 1 else f"playing {self.done:.0%} · "


class LabPage(Experiment):
    ABOUT = (
        "Each number is how often, in percent, the row's unit beats the column's; a draw counts "
        "half. One to one is a duel in one lane. At equal gold, two squads of the same cost meet "
        "on three rows. Mix is how often a random mixed army wins if it has more of that unit "
        "than its enemy: well above 50, the unit is too cheap."
    )
    BINDINGS = [
        *keys.arrows("cursor", "Choose a cell", "move"),
        keys.CHOOSE.does("watch", "Watch one of the cell's battles", "watch"),
        keys.SWITCH.does("table", "One to one, or at equal gold", "other table"),
        keys.OPEN.does("compare", "Compare with another units file", "compare"),
    ]

    def __init__(self, units: Units, seed: int, runs: int = RUNS) -> None:
        super().__init__()
        self._matrix, self._names = Matrix(units, seed, runs), units.placeable
        self._table = TABLES[0]
        self._row, self._column = 0, min(1, len(self._names) - 1)
        self._watched = 0

    def on_mount(self) -> None:
        self.work_through(self._matrix.fill())

    def heading(self) -> str:
        return f"Balance lab · {TABLE_NAMES[self._table]}"

    def status(self) -> str:
        return f"{self.progress()}seed {self._matrix.seed}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "compare" or self.session.may_use_files

    def paint(self, sheet: Sheet) -> None:
        units, palette, count = self._matrix.units, self.palette, len(self._names)
        cell, label, extras = (5, 21, "  Mix Gold") if sheet.width >= 110 else (4, 13, "  Mix ")
        columns = window(
            range(count), self._column, (sheet.width - label - len(extras) - 1) // cell
        )
        rows = window(range(count), self._row, sheet.height - 5)
        left = (sheet.width - label - len(extras) - cell * len(columns) + 1) // 2
        right = left + label + cell * len(columns)
        for x, column in zip(range(left + label, right, cell), columns, strict=True):
            picture = self.glyph(unit_glyph(units.by_id[self._names[column]]))
            sheet.put(x + cell - 3, 1, picture, palette.text)
        sheet.put(right, 1, extras, palette.dim)
        for y, row in enumerate(rows, 2):
            unit = units.by_id[self._names[row]]
            style = palette.title if row == self._row else palette.text
            sheet.line(
                left, y, Text(f"{self.glyph(unit_glyph(unit))} {unit.name}", style), label - 1
            )
            for x, column in zip(range(left + label, right, cell), columns, strict=True):
                won = self._matrix.share(self._table, unit.id, self._names[column])
                chosen = (row, column) == (self._row, self._column)
                sheet.put(
                    x, y, _percent(won).rjust(cell), palette.cursor if chosen else self._heat(won)
                )
                sheet.button(Region(x, y, cell, 1), partial(self._click, row, column))
            points, battles = self._matrix.worth(unit.id)
            worth = points / battles if battles else None
            sheet.put(right + 2, y, _percent(worth).rjust(4), self._heat(worth))
            sheet.put(right + 6, y, f"{unit.price:4}", palette.dim, until=right + len(extras))
        sheet.paragraph(Region(left, len(rows) + 3, sheet.width - left - 1, 2), self._reading())

    def _heat(self, won: float | None) -> Style:
        if won is None:
            return self.palette.faint
        if not self.palette.rich:
            return (
                self.palette.good
                if won > 0.6
                else self.palette.bad
                if won < 0.4
                else self.palette.text
            )
        strength = round(abs(won - 0.5), 1) * 0.9
        return self.palette.text + self.palette.wash("green" if won > 0.5 else "red", strength)

    def _reading(self) -> Text:
        unit, rival = (self._matrix.units.by_id[self._names[n]] for n in (self._row, self._column))
        won, runs = self._matrix.share(self._table, unit.id, rival.id), self._matrix.runs
        points, battles = self._matrix.worth(unit.id)
        return Text.assemble(
            (f"{unit.name} against {rival.name}", self.palette.strong),
            "" if won is None else f": {share(won * runs, runs)} in {counted(runs, 'battle')}",
            (
                f"\n{unit.name}, {unit.price} gold, in mixed armies: {share(points, battles)}"
                if battles
                else "",
                self.palette.dim,
            ),
        )

    def _click(self, row: int, column: int) -> None:
        if (row, column) == (self._row, self._column):
            self.action_watch()
        self._row, self._column = row, column

    def action_cursor(self, dx: int, dy: int) -> None:
        count, self._watched = len(self._names), 0
        self._row, self._column = (self._row + dy) % count, (self._column + dx) % count

    def action_table(self) -> None:
        self._table = cycled(TABLES, self._table, 1)

    def action_watch(self) -> None:
        if self._row == self._column:
            raise Refused("Choose two different units.")
        matchup = self._matrix.matchup(
            self._table, self._names[self._row], self._names[self._column]
        )
        scenario, seed = self._matrix.typical_bout(matchup, self._watched)
        self._watched += 1
        self.app.push_screen(FightPage(Replay(scenario, self._matrix.units, seed)))

    def action_compare(self) -> None:
        def compare(path: Path) -> None:
            matrix = self._matrix
            diff = Diff(matrix.units, load_units(path), matrix.seed, 2 * matrix.runs)
            self.app.push_screen(DiffPage(diff))

        pick_file(self, "Compare with a new units file", compare)


class DiffPage(Experiment, ListPage):
    HEADING = "Balance lab · What changed"
    ABOUT = (
        "Both unit files fight the same battles on the same seeds. Listed are the match-ups whose "
        "results moved by more than luck, with the first unit's share of wins, old and new."
    )
    BINDINGS = [
        keys.CHOOSE.does("choose", "Watch a battle that flipped", "watch"),
        keys.SWITCH.does("file", "Watch with the old file, or the new", "old/new"),
    ]

    def __init__(self, diff: Diff) -> None:
        super().__init__()
        self._diff, self._new = diff, True

    def on_mount(self) -> None:
        self.work_through(self._diff.fill())

    def status(self) -> str:
        return f"{self.progress()}watching the {'new' if self._new else 'old'} file"

    def rows(self) -> list[Row]:
        units = self._diff.new if self._new else self._diff.old
        rows = []
        for change in self._diff.changes:
            matchup = change.matchup
            names = f"{units.by_id[matchup.unit].name} v {units.by_id[matchup.rival].name}"
            moved = f"{change.old:4.0%} → {change.new:4.0%}  {TABLE_NAMES[matchup.table]}"
            rows.append(Row(names, partial(self._watch, units, change), moved))
        return rows or [Row("No match-up changed." if self.done == 1 else "Playing…")]

    def action_file(self) -> None:
        self._new = not self._new

    def _watch(self, units: Units, change: Change) -> None:
        scenario, seed = change.matchup.bout(units, self._diff.seed, change.flipped_run)
        self.app.push_screen(FightPage(Replay(scenario, units, seed)))


def _percent(won: float | None) -> str:
    return "· " if won is None else f"{100 * won:.0f} "
