from core.battle.analysis.lab import Diff
from core.battle.model.catalogue import Units
from core.battle.modes.campaign import Campaign
from tests.core.battle.lanes import UNITS
from tests.driving import playing
from tests.tui.battle.arena import armies
from tui.battle.screens.campaign import CampaignPage
from tui.battle.screens.lab import DiffPage, LabPage


def few(**archer):
    athlete, bowman, bouncer = UNITS.to_json()["units"][:3]
    return Units(units=[athlete, bowman | archer, bouncer])


async def test_a_campaign_round_is_won_and_continue_knows_it(snapshot):
    async with playing() as player:
        await player.press("enter")
        await player.click("New campaign")
        await player.press("7", "enter")
        await player.until(lambda: armies(player))
        await player.press("enter", "left", "enter", "left", "enter")
        assert "20 gold short" in player.text
        assert player.text == snapshot
        await player.press("space", "f", "enter")
        await player.until("Round 2 of 14")
        await player.until(lambda: armies(player))
        enemy = armies(player)
    async with playing() as player:
        assert "round 2 of 14, 3 lives" in player.text
        await player.press("enter")
        assert armies(player) == enemy


async def test_three_losses_end_the_campaign_and_running_away_is_one():
    async with playing(lambda: CampaignPage(Campaign(seed=7, won=2), UNITS)) as player:
        await player.until(lambda: armies(player))
        await player.press("1", "enter", "space", "q")
        assert "2 lives left" in player.text
        await player.press("space", "f", "enter", "space", "f", "enter")
        assert "The campaign is over" in player.text
        assert "won 2 of 14 rounds" in player.text
        assert not player.app.store.latest_autosave()


async def test_the_last_round_fits_the_smallest_terminal(snapshot):
    async with playing(lambda: CampaignPage(Campaign(seed=7, won=13), UNITS)) as player:
        await player.until(lambda: armies(player))
        assert "Seven lanes" in player.text
        assert player.text == snapshot


async def test_the_lab_fills_in_and_any_cell_can_be_watched(snapshot):
    async with playing(lambda: LabPage(UNITS, 1, runs=1)) as player:
        await player.until(lambda: "playing" not in player.text)
        assert "Athlete against Archer: 100%" in player.text
        assert player.text == snapshot
        await player.press("tab", "down", "right", "enter")
        assert "Archer against Bouncer" in player.text
        assert player.screen.replay.scenario.rows == 3
        await player.press("q", "left", "enter")
        assert "two different units" in player.text


async def test_a_diff_shows_a_flipped_battle_with_either_file(snapshot):
    diff = Diff(few(), few(stats={"health": 40, "speed": 25}), 1, 10)
    async with playing(lambda: DiffPage(diff)) as player:
        await player.until(lambda: "playing" not in player.text)
        assert player.text == snapshot
        await player.press("enter")
        new = player.screen.replay.outcome.winner
        await player.press("q", "tab", "enter")
        assert {new, player.screen.replay.outcome.winner} == {"player", "opponent"}
