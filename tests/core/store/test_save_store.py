import errno
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import Literal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.errors import BadInput
from core.store.disk import sync_waiting
from core.store.files import write_file
from core.store.forms import Form
from core.store.saves import NotSaved, SaveStore, Snapshot, saves_folder

NOON = datetime(2026, 1, 2, 12)


def snapshot(number=0, game="battle"):
    return Snapshot(game, f"move {number}", {"number": number})


@pytest.fixture
def store(saves):
    return SaveStore(saves)


def numbers(store):
    return [store.load(save)["number"] for save in store.saves()]


def test_the_folder_follows_the_environment_or_else_the_checkout(saves, monkeypatch, pytestconfig):
    assert saves_folder() == saves
    monkeypatch.delenv("TRIPTYCH_SAVES")
    assert saves_folder() == pytestconfig.rootpath / "saves"


def test_no_save_overwrites_another_of_the_same_name_and_instant(store):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: store.save(snapshot(n), "same", NOON), range(40)))
    assert sorted(numbers(store)) == list(range(40))
    assert {save.name for save in store.saves()} == {"same"}


@given(st.text())
@example("../../etc/passwd")
@example("/tmp/x\0\x1b[2J")
@example("é" * 300)
def test_any_name_stays_inside_the_folder_and_stays_text(tmp_path_factory, name):
    store = SaveStore(tmp_path_factory.mktemp("saves"))
    path = store.save(snapshot(), name, NOON)
    assert path.resolve().parent == store.folder / "named"
    (save,) = store.saves()
    assert save.name
    assert not set(save.name) & set("\0\x1b\n\r\x9b")


def test_each_game_in_progress_has_its_own_autosave_and_none_is_evicted(store):
    store.autosave(snapshot(99, "terra"), NOON)
    for game in range(1, 6):
        slot = store.autosave(snapshot(0), NOON + timedelta(minutes=game))
        assert store.autosave(snapshot(game), NOON + timedelta(minutes=game), slot) == slot
    assert numbers(store) == [5, 4, 3, 2, 1, 99]
    assert store.latest_autosave().progress == "move 5"
    assert store.latest_autosave("terra").progress == "move 99"


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda text: text[:30], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace("2026", "0000"), "damaged"),
        (lambda text: text.replace('"format":1', '"format":2'), "from a newer version"),
    ],
)
def test_a_damaged_or_newer_save_is_listed_as_such_and_left_untouched(store, spoil, problem):
    path = store.autosave(snapshot(), NOON)
    path.write_text(spoilt := spoil(path.read_text()))
    (save,) = store.saves()
    assert (save.problem, store.latest_autosave()) == (problem, None)
    with pytest.raises(BadInput, match=problem):
        store.load(save)
    for _ in range(5):
        store.autosave(snapshot(), datetime.now())
    assert path.read_text() == spoilt


def test_a_full_disk_leaves_the_last_autosave_whole_and_no_litter(store, monkeypatch):
    slot = store.autosave(snapshot(1), NOON)

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "replace", full)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(NotSaved, match="no space left"):
        store.autosave(snapshot(2), NOON, slot)
    with pytest.raises(NotSaved, match="no space left"):
        store.save(snapshot(2), "name", NOON)
    assert numbers(store) == [1]
    assert [path for path in store.folder.rglob("*") if path.is_file()] == [slot]


def test_a_limit_on_saves_is_named(saves):
    store = SaveStore(saves, most_saves=1)
    store.save(snapshot(), "one", NOON)
    with pytest.raises(NotSaved, match="limit is 1"):
        store.save(snapshot(), "two", NOON)


def test_an_unreadable_note_is_set_aside_and_not_overwritten(store, saves):
    saves.mkdir()
    (saves / "settings.json").write_text(newer := json.dumps({"format": 2}))
    assert store.recall("settings") == {}
    store.remember("settings", {"theme": "light"})
    assert store.recall("settings") == {"theme": "light"}
    assert [path.read_text() for path in saves.glob("*.kept")] == [newer]


class Wins(Form):
    mode: Literal["easy", "hard"] = "easy"
    best: dict[str, int] = {}


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ({"mode": "nightmare", "best": {"a": 1}}, "mode: unknown name 'nightmare'"),
        ({"Best": {"a": 1, "b": "many"}}, "best.b: should be a valid integer"),
        ({"best": {"a": "1"}, "colour": 3}, "unknown field 'colour'"),
    ],
)
def test_one_bad_value_in_a_note_costs_nothing_else(store, saves, content, fault):
    store.remember("wins", content)
    assert store.recall_as("wins", Wins) == Wins(best={"a": 1})
    assert store.new_fault().startswith(f"wins.json: {fault}")
    store.amend("wins", Wins, lambda wins: wins.model_copy(update={"mode": "hard"}))
    assert (store.recall("wins"), store.new_fault()) == ({"mode": "hard", "best": {"a": 1}}, None)
    assert [json.loads(path.read_text())["content"] for path in saves.glob("*.kept")] == [content]


def test_an_autosave_and_its_folders_are_synced_off_the_callers_thread(store, monkeypatch):
    sync_waiting()
    synced, done = {}, threading.Event()
    folders = (store.folder.parent, store.folder, store.folder / "autosaves")

    def fsync(descriptor):
        synced[os.fstat(descriptor).st_ino] = threading.current_thread()
        if len(synced) > len(folders):
            done.set()

    monkeypatch.setattr(os, "fsync", fsync)
    slot = store.autosave(snapshot(), NOON)
    assert done.wait(60)
    assert set(synced) == {path.stat().st_ino for path in (slot, *folders)}
    assert threading.current_thread() not in synced.values()


def test_a_named_save_and_its_folder_are_synced_at_once(store, monkeypatch):
    synced = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    path = store.save(snapshot(), "mine", NOON)
    assert synced >= {path.stat().st_ino, path.parent.stat().st_ino}


def test_a_guest_at_the_limit_loses_no_game_in_progress(saves):
    store = SaveStore(saves, most_saves=1)
    slot = store.autosave(snapshot(1), NOON)
    with pytest.raises(NotSaved, match="limit is 1 games in progress"):
        store.autosave(snapshot(2), NOON)
    store.autosave(snapshot(3), NOON, slot)
    assert numbers(store) == [3]


def test_writing_keeps_a_files_mode_and_spares_what_is_no_ordinary_file(tmp_path):
    (private := tmp_path / "private").touch(0o600)
    write_file(private, "new")
    assert (private.read_text(), private.stat().st_mode & 0o777) == ("new", 0o600)
    private.chmod(0o400)
    os.mkfifo(pipe := tmp_path / "pipe")
    for path, reason in (
        (private, "read-only"),
        (pipe, "not an ordinary"),
        (tmp_path, "directory"),
    ):
        with pytest.raises(OSError, match=reason):
            write_file(path, "newer")
    assert (private.read_text(), pipe.is_fifo()) == ("new", True)
