"""The level editor's screen: its keys and its layout."""

from collections.abc import Callable, Iterable
from functools import partial

from rich.text import Text
from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget

from core.chance import fresh_seed
from core.dungeon import Dungeon
from core.dungeon.formats.draft import Draft
from core.dungeon.view import Seen
from tui.dungeon.editor.brush import Brush
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.files import DocumentPage
from tui.dungeon.editor.finder import BrushFinder
from tui.dungeon.editor.settings import LevelSettings, choose_goal
from tui.dungeon.editor.tools import BoxTool, LineTool, MoveTool, PairTool, SelectTool
from tui.dungeon.editor.verdict import Verdict, judge
from tui.dungeon.editor.watch import MovesPage
from tui.dungeon.editor.widgets import DraftMap, footer_lines
from tui.dungeon.editor.workbench import Workbench
from tui.dungeon.explain import name_of
from tui.dungeon.progress import recall
from tui.dungeon.run import Run
from tui.dungeon.screens.choose_rules import choose_rules
from tui.dungeon.screens.play import PlayPage
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.sheet import Sheet

_SIDE = 28
_REMINDER = 8  # columns


class Editor(DocumentPage):
    ABOUT = (
        "Choose a brush and paint. A tile holds one thing in the floor and one on top, such as a "
        "switch and a boulder. A line, box or selection runs from the cursor to where you press "
        "enter. With the mouse, the left button paints or drags a shape, and the right one erases. "
        "The draft is autosaved; whatever a map file holds besides is written back unchanged."
    )
    DEFAULT_CSS = f"""
    Editor #side {{ width: {_SIDE}; }}
    Editor #footer {{ height: 3; }}
    """
    BINDINGS = [
        *keys.arrows("step", "Move the cursor"),
        keys.CHOOSE.does("paint", "Paint, or finish a line, box or move", "paint"),
        keys.REMOVE.does("erase", "Erase a tile's top thing, or a selection", "erase"),
        keys.SWITCH.does("find", "Find a brush by typing", "brush"),
        keys.FIND.does("find", "Find a brush by typing"),
        keys.PREVIOUS.does("brush(-1)", "Previous or next brush"),
        keys.NEXT.does("brush(1)", "Previous or next brush"),
        keys.MORE.does("vary(1)", "Vary the brush: id, colour, logic, depth"),
        keys.LESS.does("vary(-1)", "Vary the brush: id, colour, logic, depth"),
        keys.GOAL.does("goal", hint="goal"),
        keys.GO.does("test", "Test-play", "test"),
        keys.TIP.does("solve", "Ask the solver; again to watch its answer", "solve"),
        keys.CONFIGURE.does("settings", "Name, lesson, spawns and rules"),
        keys.LINE.does("line"),
        keys.BOX.does("box"),
        keys.SELECT.does("select", "Select tiles, to move, copy or erase them"),
        keys.DRAW.does("pen"),
        keys.PAIR.does("pair"),
        keys.UNDO.does("undo"),
        keys.REDO.does("redo"),
    ]

    def __init__(self, document: Document, ask_rules: bool = False) -> None:
        super().__init__(document)
        self._ask_rules = ask_rules
        self.brush = Brush()
        self._seed = fresh_seed()
        self.map = DraftMap(self, lambda: self.bench)
        self.opened()

    def opened(self) -> None:
        self.bench = Workbench(self.document, self.brush, self._changed)
        self.map.camera = None

    def on_mount(self) -> None:
        if self._ask_rules:
            choose_rules(self, self.document.path, self.document.test_by)

    @property
    def draft(self) -> Draft:
        return self.document.draft

    def heading(self) -> str:
        return f"Editor · {self.document.title}"

    def status(self) -> str:
        rules = f"{2023 if self.document.config else 2021} rules"
        return f"unsaved changes · {rules}" if self.document.unsaved else rules

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self.map, Canvas(self._paint_side, id="side"))
        yield Canvas(self._paint_footer, id="footer")

    def hint_words(self) -> dict[keys.Key, str]:
        if not (tool := self.bench.tool):
            solved = self.bench.verdict and not self.bench.verdict.impasse
            return super().hint_words() | {keys.TIP: "watch" if solved else "solve"}
        words = dict.fromkeys(keys.ARROWS, "move") | {keys.CHOOSE: tool.VERB}
        if isinstance(tool, BoxTool):
            words[keys.BOX] = "hollow" if tool.filled else "fill"
        if isinstance(tool, MoveTool):
            words[keys.MORE] = "leave a copy"
        if isinstance(tool, SelectTool | MoveTool):
            words[keys.REMOVE] = "erase"
        return words | {keys.HELP: "help", keys.BACK: "cancel"}

    def _paint_side(self, sheet: Sheet) -> None:
        palette, reminders = self.palette, self._reminders()
        sheet.divider(palette.faint)
        top = sheet.height - len(reminders)
        self.brush.paint(self, sheet, Region(2, 0, _SIDE - 3, top), self.document.config)
        for y, row in enumerate(reminders, top):
            x = 2
            for key, word, action in row:
                text = Text.assemble((self.key_name(key), palette.key), (f" {word}", palette.dim))
                sheet.line(x, y, text)
                sheet.button(Region(x, y, text.cell_len, 1), action)
                x += _REMINDER * (1 + text.cell_len // _REMINDER)

    def _reminders(self) -> list[list[tuple[keys.Key, str, Callable[[], object]]]]:
        """The keys that the bottom line has no room for. Each can be clicked."""
        line, box = (keys.LINE, "line", self.action_line), (keys.BOX, "box", self.action_box)
        pen, pair = (keys.DRAW, "pen", self.action_pen), (keys.PAIR, "pair", self.action_pair)
        undo, redo = (keys.UNDO, "undo", self.action_undo), (keys.REDO, "redo", self.action_redo)
        new, write = (keys.NEW, "new", self.action_new), (keys.EXPORT, "write", self.action_export)
        return [
            [line, box, (keys.SELECT, "move", self.action_select)],
            [pen, pair, (keys.MORE, "vary", partial(self.action_vary, 1))],
            [undo, redo, (keys.SAVE, "save", self.action_save)],
            [(keys.OPEN, "open", self.action_open), new, *[write] * self.session.may_use_files],
            [(keys.CONFIGURE, "level settings", self.action_settings)],
        ]

    def _paint_footer(self, sheet: Sheet) -> None:
        bench, palette = self.bench, self.palette
        sheet.put(0, 0, "─" * (sheet.width - _SIDE) + "┴" + "─" * _SIDE, palette.faint)
        if doing := bench.tool.title(bench.cursor) if bench.tool else "Pen down" * bench.pen:
            sheet.put(1, 0, f" {doing} ", palette.key)
        for y, line in enumerate(footer_lines(self, bench), 1):
            sheet.line(1, y, line)
        sheet.button(Region(0, 2, sheet.width, 1), self.action_settings)

    def _changed(self) -> None:
        self.stop_thinking()
        self.bench.verdict = None
        self.keep()
        if not self.watched:  # The settings box is open, and the editor shows around it.
            self.redraw()

    def action_step(self, dx: int, dy: int) -> None:
        self.bench.step(dx, dy)

    def action_paint(self) -> None:
        is_pairing = isinstance(self.bench.tool, PairTool)
        self.bench.paint()
        if is_pairing:
            self.tell(f"Paired: {name_of(Seen(self.draft.pairable(self.bench.cursor)))}.")

    def action_erase(self) -> None:
        self.bench.erase()

    def action_pen(self) -> None:
        self.bench.tool, self.bench.pen = None, not self.bench.pen
        if self.bench.pen:
            self.bench.paint()

    def action_brush(self, step: int) -> None:
        self.brush.turn(step)

    def action_vary(self, step: int) -> None:
        if isinstance(self.bench.tool, MoveTool) and step > 0:
            self.bench.leave_a_copy(self.bench.tool)
            self.tell(
                f"Copied. Press {self.key_name(keys.BACK)} to leave the original where it was."
            )
        else:
            self.brush.vary(step)

    def action_find(self) -> None:
        self.app.push_screen(BrushFinder(self.brush.kind, self.brush.take))

    def action_line(self) -> None:
        if isinstance(self.bench.tool, LineTool):
            self.action_paint()
        else:
            self.bench.take(LineTool(self.bench.cursor))

    def action_box(self) -> None:
        if isinstance(tool := self.bench.tool, BoxTool):
            tool.filled = not tool.filled
        else:
            self.bench.take(BoxTool(self.bench.cursor))

    def action_select(self) -> None:
        if isinstance(self.bench.tool, SelectTool | MoveTool):
            self.action_paint()
        else:
            self.bench.take(SelectTool(self.bench.cursor))

    def action_pair(self) -> None:
        if isinstance(self.bench.tool, PairTool):
            self.action_paint()
        else:
            self.bench.take(PairTool(self.draft.pairable(self.bench.cursor).at))

    def action_goal(self) -> None:
        choose_goal(self, self.draft, self.bench.edit)

    def action_settings(self) -> None:
        self.app.push_screen(LevelSettings(self.document, self.bench.edit, self._changed))

    def action_undo(self) -> None:
        self.bench.tool = None
        self.document.undo()
        self._changed()

    def action_redo(self) -> None:
        self.bench.tool = None
        self.document.redo()
        self._changed()

    def action_test(self) -> None:
        self.app.push_screen(PlayPage(Run(self._game()), trial=True))

    def action_solve(self) -> None:
        verdict = self.bench.verdict
        if verdict and not verdict.impasse:
            self.app.push_screen(MovesPage(verdict.game, verdict.solution.steps))
        else:
            self.think(partial(judge, self._game()), self._judged)
            self.tell("Thinking…")

    def action_back(self) -> None:
        if self.bench.tool:
            self.bench.tool = None
        else:
            super().action_back()

    def _game(self) -> Dungeon:
        mode = recall(self.shell.store).mode
        return Dungeon(self.draft.level(), mode, self._seed, config=self.document.config)

    def _judged(self, verdict: Verdict) -> None:
        self.bench.verdict = verdict
        if verdict.impasse:
            self.warn(verdict.text)
        else:
            self.tell(f"{verdict.text} Press {self.key_name(keys.TIP)} to watch.")
