from core.battle.analysis.lab import Diff
from core.battle.model.catalogue import Units
from tests.core.battle.lanes import UNITS
from tests.driving import playing
from tui.battle.screens.lab import DiffPage, LabPage


def few(**archer):
    athlete, bowman, bouncer = UNITS.to_json()["units"][:3]
    return Units(units=[athlete, bowman | archer, bouncer])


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
