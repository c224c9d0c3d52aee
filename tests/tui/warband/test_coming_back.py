"""The menu, Continue, the record, the review and recordings."""

from functools import cache, partial

from core.batch import never
from core.play.recording import Recording
from core.warband import Warband
from core.warband.match import Match
from core.warband.record import NOTE, Record
from core.warband.review.turns import turn
from tests.core.warband.camps import (
    CONTENT,
    SHIPPED,
    against,
    fought_out,
    old,
    say_as_a_person,
    set_up,
    settle,
)
from tests.driving import playing
from tui.battle.screens.fight import FightPage
from tui.session import Session
from tui.warband.menu import WarbandMenu
from tui.warband.review import ReviewPage
from tui.warband.review_wording import advice
from tui.warband.solo import SoloPage
from tui.warband.watch import RecordingPage, WatchPage


@cache
def duel():
    return fought_out(("dearest", "cheapest"), 3)


async def test_warband_comes_first_and_its_harder_rivals_are_closed(snapshot):
    async with playing() as player:
        await player.click("Battle  ")
        await player.press("enter")
        assert player.text == snapshot
        await player.click("Ozrik")
        assert "Ozrik plays only those who have beaten Mara" in player.text
        await player.click("Perks and relics")
        assert "Pavise          Every unit: at the start, shields itself" in player.text


async def test_leaving_in_a_fight_does_not_take_it_back(tmp_path):
    file = tmp_path / "match.json"
    async with playing(lambda: SoloPage(against(11))) as player:
        page = player.screen
        page.keeper.record_to = file
        await player.press("1", "1", "space")
        await player.until(lambda: isinstance(player.screen, FightPage))
    assert Recording.load(file) == page.game.recording
    async with playing(WarbandMenu) as player:
        assert "Round 2 v Pip" in player.text
        await player.press("enter")
        assert player.screen.view == page.view
        await player.press("v")
        assert player.screen.replay.seed == page.view.public.last.seed


async def test_the_daily_match_goes_on_where_it_was_left_and_hides_its_seed():
    async with playing(WarbandMenu) as player:
        await player.click("Daily match")
        await player.press("n")
        left = player.screen.view
        assert "Mara · daily" in player.text
        assert "seed" not in player.text
        await player.press("q")
        await player.click("Daily match")
        assert player.screen.view == left
        await player.press("R", "down", "enter")
        await player.until("you resigned")
        await player.click("Leave")
        assert "Today's is played: lost" in player.text
        assert "Continue" not in player.text
        await player.click("Finished matches")
        await player.press("enter")
        assert isinstance(player.screen, RecordingPage)


async def test_a_won_match_is_counted_and_opens_the_next_rival():
    game = against(11)
    for _ in range(4):
        settle(game.match, 0)
    set_up(game.match, 0, *(old("bouncer", 10, row, 3) for row in (1, 2, 3)), due=None, rerolls=1)
    set_up(game.match, 1, gold=20)
    async with playing(lambda: SoloPage(game)) as player:
        await player.press("space")
        await player.until(lambda: game.over)
        await player.press("q")
        await player.until(lambda: "Mara, the veteran, will now play you" in player.words)
        assert "▸ Review the match" in player.text
        assert player.app.store.recall_as(NOTE, Record).against("recruit").won == 1
        await player.click("Challenge Mara")
        assert (player.screen.game.rival, player.screen.teaching) == ("veteran", False)


async def test_the_review_shows_the_odds_and_a_turn_to_watch(snapshot):
    match = against(1).match
    set_up(match, 0, shop="bard bouncer bard bard bard", gold=49)
    set_up(match, 1, old("athlete", 9))
    for seat, line in ((0, "buy 1 9 1"), (0, "fight"), (1, "fight"), (0, "resign")):
        match.play(seat, line)
    played_on = []
    page = partial(ReviewPage, match, 0, ("You", "Pip"), lambda *asked: played_on.append(asked))
    async with playing(page) as player:
        await player.until(lambda: player.screen.finished)
        assert "buying the Bouncer for the green tile in place of the Bard" in player.words
        assert player.text == snapshot
        await player.press("enter")
        assert player.screen.replay.outcome.winner == "player"
        await player.press("q")
        await player.press("space")
        assert player.screen.replay.outcome.winner == "opponent"
        await player.press("q", "o")
        [(round, advice)] = played_on
        assert (round, "try buying the Bouncer for column 9, row 1" in advice) == (1, True)


