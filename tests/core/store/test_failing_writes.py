"""Games typed at a terminal are saved as on the screen, whichever write fails."""

import errno
import io
import os
import time
from itertools import count
from pathlib import Path

import pytest

from core.games import rules_of
from core.play import Recording, replay
from core.store.saves import SaveStore
from tui.cli import main
from tui.warband import records

GAMES = {
    "warband": ("battle warband run --rival random", "pick 1\nfreeze 1\nfreeze 2\n"),
    "descent": ("dungeon descent run", "wait\nwait\n"),
    "terra": ("terra run", "pass\npass\n"),
    "dungeon": ("dungeon run", "wait\nwait\n"),
}


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def typed(monkeypatch):
    def run(command, lines, *more):
        monkeypatch.setattr("sys.stdin", Keyboard(lines))
        return main([*command.split(), *map(str, more)])

    return run


def saved(store):
    states = [(save.game, store.load(save)) for save in store.saves()]
    return [rules_of(k).from_state(s["game"] if k == "dungeon" else s) for k, s in states]


@pytest.mark.parametrize("kind", GAMES)
def test_a_typed_game_is_saved_and_a_piped_one_is_not(kind, typed, triptych, saves):
    command, lines = GAMES[kind]
    assert "no game" in triptych(*command.split(), "--continue").err
    anew = ["--seed", 1, *["first-steps"] * (kind == "dungeon")]
    triptych(*command.split(), *anew, stdin=lines)
    typed(command, lines, *anew, "--json")
    assert not saves.exists()
    assert typed(command, f"{lines}help\nquit\n{lines}", *anew) == 0
    [left] = saved(SaveStore(saves))
    assert typed(command, lines, "--continue") == 0
    [continued] = saved(SaveStore(saves))
    assert len(continued.commands) > len(left.commands) > 0
    assert list(continued.commands[: len(left.commands)]) == list(left.commands)


def test_a_recording_follows_its_game_through_continue(typed, tmp_path):
    command, lines = GAMES["warband"]
    typed(command, lines, "--seed", 1, "--record", file := tmp_path / "mine.json")
    typed(command, "undo\n", "--continue")
    assert Recording.load(file).commands == ("a freeze 1",)
    typed(command, "resign\n", "--continue")
    assert replay(Recording.load(file)).result.reason == "resigned"
    assert not list(tmp_path.glob("*.kept"))


def test_the_same_moves_with_a_pack_are_another_game(typed, write, tmp_path):
    (command, lines), file = GAMES["warband"], tmp_path / "mine.json"
    pack = write('{"name": "Mine", "units": [{"id": "bard", "cost": 6}]}', "pack.json")
    for more in [], ["--pack", pack]:
        typed(command, lines, "--seed", 1, "--record", file, *more)
    assert Recording.load(file).content["packs"] == ["Mine"]
    assert len(list(tmp_path.glob("*.kept"))) == 1


def test_a_game_that_ended_elsewhere_does_not_go_on(typed, saves):
    typed(*GAMES["terra"])
    store = SaveStore(saves)
    here = store.take_over(store.latest_autosave())
    typed("terra run", "resign\n", "--continue")
    assert (here.taken, store.saves()) == (True, [])


def test_a_daily_game_is_begun_only_once(typed, saves):
    for _ in range(2):
        typed("dungeon descent run", "", "--daily")
    assert len(SaveStore(saves).saves()) == 1


def test_a_second_daily_game_is_practice(typed, saves, capsys):
    for _ in range(2):
        typed("battle warband run", "resign\n", "--daily")
    assert capsys.readouterr().err.split()[::2] == ["daily", "practice"]
    store = SaveStore(saves)
    assert records.recall(store).against("veteran").lost == 1
    assert sorted(save.progress.split(":")[0] for save in store.finished("warband")) == [
        "Daily",
        "Practice",
    ]


def test_no_failing_write_loses_a_move_or_counts_a_result_twice(typed, monkeypatch, tmp_path):
    command, lines = GAMES["warband"]

    def failing(function, calls, when):
        def call(*arguments, **options):
            reads = function.__name__ == "open" and str([*arguments, "r"][1])[0] == "r"
            if not reads and next(calls) == when:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return function(*arguments, **options)

        return call

    for when in count():
        store, calls = SaveStore(tmp_path / str(when)), count()
        with monkeypatch.context() as patch:
            patch.setenv("TRIPTYCH_SAVES", str(store.folder))
            for name in ("open", "replace", "mkdir", "unlink"):
                patch.setattr(Path, name, failing(getattr(Path, name), calls, when))
            assert typed(command, f"{lines}resign\n", "--seed", 1) == 0
        [finished] = store.finished("warband")
        assert Recording.from_json(store.load(finished)).commands[-1] == "a resign"
        assert (store.saves(), records.recall(store).against("random").lost) == ([], 1)
        if next(calls) <= when:
            break
    assert when > 10


@pytest.mark.parametrize(("size", "problem"), [(99, "damaged"), (65 << 20, "limit of 64 MB")])
def test_continue_names_a_save_that_cannot_be_opened(size, problem, typed, triptych, saves):
    typed(*GAMES["terra"])
    os.truncate(path := next(saves.glob("autosaves/*")), size)
    complaint = triptych("terra", "run", "--continue").err
    assert path.name in complaint
    assert problem in complaint


@pytest.mark.parametrize("ending", [b"", b"\n\n"])
def test_an_editor_may_change_how_a_save_ends(ending, typed, saves):
    typed(*GAMES["terra"])
    path = next(saves.glob("autosaves/*"))
    path.write_bytes(path.read_bytes().rstrip() + ending)
    assert len(saved(SaveStore(saves))[0].commands) == 2


def test_an_error_stands_without_a_fresh_seed(triptych):
    assert triptych("battle", "warband", "run", "--pack", "none.json").err.count("\n") == 1


@pytest.mark.parametrize("leaving", ["quit\n", "", KeyboardInterrupt])
def test_every_way_out_asks_first_and_waiting_saves(leaving, saves, monkeypatch, capsys):
    saves.mkdir()
    (in_the_way := saves / "autosaves").write_text("")

    def person():
        yield from ("pass\n", leaving)
        assert "Type quit again" in capsys.readouterr().out
        in_the_way.unlink()
        deadline = time.monotonic() + 10
        while not SaveStore(saves).saves():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        yield "quit\n"

    lines = person()

    class Slow(Keyboard):
        def readline(self, limit):
            if (line := next(lines)) is KeyboardInterrupt:
                raise line
            return line

    monkeypatch.setattr("sys.stdin", Slow())
    monkeypatch.setattr("tui.cli.playing.lines.RETRY_SECONDS", 0.01)
    assert main(["terra", "run"]) == 0
