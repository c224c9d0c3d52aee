"""The balance lab's menu: a designer's questions, asked of any units file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from core.battle.lab.diff import Diff
from core.battle.lab.edits import is_whole, numbers_of
from core.battle.lab.fair import Fairness
from core.battle.lab.matrix import Matrix
from core.battle.lab.meta import BUDGET, Meta
from core.battle.lab.sweep import Sweep
from core.battle.model.board import MOST_ROWS
from core.battle.model.catalogue import INVENTED_FILE, UnitFiles, Units
from core.errors import Refused
from core.text import counted, plain, quoted
from core.warband.content.for_the_lab import compared, with_warbands_own
from tui.battle.glyphs import unit_glyph
from tui.battle.lab.matrix import MatrixPage
from tui.battle.lab.results import DiffPage, FairPage, MetaPage, SweepPage
from tui.battle.wording import explain, headline
from tui.kit import keys
from tui.kit.dialogs import Prompt
from tui.kit.page import ListPage
from tui.kit.rows import Row, cycled
from tui.screens.file_picker import pick_file

BUDGETS = 40, 60, 90, BUDGET, 150, 200, 300


class LabPage(ListPage):
    HEADING = "Balance lab"
    ABOUT = (
        "Each question is answered by thousands of battles, and enter on any figure shows one of "
        "them. A file that you opened is read anew for each question, so keep it in your editor."
    )
    BINDINGS = [keys.OPEN.does("open", "Open a units file or a pack", "open")]

    def __init__(self, units: Units, seed: int, files: UnitFiles | None = None) -> None:
        super().__init__()
        self._units, self._seed, self._files = units, seed, files or UnitFiles()
        self._rows, self._budget = 3, BUDGET
        self._with_warband = False

    def status(self) -> str:
        return (
            f"{self._file_name} · {counted(len(self._units.placeable), 'unit')} · seed {self._seed}"
        )

    @property
    def _file_name(self) -> str:
        base = plain(self._files.units.name) if self._files.units else "the game's units"
        return " + ".join([base, *self._units.packs])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "open":
            return self.session.may_use_files
        return super().check_action(action, parameters)

    def rows(self) -> Sequence[Row]:
        fair, sweep = partial(self._choose_unit, self._fair), partial(self._choose_unit, self._vary)
        rows = [
            Row("Ask"),
            Row("Fair cost", fair, "What should a unit cost, and whom does it beat?"),
            Row("Sweep", sweep, "What if one of its numbers were different?"),
            Row("Match-ups", self._matrix, "Every unit against every other"),
            Row("The meta", self._meta, "Which armies would good players field?"),
            Row("  lanes", self._meta, str(self._rows), self._change_rows),
            Row("  gold", self._meta, str(self._budget), self._change_budget),
        ]
        files = [Row(""), Row("Units")]
        if self.session.may_use_files:
            rows.append(
                Row("Compare…", self._compare, "What does a pack, or another units file, change?")
            )
            switch, word = self._switch_warband, "with" if self._with_warband else "without"
            files += [
                Row("Open a file…", self.action_open, "'triptych battle export' starts one"),
                Row("Warband's own", switch, word, switch),
            ]
        if INVENTED_FILE not in self._files.packs:
            invented = partial(self._use, UnitFiles(None, [INVENTED_FILE]))
            files.append(Row("Invented units", invented, "Examples that are made of effects"))
        if self._files.units or self._units.packs:
            files.append(Row("The game's units", partial(self._use, UnitFiles()), "Without packs"))
        return rows + files

    def action_open(self) -> None:
        pick_file(
            self, "Open a units file or a pack", lambda file: self._use(UnitFiles().opening(file))
        )

    def _use(self, files: UnitFiles) -> None:
        self._units, self._files = self._loaded(files, self._with_warband), files
        self.list.index = 0
        self.tell(f"The lab now works on {self._file_name}.")

    def _current(self) -> Units:
        if any(self._files):
            self._units = self._loaded(self._files, self._with_warband)
        return self._units

    def _loaded(self, files: UnitFiles, with_warband: bool) -> Units:
        return with_warbands_own(files) if with_warband else files.load()

    def _switch_warband(self, step: int = 1) -> None:
        self._units = self._loaded(self._files, not self._with_warband)
        self._with_warband = not self._with_warband

    def _change_rows(self, step: int) -> None:
        self._rows = cycled(range(1, MOST_ROWS + 1), self._rows, step)

    def _change_budget(self, step: int) -> None:
        self._budget = cycled(BUDGETS, self._budget, step)

    def _choose_unit(self, then: Callable[[str], None]) -> None:
        units = self._current()
        rows = [
            Row(
                f"{self.glyph(unit_glyph(unit))} {unit.name}",
                partial(then, unit.id),
                headline(unit),
                about=f"{unit.about} {explain(unit, units)}.".strip(),
            )
            for unit in units.units
            if unit.placeable
        ]
        self.app.push_screen(Chooser("Which unit?", rows))

    def _fair(self, unit: str) -> None:
        self.app.push_screen(FairPage(Fairness(self._current(), unit, self._seed)))

    def _vary(self, unit: str) -> None:
        numbers = numbers_of(self._units.by_id[unit])
        rows = [
            Row(path, partial(self._ask_range, unit, path, value), f"{value:g}")
            for path, value in numbers.items()
        ]
        self.app.push_screen(Chooser(f"Which number of {self._units.by_id[unit].name}?", rows))

    def _ask_range(self, unit: str, path: str, value: float) -> None:
        def sweep(text: str) -> None:
            self.app.push_screen(
                SweepPage(Sweep(self._current(), unit, path, _ends(text), self._seed))
            )

        low, high = value / 2, 2 * value or 10
        if is_whole(path):
            low, high = -(-low // 1), max(high, value + 4) if value >= 0 else high
        high = min(high, 100) if path.endswith(("damage_percent", "speed_percent")) else high
        self.app.push_screen(Prompt(f"{path}: from, to", sweep, f"{low:.10g} {high:.10g}"))

    def _matrix(self) -> None:
        self.app.push_screen(MatrixPage(Matrix(self._current(), self._seed)))

    def _meta(self) -> None:
        self.app.push_screen(MetaPage(Meta(self._current(), self._seed, self._rows, self._budget)))

    def _compare(self) -> None:
        def compare(path: Path) -> None:
            old, new = compared(self._files, self._files.opening(path))
            self.app.push_screen(DiffPage(Diff(old, new, self._seed)))

        pick_file(self, "Compare with a pack or a units file", compare)


class Chooser(ListPage):
    """It stays open under what it leads to, so that the next one is a key away."""

    ABOUT = "Choose one of the lines, or go back."

    def __init__(self, question: str, rows: Sequence[Row]) -> None:
        super().__init__()
        self._question, self._choices = question, rows

    def heading(self) -> str:
        return f"Balance lab · {self._question}"

    def rows(self) -> Sequence[Row]:
        return self._choices


def _ends(text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.replace(",", " ").replace("to", " ").split())
    except ValueError:
        raise Refused(f"{quoted(text)} should be two numbers, such as 4 16.") from None
    return low, high
