"""Watching recorded games live, and the daily boards."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.core.warband.camps import CONTENT
from tui.host.lobby import dailies, scorer
from tui.host.protocol.news import (
    AttemptStopped,
    Audience,
    DailyBoard,
    MoreMoves,
    Overview,
    Scored,
    ShowEnded,
    Showing,
    YourAttempt,
)
from tui.host.protocol.requests import (
    BeginRun,
    EndRun,
    GiveUp,
    Moves,
    PlayDaily,
    SetPrivate,
    ShowBoard,
    ShowEntry,
    StopWatching,
    WatchGuest,
)

MATCH = BeginRun(
    game="warband",
    seed=7,
    options={"rival": "recruit"},
    content=CONTENT.model_dump_json(by_alias=True),
)
DAILY, BOARD, WATCH_ANN = (
    PlayDaily(game="warband"),
    ShowBoard(game="warband"),
    WatchGuest(player="ann"),
)
A_ROUND_WON = ["a buy 1 9 1", "a fight", "b fight"]


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """The host's time is the last in this list."""
    times = [datetime(2030, 6, 15, 21, 30, tzinfo=UTC)]
    monkeypatch.setattr(dailies, "now", lambda: times[-1])
    return times


@pytest.fixture
def quick_scorer(monkeypatch):
    """The scorer's work, without its process."""

    async def score(run):
        return scorer.play(run)

    monkeypatch.setattr(scorer, "score", score)


async def begin_daily(caller, *commands, over=False):
    caller.ask(DAILY)
    run = (await caller.hears(YourAttempt)).run
    caller.ask(BeginRun(**run.model_dump(exclude={"commands", "checks"})))
    caller.ask(Moves(first=0, commands=[*run.commands, *commands], over=over))
    await caller.catch_up()
    return run


async def board(caller, days_ago=0):
    caller.ask(ShowBoard(game="warband", days_ago=days_ago))
    return await caller.hears(DailyBoard)


async def test_a_watcher_gets_the_game_so_far_and_then_each_move(hall):
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    assert "not in a Warband match" in await bo.refusal(WATCH_ANN)
    ann.ask(MATCH, Moves(first=0, commands=["a reroll", "a freeze 1"]))
    await ann.catch_up()
    bo.ask(WATCH_ANN)
    assert (await bo.hears(Showing)).run.commands == ["a reroll", "a freeze 1"]
    assert (await ann.hears(Audience)).names == ["bo"]
    ann.ask(Moves(first=1, commands=["a fight"], more=True), Moves(first=2, commands=["b fight"]))
    assert await bo.hears(MoreMoves) == MoreMoves(first=1, commands=["a fight", "b fight"])
    bo.ask(StopWatching())
    assert (await ann.hears(Audience)).names == []


async def test_a_player_can_forbid_watchers(hall):
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    ann.ask(MATCH)
    await bo.hears(Overview, '"watchable":true')
    bo.ask(WATCH_ANN)
    await ann.hears(Audience)
    ann.ask(SetPrivate(private=True), Moves(first=0, commands=["a reroll"]))
    await bo.hears(ShowEnded)
    assert "allows no watchers" in await bo.refusal(WATCH_ANN)
    assert b"a reroll" not in bo.raw


@pytest.mark.parametrize(
    ("moves", "refusal"),
    [
        (Moves(first=1, commands=[]), "missed some moves"),
        (Moves(first=0, commands=["x" * 61]), "limit of 60 characters"),
        (Moves(first=0, commands=["x"] * 4, more=True), "3 moves at most"),
    ],
)
async def test_a_run_has_limits(hall, monkeypatch, moves, refusal):
    monkeypatch.setattr("tui.host.lobby.runs.LONGEST_RUN", 3)
    assert refusal in await (await hall.caller("ann")).refusal(MATCH, moves)