async def test_a_match_is_played_on_from_its_review_for_no_record():
    game = against(11, "random", SHIPPED)
    say_as_a_person(game, "buy 1", "fight")
    opening = game.view()
    say_as_a_person(game, "pick 1", "fight", "resign")
    async with playing(lambda: SoloPage(game)) as player:
        await player.until("▸ Review the match")
        await player.press("enter")
        await player.until(lambda: player.screen.review.has_headline)
        await player.click("2 " + {0: "W", 1: "L", None: "D"}[game.view().public.winners[1]])
        await player.press("o")
        await player.until("Choose a second clan")
        await player.press("q")
        assert (player.screen.view, "played on" in player.text) == (opening, True)
        await player.press("R", "down", "enter")
        await player.until(lambda: "kept apart from your record" in player.words)
        assert player.app.store.recall_as(NOTE, Record).is_new


async def test_a_review_with_no_thinking_time_left_does_not_seem_to_think(monkeypatch):
    def spent(session):
        raise session.out_of_thinking()

    monkeypatch.setattr(Session, "thinking_left", spent)
    async with playing(lambda: ReviewPage(duel(), 1, ("You", "Ann"))) as player:
        assert ("too long" in player.text, "thinking:" in player.text) == (True, False)


async def test_a_recording_can_be_stepped_wound_and_reviewed(snapshot):
    recording = Warband(CONTENT, 3, {"a": "Ann", "b": "Bob"}).beginning._replace(
        commands=duel().lines
    )
    async with playing(lambda: RecordingPage(recording)) as player:
        await player.press("space", *"[" * 3, ".")
        assert "Bought:" in player.text
        assert player.text == snapshot
        page = player.screen
        for keys, step in (["right"], 2), (["["], 0), (["right", "tab", "left", "up"], 1):
            await player.press(*keys)
            assert page.controls.position == step
        await player.press("q", "down", "]")  # The first key only ends the looking around.
        assert "round 3 of 10" in player.text
        await player.press(*"]" * 10)
        assert "wins the match" in player.text
        await player.press("enter")
        assert "Warband · review" in player.text


async def test_a_live_match_is_followed_from_its_present_and_through_an_undo():
    game = against(11)
    game.play("buy 1")

    def watch():
        page = RecordingPage(game.recording)
        page.follow(game.recording)
        return page

    async with playing(watch) as player:
        assert player.screen.view == game.view()
        for line in ("undo", "buy 2", "fight"):
            say_as_a_person(game, line)
            player.screen.follow(game.recording)
        await player.until(lambda: isinstance(player.screen, FightPage))
        assert player.app.screen_stack[1].view == game.view()


async def test_a_watcher_of_a_duel_sees_the_last_armies_and_no_shop():
    async with playing(lambda: WatchPage([duel().public], ("Ann", "Bob"))) as player:
        await player.press("tab", "down", "right")
        assert "wins the match" in player.text
        assert "Gold" not in player.text


def test_the_advice_for_playing_on_names_what_had_been_bought():
    match = Match(CONTENT, 1)
    set_up(match, 0, shop="bard bouncer bard bard bard", gold=54)
    set_up(match, 1, old("paladin", 9))
    for seat, line in (0, "buy 1"), (0, "fight"), (1, "fight"):
        match.play(seat, line)
    said = advice(turn(match.rounds[0], 0, never), match.rounds[0].seats[0])
    assert said.startswith("From the review: try buying the Bouncer")
    assert said.endswith(" You had bought Bard.")
