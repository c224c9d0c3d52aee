"""The parts of the game's screen beside the map: health, goal, pack, legend and log."""

from collections import defaultdict
from collections.abc import Iterable

from rich.text import Text
from textual.geometry import Region

from core.dungeon.model.goals import holds, outline
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.model.world import World
from core.dungeon.view import Seen
from core.text import counted
from tui.dungeon.run import Line
from tui.dungeon.widgets.board import picture
from tui.dungeon.wording import goal_line, item_name, number
from tui.kit.sheet import Sheet, wrapped
from tui.kit.view import View

_GOAL_LINES_AT_LEAST = 4


def icon(view: View, kind: Kind, on: bool = False) -> Text:
    return Text.assemble(picture(view, [Seen(Thing(kind, (0, 0)), on)]))


def paint_sidebar(
    view: View, sheet: Sheet, area: Region, world: World, doomed: bool, legend: dict[str, Text]
) -> None:
    palette = view.palette
    lines = _condition(view, world, area.width)
    goal = goal_lines(view, world, doomed)
    pack = _pack(view, world)
    if len(lines) + len(goal) + len(pack) + 1 > area.height:
        pack = _packed_tight(view, world, area.width)
    room = max(_GOAL_LINES_AT_LEAST, area.height - len(lines) - len(pack) - 1)
    if len(goal) > room:
        goal = [*goal[: room - 1], Text("  … more in the journal", palette.dim)]
    pack = [Text("Pack", palette.title), *(pack or [Text("empty", palette.dim)])]
    gap = [Text()] if len(lines) + len(goal) + len(pack) + 2 <= area.height else []
    lines += [*gap, *goal, *gap, *pack]
    if legend and (spare := area.height - len(lines) - 2) > 1:
        # By name, so that the lines hold still as the player walks.
        nearest = [legend[name] for name in sorted(list(legend)[:spare], key=str.lower)]
        lines += [Text(), Text("On the map", palette.title), *nearest]
    for y, line in enumerate(lines[: area.height], area.y):
        sheet.line(area.x, y, line, area.width)


def goal_lines(view: View, world: World, doomed: bool = False) -> list[Text]:
    palette, goal = view.palette, world.level.goal
    lines = [Text.assemble(("Goal", palette.title), (" ✗ impossible" * doomed, palette.bad))]
    if goal is None:
        return [*lines, Text("none: a sandbox", palette.dim)]
    for depth, part in outline(goal):
        done = holds(part, world.is_done)
        box = ("[✓] ", palette.good) if done else ("[ ] ", palette.dim)
        lines.append(Text.assemble(" " * min(depth, 4), box, goal_line(world, part)))
    return lines


def log_lines(view: View, log: Iterable[Line], width: int) -> list[Text]:
    palette = view.palette
    tones = {"good": palette.good, "bad": palette.bad, "quiet": palette.dim}
    tones |= {"battle": palette.ink("orange"), "lesson": palette.ink("cyan")}
    lines = []
    for line in log:
        text = Text(line.text, tones.get(line.tone, palette.text))
        for index, part in enumerate(wrapped(text, width - 5)):
            stamp = "" if index or line.tone == "lesson" else line.tick
            lines.append(Text.assemble((f"{stamp:>4} ", palette.dim), part))
    return lines


def _condition(view: View, world: World, width: int) -> list[Text]:
    palette, player = view.palette, world.player
    share = min(1, player.health / world.difficulty.health)
    figure = f" {number(player.health)}/{world.difficulty.health:g}"
    cells = width - 17
    full = max(round(share * cells), not world.dead)
    hue = palette.good if share > 0.5 else palette.ink("orange") if share > 0.25 else palette.bad
    bar = ("█" * full, hue), ("░" * (cells - full), palette.faint)
    lines = [Text.assemble(("Health ", palette.title), *bar, figure)]
    for kind, word, ticks in (
        (Kind.INVISIBILITY_POTION, "invisible", player.invisible),
        (Kind.INVINCIBILITY_POTION, "invincible", player.invincible),
        (Kind.SCEPTRE, "in control", player.controlling),
    ):
        if ticks:
            lines.append(Text.assemble(icon(view, kind), f" {word}, {counted(ticks, 'tick')}"))
    for potion in player.potions_waiting[:1]:
        lines.append(Text.assemble(icon(view, potion), f" next, of {len(player.potions_waiting)}"))
    for older in world.selves_about()[:2]:
        left = counted(older.departs - world.tick, "tick")
        lines.append(Text.assemble(icon(view, Kind.OLDER_PLAYER), f" older self, {left}"))
    return lines


def _stacks(world: World) -> dict[tuple[Kind, str], list[int | None]]:
    stacks = defaultdict(list)
    for item in world.player.inventory:
        stacks[item.kind, item_name(item)].append(item.uses)
    return stacks


def _amount(uses: list[int | None]) -> str:
    """'4+2' for the uses of two swords, '×3' for three arrows."""
    return "+".join(map(str, uses[:3])) if uses[0] else f"×{len(uses)}"


def _pack(view: View, world: World) -> list[Text]:
    return [
        Text.assemble(
            icon(view, kind),
            f" {name} ",
            (_amount(uses) + " left" * bool(uses[0]) if uses != [None] else "", view.palette.dim),
        )
        for (kind, name), uses in _stacks(world).items()
    ]


def _packed_tight(view: View, world: World, width: int) -> list[Text]:
    """Pictures and amounts only, several to a line."""
    cells = [Text.assemble(icon(view, kind), _amount(u)) for (kind, _), u in _stacks(world).items()]
    lines = [Text()]
    for cell in cells:
        if lines[-1].cell_len + cell.cell_len > width:
            lines.append(Text())
        lines[-1].append_text(cell).append(" ")
    return lines
