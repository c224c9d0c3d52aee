"""A moment of a fight, drawn without a screen."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.battle.engine import events
from core.battle.engine.replay import Replay
from core.battle.model.armies import random_battle
from core.battle.model.board import Side
from core.battle.model.scenario import place
from core.battle.model.upgrade import Upgrade
from core.chance import Chance
from tests.core.battle.lanes import UNITS, scenario
from tui.battle.billing import Billing
from tui.battle.commentary import headline
from tui.battle.drawing.fight import Frame, FramePainter
from tui.battle.drawing.layout import Layout
from tui.battle.drawing.shots import arc
from tui.battle.drawing.stage import Stage, health_bar, side_tile
from tui.battle.glyphs import SIGNS, STAR, unit_glyph
from tui.battle.playback import Playback
from tui.kit.palette import Palette
from tui.kit.sheet import Sheet

BOARDS = [(62, 18), (92, 32), (122, 37)]  # in windows of 80x24, 120x40 and 160x45
PALETTES = [Palette(t, depth) for t in ("dark", "light") for depth in ("true", "256", "16", "none")]
DARK = PALETTES[0]
POISON = {"do": "poison", "frequency_ticks": 100, "duration_ticks": 500}
REVIVE = {"on": "death", "target": None, "do": "revive"}


def drawn(replay, tick, board=BOARDS[1], palette=DARK, glyphs="emoji"):
    replay.seek(tick)
    layout = Layout.fitting(*board, replay.scenario.rows, placing=False)
    stage = Stage(Sheet(*board), layout, palette, glyphs)
    FramePainter(stage, Frame(replay, Billing(), tick)).paint()
    return stage


def text(stage):
    return "\n".join(map("".join, stage.sheet.letters))


def fight(armies, effect=None):
    """With an `effect`, the player's first unit has it."""
    board = scenario(armies, overtime=True)
    if effect:
        upgrade = Upgrade.model_validate({"abilities": [{"type": "effect", **effect}]})
        first, *rest = board.player
        board = board.with_army(Side.PLAYER, [place(first.unit, *first.at, upgrade), *rest])
    return Replay(board, UNITS, 1)


def first(replay, kind):
    return next(event for event in replay.events if type(event) is kind)


@given(
    st.integers(0, 999),
    st.integers(2, 7),
    st.integers(1500, 7000),
    st.sampled_from(BOARDS),
    st.sampled_from(PALETTES),
    st.sampled_from(["safe", "ascii"]),
)
def test_nothing_ever_covers_a_unit_or_its_health(seed, rows, tick, board, palette, glyphs):
    replay = Replay(random_battle(UNITS, 14, rows, Chance(seed)), UNITS, seed)
    stage = drawn(replay, tick, board, palette, glyphs)
    layout, letters = stage.layout, stage.sheet.letters
    for unit in replay.now.field.standing():
        (x, y), side = layout.corner(unit.at), unit.who.side
        picture = unit_glyph(UNITS.by_id[unit.who.unit]).drawn_in(glyphs)
        assert picture in "".join(letters[y][x : x + layout.tile])
        bar = health_bar(side, unit.hp / unit.max_hp, layout.tile, palette, glyphs == "ascii")
        shown = "".join(letters[layout.health_line(unit.at)][x : x + layout.tile])
        assert shown == "".join(part for part, _ in bar)
        assert ("!" in shown) == (unit.hp <= 0.3 * unit.max_hp)


@pytest.mark.parametrize("palette", PALETTES)
def test_the_sides_and_a_flash_look_different_at_every_depth(palette):
    assert len({palette.flash, *(side_tile(side, palette) for side in Side)}) == 3
    if palette.depth == "none":
        shapes = [health_bar(side, 1, 2, palette, False)[0][0] for side in Side]
        assert shapes == ["▸▸", "◂◂"]


def test_a_hit_flashes_white_and_hits_add_up():
    replay = fight("athlete 10 | bouncer 21")
    hit = next(e for e in replay.events if type(e) is events.Hit and e.who.side is Side.PLAYER)
    stage = drawn(replay, hit.tick)
    x, y = stage.layout.corner(hit.at)
    red, green, blue = stage.sheet.styles[y][x].bgcolor.triplet
    assert min(red, green, blue) > 180
    assert red > blue  # It still tells that the unit is an orange one.
    assert "-5" in text(stage)
    assert "-10" in text(drawn(replay, hit.tick + 500))


