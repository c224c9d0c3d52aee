import threading

import pytest
from textual.events import MouseScrollDown

from core.battle.engine import events
from core.battle.engine.replay import Replay
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from tests.core.battle.lanes import UNITS, scenario
from tests.core.battle.test_long_battles import GIANT
from tests.core.battle.test_worked_cases import CASES
from tests.driving import SIZES, playing
from tests.tui.battle.arena import armies, board_lines, fight_to, sandbox, tile
from tui.battle.billing import Billing
from tui.battle.commentary import log_line
from tui.battle.screens.fight import FightPage
from tui.battle.screens.menu import BattleMenu
from tui.battle.screens.working_out import page_for
from tui.battle.widgets.fight import Timeline
from tui.settings import Settings

BRAILLE = set(map(chr, range(0x2801, 0x2900)))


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
        assert set(board(player)) & set("▼◥")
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


async def test_reduced_motion_leaves_out_tails_and_numbers():
    async with sandbox("archer 10 | bouncer 21") as player:
        player.app.settings.reduced_motion = True
        await just_after(player, events.Hit)
        assert not set(board(player)) & {*BRAILLE, "8"}
        player.app.settings.reduced_motion = False
        await player.press(".")
        assert set(board(player)) & BRAILLE
        assert "-8" in board(player)


async def test_a_lull_has_a_sign_and_the_player_can_turn_the_hurry_off():
    async with sandbox("athlete 10 | athlete 21,2") as player:
        await fight_to(player, 3000)
        player.screen.playback.speed = 0.1
        await player.press("space")
        assert "Fast-forward  z turns it off" in player.text
        await player.press("z")
        assert "Fast-forward" not in player.text
        assert not Settings.recall(player.app.store).skip_lulls


async def test_a_first_viewing_does_not_give_away_its_length():
    timelines = set()
    for fight in ("athlete 10 | rogue 21", "shield_bearer 1 | shield_bearer 30"):
        async with sandbox(fight) as player:
            await fight_to(player, 1000)
            timelines.add(player.screen.query_one(Timeline).render_line(0).text)
            end = player.screen.replay.final.tick
            await player.press("g")
            assert str(end) not in player.text
    assert len(timelines) == 1


async def test_a_given_fight_is_unveiled_mirrored_and_handed_back():
    replay, done = Replay(scenario("rogue 10 | archer 21"), UNITS, 1), []
    billing = Billing(
        "Duel", ("Ann", "You"), (2, 1), Side.OPPONENT, "Ann loses a life.", reveal=True
    )
    async with playing() as player:
        page = FightPage(replay, billing, lambda: done.append(True))
        page.playback.reveal_left = 1000
        await player.app.push_screen(page)
        await player.settle()
        assert ("🏹" in player.text, "🔪" in player.text, "Debug" in player.text) == (1, 0, 0)
        await player.press("x", "space")  # Any key cuts the reveal short.
        assert player.find("You ♥")[0] < player.find("♥♥ Ann")[0]
        assert board(player).index("🏹") < board(player).index("🔪")
        assert "loses a life" not in player.text
        await player.press("f")
        assert "Victory" in player.text
        assert "You win with one Archer standing, on 10 HP" in player.words
        assert "Ann loses a life." in player.words
        assert "♥♡ Ann" in player.text
        await player.press("down", "enter")
        await player.press("q")  # From the report, back to the result.
        await player.press("enter")
        assert (done, page.is_current) == ([True], False)


async def test_a_long_name_does_not_hide_the_lives():
    replay = Replay(scenario("rogue 10 | archer 21"), UNITS, 1)
    billing = Billing(names=("bartholomew_the_2nd", "Ann"), lives=(2, 5), first_lives=5)
    async with playing(lambda: FightPage(replay, billing, paused_at=0)) as player:
        assert "bartholo… ♥♥···" in player.text


async def test_the_fights_keys_work_through_its_result():
    async with sandbox("skirmish") as player:
        await player.press("space", "f", "?")
        assert "best change" not in player.text  # There is none after a victory.
        await player.press("q", "i")
        assert "Report" in player.text
        await player.press("q")
        await player.press("[")
        assert now(player) == player.screen.replay.final.tick - 1000
        assert "paused" in player.text
        await player.press("f", "S", "enter", "enter")
        assert "Watch it again" in player.text


