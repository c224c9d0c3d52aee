"""The widgets of a fight, from the top: both armies' strength, the board, the timeline, the log."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.geometry import Region, Size

from core.battle.analysis.report import full_strength, strength
from core.battle.engine import events
from core.battle.model.board import Side
from tui.battle.billing import Billing
from tui.battle.commentary import headline, log_line
from tui.battle.drawing.fight import Frame, FramePainter
from tui.battle.drawing.layout import Layout, board_width, tallest_lane
from tui.battle.drawing.stage import Stage, side_tile
from tui.battle.glyphs import HUES, MARKS
from tui.battle.inspector import Inspector
from tui.battle.playback import Playback
from tui.battle.widgets.board import Board
from tui.battle.widgets.part import Part
from tui.kit import keys
from tui.kit.sheet import Sheet

OPENING_BANNER = 600  # ticks
OVERTIME_BANNER = 1200
HORIZON = 20_000  # ticks; the timeline of a first viewing grows by this much at a time


class Strength(Part):
    """Two bars on one scale, back to back."""

    DEFAULT_CSS = "Strength { height: 1; }"

    def __init__(self, playback: Playback, billing: Billing) -> None:
        super().__init__()
        self._playback, self._billing = playback, billing
        self._full = max(1, *(full_strength(playback.replay.final, side) for side in Side))

    def paint(self, sheet: Sheet) -> None:
        labels = [self._label(side, sheet.width // 4) for side in self._billing.sides]
        room = max(label.cell_len for label in labels)
        width = sheet.width // 2 - room - 3
        sheet.line(1 + room - labels[0].cell_len, 0, labels[0], room)
        sheet.line(sheet.width - 1 - room, 0, labels[1], room)
        for side, x in zip(self._billing.sides, (room + 2, sheet.width // 2 + 1), strict=True):
            hidden = self._playback.reveal_left and side is not self._billing.you
            share = 0 if hidden else strength(self._playback.replay.now, side) / self._full
            self._bar(sheet, Region(x, 0, width, 1), self._billing.seen(side), min(share, 1))

    def _label(self, side: Side, room: int) -> Text:
        """A long name gives way to the hearts."""
        billing, seen = self._billing, self._billing.seen(side)
        name = Text(billing.name(side))
        parts = [name]
        if billing.lives:
            lives, playback = billing.lives[side is Side.OPPONENT], self._playback
            lost = playback.over and playback.replay.outcome.winner == side.other and lives > 0
            hearts = "♥" * (lives - lost) + "♡" * lost + "·" * (billing.first_lives - lives)
            parts.append(Text(hearts))
            room -= len(hearts) + 1
        name.truncate(room, overflow="ellipsis")
        words = Text(" ").join(parts if seen is Side.PLAYER else reversed(parts))
        return Text(words.plain, self.palette.bold(HUES[seen]))

    def _bar(self, sheet: Sheet, area: Region, side: Side, share: float) -> None:
        palette, left = self.palette, side is Side.PLAYER
        filled = max(round(share * area.width), share > 0)
        fill = MARKS[side] if palette.depth == "none" else " "
        sheet.put(area.x, 0, (" " if palette.rich else "·") * area.width, palette.faint)
        sheet.tint(area, palette.wash(HUES[side], 0.14))
        start = area.right - filled if left else area.x
        sheet.put(start, 0, fill * filled, side_tile(side, palette))
        figure = f" {max(share, 0.01 * (share > 0)):.0%} "
        for x, letter in enumerate(figure, area.right - len(figure) if left else area.x):
            inside = start <= x < start + filled
            sheet.put(x, 0, letter, side_tile(side, palette) if inside else palette.strong)


class FightBoard(Board):
    def __init__(self, playback: Playback, billing: Billing, inspector: Inspector) -> None:
        super().__init__()
        self._playback, self._billing, self._inspector = playback, billing, inspector

    @property
    def tiles(self) -> Layout:
        return Layout.fitting(*self.size, self._playback.replay.scenario.rows, placing=False)

    def paint(self, sheet: Sheet) -> None:
        playback, billing, palette = self._playback, self._billing, self.palette
        shell, tick = self.page.shell, playback.tick
        stage, replay = Stage(sheet, self.tiles, palette, self.glyph_set), playback.replay
        calm = shell.settings.reduced_motion or (shell.slow_link and not playback.paused)
        pace = 1 if playback.paused or playback.over else playback.speed
        frame = Frame(replay, billing, tick, pace, calm, self._inspector.at, playback.hidden_from)
        FramePainter(stage, frame).paint()
        if playback.over:
            winner = replay.outcome.winner
            hue = "grey" if winner == "draw" else HUES[billing.seen(Side(winner))]
            stage.banner(headline(replay, billing), palette.bold(hue))
        elif replay.overtime_at and 0 <= tick - replay.overtime_at < OVERTIME_BANNER:
            stage.banner("Overtime", palette.bold("red"))
        elif tick < OPENING_BANNER and not (playback.paused or playback.reveal_left):
            stage.banner("Fight", palette.title)
        elif playback.hurry > 1:
            key = self.page.key_name(keys.HURRY), palette.key
            sign = Text.assemble(("►► Fast-forward ", palette.title), " ", key, " turns it off")
            sheet.centred(0, Text.assemble(sign, style=palette.dim))
        elif replay.now.field.overtime:
            sheet.centred(0, Text("Overtime: everyone hunts", palette.bold("red")))


class Timeline(Part):
    """Deaths are marked as they come. Until the end has been seen, the line is open-ended."""

    DEFAULT_CSS = "Timeline { height: 1; }"

    def __init__(self, playback: Playback, billing: Billing, jump: Callable[[int], object]) -> None:
        super().__init__()
        self._playback, self._billing, self._jump = playback, billing, jump
        self._deaths = [e for e in playback.replay.events if isinstance(e, events.Death)]

    def paint(self, sheet: Sheet) -> None:
        playback, palette, replay = self._playback, self.palette, self._playback.replay
        span = (playback.furthest // HORIZON + 1) * HORIZON
        if playback.seen_to_end:
            span = max(replay.final.tick, 1)
        left, width = 8, sheet.width - 10
        sheet.put(0, 0, f"{replay.now.tick / 1000:5.1f} s", palette.dim)
        known, done = (width * tick // span for tick in (playback.furthest, replay.now.tick))
        sheet.put(left, 0, ("─" * (known + 1)).ljust(width + 1, "·"), palette.faint)
        sheet.put(left, 0, "─" * done, palette.dim)
        for death in self._deaths:
            if death.tick <= playback.furthest:
                ink = palette.ink(HUES[self._billing.seen(death.who.side)])
                sheet.put(left + width * death.tick // span, 0, "×", ink)
        sheet.put(left + done, 0, "┃", palette.title)
        for cell in range(width + 1):
            sheet.button(Region(left + cell, 0, 1, 1), partial(self._jump, span * cell // width))


class FightLog(Part):
    """The latest events, without the steps. It takes the lines that the board has no use for."""

    DEFAULT_CSS = "FightLog { height: auto; }"

    def __init__(self, playback: Playback, billing: Billing) -> None:
        super().__init__()
        self._playback, self._billing = playback, billing

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        lane = tallest_lane(board_width(viewport.width))
        board = lane * self._playback.replay.scenario.rows + viewport.height // 4
        least = 1 if viewport.height < 30 else 3
        return max(least, min(viewport.height - 5 - board, viewport.height // 7))

    def paint(self, sheet: Sheet) -> None:
        replay, palette, billing = self._playback.replay, self.palette, self._billing
        if self._playback.reveal_left:
            return
        # In a few lines, blows would pass too quickly to read.
        news = replay.news(sheet.height, weighty=sheet.height < (3 if billing.debug else 6))
        for y, event in enumerate(news):
            when = str(event.tick) if billing.debug else f"{event.tick / 1000:.1f} s"
            x = sheet.put(0, y, f"{when:>7} ", palette.dim)
            for words, side in log_line(event, replay.units, billing):
                ink = palette.ink(HUES[billing.seen(side)]) if side else palette.text
                x = sheet.put(x, y, words, ink)
