"""Every unit against every other, as a heat map."""

from functools import partial

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.battle.lab.bouts import Score
from core.battle.lab.matrix import TABLES, Matrix
from core.battle.lab.worth import Worth, check_measurable
from core.errors import Refused
from tui.battle.glyphs import unit_glyph
from tui.battle.lab.experiment import ExperimentPage
from tui.battle.lab.wording import TABLE_NAMES, cell, record, scored
from tui.kit import keys
from tui.kit.rows import cycled
from tui.kit.sheet import Sheet, window


class MatrixPage(ExperimentPage[Matrix]):
    ABOUT = (
        "Each number is how often, in percent, the row's unit beats the column's; a draw counts "
        "half. A lone = means mostly draws, and = after a number means a quarter or more. One to "
        "one is a duel in one lane. At equal gold, two squads of the same cost meet on three rows. "
        "Mix is how often a random mixed army wins if it has more of that unit than its enemy: "
        "well above 50, the unit is too cheap."
    )
    BINDINGS = [
        *keys.arrows("cursor", "Choose a cell", "move"),
        keys.CHOOSE.does("watch", "Watch one of the cell's battles", "watch"),
        keys.SWITCH.does("table", "One to one, or at equal gold", "other table"),
    ]

    def __init__(self, matrix: Matrix) -> None:
        super().__init__(matrix)
        self._names = matrix.units.placeable
        self._table = TABLES[0]
        self._row, self._column = 0, min(1, len(self._names) - 1)
        self._watched = 0

    def heading(self) -> str:
        return f"Balance lab · {TABLE_NAMES[self._table]}"

    def paint(self, sheet: Sheet) -> None:
        units, palette, count = self.lab.units, self.palette, len(self._names)
        wide, label, extras = (5, 21, "  Mix Gold") if sheet.width >= 110 else (4, 13, "  Mix ")
        columns = window(
            range(count), self._column, (sheet.width - label - len(extras) - 1) // wide
        )
        rows = window(range(count), self._row, sheet.height - 5)
        left = (sheet.width - label - len(extras) - wide * len(columns) + 1) // 2
        right = left + label + wide * len(columns)
        for x, column in zip(range(left + label, right, wide), columns, strict=True):
            picture = self.glyph(unit_glyph(units.by_id[self._names[column]]))
            sheet.put(x + wide - 3, 1, picture, palette.text)
        sheet.put(right, 1, extras, palette.dim)
        for y, row in enumerate(rows, 2):
            unit = units.by_id[self._names[row]]
            style = palette.title if row == self._row else palette.text
            sheet.line(
                left, y, Text(f"{self.glyph(unit_glyph(unit))} {unit.name}", style), label - 1
            )
            for x, column in zip(range(left + label, right, wide), columns, strict=True):
                score = self.lab.score(self._table, unit.id, self._names[column])
                chosen = (row, column) == (self._row, self._column)
                sheet.put(
                    x, y, cell(score).rjust(wide), palette.cursor if chosen else self._heat(score)
                )
                if chosen:
                    sheet.point(x + wide - 1, y)
                sheet.button(Region(x, y, wide, 1), partial(self._click, row, column))
            worth = self.lab.worth(unit.id)
            mixed = worth if worth.battles else None
            sheet.put(right + 2, y, cell(mixed), self._heat(mixed))
            sheet.put(right + 6, y, f"{unit.price:4}", palette.dim, until=right + len(extras))
        left = min(left, max((sheet.width - 76) // 2, 1))
        sheet.paragraph(Region(left, len(rows) + 3, sheet.width - left - 1, 2), self._reading())

    def _heat(self, score: Score | None) -> Style:
        if score is None:
            return self.palette.faint
        won = score.share
        if not self.palette.rich:
            if 0.4 <= won <= 0.6:
                return self.palette.text
            return self.palette.good if won > 0.5 else self.palette.bad
        strength = round(abs(won - 0.5), 1) * 0.9
        return self.palette.text + self.palette.wash("green" if won > 0.5 else "red", strength)

    def _reading(self) -> Text:
        unit, rival = (self.lab.units.by_id[self._names[n]] for n in (self._row, self._column))
        score, worth = (
            self.lab.score(self._table, unit.id, rival.id),
            self.lab.worth(unit.id),
        )
        text = Text(f"{unit.name} against {rival.name}", self.palette.strong)
        if unit is rival:
            text = Text("Enter shows it in a mixed army", self.palette.strong)
        text = Text.assemble(text, f": {scored(score)}; {record(score)}" if score else "")
        if worth.battles:
            mixed = f"\n{unit.name}, {unit.price} gold, in mixed armies: {scored(worth)}"
            text.append(mixed, self.palette.dim)
        return text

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
        matrix, unit, rival = self.lab, self._names[self._row], self._names[self._column]
        if unit == rival:
            check_measurable(matrix.units, unit)
            bout = Worth.of(matrix.units, unit, matrix.seed, 1).offer.bout(self._watched)
        else:
            matchup = matrix.matchup(self._table, unit, rival)
            if matchup not in matrix.cells:
                raise Refused("That cell's battles have not been played yet.")
            bout = matrix.typical_bout(matchup, self._watched)
            bout = bout if matchup.unit == unit else bout._replace(side=bout.side.other)
        self._watched += 1
        self.watch_bout(bout)
