"""The level editor."""

from functools import partial

from rich.text import Text
from textual import events
from textual.geometry import Region

from core.chance import fresh_seed
from core.dungeon import Dungeon
from core.dungeon.advice import warnings
from core.dungeon.formats.draft import Draft
from core.dungeon.model.bitgrid import Box
from core.dungeon.model.goals import goal_text, parse_goal
from core.dungeon.model.kinds import Kind
from core.dungeon.solver import Solution, solve_from
from core.dungeon.view import Seen
from core.grid import Tile, distance
from core.text import counted
from tui.dungeon import keys as own
from tui.dungeon.editor.brush import KINDS, Brush
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.files import DocumentPage
from tui.dungeon.explain import name_of
from tui.dungeon.progress import Progress
from tui.dungeon.run import Run
from tui.dungeon.screens.play import PlayPage
from tui.dungeon.widgets.board import Board
from tui.dungeon.widgets.panels import icon
from tui.dungeon.wording import capital
from tui.kit import keys
from tui.kit.dialogs import Choice, Prompt
from tui.kit.rows import Row
from tui.kit.sheet import Sheet

_SIDE = 27
_USUAL_GOALS = "exit", "treasure", "boulders", "enemies", "treasure and exit", "boulders and exit"


class Editor(DocumentPage):
    ABOUT = (
        "Choose a brush and paint. A tile holds one thing in the floor and one on top, such as a "
        "switch and a boulder. With the mouse, the left button paints and the right one erases. "
        "The draft is autosaved; whatever a map file holds besides is written back unchanged."
    )
    BINDINGS = [
        *keys.arrows("step", "Move the cursor"),
        keys.CHOOSE.does("paint", "Paint", "paint"),
        keys.REMOVE.does("erase", "Erase", "erase"),
        keys.SWITCH.does("brushes", "List the brushes", "brush"),
        keys.PREVIOUS.does("brush(-1)", "Previous or next brush"),
        keys.NEXT.does("brush(1)", "Previous or next brush"),
        keys.MORE.does("vary(1)", "Vary the brush: id, colour, logic, depth"),
        keys.LESS.does("vary(-1)", "Vary the brush: id, colour, logic, depth"),
        own.GOAL.does("goal", hint="goal"),
        keys.GO.does("test", "Test-play", "test"),
        keys.TIP.does("solve", "Ask the solver", "solve"),
        own.PEN.does("pen"),
        own.PAIR.does("pair"),
        keys.UNDO.does("undo"),
    ]

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.brush = Brush()
        self._seed = fresh_seed()
        self.opened()

    def opened(self) -> None:
        things = [entry.thing for entry in self.draft.entries]
        self.cursor = next((thing.at for thing in things if thing.kind is Kind.PLAYER), (0, 0))
        self.board = Board(self)
        # It only grows, so that the map does not slide under the mouse as it is painted.
        self._extent = Box.around([self.cursor, *self.draft.by_tile])
        self._pen = False
        self._pairing: Tile | None = None
        self._stroke: tuple[int, Draft] | None = None
        """The mouse button that is down, and the draft before it was."""

    @property
    def draft(self) -> Draft:
        return self.document.draft

    def heading(self) -> str:
        return f"Editor · {self.document.title}"

    def status(self) -> str:
        return "unsaved changes" if self.document.unsaved else ""

    def paint(self, sheet: Sheet) -> None:
        palette, tiles = self.palette, self.draft.by_tile
        field = Region(0, 0, sheet.width - _SIDE - 1, sheet.height - 3)
        self.board.paint(
            sheet, field, self._extent, self.cursor, self._pile, self._extent.__contains__
        )
        for at in filter(None, (self.cursor, self._pairing)):
            self.board.mark(sheet, at)
        for y in range(field.height):
            sheet.put(field.right, y, "│", palette.faint)
        sheet.put(0, field.bottom, "─" * field.width + "┴" + "─" * _SIDE, palette.faint)
        self.brush.paint(self, sheet, Region(field.right + 2, 0, _SIDE - 2, field.height - 5))
        for y, line in enumerate(self._reminders(), field.height - 5):
            sheet.line(field.right + 2, y, line)
        names = ", ".join(name_of(Seen(thing)) for thing in tiles.get(self.cursor, ()))
        place = f"Tile {self.cursor[0]}, {self.cursor[1]} "
        sheet.line(1, field.bottom + 1, Text.assemble((place, palette.title), names or "Floor"))
        goal = goal_text(self.draft.goal) if self.draft.goal else "none: a sandbox"
        sheet.line(1, field.bottom + 2, Text.assemble(("Goal ", palette.title), goal))
        sheet.button(Region(0, field.bottom + 2, sheet.width, 1), self.action_goal)

    def _pile(self, at: Tile) -> list[Seen]:
        return [Seen(thing) for thing in self.draft.by_tile.get(at, ())]

    def _reminders(self) -> list[Text]:
        """The keys that the bottom line has no room for."""
        rows = [
            [(keys.NEXT, "next brush"), (keys.MORE, "vary")],
            [(own.PEN, "pen is down" if self._pen else "pen is up"), (own.PAIR, "pair")],
            [(keys.UNDO, "undo"), (keys.SAVE, "keep")],
            [(keys.OPEN, "open"), (own.NEW, "new")],
            [(own.EXPORT, "write the map file")] if self.session.may_use_files else [],
        ]
        palette = self.palette
        return [
            Text(" ").join(
                Text.assemble((self.key_name(key), palette.key), (f" {word:<12}", palette.dim))
                for key, word in row
            )[: _SIDE - 2]
            for row in rows
        ]

    def _edit(self, draft: Draft, same_stroke: bool = False) -> None:
        if self.document.edit(draft, same_stroke):
            self.stop_thinking()
            self.autosave()

    def action_step(self, dx: int, dy: int) -> None:
        self.cursor = self.cursor[0] + dx, self.cursor[1] + dy
        if self._pen:
            self.action_paint()

    def action_paint(self) -> None:
        if self._pairing:
            self.action_pair()
        else:
            self._edit(self.draft.painted(self.brush.thing(self.cursor)))
            self._grow()

    def _grow(self) -> None:
        box = self._extent
        far = box.left + box.width - 1, box.top + box.height - 1
        self._extent = Box.around([(box.left, box.top), far, self.cursor])

    def action_erase(self) -> None:
        self._edit(self.draft.erased(self.cursor))

    def action_pen(self) -> None:
        self._pen = not self._pen
        if self._pen:
            self.action_paint()

    def action_brush(self, step: int) -> None:
        self.brush.turn(step)

    def action_vary(self, step: int) -> None:
        self.brush.vary(step)

    def action_brushes(self) -> None:
        rows = [
            Row(Text.assemble(icon(self, kind), f" {kind.label}"), partial(self.brush.choose, kind))
            for kind in KINDS
        ]
        choice = Choice("Brush", "", rows, width=50)
        choice.list.index = KINDS.index(self.brush.kind)
        self.app.push_screen(choice)

    def action_pair(self) -> None:
        first, self._pairing = self._pairing, None
        if first:
            self._edit(self.draft.paired(first, self.cursor))
            self.tell(f"Paired: {name_of(Seen(self.draft.pairable(self.cursor)))}.")
        else:
            self.draft.pairable(self.cursor)
            self._pairing, self._pen = self.cursor, False
            self.tell(f"Go to its partner, and press {self.key_name(own.PAIR)} again.")

    def action_goal(self) -> None:
        def choose(text: str) -> None:
            self._edit(self.draft.with_goal(parse_goal(text) if text else None))

        now = goal_text(self.draft.goal) if self.draft.goal else ""
        ask = partial(Prompt, "Goal, such as: exit and (treasure or enemies)", choose, now)
        rows = [Row(text, partial(choose, text)) for text in _USUAL_GOALS]
        rows += [Row("none: a sandbox", partial(choose, ""))]
        rows += [Row("Type another…", lambda: self.app.push_screen(ask()))]
        choice = Choice("Goal", "", rows)
        choice.list.index = _USUAL_GOALS.index(now) if now in _USUAL_GOALS else 0
        self.app.push_screen(choice)

    def action_undo(self) -> None:
        self.document.undo()
        self.stop_thinking()
        self.autosave()

    def _game(self) -> Dungeon:
        return Dungeon(self.draft.level(), Progress.recall(self.shell.store).mode, self._seed)

    def action_test(self) -> None:
        self.app.push_screen(PlayPage(Run(self._game()), trial=True))

    def action_solve(self) -> None:
        def report(found: Solution) -> None:
            remarks = "".join(f" {capital(each)}." for each in warnings(game.world))
            if found.steps:
                moves = counted(len(found.steps), "move")
                self.tell(f"The solver wins on {game.mode} in {moves}.{remarks}")
            else:
                self.warn(f"{capital(found.verdict)}: {found.reason}.")

        game = self._game()
        self.tell("Thinking…")
        self.think(lambda stop: solve_from(game.now, stop=stop), report)

    def action_back(self) -> None:
        if self._pairing:
            self._pairing = None
        else:
            super().action_back()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.watched and (at := self.board.tile_at(event.screen_x, event.screen_y - 1)):
            self.tell("")
            if self._pairing:
                self.cursor = at
                with self.acting():
                    self.action_pair()
            else:
                self._stroke = event.button, self.draft
                self._drag_to(at)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        at = self.board.tile_at(event.screen_x, event.screen_y - 1)
        if self._stroke and event.button and at and at != self.cursor:
            # A quick hand skips tiles, so join up with the last one.
            (x, y), steps = self.cursor, distance(self.cursor, at)
            for done in range(1, steps + 1):
                share = done / steps
                if (
                    to := (round(x + (at[0] - x) * share), round(y + (at[1] - y) * share))
                ) != self.cursor:
                    self._drag_to(to)

    def on_mouse_up(self) -> None:
        if self._stroke:
            self._stroke = None
            with self.acting():
                self._grow()

    def _drag_to(self, at: Tile) -> None:
        assert self._stroke is not None
        button, before = self._stroke
        self.cursor, draft = at, self.draft
        with self.acting():
            edited = draft.painted(self.brush.thing(at)) if button == 1 else draft.erased(at)
            self._edit(edited, same_stroke=draft is not before)
