import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Literal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.errors import BadInput, NotSaved
from core.store.disk import sync_waiting
from core.store.files import write_file
from core.store.forms import Form
from core.store.saves import SaveStore, Slot, Snapshot, saves_folder
from tests.core.store.disks import fill_the_disk

NOON = datetime(2026, 1, 2, 12)


def snapshot(number=0, game="battle"):
    return Snapshot(game, f"move {number}", {"number": number})


@pytest.fixture
def store(saves):
    return SaveStore(saves)


def autosave(store, snapshot, now=NOON, slot=None):
    slot = slot or Slot(store, snapshot.game)
    slot.keep(snapshot, now)
    return slot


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
    autosave(store, snapshot(99, "terra"), NOON)
    for game in range(1, 6):
        slot = autosave(store, snapshot(0), NOON + timedelta(minutes=game))
        assert autosave(store, snapshot(game), NOON + timedelta(minutes=game), slot) == slot
    assert numbers(store) == [5, 4, 3, 2, 1, 99]
    assert store.latest_autosave().progress == "move 5"
    assert store.latest_autosave("terra").progress == "move 99"


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda text: text[:30], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: text + "[[oops\n[]\n", "damaged"),
        (lambda text: text + '[[["state","x","y"],1]]\n', "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace("2026", "0000"), "damaged"),
        (lambda text: text.replace('"format":2', '"format":3'), "from a newer version"),
    ],
)
def test_a_damaged_or_newer_save_is_listed_as_such_and_left_untouched(store, spoil, problem):
    path = autosave(store, snapshot()).path
    path.write_text(spoilt := spoil(path.read_text()))
    (save,) = store.saves()
    assert (save.problem, store.latest_autosave()) == (problem, None)
    with pytest.raises(BadInput, match=problem):
        store.load(save)
    for _ in range(5):
        autosave(store, snapshot(), datetime.now())
    assert path.read_text() == spoilt


JSON = st.recursive(
    st.none() | st.integers(2, 4) | st.text("ab", max_size=1),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=8,
)


def in_order(value):
    """So that the order of keys counts, outside lists."""
    if isinstance(value, dict):
        return tuple((key, in_order(each)) for key, each in value.items())
    return value


@given(st.lists(JSON, min_size=2, max_size=6), st.data())
def test_an_autosave_holds_the_last_state_and_a_torn_entry_loses_only_itself(
    tmp_path_factory, states, data
):
    store = SaveStore(tmp_path_factory.mktemp("saves"))
    slot, ends = Slot(store, "battle"), []
    for number, state in enumerate(states):
        slot.keep(Snapshot("battle", str(number), {"it": state}), NOON)
        assert in_order(store.load(store.saves()[0])) == in_order({"it": state})
        ends.append(slot.path.stat().st_size)
    # An entry that lacks only its line end is whole.
    cut, zeros = data.draw(st.integers(ends[-2], ends[-1] - 2)), data.draw(st.integers(0, 9))
    slot.path.write_bytes(slot.path.read_bytes()[:cut] + bytes(zeros))
    assert store.load(store.saves()[0]) == {"it": states[-2]}


def test_an_autosave_follows_the_order_of_keys(store):
    slot = Slot(store, "battle")
    for order in "ab", "ba":
        slot.keep(Snapshot("battle", "", {"it": dict.fromkeys(order)}), NOON)
    assert list(store.load(store.saves()[0])["it"]) == ["b", "a"]


def test_a_move_is_appended_until_the_changes_outgrow_the_game(store):
    slot, sizes = Slot(store, "battle"), []
    for moves in range(1000, 2000):
        slot.keep(Snapshot("battle", "", {"moves": ["up"] * moves}), NOON)
        sizes.append(slot.path.stat().st_size)
    growth = [after - before for before, after in pairwise(sizes)]
    assert (max(growth) < 50, sum(bytes < 0 for bytes in growth)) == (True, 1)
    assert len(store.load(store.saves()[0])["moves"]) == 1999


def test_what_a_full_disk_refused_is_written_once_there_is_room(store, monkeypatch):
    slot = autosave(store, snapshot(1))
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        autosave(store, snapshot(2), NOON, slot)
        autosave(store, snapshot(3), NOON, slot)
        for _ in range(2):
            store.amend("wins", Wins, lambda wins: Wins(best={"a": wins.best.get("a", 0) + 1}))
        with pytest.raises(NotSaved, match="no space left"):
            store.save(snapshot(2), "name", NOON)
        assert (store.backlog.cause, numbers(store)) == ("no space left on device", [1])
        assert store.recall_as("wins", Wins).best == {"a": 2}
        assert [path for path in store.folder.rglob("*") if path.is_file()] == [slot.path]
    store.backlog.retry()
    assert (store.backlog.cause, numbers(store)) == ("", [3])
    assert SaveStore(store.folder).recall("wins")["best"] == {"a": 2}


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


def test_a_file_is_synced_before_it_is_renamed_and_a_move_soon_after(store, monkeypatch):
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):  # An earlier test's would go off in this one.
            thread.cancel()
            thread.join()
    sync_waiting()
    synced, timers = [], []

    def fsync(descriptor):
        synced.append((os.fstat(descriptor).st_ino, slot.path.exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(threading.Timer, "start", lambda timer: timers.append(timer))
    autosave(store, snapshot(1), NOON, slot := Slot(store, "battle"))
    assert synced[0] == (slot.path.stat().st_ino, False)
    synced.clear()
    autosave(store, snapshot(2), NOON, slot)
    (timer,) = timers
    assert (synced, timer.interval < 1) == ([], True)
    timer.function()
    assert synced[0] == (slot.path.stat().st_ino, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_a_named_save_and_its_folder_are_synced_at_once(store, monkeypatch):
    synced = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    path = store.save(snapshot(), "mine", NOON)
    assert synced >= {path.stat().st_ino, path.parent.stat().st_ino}


def test_a_guest_at_the_limit_loses_no_game_in_progress(saves):
    store = SaveStore(saves, most_saves=1)
    slot = autosave(store, snapshot(1), NOON)
    autosave(store, snapshot(2))
    assert "limit is 1 games in progress" in store.backlog.cause
    autosave(store, snapshot(3), NOON, slot)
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
