"""Below the board in a fight: the timeline and the event log."""

from collections.abc import Callable
from functools import partial
from string import Formatter

from textual.geometry import Region

from core.battle.engine import events
from core.battle.engine.replay import Replay
from tui.battle.glyphs import HUES, MARKS
from tui.battle.widgets.board import Board
from tui.battle.wording import actors, sentence


def draw_timeline(board: Board, replay: Replay, jump: Callable[[int], object]) -> None:
    panel, palette, length = board.layout.panel, board.palette, replay.final.tick
    width = panel.width - 2
    done = round(width * replay.now.tick / length)
    x = board.sheet.put(panel.x + 1, panel.y, "━" * done + "●", palette.ink("yellow"))
    board.sheet.put(x, panel.y, "─" * (width - done), palette.faint)
    for cell in range(width + 1):
        press = partial(jump, length * cell // width)
        board.sheet.button(Region(panel.x + 1 + cell, panel.y, 1, 1), press)


def draw_log(board: Board, replay: Replay) -> None:
    """The latest events, without the steps, which would drown the rest."""
    sheet, palette, panel = board.sheet, board.palette, board.layout.panel
    for y, event in enumerate(replay.news(panel.height - 1), panel.y + 1):
        x = sheet.put(panel.x, y, f"{event.tick:>6} ", palette.dim)
        cast = actors(event)
        style = (
            palette.strong if isinstance(event, events.Death | events.Overtime) else palette.text
        )
        for words, role, _, _ in Formatter().parse(sentence(event)):
            x = sheet.put(x, y, words, style, panel.right)
            if role:
                who = cast[role]
                name = MARKS[who.side] + replay.units.by_id[who.unit].name
                x = sheet.put(x, y, name, palette.ink(HUES[who.side]), panel.right)
