"""Drawing a game in progress: the map, the sidebar, and below them the log or a tile's story."""

from rich.text import Text
from textual.geometry import Region

from core.dungeon.model.events import Happened, What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.view import beings, seen_at
from core.grid import Tile
from tui.dungeon import glyphs
from tui.dungeon.explain import in_play, name_of
from tui.dungeon.run import Run
from tui.dungeon.widgets.board import Board, picture
from tui.dungeon.widgets.legend import legend
from tui.dungeon.widgets.panels import log_lines, paint_sidebar
from tui.kit.glyphs import Glyph
from tui.kit.sheet import Sheet, wrapped
from tui.kit.view import View


class Scene:
    def __init__(self, view: View) -> None:
        self._view = view
        self.board = Board(view)

    def paint(self, sheet: Sheet, run: Run, cursor: Tile | None, doomed: bool) -> None:
        view, world = self._view, run.game.world
        side = 27 if sheet.width < 110 else 33
        below = 4 if sheet.height < 28 else 6
        field = Region(0, 0, sheet.width - side - 1, sheet.height - below - 1)
        signs = _signs(world)
        self._paint_map(sheet, field, world, cursor, signs)
        for y in range(field.height):
            sheet.put(field.right, y, "│", view.palette.faint)
        sidebar = Region(field.right + 2, 0, side - 1, field.height)
        names = legend(view, self.board.in_view, signs, world.player.at)
        paint_sidebar(view, sheet, sidebar, world, doomed, names)
        rule = "─" * field.width + "┴" + "─" * side
        sheet.put(0, field.bottom, rule, view.palette.faint)
        if cursor:
            sheet.put(1, field.bottom, f" Tile {cursor[0]}, {cursor[1]} ", view.palette.title)
            lines = self._story(world, cursor, sheet.width - 2)[:below]
        else:
            lines = log_lines(view, list(run.log)[-below:], sheet.width - 1)[-below:]
        for y, line in enumerate(lines, field.bottom + 1):
            sheet.line(1 if cursor else 0, y, line)

    def _paint_map(
        self,
        sheet: Sheet,
        field: Region,
        world: World,
        cursor: Tile | None,
        signs: dict[Tile, Glyph],
    ) -> None:
        self.board.paint_world(sheet, field, world, cursor or world.player.at)
        standing = {seen.thing.at for seen in beings(world)}
        for at, glyph in signs.items():
            if at == world.player.at or at not in standing:
                self.board.put(sheet, at, self._view.glyph(glyph), self._view.palette.title)
        if cursor:
            self.board.mark(sheet, cursor)

    def _story(self, world: World, at: Tile, width: int) -> list[Text]:
        view, lines = self._view, []
        for seen in seen_at(world, at):
            name = f" {name_of(seen)}. ", view.palette.strong
            lines += wrapped(
                Text.assemble(picture(view, [seen]), name, in_play(world, seen)), width
            )
        return lines or [Text("Bare floor.", view.palette.dim)]


def _signs(world: World) -> dict[Tile, Glyph]:
    """Pictures that stand in for the usual ones: blasts, the player's state, doors that fit."""
    player, signs = world.player, {}
    if key := player.first(Kind.KEY):
        fitting = (at for at in world.locked if world.terrain.doors[at] == key.key)
        signs = dict.fromkeys(fitting, glyphs.DOOR_THAT_OPENS)
    for event in world.events:
        if isinstance(event, Happened) and event.what is What.EXPLODED:
            (x, y), span = event.at, range(-event.amount, event.amount + 1)
            signs |= {(x + dx, y + dy): glyphs.BLAST for dx in span for dy in span}
    signs.pop(player.at, None)
    if world.dead or player.invisible:
        signs[player.at] = glyphs.DEAD_PLAYER if world.dead else glyphs.UNSEEN_PLAYER
    return signs