async def test_all_get_one_seed_and_one_attempt_and_the_host_scores_it(hall):
    hall.keep_scoring()
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    run = await begin_daily(ann, *A_ROUND_WON, "a resign", over=True)
    assert (await bo.hears(Scored)).score == 100
    assert str(run.seed).encode() not in bo.raw
    assert (await begin_daily(bo)).seed == run.seed
    assert "had today's attempt" in await ann.refusal(DAILY)
    first, second = (await board(ann)).entries
    assert (first.place, first.name, first.result) == (1, "ann", "lost in round 2, lives 5:4")
    assert (second.place, second.result) == (None, "still playing")


async def test_a_recording_that_does_not_play_gets_no_score(hall, quick_scorer):
    hall.keep_scoring()
    ann = await hall.caller("ann")
    await begin_daily(ann, "a sell 1 1", over=True)
    [entry] = (await board(ann)).entries
    assert entry.score is None
    assert entry.result.startswith("not scored: round 1")


async def test_an_attempt_goes_on_from_the_hosts_copy_and_never_back(hall):
    ann = await hall.caller("ann")
    await begin_daily(ann, *A_ROUND_WON, "a freeze 1")
    ann.ask(Moves(first=3, commands=[]))  # An undo.
    assert "cannot be taken back" in await ann.refusal(Moves(first=1, commands=["a reroll"]))
    twin = await hall.caller("ann")
    assert twin.overview.attempts == ["warband"]
    await begin_daily(ann)
    assert (await begin_daily(twin, "a reroll")).commands == A_ROUND_WON
    await ann.hears(AttemptStopped)
    ann.ask(Moves(first=3, commands=["a resign"], over=True))
    await ann.catch_up()
    await hall.close()
    assert (await begin_daily(await hall.caller("ann"))).commands == [*A_ROUND_WON, "a reroll"]


async def test_todays_game_is_shown_only_to_those_who_have_had_their_attempt(hall):
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    run = await begin_daily(ann, *A_ROUND_WON)
    for wish in WATCH_ANN, ShowEntry(entry=1):
        assert "once your own attempt is over" in await bo.refusal(wish)
    ann.ask(EndRun(), MATCH.model_copy(update={"seed": run.seed}))
    await ann.catch_up()
    assert "once your own attempt is over" in await bo.refusal(WATCH_ANN)
    assert str(run.seed).encode() not in bo.raw
    await begin_daily(bo)
    assert "once your own attempt is over" in await bo.refusal(ShowEntry(entry=1))
    bo.ask(GiveUp(game="warband"), ShowEntry(entry=1), WATCH_ANN)
    assert (await bo.hears(Showing)).run.commands == A_ROUND_WON
    assert (await bo.hears(Showing)).live


async def test_an_attempt_begun_in_time_can_be_finished(hall, calendar, quick_scorer):
    hall.keep_scoring()
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    calendar.append(calendar[-1].replace(hour=23, minute=50))
    await begin_daily(bo, "a resign", over=True)
    run = await begin_daily(ann)
    calendar.append(calendar[-1] + timedelta(minutes=50))
    await hall.close()
    hall.keep_scoring()
    ann = await hall.caller("ann")
    assert "once your own attempt is over" in await ann.refusal(ShowEntry(entry=1))
    assert (await begin_daily(ann, *A_ROUND_WON, "a resign", over=True)).seed == run.seed
    assert [entry.score for entry in (await board(ann, days_ago=1)).entries] == [100, 0]
    assert (await begin_daily(ann)).seed != run.seed


async def test_an_attempt_that_is_given_up_in_another_window_stops(hall):
    twin = await hall.caller("ann")
    async with hall.screen("ann", lobby=True) as ann:
        await ann.click("Daily Warband")
        await ann.until("Play today's game")
        await ann.press("enter")
        await ann.until("daily 2030-06-15")
        twin.ask(GiveUp(game="warband"))
        await ann.until("given this attempt up")
        assert "Daily Warband" in ann.text


