import json
import re
from threading import Event

import pytest

from core.warband.army import Band
from core.warband.match import Match
from core.warband.view import SeatView
from tests.core.warband.camps import CONTENT, SHIPPED, against, old, set_up, settle, tiles
from tests.driving import SIZES, playing
from tui.battle.screens.fight import FightPage
from tui.warband import solo
from tui.warband.shop import ShopPage
from tui.warband.solo import SoloPage
from tui.warband.wording import helping

SHOP = "rogue archer bard necromancer bouncer"


def shopping(*soldiers, rounds=1, theirs=(), content=CONTENT, **position):
    """A page after some rounds, in the last of which the rival stood as `theirs`."""
    game = against(1, "random", content)
    for _ in range(rounds - 1):
        settle(game.match, None)
    set_up(game.match, 1, *theirs, relics=("whetstone",) * (rounds > 2))
    set_up(game.match, 0)
    for seat in (0, 1):
        game.match.time_out(seat)
    set_up(game.match, 0, *soldiers, **{"shop": SHOP, "gold": 45, "due": None} | position)
    return lambda: SoloPage(game)


async def test_the_first_match_teaches_itself(snapshot):
    async with playing(lambda: SoloPage(against(11, content=SHIPPED, captain_a="pick"))) as player:
        await player.until("Choose your captain")
        assert player.text == snapshot
        await player.press("down", "enter")
        assert player.screen.view.band.clans == ("rangers",)
        assert player.text == snapshot
        await player.press("enter")
        assert "Arrows choose a tile" in player.text
        await player.press("enter")
        assert "Army      1 of 9" in player.text
        assert "space starts the" in player.words


@pytest.mark.parametrize("size", SIZES)
async def test_the_fullest_board_fits(size, snapshot):
    army = [
        old(unit, 10 - row % 3 - 2 * rank, row, 1 + row % 3 * rank)
        for row in range(1, 6)
        for rank, unit in enumerate(("paladin", "archer"))
    ] + [old("hilde", 10, 1), *(old("bard", 2, row) for row in (1, 3, 5))]
    relics = "pavise", "ledger", "hawk_feather"
    page = shopping(*army, rounds=9, theirs=army, relics=relics, content=SHIPPED)
    async with playing(page, size) as player:
        assert "round 10 of 10" in player.text
        assert "13 of 13" in player.text
        assert player.text == snapshot


async def test_veterans_who_stand_in_a_block_all_show_their_stars():
    army = [old("paladin", col, row, 2) for col in (8, 9, 10) for row in (1, 2)]
    async with playing(shopping(*army, rounds=9)) as player:
        assert player.text.count("★") == 6


async def test_whatever_the_cursor_is_on_explains_itself():
    mine, theirs = old("rogue", 9, 1, 2, ("buckler",)), old("archer", 8, 1, 2, ("splash",))
    async with playing(shopping(mine, rounds=3, theirs=[theirs], relics=("ledger",))) as player:
        await player.press("right")
        assert "Archer · 10 HP · speed 25 · 36 gold" in player.text
        for expected in (
            "Buckler: At the start, shields itself",
            "Archer · level 2 · 14 HP · speed 25 · Fizz's, as it last stood",
            "Ledger (your relic): Unspent gold grows",
            "Whetstone (Fizz's relic): Every melee unit",
        ):
            await player.press("tab")
            assert expected in player.words
        await player.press("tab", "tab", "tab", "i")
        assert "Buckler: At the start" in player.text


async def test_buying_moving_selling_freezing_and_undoing_by_keys():
    async with playing(shopping(old("bard", 1))) as player:
        page, start = player.screen, player.screen.view
        await player.press("1", "enter", "F", "tab", "enter", "right", "enter")
        assert tiles(page.view) == {(2, 1): ("bard", 1), (9, 2): ("rogue", 1)}
        assert "frozen" in player.text
        await player.press("x")
        assert "Sold the Bard for 2 gold" in player.text
        await player.press("5")
        assert "It costs 49 gold, and you have 33" in player.text
        await player.press("4", "q", *"uuuu")
        assert (player.screen, page.view) == (page, start)


async def test_a_merge_shows_its_perks_first_and_then_asks(snapshot):
    async with playing(shopping(old("rogue", 3))) as player:
        page = player.screen
        await player.press("1", "tab")
        assert "Rogue · level 2 · 4 HP" in player.text
        assert re.search(r"a merge brings [\w ]+, [\w ]+ or [\w ]+\.", player.text)
        await player.press("enter")
        assert player.text == snapshot
        await player.press("q")
        await player.press("space")
        assert "A perk for your level 2 Rogue" in player.text
        second = page.view.due.options[1]
        await player.press("2")
        assert page.view.band.soldiers[0].perks == (second,)


async def test_a_beginner_with_a_full_army_is_shown_the_way_on():
    army = [old("paladin", col, row) for col in range(1, 7) for row in (1, 2)]
    async with playing(shopping(*army, rounds=5)) as player:
        assert "Your army is full. Merge twins to make room" in player.words
        await player.press("1")
        assert ("An army holds 12" in player.text, player.screen.cursor.held) == (True, None)
    async with playing(shopping(old("rogue", 9), rounds=3)) as player:
        assert "Put one Rogue on another to merge them" in player.text


