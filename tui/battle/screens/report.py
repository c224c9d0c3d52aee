"""After a battle: who did what, how the armies' health went, and what would have helped."""

from functools import partial

from rich.text import Text
from textual.geometry import Region

from core.battle.analysis.advice import Advice, advise
from core.battle.analysis.report import Record, health_over_time, records
from core.battle.engine.replay import Replay
from tui.battle.glyphs import HUES, MARKS, unit_glyph
from tui.battle.wording import seconds, verdict
from tui.kit import keys
from tui.kit.page import Page
from tui.kit.sheet import Sheet

_COLUMNS = ("HP left", "Dealt", "Taken", "Kills", "Healed", "Missed", "Friendly", "Blocked")
_LEVELS = " ▁▂▃▄▅▆▇█"


class ReportPage(Page):
    HEADING = "Battle · Report"
    ABOUT = (
        "Dealt is the health that a unit took from enemies, and Friendly what it took from its "
        "own side. Missed counts shots that fell on an empty tile. Blocked is the time that it "
        "stood ready to march behind an ally. The charts show each army's total health."
    )
    BINDINGS = [
        keys.UP.does("scroll(-1)", "Scroll", "scroll"),
        keys.DOWN.does("scroll(1)", "Scroll", "scroll"),
        keys.PREVIOUS.does("scroll(-10)", "Scroll by ten"),
        keys.NEXT.does("scroll(10)", "Scroll by ten"),
    ]

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay, self._records = replay, records(replay)
        self._top = 0
        self._advice = ""

    def on_mount(self) -> None:
        replay = self._replay
        if replay.outcome.winner != "player":
            with self.acting():
                self.think(
                    partial(advise, replay.scenario, replay.units, replay.seed), self._advised
                )
                self._advice = "Looking for the one change that would have helped most…"

    def status(self) -> str:
        final = self._replay.final
        return verdict(self._replay.outcome, final.tick, len(final.field.standing()))

    def action_scroll(self, lines: int) -> None:
        self._top = max(0, self._top + lines)

    def thinking_failed(self, topic: str) -> None:
        self._advice = ""

    def _advised(self, advice: Advice | None) -> None:
        if advice is None:
            self._advice = "No single move would have helped. Try other units."
            return
        names = {name: unit.name for name, unit in self._replay.units.by_id.items()}
        unit = f"the {names[advice.unit.unit]} at {advice.unit.col},{advice.unit.row}"
        to = "{},{}".format(*advice.to)
        move = (
            f"swap {unit} with the {names[advice.swap.unit]} at"
            if advice.swap
            else f"move {unit} to"
        )
        gain = f"You would win {advice.after:.0%} of such battles, against {advice.before:.0%} now."
        if advice.after <= advice.before:
            gain = "That makes it closer, but you need other units to win more often."
        self._advice = f"Best single change: {move} {to}. {gain}"

    def paint(self, sheet: Sheet) -> None:
        width = min(sheet.width - 2, 118)
        left, chart = (sheet.width - width) // 2, max(4, sheet.height // 5)
        self._charts(sheet, Region(left, 1, width, chart))
        table = Region(left, chart + 3, width, sheet.height - chart - 3 - 2 * bool(self._advice))
        self._table(sheet, table)
        advice = Region(left, min(table.bottom, table.y + len(self._records) + 2), width, 2)
        sheet.paragraph(advice, Text(self._advice, self.palette.title))

    def _charts(self, sheet: Sheet, area: Region) -> None:
        width = area.width // 2 - 2
        series = health_over_time(self._replay, width)
        most = max(max(points) for points in series.values())
        for x, (side, points) in zip((area.x, area.right - width), series.items(), strict=True):
            ink = self.palette.ink(HUES[side])
            for line in range(area.height):
                eighths = (-(-8 * area.height * hp // most) - 8 * line for hp in points)
                bars = "".join(_LEVELS[max(0, min(level, 8))] for level in eighths)
                sheet.put(x, area.bottom - 1 - line, bars, ink + self.palette.wash(HUES[side]))
            sheet.put(x, area.bottom, f"{MARKS[side]}{side} {points[0]} → {points[-1]} HP", ink)
            length = seconds(self._replay.final.tick)
            sheet.put(x + width - len(length), area.bottom, length, self.palette.dim)

    def _table(self, sheet: Sheet, area: Region) -> None:
        room, spacing = area.height - 1, (area.width - 21 - len("".join(_COLUMNS))) // len(_COLUMNS)
        self._top = min(self._top, max(0, len(self._records) - room))

        def figures(values: tuple[str, ...]) -> str:
            return "".join(v.rjust(len(c) + spacing) for c, v in zip(_COLUMNS, values, strict=True))

        x = area.right - len(figures(_COLUMNS))
        sheet.put(x, area.y, figures(_COLUMNS), self.palette.dim)
        if len(self._records) > room:
            shown = f"{self._top + 1}-{self._top + room} of {len(self._records)}"
            sheet.put(area.x, area.y, shown, self.palette.key)
        for y, record in enumerate(self._records[self._top : self._top + room], area.y + 1):
            unit, side = self._replay.units.by_id[record.who.unit], record.who.side
            name = f"{MARKS[side]}{self.glyph(unit_glyph(unit))} {unit.name}"
            sheet.put(area.x, y, name, self.palette.ink(HUES[side]), until=x)
            sheet.put(x, y, figures(_values(record)), self.palette.text)


def _values(r: Record) -> tuple[str, ...]:
    counts = r.hp, r.dealt, r.taken, r.kills, r.healed, r.missed, r.friendly_fire
    return *(
        str(count or "·") for count in counts
    ), f"{r.blocked / 1000:.1f} s" if r.blocked else "·"