async def test_after_midnight_a_resting_attempt_ends_and_all_may_watch(
    hall, calendar, quick_scorer
):
    hall.keep_scoring()
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    yesterday = await begin_daily(ann, *A_ROUND_WON)
    calendar.append(calendar[-1] + timedelta(hours=3))
    hall.club.tick()
    await ann.hears(AttemptStopped, "The day is over")
    ann.ask(Moves(first=3, commands=["a reroll"]))
    await bo.hears(Scored)
    [entry] = (await board(bo, days_ago=1)).entries
    assert (entry.score, entry.result) == (100, "stopped in round 2, lives 5:4")
    bo.ask(ShowEntry(entry=entry.number))
    assert (await bo.hears(Showing)).run.commands == A_ROUND_WON
    assert (await begin_daily(ann)).seed != yesterday.seed
    calendar.append(calendar[-1] + timedelta(days=29))
    assert (await board(bo, days_ago=30)).entries == []
    assert "keeps 30 days" in await bo.refusal(ShowEntry(entry=entry.number))


async def test_the_daily_on_the_screen_has_no_autosave_and_shows_no_seed(
    hall, snapshot, quick_scorer
):
    hall.keep_scoring()
    bo = await hall.caller("bo")
    run = await begin_daily(bo, *A_ROUND_WON, "a resign", over=True)
    async with hall.screen("ann", lobby=True) as ann:
        await ann.click("Daily Warband")
        await ann.until("lives 5:4")
        assert ann.text == snapshot
        await ann.press("enter")
        await ann.until("daily 2030-06-15")
        await ann.press("n")
        bo.ask(WATCH_ANN)
        await bo.hears("reroll")
        assert str(run.seed) not in ann.text
        await ann.until("bo watching")
        assert ann.app.store.saves() == []
    async with hall.screen("ann") as ann:
        await ann.until("▸ Continue: daily Warband")
        await ann.press("enter")
        await ann.until("daily 2030-06-15")
        assert ann.screen.game.recording.commands == ("a reroll",)
        await begin_daily(await hall.caller("ann"))
        await ann.until("goes on in your other window")
        assert "Play together" in ann.text


async def test_watching_live_on_the_screen_with_rewind(hall):
    bo = await hall.caller("bo")
    bo.ask(MATCH, Moves(first=0, commands=A_ROUND_WON))
    await bo.catch_up()
    async with hall.screen("ann", lobby=True) as ann:
        await ann.press("tab", "enter", "enter")
        await ann.until("watching bo")
        assert "round 2 of" in ann.text
        bo.ask(Moves(first=3, commands=["a reroll"]))
        await ann.until("of 3")
        await ann.press("space", "left_square_bracket")
        assert "round 1 of" in ann.text
        await ann.press("q")
        await bo.hears('Audience {"names":[]}')


async def test_a_run_can_be_watched_once_its_kit_is_chosen(hall):
    async with hall.screen("ann") as ann:
        await ann.press("down", "enter", "enter", "enter")
        await ann.until("Who goes down?")
        await ann.press("down", "enter")
        bo = await hall.caller("bo")
        bo.ask(WatchGuest(player="ann"))
        await bo.hears('"kit":"ranger"')


async def test_a_descent_is_kept_watched_and_scored_like_any_daily(hall, quick_scorer):
    hall.keep_scoring()
    async with hall.screen("ann", lobby=True) as ann:
        await ann.click("Daily Descent")
        await ann.until("Play today's game")
        await ann.press("enter")
        await ann.until("tick 0")
        await ann.press("space", "space", "space")
        await ann.press("q")
        await ann.until("Give up")
        await ann.press("down", "enter", "down", "enter")
        await ann.until("stopped on floor 1")
        assert "Go on" not in ann.text
        await ann.press("enter")
        await ann.until("of 3")
        assert "ann" in ann.text.splitlines()[0]
        assert ann.app.store.saves() == []