async def test_a_unit_in_hand_shows_what_it_would_do(snapshot):
    army = old("athlete", 6), old("paladin", 8)
    async with playing(shopping(*army, theirs=[old("bouncer", 9)], content=SHIPPED)) as player:
        await player.press("tab", "tab", "enter", "right")
        assert "Holds up Athlete (=)" in player.words
        assert "Fizz's Bouncer (×)" in player.words
        assert player.text == snapshot
        await player.press("down")
        assert "Holds up" not in player.words


async def test_a_rehearsal_is_told_at_once_and_can_be_watched():
    theirs = [old("athlete", 9)]
    async with playing(shopping(old("bard", 1), theirs=theirs, content=SHIPPED, gold=60)) as player:
        await player.press("t")
        assert "Rehearsal lost: their Athlete" in player.words
        assert " +" in player.text
        await player.press("5", "t")
        assert "Rehearsal won: your Bouncer" in player.words
        assert "Now your Bouncer does 15 damage" in player.words
        await player.click("[Rehearse ×1]")
        await player.press("t")
        assert "None is left" in player.text
        await player.press("u", "v")
        assert player.screen.replay.outcome.winner == "player"


async def test_cancelling_an_offer_that_is_too_dear_does_not_leave_the_match():
    async with playing(shopping(gold=1)) as player:
        await player.press("1")
        assert "and you have 1." in player.text
        await player.press("q")
        assert ("and you have 1." in player.text, player.app.return_code) == (False, None)
        await player.press("q")
    assert player.app.return_code == 0


async def test_all_can_be_done_with_the_mouse():
    async with playing(shopping()) as player:
        page, (x, y) = player.screen, player.find("· · · · ·")
        await player.drag("Rogue ", (x, y))
        await player.click("Bard")
        await player.click((x + 4, y))
        await player.drag((x, y), (x + 8, y))
        assert tiles(page.view) == {(3, 1): ("bard", 1), (5, 1): ("rogue", 1)}
        await player.click((x + 4, y), button=3)
        await player.click("Bouncer")
        await player.click("[Freeze]")
        await player.click("[Reroll")
        assert (page.view.gold, page.view.shop[4].frozen) == (45 - 14 - 5 + 2 - 5, True)
        await player.click("[Fight]")
        await player.until(lambda: len(page.view.public.winners) == 2)


async def test_a_slip_of_the_space_bar_does_not_cost_a_life():
    async with playing(shopping(old("bard", 1))) as player:
        page = player.screen
        await player.press("space")
        assert "You have bought nothing, with 45 gold" in player.text
        await player.press("enter")
        assert (player.screen, page.view.public.round) == (page, 2)


async def test_no_key_waits_for_the_rival(monkeypatch):
    done, think = Event(), solo.play_turn
    monkeypatch.setattr(solo, "play_turn", lambda *args: done.wait(30) and think(*args))
    async with playing(lambda: SoloPage(against(11))) as player:
        page = player.screen
        await player.press("1", "1", "space")
        assert "Pip is still thinking" in player.text
        await player.press("2", "2")
        assert "still thinking" not in player.text
        await player.press("space")
        done.set()
        await player.until(lambda: isinstance(player.screen, FightPage))
        assert player.screen.billing.reveal
        assert len(page.view.public.last.bands[0].soldiers) == 2


class DistantSeat(ShopPage):
    """The second seat of a duel, whose views come as JSON when the test delivers them."""

    names = "You", "Ann"
    view = None

    def __init__(self, match):
        super().__init__()
        self.match, self.outbox = match, []
        self.deliver()

    def send(self, command):
        self.outbox.append(str(command))

    def deliver(self):
        while self.outbox:
            self.match.play(1, self.outbox.pop(0))
        self.view = SeatView.from_json(
            json.loads(json.dumps(self.match.view(1).to_json())), CONTENT
        )
        self.view_changed()


async def test_the_shop_needs_only_views_and_goes_on_when_a_clock_ends_the_round():
    match = settle(settle(Match(CONTENT, 11), None), None)
    async with playing(lambda: DistantSeat(match)) as player:
        page = player.app.screen_stack[1]
        await player.until("Take a relic")
        set_up(match, 0, old("bouncer", 9))
        set_up(match, 1, old("bard", 9))
        match.time_out(1)
        page.deliver()
        await player.until("Waiting for Ann")
        await player.press("?")
        match.time_out(0)
        page.deliver()
        await player.settle()
        await player.press("f")
        assert "You lose a life" in player.words
        await player.press("q")
        await player.press("n")
        assert (player.screen, page.outbox) == (page, ["reroll"])


def test_a_relic_for_summoned_units_helps_only_those_who_summon():
    band = Band(relics=("powder_keg", "pavise"))
    assert helping(old("archer", 1), band, SHIPPED) == ["pavise"]
    assert helping(old("necromancer", 1), band, SHIPPED) == ["powder_keg", "pavise"]