@pytest.mark.parametrize(
    ("armies", "effect", "event", "mark"),
    [
        ("bouncer 10 | paladin 21", None, events.Hit, "-12"),
        ("paladin 10, supporter 9 | athlete 21", None, events.Heal, "+5"),
        ("alchemist 10 | bouncer 21", None, events.Puddle, "≈"),
        ("frost_mage 10 | bouncer 21", None, events.Frost, "*"),
        ("paladin 10 | shield_bearer 21", None, events.Stun, "z"),
        ("explosive_beetle 10, bard 1 | bouncer 21", None, events.Blast, "💥"),
        ("archer 10 | shield_bearer 21", None, events.Block, "-0"),
        ("necromancer 10 | bouncer 21", None, events.Summon, "✦"),
        ("bouncer 10 | athlete 21, bard 30", None, events.Death, "×"),
        ("archer 10 | bouncer 21", {"do": "shield", "target": "self"}, events.Shield, "◊"),
        ("archer 10 | bouncer 21", {"do": "push"}, events.Push, "»»"),
        ("archer 10 | bouncer 21", {"do": "pull"}, events.Pull, "««"),
        ("archer 10 | bouncer 21", POISON, events.Poison, "¡"),
        ("rogue 10 | archer 21", REVIVE, events.Revive, "†"),
        ("archer 10 | bouncer 21", {"do": "boost", "stat": "damage"}, events.Boost, "⇈"),
        (
            "archer 10 | bouncer 21",
            {"do": "boost", "stat": "speed", "amount": -2},
            events.Boost,
            "⇊",
        ),
    ],
)
def test_what_happens_can_be_seen(armies, effect, event, mark):
    replay = fight(armies, effect and {"on": "hit", "target": "victim", "amount": 2, **effect})
    tick = first(replay, event).tick
    assert text(drawn(replay, tick)).count(mark) > text(drawn(replay, tick - 1)).count(mark)


def test_a_shot_at_an_empty_tile_has_a_mark_of_its_own():
    replay = fight("archer 10 | explosive_beetle 21")
    shown = text(drawn(replay, first(replay, events.Miss).tick - 1))
    assert ("()" in shown, "▼" in shown) == (True, False)


def test_a_watched_fight_names_its_winner():
    billing = Billing(names=("Pip", "Mara"))
    assert headline(fight("rogue 10 | archer 21"), billing) == "Mara wins"


def test_no_sign_has_two_meanings():
    signs = [*SIGNS.values(), STAR]
    assert len({s.fancy for s in signs}) == len({s.ascii for s in signs}) == len(signs)


@pytest.mark.parametrize("glyphs", ["emoji", "ascii"])
def test_each_kind_of_shot_has_its_own_head_and_a_tail_that_outlasts_it(glyphs):
    tails, heads, plain = {*map(chr, range(0x2801, 0x2900)), *".:'"}, [], PALETTES[3]
    for shooter in ("archer", "alchemist", "frost_mage", "javelin_thrower"):
        replay = fight(f"{shooter} 10 | bouncer 21")
        launch = first(replay, events.Launch)
        stage = drawn(replay, (launch.tick + launch.lands) // 2, palette=plain, glyphs=glyphs)
        heads += set(text(stage).split("\n1")[0]) - tails - set(" \n┌│▼\\/")
        assert set(text(drawn(replay, launch.lands + 20, palette=plain, glyphs=glyphs))) & tails
    assert len(set(heads)) == len(heads) == 4


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("row", [1, 7])
def test_an_arc_is_high_and_unbroken_on_seven_rows(board, row):
    layout = Layout.fitting(*board, 7, placing=False)
    path = arc(layout, (10, row), (15, row))
    assert min(point.y for point in path) <= layout.corner((10, row))[1] - 4
    assert all(abs(a.x - b.x) <= 1 and abs(a.y - b.y) <= 1 for a, b in pairwise(path))


def watch(replay, hurries):
    """The ticks that are shown, at 30 frames a second."""
    playback, ticks = Playback(replay), []
    playback.hurries = hurries
    while not playback.over:
        playback.advance(1 / 30)
        ticks.append(playback.tick)
    return ticks


def test_lulls_pass_quickly_but_no_blow_is_hurried_and_the_result_is_the_same():
    replay = fight("athlete 10 | archer 21,7")
    slow, result = watch(replay, hurries=False), replay.now.to_json()
    quick = watch(replay, hurries=True)
    assert replay.now.to_json() == result == replay.final.to_json()
    assert len(quick) < 0.6 * len(slow)
    blows = [event.tick for event in replay.events if type(event) is events.Hit]
    for before, after in pairwise(quick):
        assert after - before <= 34 or not any(before - 500 < at < after + 500 for at in blows)
