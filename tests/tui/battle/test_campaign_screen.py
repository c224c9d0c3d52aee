from core.battle.campaign import Campaign
from core.battle.model.scenario import place
from tests.core.battle.lanes import ROUNDS, UNITS
from tests.driving import playing
from tests.tui.battle.arena import armies
from tui.battle.screens.campaign import CampaignPage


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
    async with playing(
        lambda: CampaignPage(Campaign(content=ROUNDS, seed=7, won=2), UNITS)
    ) as player:
        await player.until(lambda: armies(player))
        await player.press("1", "enter", "space", "q")
        assert "2 lives left" in player.text
        await player.press("space", "f", "enter", "space", "f", "enter")
        assert "The campaign is over" in player.text
        assert "won 2 of 14 rounds" in player.text
        assert not player.app.store.latest_autosave()
        await player.press("down", "enter")  # Another go, against the same armies.
        assert player.screen.campaign == Campaign(content=ROUNDS, seed=7)
        assert "Round 1 of 14" in player.text


async def test_the_last_round_fits_the_smallest_terminal(snapshot):
    async with playing(
        lambda: CampaignPage(Campaign(content=ROUNDS, seed=7, won=13), UNITS)
    ) as player:
        await player.until(lambda: armies(player))
        assert "Seven lanes" in player.text
        assert player.text == snapshot


async def test_a_campaign_is_saved_once_it_is_touched_and_outlives_later_ones():
    async with playing(
        lambda: CampaignPage(Campaign(content=ROUNDS, seed=1, won=3), UNITS)
    ) as player:
        await player.until(lambda: armies(player))
        await player.press("right", "left", "2", "X", "t")
        assert "Try 2 Bouncers" in player.text
        assert not player.app.store.saves()
        await player.press("enter")
        for seed in range(3):
            await player.app.push_screen(CampaignPage(Campaign(content=ROUNDS, seed=seed), UNITS))
            await player.press("enter", "q")
        kept = [save.progress for save in player.app.store.saves()]
        assert "Campaign, round 4 of 14, 3 lives" in kept


async def test_a_unit_has_its_sandbox_key_and_the_best_change_costs_no_further_life():
    async with playing(
        lambda: CampaignPage(Campaign(content=ROUNDS, seed=7, won=1), UNITS)
    ) as player:
        await player.until(lambda: armies(player))
        await player.press("2")
        assert "The Archer is not unlocked yet" in player.text
        await player.press("4")
        assert player.screen.chosen == "rogue"
        page = player.screen
        await player.press("1", "enter", "space")
        assert "Debug" not in player.text
        await player.press("f", "t")  # Before the search has ended.
        await player.until(lambda: page.campaign.lives == 2 and "Fight" in player.text)
        assert page.lineup.gold_left >= 0
        assert player.screen.replay.scenario.player != (place("athlete", 10, 1),)
