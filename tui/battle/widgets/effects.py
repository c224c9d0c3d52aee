"""Shots, hits and blasts. All is drawn from recent events, so it winds back with the battle."""

from collections.abc import Iterator

from rich.style import Style
from rich.text import Text

from core.battle.engine import events
from core.battle.engine.replay import Replay
from core.battle.model.board import spot, tile_at, tiles_in, within
from tui.battle.glyphs import BLAST, SMOKE, SPARKLE, shot_of
from tui.battle.widgets.board import Board
from tui.kit.glyphs import Glyph
from tui.kit.palette import Hue

LINGER = 450  # ticks at normal speed, so that even a shot of 50 ticks is seen
LONGEST_FLIGHT = 3000  # ticks; a slower shot appears on its way down
BANNER = 2500  # ticks


def draw_fight(board: Board, replay: Replay, speed: float, calm: bool) -> None:
    """The board as it stands now. If `calm`, without trails, flashes and numbers."""
    field, now = replay.now.field, replay.now.tick
    acid = [spot(tile) for tile, (until, _, _) in field.puddles.items() if until > now]
    for unit in field.standing():
        effect = "z" if unit.stunned_until > now else "*" if unit.chilled_until > now else ""
        effect = effect or ("≈" if unit.at in acid else "")
        # On the smallest tiles the sign shares a cell with the health, and they take turns.
        turn = board.layout.tile > 2 or calm or now // 500 % 2 == 0 or effect == "z"
        board.unit(unit.kind.data, unit.army.side, unit.at, unit.hp, effect if turn else "")
        if effect:
            board.glow(unit.at, board.palette.wash(_EFFECT_HUES[effect], 0.5))
    for puddle in acid:
        style = board.palette.bold("green") + board.palette.wash("green", 0.3)
        board.mark(puddle, "≈" * board.layout.tile, style)

    linger = 0 if replay.now.outcome else round(LINGER * max(1, speed / 2))
    for event in replay.since(now - LONGEST_FLIGHT) if linger else ():
        if isinstance(event, events.Launch) and now < event.lands + (0 if calm else linger):
            _shot(board, replay, event, linger, calm)
    for event in reversed(replay.since(now - linger - 1)):  # The newest number has first pick.
        if not isinstance(event, events.Step):
            _flourish(board, event, calm)
    if field.overtime:
        _overtime(board, replay)


_EFFECT_HUES: dict[str, Hue] = {"z": "purple", "*": "cyan", "≈": "green"}


def _shot(board: Board, replay: Replay, launch: events.Launch, linger: int, calm: bool) -> None:
    now, palette = replay.now.tick, board.palette
    look = shot_of(replay.units.by_id[launch.who.unit])
    flight = launch.lands - launch.tick
    path = list(_arc(board, launch.start, launch.at))
    flown = min((now - launch.tick) / flight, 1.0)
    if not calm:
        for progress, x, thirds in path:
            age, (y, height) = now - launch.tick - progress * flight, divmod(thirds, 3)
            if 0 <= age < linger and _open_sky(board, x, y):
                ink = palette.ink(look.hue) if age < linger * 0.6 else palette.faint
                board.sheet.put(x, y, look.trail[height], ink)
    if flown < 1:
        board.mark(launch.at, "><", palette.bold(look.hue))
        board.glow(launch.at, palette.wash(look.hue, 0.4) + Style(underline=True))
        _, x, thirds = path[int(flown * len(path))]
        y = thirds // 3
        heads = look.heads if launch.at[0] >= launch.start[0] else look.heads_left
        if not _on_picture(board, x, y):
            board.sheet.put(x, y, heads[int(3 * flown)], palette.bold(look.hue))


def _arc(board: Board, start: events.Spot, end: events.Spot) -> Iterator[tuple[float, int, int]]:
    """(progress, x, y in thirds of a line) along a parabola, as high as the sky allows."""
    (x0, y0), (x1, y1) = board.layout.corner(start), board.layout.corner(end)
    across = abs(x1 - x0)
    height = min(min(y0, y1) + abs(y1 - y0) / 4, 1.5 + across * 0.3)
    points = max(across, 2 * round(height) + abs(y1 - y0))
    for point in range(points):
        progress = (point + 0.5) / points
        lift = 4 * height * progress * (1 - progress)
        x, y = x0 + 0.5 + (x1 - x0) * progress, y0 + (y1 - y0) * progress - lift
        yield progress, round(x), max(0, round(3 * y) + 1)


def _open_sky(board: Board, x: int, y: int) -> bool:
    tile = board.layout.spot_at(x, y)
    return not (tile in board.occupied and tile and y >= board.layout.corner(tile)[1])


def _on_picture(board: Board, x: int, y: int) -> bool:
    tile = board.layout.spot_at(x, y)
    return bool(tile and tile in board.occupied and y == board.layout.corner(tile)[1])


def _flourish(board: Board, event: events.Event, calm: bool) -> None:
    def picture(at: events.Spot, glyph: Glyph, hue: Hue) -> None:
        board.mark(at, glyph.drawn_in(board.glyph_set), board.palette.bold(hue))

    match event:
        case events.Blast(at=at, reach=reach):
            for tile in (at, *map(spot, tiles_in(within(reach)[tile_at(*at)]))):
                if tile[1] <= board.layout.rows:
                    picture(tile, BLAST, "orange")
                    board.glow(tile, board.palette.wash("orange", 0.5))
        case events.Death(at=at):
            picture(at, SMOKE, "grey")
        case events.Teleport(start=start):
            picture(start, SPARKLE, "purple")
        case _ if calm:
            pass
        case events.Hit(at=at, damage=damage):
            _number(board, at, f"-{damage}", "red")
        case events.Heal(at=at, amount=amount):
            _number(board, at, f"+{amount}", "green")
        case events.Block(at=at):
            _number(board, at, "block", "yellow")
        case events.Summon(at=at):
            _number(board, at, "", "purple")


def _number(board: Board, at: events.Spot, text: str, hue: Hue) -> None:
    """A flash on the tile, and words above it if no other unit is in the way."""
    x, y = board.layout.corner(at)
    board.glow(at, board.palette.wash(hue, 0.6) or Style(reverse=True))
    above = board.sheet.letters[y - 1][max(x - 1, 0) : x + len(text) + 1]
    if any(letter.isdigit() for letter in above):  # Two numbers would read as one.
        return
    if all(_open_sky(board, cell, y - 1) for cell in range(x, x + len(text))):
        board.sheet.put(x, y - 1, text, board.palette.bold(hue), until=board.layout.right)


def _overtime(board: Board, replay: Replay) -> None:
    alarm = board.palette.bold("orange")
    span = board.layout.tile * 30
    board.banner(board.layout.bottom, Text(" overtime: everyone hunts ".center(span, "═"), alarm))
    if any(isinstance(e, events.Overtime) for e in replay.since(replay.now.tick - BANNER)):
        text = Text("   O V E R T I M E   ", alarm + Style(reverse=True))
        board.banner(max(0, board.layout.top - 2), text)
