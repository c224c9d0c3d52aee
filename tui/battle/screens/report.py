"""After a battle: how the armies' health went, what would have helped, and who did what."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.style import Style
from rich.text import Text

from core.battle.analysis.report import Figures, UnitRecord, health_over_time, records, total
from core.battle.engine.replay import Replay
from core.battle.model.board import Side
from tui.battle.billing import Billing
from tui.battle.coach import Coach
from tui.battle.commentary import headline, story
from tui.battle.glyphs import HUES, MARKS, unit_glyph
from tui.kit.scroller import TextPage
from tui.kit.sheet import column_cell, wrapped

WIDEST = 118
NAME_WIDTH = 22
_COLUMNS = {
    "hp": "HP left",
    "dealt": "Dealt",
    "taken": "Taken",
    "kills": "Kills",
    "healed": "Healed",
    "missed": "Missed",
    "friendly_fire": "Friendly",
    "blocked": "Blocked",
}
# What is too rare for a column is told in a line below the unit.
_DEEDS = {
    "shielded": "gave {} shield",
    "absorbed": "its shield took {}",
    "stuns": "stunned {}×",
    "slows": "slowed {}×",
    "boosts": "boosted or weakened {}×",
    "pushes": "pushed {}×",
    "pulls": "pulled {}×",
    "poisons": "poisoned {}×",
    "revivals": "rose {}×",
    "summons": "summoned {}",
}
_ALWAYS = "hp", "dealt", "taken", "kills"


class ReportPage(TextPage):
    ABOUT = (
        "Units are listed under the lane in which they began. Dealt is the health that a unit took "
        "from enemies, and Friendly what it took from its own side. Missed counts shots that fell "
        "on an empty tile. Blocked is the time that it stood ready to march behind an ally. The "
        "charts show each army's total health."
    )

    def __init__(self, replay: Replay, billing: Billing, coach: Coach | None = None) -> None:
        super().__init__()
        self._replay, self._billing, self._coach = replay, billing, coach
        self._records, self._story = records(replay), story(replay, billing)
        everyone = total(self._records)
        self._columns = [name for name in _COLUMNS if name in _ALWAYS or getattr(everyone, name)]

    def on_mount(self) -> None:
        if self._coach:
            self._coach.consult(self)

    def heading(self) -> str:
        return f"{self._billing.title} · Report"

    def status(self) -> str:
        return (
            f"{headline(self._replay, self._billing)} after {self._replay.final.tick / 1000:.1f} s"
        )

    def lines(self, width: int) -> Sequence[Text]:
        width -= 2  # The scroller's arrow stands at the end of a line.
        margin, width = Text(" " * max(0, (width - WIDEST) // 2)), min(width, WIDEST)
        lines = [Text(), *wrapped(self._story, width)]
        if self._coach and (advice := self._coach.words(self)):
            lines += wrapped(Text(advice, self.palette.ink("yellow")), width)
        lines += Text(), *self._charts(width), Text(), *self._table(width)
        return [Text.assemble(margin, line) for line in lines]

    def _charts(self, width: int) -> Iterator[Text]:
        """Side by side, on one scale."""
        points, height = width // 2 - 2, max(3, self.app.size.height // 7)
        series, billing = health_over_time(self._replay, points), self._billing
        most = max(max(healths) for healths in series.values())
        hues = {side: HUES[billing.seen(side)] for side in billing.sides}
        gap = Text(" " * (width - 2 * points))
        for line in reversed(range(height)):
            yield gap.join(
                Text(
                    "".join(column_cell(8 * height * hp / most - 8 * line) for hp in series[side]),
                    self.palette.ink(hue) + self.palette.wash(hue),
                )
                for side, hue in hues.items()
            )
        labels = [
            Text(
                f"{billing.name(side)}: {series[side][0]} → {series[side][-1]} HP", self._ink(side)
            )
            for side in hues
        ]
        for label in labels:
            label.truncate(points, pad=True)
        yield gap.join(labels)

    def _table(self, width: int) -> Iterator[Text]:
        """The armies' totals, and then lane by lane."""
        sides, strong = self._billing.sides, Style(bold=True)
        yield self._titles("Armies", width)
        for side in sides:
            army = total(record for record in self._records if record.who.side is side)
            yield self._row(self._billing.name(side), side, army, width, strong)
        ordered = sorted(self._records, key=lambda r: (r.lane, sides.index(r.who.side)))
        for lane, in_lane in groupby(ordered, lambda record: record.lane):
            yield from (Text(), self._titles(f"Lane {lane}", width))
            for side, group in groupby(in_lane, lambda record: record.who.side):
                rows = list(self._units(list(group)))
                for name, tally in rows:
                    yield self._row(name, side, tally, width)
                    if deeds := _deeds(tally):
                        yield Text(f"    {deeds}", self.palette.dim)
                if len(rows) > 1:
                    together = total(tally for _, tally in rows)
                    yield self._row("   total", side, together, width, strong)

    def _units(self, group: list[UnitRecord]) -> Iterator[tuple[str, Figures]]:
        """A line for each placed unit, and one for all the summoned of a kind."""
        lines: dict[int | str, list[UnitRecord]] = {}
        for record in group:
            key = record.who.unit if record.summoned else record.who.number
            lines.setdefault(key, []).append(record)
        for alike in lines.values():
            unit = self._replay.units.by_id[alike[0].who.unit]
            times = f" ×{len(alike)}" * (len(alike) > 1)
            yield f"{self.glyph(unit_glyph(unit))} {unit.name}{times}", total(alike)

    def _titles(self, title: str, width: int) -> Text:
        titles = [_COLUMNS[name] for name in self._columns]
        return self._spread(Text(title, self.palette.title), titles, width, self.palette.dim)

    def _row(
        self, name: str, side: Side, tally: Figures, width: int, style: Style | None = None
    ) -> Text:
        label = Text(f"{MARKS[self._billing.seen(side)]}{name}", self._ink(side) + style)
        figures = [_figure(column, getattr(tally, column)) for column in self._columns]
        return self._spread(label, figures, width, self.palette.text + style)

    def _spread(self, label: Text, cells: list[str], width: int, style: Style) -> Text:
        titles = [_COLUMNS[name] for name in self._columns]
        gap = max(1, (width - NAME_WIDTH - len("".join(titles))) // len(titles))
        figures = "".join(c.rjust(len(t) + gap) for c, t in zip(cells, titles, strict=True))
        label.truncate(max(1, width - len(figures)), overflow="ellipsis", pad=True)
        return Text.assemble(label, (figures, style))

    def _ink(self, side: Side) -> Style:
        return self.palette.ink(HUES[self._billing.seen(side)])


def _deeds(tally: Figures) -> str:
    counts = {words: getattr(tally, name) for name, words in _DEEDS.items()}
    return ", ".join(words.format(count) for words, count in counts.items() if count)


def _figure(column: str, value: int) -> str:
    if not value:
        return "·"
    return f"{value / 1000:.1f} s" if column == "blocked" else str(value)
