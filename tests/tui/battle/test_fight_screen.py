import pytest

from core.battle.engine import events
from tests.driving import SIZES, playing
from tests.tui.battle.arena import armies, board_lines, fight_to, sandbox, tile

TAILS = {*map(chr, range(0x2801, 0x2900)), *".:'"}


def now(player):
    return player.screen.replay.now.tick


async def just_after(player, kind, ticks=0):
    """Start the battle, and stop it some ticks after the first event of a kind."""
    await fight_to(player, 0)
    first = next(event for event in player.screen.replay.events if type(event) is kind)
    await player.press("g", *str(first.tick + ticks), "enter")


def board(player):
    return "\n".join(board_lines(player))


@pytest.mark.parametrize("size", SIZES)
async def test_a_shot_in_mid_flight(snapshot, size):
    async with sandbox("archer 10 | bouncer 21", size=size) as player:
        await just_after(player, events.Launch, 125)
        head = next(y for y, line in enumerate(board_lines(player)) if set(line) & set("↗→↘"))
        assert head <= tile(player, 1)[1] - 5
        assert "▼" in board(player)
        assert player.text == snapshot


@pytest.mark.parametrize("size", SIZES)
async def test_the_result(snapshot, size):
    async with sandbox("skirmish", size=size) as player:
        await player.press("space", "f")
        assert "Victory" in player.text
        assert player.text == snapshot


async def test_a_draw_is_announced():
    async with sandbox("bouncer 10 | bouncer 21") as player:
        await player.press("space", "f")
        assert "Draw" in player.text
        assert "Nobody is left standing" in player.text


@pytest.mark.parametrize("glyphs", ["emoji", "ascii"])
async def test_each_kind_of_shot_has_its_own_head_and_a_tail_that_outlasts_it(glyphs):
    heads = set()
    for shooter in ("archer", "alchemist", "frost_mage", "javelin_thrower"):
        async with sandbox(f"{shooter} 10 | bouncer 21", glyphs=glyphs, depth="16") as player:
            await just_after(player, events.Launch, 100)
            sky = set("".join(board_lines(player)[: tile(player, 1)[1] - 4]))
            heads.add(frozenset(sky - TAILS - {" ", "_"}))
            launch = player.screen.replay.launches_since(0)[0]
            await player.press("g", *str(launch.lands + 20), "enter")
            assert set(board(player)) & TAILS
    assert sorted(map(len, heads)) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("fight", "event", "sign"),
    [
        ("bouncer 10 | paladin 21", events.Hit, "-12"),
        ("paladin 10, supporter 9 | athlete 21", events.Heal, "+5"),
        ("alchemist 10 | bouncer 21", events.Puddle, "≈"),
        ("frost_mage 10 | bouncer 21", events.Frost, "*"),
        ("paladin 10 | shield_bearer 21", events.Stun, "z"),
        ("explosive_beetle 10, bard 1 | bouncer 21", events.Blast, "💥"),
        ("archer 10 | shield_bearer 21", events.Block, "0"),
        ("athlete 10 | athlete 21,2", events.Overtime, "█"),
    ],
)
async def test_what_happens_can_be_seen(fight, event, sign):
    async with sandbox(fight, size=(120, 40)) as player:
        await just_after(player, event, -1)
        before = board(player).count(sign)
        await player.press(".")
        assert board(player).count(sign) > before


async def test_reduced_motion_leaves_out_trails_and_numbers():
    async with sandbox("archer 10 | bouncer 21") as player:
        player.app.settings.reduced_motion = True
        await just_after(player, events.Hit)
        assert not set(board(player)) & {*TAILS, "8"}
        player.app.settings.reduced_motion = False
        await player.press(".")
        assert set(board(player)) & TAILS
        assert "-8" in board(player)


async def test_time_can_be_paused_stepped_and_wound():
    async with sandbox("athlete 10 | bouncer 21") as player:
        await fight_to(player, 0)
        for keys, tick in [(".", 1), ("e", 250), (",", 249), ("]]", 2249), ("[", 1249), ("[[", 0)]:
            await player.press(*keys)
            assert (now(player), "Paused" in player.text) == (tick, True)
        await player.click("[Event]")
        await player.click("[Tick]")
        assert now(player) == 251
        await player.press(*"-" * 5)
        assert "0.1×" in player.text
        await player.press(*"+" * 9)
        assert "16×" in player.text
        await player.click("[Go on]")
        await player.until("Defeat")


async def test_the_inspector_shows_health_speed_timers_and_effects():
    async with sandbox("frost_mage 10 | bouncer 21") as player:
        await just_after(player, events.Frost, 10)
        await player.press("tab", "tab")
        for fact in ("HP 26/28", "Speed 5", "Step in ", "Attack ready", "Slowed 1990"):
            assert fact in player.words
        assert "Your Frost Mage frosts their Bouncer" in player.text


async def test_the_game_waits_while_the_window_is_too_small():
    async with sandbox("skirmish") as player:
        await player.press("space")
        await player.resize(60, 20)
        tick = now(player)
        await player.pilot.pause(0.2)
        assert "needs 80x24" in player.text
        assert now(player) == tick
        await player.resize(120, 40)
        await player.until(lambda: now(player) > tick)
        assert "Debug" in player.text


async def test_the_report_after_a_loss_gives_the_best_change(snapshot):
    async with sandbox("rogue 10, bouncer 1,2 | archer 21, rogue 21,2") as player:
        await player.press("space", "i")
        assert "not over yet" in player.text
        await player.press("f", "down", "down", "enter")
        await player.until("Best single change")
        assert player.text == snapshot


async def test_a_saved_battle_can_be_watched_later():
    async with sandbox("skirmish") as player:
        await fight_to(player, 5000)
        seen = board(player)
        await player.press("S", *"epic", "enter")
    async with playing() as player:
        await player.click("Saves")
        await player.click("epic")
        await player.press("g", *"5000", "enter")
        assert board(player) == seen


async def test_continue_resumes_a_fight_where_it_stood_and_then_its_line_up():
    async with sandbox("athlete 10 | bouncer 21") as player:
        await fight_to(player, 1234)
    async with playing() as player:
        await player.press("enter")
        await player.until("Paused")
        assert now(player) == 1234
        await player.press("q")
        assert armies(player) == [("athlete", 10, 1), ("bouncer", 21, 1)]
