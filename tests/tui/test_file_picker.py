"""Whatever the system says about a path is a notice."""

import errno
import os
from pathlib import Path

import pytest

from tests.driving import playing
from tui.screens.file_picker import pick_file


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    return here


async def open_picker(player, picked):
    pick_file(player.screen, "Open", picked.append)
    await player.until("Type a path")


async def test_folders_and_matching_files_are_listed(folder, snapshot):
    (folder / "maps").mkdir()
    for name in ("maps/a.JSON", "b.json", "c.png", ".d.json"):
        (folder / name).touch()
    async with playing() as player:
        await open_picker(player, picked := [])
        assert player.text == snapshot
        await player.press("down", "down", "enter", "up", "enter")
    assert picked == [folder / "maps/a.JSON"]


@pytest.mark.parametrize(
    ("typed", "notice"),
    [("地" * 86, "file name too long"), ("pipe", "is not an ordinary file")],
)
async def test_a_path_that_cannot_be_used(typed, notice):
    os.mkfifo("pipe")
    async with playing() as player:
        await open_picker(player, picked := [])
        await player.press("enter")
        await player.paste(typed)
        await player.press("enter")
        assert (notice in player.words, picked) == (True, [])


async def test_a_folder_that_may_not_be_read(monkeypatch):
    def refuse(path, **_):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    async with playing() as player:
        await open_picker(player, [])
        await player.press("enter", *"x/y")
        monkeypatch.setattr(Path, "is_dir", refuse)
        await player.press("enter")
        assert "y: permission denied" in player.words


@pytest.mark.skipif(os.name == "nt", reason="it cannot delete a working folder")
async def test_a_deleted_working_folder_still_lets_a_path_be_typed(folder, tmp_path):
    async with playing() as player:
        folder.rmdir()
        await open_picker(player, picked := [])
        assert "the working folder: no such file" in player.text
        await player.press("enter")
        await player.paste(str(tmp_path / "a.json"))
        await player.press("enter")
    assert picked == [tmp_path / "a.json"]