def test_the_log_names_no_tiles_and_leaves_a_players_name_as_it_is():
    ram, rogue = events.Who(0, "bouncer", Side.PLAYER), events.Who(1, "rogue", Side.OPPONENT)
    push = events.Push(1, ram, rogue, (15, 1), (17, 1))
    parts = log_line(push, UNITS, Billing(names=("bo", "ann"), you=Side.OPPONENT))
    assert "".join(words for words, _ in parts) == "bo's Bouncer pushes ann's Rogue back 2 tiles"


async def test_a_defeat_names_its_cause_and_one_key_tries_the_best_change(snapshot):
    async with sandbox("athlete 10, athlete 9 | rogue 21, rogue 22") as player:
        await player.press("space", "f")
        assert "Their Rogues did all the damage" in player.text
        await player.until("Best single change")
        assert player.text == snapshot
        await player.press("t")
        assert player.screen.replay.outcome.winner == "player"


async def test_the_report_and_the_replay_stay_within_reach_and_the_wheel_scrolls():
    async with sandbox("skirmish") as player:
        await player.press("space", "f", "enter", "i")
        assert ("Lane 1" in player.text, "Lane 3" in player.text) == (True, False)
        for _ in range(9):
            await player.mouse(MouseScrollDown, (40, 10), button=0)
        await player.until("Lane 3")
        await player.press("q", "v")
        assert player.screen.replay.scenario.name == "Skirmish"
        await player.press("q")
        assert armies(player) == []


async def test_a_fight_that_was_only_watched_is_not_saved():
    async with playing(BattleMenu) as player:
        await player.click("Watch a fight")
        await player.press("space", "]", "q", "right", "2")
        assert not player.app.store.saves()
        await player.press("X")
        assert player.app.store.latest_autosave()


async def test_a_long_battle_is_worked_out_while_the_keys_still_answer(monkeypatch):
    monkeypatch.setattr("tui.battle.screens.working_out.CHECKS_AT_ONCE", -1)
    units = Units(units=[GIANT | {"stats": {"health": 4000, "speed": 20}}])
    async with sandbox(units=units) as player:
        monkeypatch.setattr(player.screen, "_work_out_odds", lambda: None)
        await player.press("enter", "tab", "enter")
        told = []
        monkeypatch.setattr(player.screen, "tell", told.append)
        await player.press("space")
        await player.until("Battle · Fight")
        assert told == ["This is a long battle. It begins in a moment…"]


async def test_a_long_replay_opens_behind_a_page_that_can_be_left(snapshot, monkeypatch):
    monkeypatch.setattr("tui.battle.screens.working_out.CHECKS_AT_ONCE", -1)
    units = Units(units=[GIANT | {"stats": {"health": 4000, "speed": 20}}])
    giants = [[{"unit": GIANT["id"], "col": col, "row": 1}] for col in (10, 21)]
    scenario, go = Scenario(rows=1, player=giants[0], opponent=giants[1]), threading.Event()

    def work_out(stop):
        while not (go.wait(0.01) or stop()):
            pass
        return Replay(scenario, units, 1, stop)

    async with playing() as player:
        player.app.push_screen(page_for(work_out, FightPage))
        await player.until("This is a long battle")
        assert player.text == snapshot
        await player.press("q")
        assert "TerraIncognita" in player.text
        player.app.push_screen(page_for(work_out, FightPage))
        go.set()
        await player.until("Battle · Fight")


async def test_time_can_be_paused_stepped_and_wound():
    async with sandbox("athlete 10 | bouncer 21") as player:
        await fight_to(player, 0)
        for keys, tick in [(".", 1), ("e", 250), (",", 249), ("]]", 2249), ("[", 1249), ("[[", 0)]:
            await player.press(*keys)
            assert (now(player), "paused" in player.text) == (tick, True)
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


EFFECTS = [case for case in CASES if "units" in case]


@pytest.mark.parametrize(
    "case",
    [EFFECTS[0], *(pytest.param(case, marks=pytest.mark.slow) for case in EFFECTS[1:])],
    ids=lambda case: case["name"],
)
async def test_a_fight_of_invented_units_can_be_watched_and_reported(case):
    """The first is over in tick 0."""
    replay = Replay(Scenario(**case["scenario"]), Units(**case["units"]), 1)
    async with playing(lambda: FightPage(replay, Billing(), paused_at=0)) as player:
        for event in replay.events[:12]:
            player.screen.playback.seek(event.tick)
            await player.press("tab")
        await player.press("f")
        await player.click("Read the report")
        assert f"Lane {replay.scenario.player[0].row}" in player.text
