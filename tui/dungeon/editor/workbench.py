"""What the maker is doing to the draft: the cursor, the brush, the pen and the tool in hand."""

from collections.abc import Callable
from contextlib import suppress

from core.dungeon.formats.draft import Draft
from core.dungeon.model.bitgrid import Box
from core.dungeon.model.kinds import Kind
from core.errors import Refused
from core.grid import Tile
from tui.dungeon.editor.brush import Brush
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.tools import MoveTool, SelectTool, Tool, line
from tui.dungeon.editor.verdict import Verdict


class Workbench:
    def __init__(self, document: Document, brush: Brush, changed: Callable[[], object]) -> None:
        self.document, self.brush, self._changed = document, brush, changed
        things = [entry.thing for entry in self.draft.entries]
        self.cursor = next((thing.at for thing in things if thing.kind is Kind.PLAYER), (0, 0))
        self.extent = Box.around([self.cursor, *self.draft.by_tile])
        """It never shrinks, and waits for a drag to end, so that the map holds still."""
        self.pen = False
        self.tool: Tool | None = None
        self.verdict: Verdict | None = None
        self._stroke: tuple[bool, Draft] | None = None
        """While a mouse button is down: whether it erases, and the draft before."""

    @property
    def draft(self) -> Draft:
        return self.document.draft

    def preview(self) -> Draft:
        """The draft as it would be if the tool were used now."""
        with suppress(Refused):
            if self.tool:
                return self.tool.result(self.draft, self.cursor, self.brush.thing(self.cursor))
        return self.draft

    def edit(self, draft: Draft) -> None:
        same_stroke = self._stroke is not None and self.draft is not self._stroke[1]
        if self.document.edit(draft, same_stroke):
            if not self._stroke:
                self._grow()
            self._changed()

    def step(self, dx: int, dy: int) -> None:
        self.cursor = self.cursor[0] + dx, self.cursor[1] + dy
        if self.pen:
            self.paint()

    def take(self, tool: Tool) -> None:
        self.tool, self.pen = tool, False

    def paint(self) -> None:
        """With the brush, or by finishing what the tool began."""
        brush, tool = self.brush.thing(self.cursor), self.tool
        if tool is None:
            self.edit(self.draft.painted(brush))
        elif isinstance(tool, SelectTool):
            self.tool = MoveTool(self.cursor, tool.area(self.cursor))
        else:
            result, self.tool = tool.result(self.draft, self.cursor, brush), None
            self.edit(result)

    def erase(self) -> None:
        if isinstance(tool := self.tool, SelectTool | MoveTool):
            self.tool = None
            self.edit(self.draft.cleared(tool.area(self.cursor)))
        else:
            self.edit(self.draft.erased(self.cursor))

    def leave_a_copy(self, move: MoveTool) -> None:
        self.edit(self.draft.moved(move.source, move.offset(self.cursor), copy=True))

    def press(self, at: Tile, erasing: bool) -> None:
        self._stroke = erasing, self.draft
        if self.tool:
            self.tool.grab(at, self.cursor)
        self._stroke_over(at)

    def drag(self, to: Tile) -> None:
        if self._stroke:
            for at in line(self.cursor, to)[1:]:  # A quick hand skips tiles.
                with suppress(Refused):
                    self._stroke_over(at)

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke and self.tool:
            self.paint()
        self._grow()

    def _stroke_over(self, at: Tile) -> None:
        self.cursor = at
        if self._stroke and not self.tool:
            (self.erase if self._stroke[0] else self.paint)()

    def _grow(self) -> None:
        box = self.extent
        far = box.left + box.width - 1, box.top + box.height - 1
        self.extent = Box.around([(box.left, box.top), far, *self.draft.by_tile])
