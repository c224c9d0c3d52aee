"""The pages of a fair cost, a sweep, the meta and a diff. Every figure leads to a battle."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.battle.lab.diff import Diff
from core.battle.lab.fair import Fairness
from core.battle.lab.meta import Meta
from core.battle.lab.sweep import Sweep
from tui.battle.lab import findings
from tui.battle.lab.bars import bar, standing
from tui.battle.lab.experiment import ExperimentPage, Lab
from tui.battle.lab.findings import Finding
from tui.kit import keys
from tui.kit.rows import Listing, Row
from tui.kit.sheet import Sheet, wrapped

WIDEST = 100
FIGURE = 33  # columns that a label leaves free, for a bar and a figure


class FindingsPage(ExperimentPage[Lab], Listing):
    BINDINGS = [keys.CHOOSE.does("choose", "Watch one of its battles; again for another", "watch")]

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._watched = Counter[str]()

    def findings(self) -> Iterable[Finding]:
        raise NotImplementedError

    @property
    def _width(self) -> int:
        return min(self.app.size.width - 4, WIDEST)

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        for finding in self.findings():
            if finding.watch:
                label, watch = Text(finding.label), partial(self._watch, finding)
                if finding.figure:
                    label.truncate(self._width - FIGURE, overflow="ellipsis")
                rows.append(Row(label, watch, self._value(finding), about=finding.about))
            elif finding.note:
                style = self.palette.ink("cyan") + Style(bold=False)
                lines = wrapped(Text(finding.label), self._width - 3)
                rows += (Row(Text(f"  {line.plain}", style)) for line in lines)
            else:
                rows.append(Row(finding.label))
        return rows

    def paint(self, sheet: Sheet) -> None:
        left, count = (sheet.width - self._width) // 2, len(self.rows())
        top = int(count < sheet.height - 3)
        height = min(count, sheet.height - 2)
        self.list.paint(sheet, Region(left, top, self._width, height), self.palette)
        about = "" if self.finished else "The first figures are on their way…"
        text = Text.assemble(
            row.about if (row := self.list.current) else about, style=self.palette.dim
        )
        sheet.paragraph(Region(left + 2, height + 2 * top, self._width - 2, 2), text)

    def _value(self, finding: Finding) -> Text:
        palette, value = self.palette, Text()
        if finding.share is not None:
            full, empty = bar(finding.share, 20 if self._width > 90 else 14)
            styles = {"good": palette.good, "bad": palette.bad, "even": palette.ink("blue")}
            value.append(full, styles[standing(finding.share, finding.even)])
            value.append(f"{empty} ", palette.faint)
        return value.append(finding.figure, palette.text)

    def _watch(self, finding: Finding) -> None:
        assert finding.watch is not None
        self.watch_bout(finding.watch(self._watched[finding.label]))
        self._watched[finding.label] += 1


class FairPage(FindingsPage[Fairness]):
    ABOUT = (
        "A unit's worth is how often a random army with one or two of it beats one of equal gold "
        "with none; a draw counts half. Its fair cost is the price at which that is 50%. Brackets "
        "and ± hold 95% intervals."
    )

    def heading(self) -> str:
        return f"Balance lab · What {self.lab.units.by_id[self.lab.unit].name} should cost"

    def findings(self) -> Iterable[Finding]:
        return findings.of_fairness(self.lab)


class SweepPage(FindingsPage[Sweep]):
    HEADING = "Balance lab · Sweep"
    ABOUT = (
        "The unit's worth at each value: how often a random army with it beats one of equal gold "
        "without. A * marks a step with a breakpoint, such as one blow fewer to kill someone. "
        "The first battles shown are those that the step from the row above turned."
    )

    def findings(self) -> Iterable[Finding]:
        return findings.of_sweep(self.lab)


class MetaPage(FindingsPage[Meta]):
    HEADING = "Balance lab · The meta"
    ABOUT = (
        "Good players answer each other's armies until no answer is left. The computer does the "
        "same, and this is the mix that it comes to. A unit with no part in it is too dear for "
        "good players, whatever it is worth in random armies."
    )

    def findings(self) -> Iterable[Finding]:
        return findings.of_meta(self.lab)


class DiffPage(FindingsPage[Diff]):
    HEADING = "Balance lab · What changed"
    ABOUT = (
        "Both units files fight the same battles on the same seeds. Listed are the worths of "
        "edited and added units, and the match-ups whose results moved by more than luck, with "
        "the first unit's share of wins, old and new."
    )
    BINDINGS = [keys.SWITCH.does("file", "Watch with the old file, or the new", "old/new")]

    _new = True

    def status(self) -> str:
        return f"watching the {'new' if self._new else 'old'} file · {super().status()}"

    def findings(self) -> Iterable[Finding]:
        return findings.of_diff(self.lab, self._new, self.finished)

    def action_file(self) -> None:
        self._new = not self._new
        self._watched.clear()  # So that the same battle can be seen both ways.
