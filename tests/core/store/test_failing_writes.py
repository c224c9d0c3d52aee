"""Games typed at a terminal are saved as on the screen, whichever write fails."""

import errno
import io
import os
from itertools import count
from pathlib import Path

import pytest

from core.play import Recording, replay
from core.play.games import rules_of
from core.store.saves import SaveStore
from tui.cli import main
from tui.warband import records

GAMES = {
    "warband": ("battle warband run --rival random", "pick 1\nfreeze 1\nfreeze 2\n"),
    "descent": ("dungeon descent run", "wait\nwait\n"),
    "terra": ("terra run", "pass\npass\n"),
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
    return [rules_of(save.game).from_state(store.load(save)) for save in store.saves()]


@pytest.mark.parametrize("kind", GAMES)
def test_a_typed_game_is_saved_and_a_piped_one_is_not(kind, typed, triptych, saves):
    command, lines = GAMES[kind]
    assert "no game" in triptych(*command.split(), "--continue").err
    triptych(*command.split(), "--seed", 1, stdin=lines)
    typed(command, lines, "--seed", 1, "--json")
    assert not saves.exists()
    assert typed(command, f"{lines}help\nquit\n{lines}", "--seed", 1) == 0
    [left] = saved(SaveStore(saves))
    assert typed(command, lines, "--continue") == 0
    [continued] = saved(SaveStore(saves))
    assert len(continued.commands) > len(left.commands) > 0
    assert list(continued.commands[: len(left.commands)]) == list(left.commands)


def test_a_recording_follows_its_game_through_continue(typed, tmp_path):
    command, lines = GAMES["warband"]
    typed(command, lines, "--seed", 1, "--record", file := tmp_path / "mine.json")
    typed(command, "resign\n", "--continue")
    assert replay(Recording.load(file)).result.reason == "resigned"


def test_a_second_daily_game_is_practice(typed, saves, capsys):
    for _ in range(2):
        typed("battle warband run", "resign\n", "--daily")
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
