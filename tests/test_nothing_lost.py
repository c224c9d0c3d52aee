import errno
import json
import os
import shutil
import subprocess
import sys

import pytest

from core.store.saves import SaveStore
from tests.core.store.disks import fill_the_disk
from tests.driving import playing
from tests.games import GAMES, SAVING
from tests.samples import SAMPLES
from tui.descent.menu import DescentMenu
from tui.kit import shell
from tui.warband import records
from tui.warband.menu import WarbandMenu

every_game = pytest.mark.parametrize("game", SAVING.values(), ids=SAVING)


async def make_moves(player, game, moves):
    for move in moves:
        await player.press(*game.keys_for(move))


def autosaved_moves(game, saves):
    store = SaveStore(saves)
    return sorted(game.moves_in(store.load(save)) for save in store.saves() if save.automatic)


@pytest.mark.parametrize("kills", ["1", pytest.param("20", marks=pytest.mark.slow)])
def test_kills_at_random_moments(kills):
    result = subprocess.run([sys.executable, "-m", "tests.kills", kills], capture_output=True)
    assert result.stdout.count(b"nothing lost") == len(SAVING), result.stderr.decode()


@every_game
@pytest.mark.parametrize("error", [errno.ENOSPC, pytest.param(errno.EROFS, marks=pytest.mark.slow)])
async def test_what_the_disk_refuses_is_marked_and_tried_again(game, error, saves, monkeypatch):
    monkeypatch.setattr(shell, "RETRY_SECONDS", 0.02)
    async with playing(game.screen) as player:
        await make_moves(player, game, [0])
        with monkeypatch.context() as patch:
            fill_the_disk(patch, error)
            await make_moves(player, game, [1, 2])
            assert f"NOT SAVED: {os.strerror(error).lower()}" in player.text
            await player.press("ctrl+c")
            assert "Leave all the same" in player.text
            await player.press("enter")
            assert autosaved_moves(game, saves) == [1]
        await player.until(lambda: "NOT SAVED" not in player.text)
        assert autosaved_moves(game, saves) == [3]


@every_game
async def test_of_two_copies_one_has_the_game_and_the_other_is_told(game, saves):
    async with playing(game.screen) as first:
        await make_moves(first, game, [0])
        async with playing() as second:
            await second.press("enter")
            await make_moves(second, game, [1, 2])
        await make_moves(first, game, [1])
        await first.until("Continued elsewhere")
    assert autosaved_moves(game, saves) == [3]


async def resign(player):
    await player.press("R", "down", "enter")
    await player.until("you resigned")


def losses(saves):
    return records.recall(SaveStore(saves)).against("random").lost


async def test_a_match_that_ended_in_one_copy_is_not_alive_in_the_other(saves):
    game = SAVING["warband"]
    async with playing(game.screen) as first:
        await make_moves(first, game, [0])
        async with playing() as second:
            await second.press("enter")
            await resign(second)
        await first.press("R", "down", "enter")
        await first.until("Continued elsewhere")
    assert (SaveStore(saves).saves(), losses(saves)) == ([], 1)


async def test_a_save_stays_until_its_finished_game_is_on_the_disk(saves, snapshot):
    game = SAVING["warband"]
    saves.mkdir()
    (saves / "finished").write_text("in the way")
    async with playing(game.screen) as player:
        await make_moves(player, game, [0])
        await player.press("S")
        assert "is saved after every move" in player.text
        await resign(player)
        await player.click("Leave")
        assert "Leave all the same" in player.text
        assert os.name == "nt" or player.text == snapshot  # Windows words the cause otherwise.
    assert (autosaved_moves(game, saves), losses(saves)) == ([2], 0)
    (saves / "finished").unlink()
    async with playing() as player:
        await player.press("enter")
        await player.until("you resigned")
    store = SaveStore(saves)
    assert (store.saves(), len(store.finished("warband")), losses(saves)) == ([], 1, 1)


@every_game
async def test_a_game_that_nobody_touched_is_not_saved(game, saves):
    async with playing(game.screen) as player:
        await player.press("?", "q")
    assert SaveStore(saves).saves() == []


async def test_the_second_copy_to_press_continue_is_told_why_and_gets_a_fresh_list(saves):
    game = GAMES["dungeon"]
    async with playing(game.screen) as player:
        await make_moves(player, game, [0])
    async with playing() as second:
        async with playing() as first:
            await first.press("enter")
        await second.press("enter")
        assert "continued or removed in another window" in second.text
        await second.press("enter")
        assert "Goal" in second.text


@pytest.mark.parametrize(
    ("name", "menu", "row"),
    [("warband", WarbandMenu, "Daily match"), ("descent", DescentMenu, "Daily run")],
)
async def test_a_daily_game_that_was_left_goes_on(name, menu, row, saves):
    game = SAVING[name]
    async with playing(menu) as player:
        for move in range(2):
            await player.click(row)
            await make_moves(player, game, [move])
            await player.app.pop_screen()
            await player.until("Continue")
    assert autosaved_moves(game, saves) == [2]


def whole_saves():
    contents = {
        path: json.loads(path.read_text("utf-8")) for path in sorted(SAMPLES.glob("*.json"))
    }
    return [
        path for path, content in contents.items() if {"format", "game", "state"} <= set(content)
    ]


@pytest.mark.parametrize("sample", whole_saves(), ids=lambda path: path.stem)
async def test_every_released_save_opens_from_the_browser(sample, saves):
    (saves / "named").mkdir(parents=True)
    shutil.copy(sample, saves / "named")
    async with playing() as player:
        await player.click("Saves")
        browser = player.screen
        await player.press("enter")
        assert player.screen is not browser, player.text
        assert player.screen.snapshot().game == json.loads(sample.read_text("utf-8"))["game"]


async def test_damaged_and_newer_saves_are_listed_as_such(saves):
    (saves / "named").mkdir(parents=True)
    record = json.loads((SAMPLES / "battle-lineup.json").read_text("utf-8"))
    files = {
        "cut": "{",
        "newer": json.dumps(record | {"format": 3}),
        "hollow": json.dumps(record | {"name": "[red]\x1b[2J", "state": {"version": 1}}),
    }
    for name, text in files.items():
        (saves / "named" / f"{name}.json").write_text(text)
    async with playing() as player:
        await player.click("Saves")
        assert "cannot be opened: damaged" in player.text
        assert "cannot be opened: from a newer" in player.text
        await player.click("[red]?[2J")
        assert "this save: scenario: missing" in player.text
    assert {path.stem: path.read_text("utf-8") for path in (saves / "named").iterdir()} == files
