"""The parts of the game's screen beside the map: health, enemies, goal, pack, legend and log."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, repeat

from rich.style import Style
from rich.text import Text

from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.dungeon.rules.items import spare_gear
from core.text import counted
from tui.dungeon.explain import forecast_in_brief
from tui.dungeon.log import Line
from tui.dungeon.widgets.outlook import Foe, Outlook
from tui.dungeon.widgets.pictures import icon
from tui.dungeon.wording import item_name, number
from tui.kit.palette import Palette
from tui.kit.sheet import wrapped
from tui.kit.view import View

_GOAL_LINES_AT_LEAST = 3
_LINES_BESIDES_PACK = 12  # A longer pack would leave no room for the legend.


def sidebar(
    outlook: Outlook, foes: Sequence[Foe], legend: dict[str, Text], width: int, height: int
) -> list[Text]:
    """When room is short, the pack's names give way first, then the legend, then the goal."""
    lines = (
        _state(outlook, foes, width, height) if outlook.shows_health_and_pack else outlook.aims()
    )
    if legend and (spare := height - len(lines) - 2) > 0:
        # By name, so that the lines hold still as the player walks.
        nearest = [legend[name] for name in sorted(list(legend)[:spare], key=str.lower)]
        lines += [Text(), Text("On the map", outlook.page.palette.title), *nearest]
    return lines[:height]


def _state(outlook: Outlook, foes: Sequence[Foe], width: int, height: int) -> list[Text]:
    view, world, palette = outlook.page, outlook.world, outlook.page.palette
    health, enemies = condition(view, world, width), _enemies(view, world, foes, width)
    goal, pack = outlook.aims(), _pack(view, world)
    room = height - len(health) - len(enemies) - 1
    if len(goal) + len(pack) > room or len(pack) > height - _LINES_BESIDES_PACK:
        pack = _packed_tight(view, world, width)
    if len(goal) > (most := max(_GOAL_LINES_AT_LEAST, room - len(pack))):
        goal = [*goal[: most - 1], Text("  … more in the journal", palette.dim)]
    pack = [Text("Pack", palette.title), *(pack or [Text("empty", palette.dim)])]
    parts = [part for part in (enemies, goal, pack) if part]
    gap = [Text()] if len(health) + sum(len(part) + 1 for part in parts) <= height else []
    return [*health, *(line for part in parts for line in (*gap, *part))]


def _enemies(view: View, world: World, foes: Sequence[Foe], width: int) -> list[Text]:
    """A line for each kind, with what a fight would cost."""
    palette, kinds = view.palette, defaultdict(list)
    for foe in foes:
        kinds[foe.name].append(foe)
    if not kinds:
        return []
    heading = "Enemies", palette.title
    lines = [Text.assemble(heading, ("fight costs".rjust(width - len(heading[0])), palette.dim))]
    for name, (foe, *others) in kinds.items():
        cost, tone = forecast_in_brief(world, foe.seen.thing.kind, foe.seen.thing.at)
        remark = f" ×{len(others) + 1}" if others else ""
        remark += f" {foe.note}" if foe.note and all(o.note == foe.note for o in others) else ""
        line = Text.assemble(foe.icon, f" {name}")
        if line.cell_len + len(remark + cost) < width:
            line.append(remark, palette.dim)
        line.truncate(width - len(cost) - 1, pad=True)
        lines.append(line.append(" ").append("" if world.dead else cost, _ink(palette, tone)))
    return lines


def _ink(palette: Palette, tone: str) -> Style:
    tones = {"good": palette.good, "bad": palette.bad, "quiet": palette.dim}
    tones |= {"battle": palette.ink("orange"), "lesson": palette.ink("cyan")}
    return tones.get(tone, palette.text)


def log_lines(view: View, log: Iterable[Line], width: int) -> list[Text]:
    return [text for line in log for text in _log_entry(line, width, view.palette)]


@lru_cache(64)
def _log_entry(line: Line, width: int, palette: Palette) -> tuple[Text, ...]:
    parts = wrapped(Text(line.text, _ink(palette, line.tone)), width - 5)
    stamps = chain(["" if line.tone == "lesson" else line.tick], repeat(""))
    return tuple(
        Text.assemble((f"{stamp:>4} ", palette.dim), part)
        for stamp, part in zip(stamps, parts, strict=False)
    )


def condition(view: View, world: World, width: int) -> list[Text]:
    palette, player = view.palette, world.player
    share = min(1, player.health / world.difficulty.health)
    figure = f" {number(player.health)}/{world.difficulty.health:g}"
    cells = max(1, width - max(17, len("Health ") + len(figure)))  # A config can give 10000 health.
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
    """'6' for the uses that all swords have left, '×3' for three arrows."""
    return str(sum(filter(None, uses))) if uses[0] else f"×{len(uses)}"


def _spare(world: World) -> list[Kind]:
    return [] if world.rules.config else spare_gear(world)  # With a config, all gear fights.


def _pack(view: View, world: World) -> list[Text]:
    lines, spare = [], _spare(world)
    for (kind, name), uses in _stacks(world).items():
        word = "" if not uses[0] else " spare" if kind in spare else " left"
        amount = "" if uses == [None] else _amount(uses) + word
        lines.append(Text.assemble(icon(view, kind), f" {name} ", (amount, view.palette.dim)))
    return lines


def _packed_tight(view: View, world: World, width: int) -> list[Text]:
    """Pictures and amounts only, several to a line. Spare gear is in brackets."""
    cells, spare = [], _spare(world)
    for (kind, _), uses in _stacks(world).items():
        amount = Text(f"({_amount(uses)})", view.palette.dim) if kind in spare else _amount(uses)
        cells.append(Text.assemble(icon(view, kind), amount))
    lines = [Text()]
    for cell in cells:
        if lines[-1].cell_len + cell.cell_len > width:
            lines.append(Text())
        lines[-1].append_text(cell).append(" ")
    return lines
