"""What the sidebar says during a fight."""

from collections import Counter

from rich.text import Text

from core.battle.engine import events
from core.battle.engine.events import Spot
from core.battle.engine.fighter import READY, Unit
from core.battle.engine.replay import Replay
from core.battle.engine.statuses import statuses_of
from core.battle.model.board import Side, tile_at
from tui.battle.billing import Billing
from tui.battle.drawing.stage import health_bar
from tui.battle.glyphs import HUES, PUSH, SIGNS, STAR, Sign, sign_of
from tui.battle.widgets.sidebar import Panel
from tui.battle.wording import tile_name

ROSTER_BAR = 5  # cells
CHIP = 6  # cells for a picture and its bar

_SIGNS_OF_EVENTS = {
    events.Stun: "stun",
    events.Frost: "slow",
    events.Poison: "poison",
    events.Revive: "revived",
    events.Puddle: "acid",
    events.Shield: "shield",
    events.Summon: "summoned",
}
# A label, and the form of the amount for a status that does not run out.
_STATUSES = {
    "stun": ("Stunned", ""),
    "slow": ("Slowed", ""),
    "poison": ("Poisoned", ""),
    "shield": ("Shield", "{:g}"),
    "damage": ("Damage", "{:+g}"),
    "speed": ("Speed boost", "{:+g}"),
    "attack_rate": ("Attack rate", "{:+g}%"),
}


def inspect(panel: Panel, replay: Replay, billing: Billing, cursor: Spot) -> None:
    """The unit under the cursor. The Debug panel counts in ticks, and a player's in seconds."""
    now, palette = replay.now.tick, panel.palette

    def wait(ticks: int) -> str:
        return str(ticks) if billing.debug else f"{ticks / 1000:.1f} s"

    def timer(due: int) -> str:
        return "ready" if due == READY or due <= now else f"in {wait(due - now)}"

    panel.heading(tile_name(billing.seen_at(cursor)).capitalize())
    if not (unit := replay.now.field.grid[tile_at(*cursor)]):
        panel.line(Text("Nobody is here.", palette.dim))
        return
    panel.name(replay.units.by_id[unit.who.unit], billing.seen(unit.who.side))
    if unit.kind.level > 1:
        panel.fact("Level", str(unit.kind.level), palette.bold(STAR.hue))
    panel.fact("HP", f"{unit.hp}/{unit.max_hp}")
    panel.fact("Speed", f"{unit.speed:.3g}")
    if billing.debug:
        panel.fact("Step", timer(unit.step_due))
    if unit.attack_ticks:
        panel.fact("Attack", timer(unit.attack_due))
    for name, due in unit.powers_due.items():
        panel.fact(name.title(), timer(due) if due else "spent")
    for status in statuses_of(unit, now):
        label, amount = _STATUSES.get(status.name, (status.name.title(), "{:+g}"))
        value = wait(status.until - now) if status.until else amount.format(status.amount)
        panel.fact(label, value, palette.ink(sign_of(status).hue))
    if billing.debug and unit.slowed:
        panel.fact("Wary", "yes", palette.ink("cyan"))
    if billing.debug and unit.attack_ticks != unit.kind.attack_ticks:
        panel.fact("Period", str(unit.attack_ticks), palette.good)


def armies(panel: Panel, replay: Replay, billing: Billing, sides: tuple[Side, ...]) -> None:
    """Every unit with its health if there is room. Else how many stand, and their names."""
    placed = [unit for unit in replay.now.field.roll if not unit.summoner]
    wide, across = panel.area.width > 20, panel.area.width // CHIP
    by_name = wide and panel.room >= len(placed) + 4
    in_chips = wide and panel.room >= len(placed) // across + 7
    if not (by_name or in_chips):
        panel.heading("Alive")
    for side in sides:
        army, seen = [unit for unit in placed if unit.who.side is side], billing.seen(side)
        if by_name or in_chips:
            panel.heading(billing.name(side))
            (_roster if by_name else _chips)(panel, replay, seen, army)
        else:
            alive = f"{sum(unit.hp > 0 for unit in army)} of {len(army)}"
            name = billing.name(side)[: panel.area.width - len(alive) - 1]
            panel.fact(name, alive, panel.palette.bold(HUES[seen]))
    if not by_name and panel.room > 2:
        _kinds(panel, replay, sides)


