"""What every `Game` promises."""

import gc
import hashlib
import json
import pickle
from contextlib import suppress
from datetime import datetime
from types import FunctionType, ModuleType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chance import Chance
from core.descent.stage import Stage
from core.errors import BadInput, Refused
from core.games import KINDS, replay
from core.play.game import Game
from core.play.recording import Recording
from core.store.saves import SaveStore, Slot, Snapshot
from core.terra import Labyrinth
from core.warband.match import Match
from core.warband.seat import Seat
from tests import games

GAMES = {name: game for name, game in (games.GAMES | games.MODES).items() if name != "battle"}
every_game = pytest.mark.parametrize("name", GAMES)
seeds = st.integers(2**20, 2**32)
few = settings(max_examples=settings.default.max_examples // 5)


def script(name, seed, length=40):
    chance = Chance(seed)
    return [chance.pick((games.GAMES | games.MODES)[name].COMMANDS) for _ in range(length)]


def play(player, commands):
    for command in commands:
        with suppress(Refused):
            player.play(command)
    return player


def under_way(name, seed, length=40):
    return play(GAMES[name](seed), script(name, seed, length)).game


def all_of(game):
    return json.dumps([game.report(), game.recording.to_json()])


def test_every_game_is_held_to_it():
    assert {player(1).game.KIND for player in GAMES.values()} == set(KINDS)


@every_game
@few
@given(seed=seeds)
def test_a_refusal_changes_nothing(name, seed):
    player, accepted = GAMES[name](seed), []
    for command in script(name, seed):
        before = json.dumps(player.game.to_state())
        try:
            player.play(command)
            accepted.append(command)
        except Refused:
            assert json.dumps(player.game.to_state()) == before
    assert all_of(player.game) == all_of(play(GAMES[name](seed), accepted).game)


@every_game
@few
@given(seed=seeds, length=st.integers(0, 40))
def test_what_is_legal_is_accepted_and_a_copy_goes_its_own_way(name, seed, length):
    game = under_way(name, seed, length)
    before = all_of(game)
    assert bool(game.waiting_for) != bool(game.result)
    for seat in game.seats:
        assert bool(game.legal(seat)) == (seat in game.waiting_for)
        for command in game.legal(seat):
            game.copy().play(command, seat)
    assert all_of(game) == before


def within(thing):
    """Every object that can be reached from it, but for code."""
    found, queue = {}, [thing]
    for each in queue:
        if id(each) not in found and not isinstance(each, type | FunctionType | ModuleType):
            found[id(each)] = each
            queue += gc.get_referents(each)
    return found.values()


@every_game
def test_a_view_holds_no_secret(name):
    game = under_way(name, seed := 987654321)

    def secrets(thing):
        return [
            each
            for each in within(thing)
            if isinstance(each, Game | Match | Seat | Stage | Labyrinth)
            or (isinstance(each, Chance) and each.state)
            or (isinstance(each, int) and each == seed)
        ]

    assert secrets(game)
    for seat in game.seats:
        assert secrets(game.view(seat)) == []
        assert str(seed) not in json.dumps(game.summary(seat))


@every_game
@few
@given(seed=seeds, when=st.integers(1, 40))
def test_a_save_resumes(tmp_path_factory, name, seed, when):
    store, commands = SaveStore(tmp_path_factory.mktemp("saves")), script(name, seed)
    player, resumed, slot = GAMES[name](seed), GAMES[name](0), Slot(store, name)
    for command in commands[:when]:
        slot.keep(Snapshot(name, "", play(player, [command]).game.to_state()), datetime.now())
    stored = store.load(store.latest_autosave())
    assert json.dumps(stored) == json.dumps(player.game.to_state()), "the order of keys too"
    resumed.game = type(player.game).from_state(stored)
    assert all_of(play(resumed, commands[when:]).game) == all_of(play(player, commands[when:]).game)


@every_game
@few
@given(seed=seeds)
def test_a_recording_repeats(name, seed):
    game = under_way(name, seed)
    recording = Recording.from_json(json.loads(json.dumps(game.recording.to_json())))
    assert all_of(replay(pickle.loads(pickle.dumps(recording)))) == all_of(game)


@every_game
def test_a_recording_that_goes_otherwise_is_refused_with_the_place(name):
    game = under_way(name, 3)
    checks = (*game.recording.checks[:-1], "0" * 8)
    with pytest.raises(BadInput, match=f"{game.STAGE} {len(checks)} does not go as it was"):
        replay(game.recording._replace(checks=checks))


@every_game
def test_a_state_from_a_newer_version_is_refused_as_such(name):
    game = GAMES[name](1).game
    with pytest.raises(BadInput, match="newer version"):
        game.from_state(game.to_state() | {"version": 99})


@pytest.mark.parametrize("name", games.GAMES | games.MODES)
def test_recorded_games_go_the_same_on_every_python(name, snapshot):
    start = (games.GAMES | games.MODES)[name]
    results = [play(start(seed), script(name, seed, 120)).result() for seed in range(10)]
    digests = [hashlib.sha256(json.dumps(r, sort_keys=True).encode()).hexdigest() for r in results]
    assert [digest[:12] for digest in digests] == snapshot
    assert len(set(digests)) > 1
