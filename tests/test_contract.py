"""What all three games promise."""

import hashlib
import json
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chance import Chance
from core.errors import BadInput, Refused
from core.store.saves import SaveStore, Snapshot
from tests import games

GAMES = games.GAMES | games.MODES
pytestmark = pytest.mark.parametrize("name", GAMES)
seeds = st.integers(0, 2**32)
fewer = settings(max_examples=settings.default.max_examples // 2)


def script(name, seed, length=40):
    chance = Chance(seed)
    return [chance.pick(GAMES[name].COMMANDS) for _ in range(length)]


def play(game, commands):
    for command in commands:
        with suppress(Refused):
            game.play(command)
    return game


@fewer
@given(seed=seeds)
def test_the_same_seed_gives_the_same_game(name, seed):
    one, other = (play(GAMES[name](seed), script(name, seed)) for _ in range(2))
    assert (one.state(), one.result()) == (other.state(), other.result())


def test_other_seeds_give_other_games(name):
    results = [play(GAMES[name](seed), script(name, 0)).result() for seed in range(5)]
    assert any(result != results[0] for result in results)


@fewer
@given(seed=seeds, when=st.integers(0, 40))
def test_saving_and_loading_changes_nothing(tmp_path_factory, name, seed, when):
    store, commands = SaveStore(tmp_path_factory.mktemp("saves")), script(name, seed)
    game, loaded = play(GAMES[name](seed), commands[:when]), GAMES[name](0)
    store.autosave(Snapshot(name, "", game.state()), datetime.now())
    loaded.load(store.load(store.latest_autosave()))
    assert play(loaded, commands[when:]).result() == play(game, commands[when:]).result()


@fewer
@given(seed=seeds)
def test_a_refusal_changes_nothing(name, seed):
    game, accepted = GAMES[name](seed), []
    for command in script(name, seed):
        before = game.state()
        try:
            game.play(command)
            accepted.append(command)
        except Refused:
            assert game.state() == before
    assert game.result() == play(GAMES[name](seed), accepted).result()


def test_a_state_from_a_newer_version_is_refused_as_such(name):
    game = GAMES[name](1)
    with pytest.raises(BadInput, match="newer version"):
        game.load(game.state() | {"version": 99})


def test_recorded_games_go_the_same_on_every_python(name, snapshot):
    results = [play(GAMES[name](seed), script(name, seed, 120)).result() for seed in range(10)]
    digests = [hashlib.sha256(json.dumps(r, sort_keys=True).encode()).hexdigest() for r in results]
    assert [digest[:12] for digest in digests] == snapshot