def signs_in(replay: Replay) -> list[Sign]:
    """The signs that this battle may show, so that the legend can leave out the rest."""
    names = {_SIGNS_OF_EVENTS.get(type(event)) for event in replay.events}
    for event in replay.events:
        if isinstance(event, events.Boost) and event.stat != "health":
            names.add("boosted" if event.amount > 0 else "weakened")
    placed = [unit for unit in replay.final.field.roll if not unit.summoner]
    if any(unit.kind.aura for unit in placed):
        names.add("boosted")
    veterans = any(unit.kind.level > 1 for unit in placed)
    pushes = any(isinstance(event, events.Push) for event in replay.events)
    signs = [sign for name, sign in SIGNS.items() if name in names]
    return signs + [PUSH] * pushes + [STAR] * veterans


def legend(panel: Panel, signs: list[Sign]) -> None:
    """What the marks mean. It takes the panel's last lines, up to half of what is left."""
    palette, ascii = panel.palette, panel.glyph_set == "ascii"
    marks = [
        *[("▸▸", palette.text, "health")] * (palette.depth == "none"),
        ("!", palette.bold("red"), "nearly dead"),
        ("o", palette.strong, "a shot") if ascii else ("⠒→", palette.strong, "a shot"),
        ("\\/" if ascii else "◥◤", palette.strong, "its target"),
        *((s.drawn_in(panel.glyph_set), palette.bold(s.hue), s.meaning) for s in signs),
        ("()", palette.strong, "empty target"),
        ("×", palette.strong, "fallen"),
    ][: max(0, panel.room - 3) // 2]
    if len(marks) < 3:
        return
    for y, (mark, ink, meaning) in enumerate(marks, panel.area.bottom - len(marks)):
        panel.sheet.put(panel.area.x, y, mark.rjust(2), ink)
        panel.sheet.put(panel.area.x + 3, y, meaning, palette.dim)
    panel.area = panel.area.shrink((0, 0, len(marks) + 1, 0))


def _roster(panel: Panel, replay: Replay, side: Side, army: list[Unit]) -> None:
    for unit in army:
        data, alive = replay.units.by_id[unit.who.unit], unit.hp > 0
        x = panel.picture(panel.area.x, data, side if alive else None) + 1
        bar = panel.area.right - ROSTER_BAR
        name = Text(data.name, panel.palette.text if alive else panel.palette.dim)
        panel.sheet.line(x, panel.y, name, bar - x - 1)
        _health(panel, bar, ROSTER_BAR, side, unit)
        panel.y += 1


def _chips(panel: Panel, replay: Replay, side: Side, army: list[Unit]) -> None:
    across = panel.area.width // CHIP
    for first in range(0, len(army), across):
        for place, unit in enumerate(army[first : first + across]):
            data, x = replay.units.by_id[unit.who.unit], panel.area.x + place * CHIP
            x = panel.picture(x, data, side if unit.hp > 0 else None)
            _health(panel, x, CHIP - 3, side, unit)
        panel.y += 1


def _kinds(panel: Panel, replay: Replay, sides: tuple[Side, ...]) -> None:
    """The names that go with the pictures on the board, the commonest first."""
    panel.heading("Who is who")
    counts = Counter(u.who.unit for u in replay.now.field.roll if u.who.side in sides)
    standing = {unit.who.unit for unit in replay.now.field.standing()}
    for name in [name for name, _ in counts.most_common() if name in standing][: panel.room]:
        unit = replay.units.by_id[name]
        x = panel.picture(panel.area.x, unit, None) + 1
        panel.sheet.line(x, panel.y, Text(unit.name, panel.palette.dim), panel.area.right - x)
        panel.y += 1


def _health(panel: Panel, x: int, width: int, side: Side, unit: Unit) -> None:
    if unit.hp <= 0:
        panel.sheet.put(x + 1, panel.y, "×", panel.palette.dim)
        return
    share, ascii = unit.hp / unit.max_hp, panel.glyph_set == "ascii"
    for text, ink in health_bar(side, share, width, panel.palette, ascii):
        x = panel.sheet.put(x, panel.y, text, ink)
