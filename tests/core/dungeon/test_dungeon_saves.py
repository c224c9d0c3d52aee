"""Saving, loading and undo."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dungeon import Dungeon, history, load_level
from core.dungeon.model.kinds import Mode
from core.errors import BadInput, Refused
from tests.core.dungeon.damage import damaged
from tests.core.dungeon.sketch import SAMPLES, Trial, calm_numbers, commands, dungeon

EVERYTHING = load_level(SAMPLES / "dungeon-map.json")
STATE = json.loads((SAMPLES / "dungeon-save.json").read_text())["state"]["game"]
LINES = st.lists(
    st.sampled_from(
        [
            *commands("udlr.rd") * 3,
            *("use bomb", "use invisibility_potion", "use invincibility_potion", "build shield"),
            *("interact 2 1", "interact 4 2", "rewind 1", "rewind 5"),
        ]
    ),
    min_size=15,
    max_size=50,
)
GAMES = st.builds(Trial, st.just(EVERYTHING), st.sampled_from(Mode), st.integers(0, 99))


def tried(game, lines):
    for line in lines:
        with suppress(Refused):
            game.play(line)
    return game


@given(GAMES, LINES, LINES)
def test_saving_and_loading_at_any_tick_changes_nothing_that_follows(game, before, after):
    loaded = tried(game, before).reloaded()
    for line in after:
        assert tried(loaded, [line]).to_state() == tried(game, [line]).to_state()


@given(GAMES, LINES)
def test_a_refused_command_changes_nothing(game, lines):
    for line in lines:
        before = game.to_state()
        try:
            game.play(line)
        except Refused:
            assert game.to_state() == before


@given(GAMES, LINES, st.booleans())
def test_undo_retraces_every_state_even_after_loading(game, lines, reload):
    def state():
        return game.to_state() | {"checkpoints": None}  # They only make undo quicker.

    states = {0: state()} | {tried(game, [x]).moves: state() for x in lines}
    game = game.reloaded() if reload else game
    while game.moves:
        game.undo()
        assert state() == states[game.moves]
    with pytest.raises(Refused, match="nothing to undo"):
        game.undo()


def test_undo_reaches_past_the_load_of_a_long_game():
    game = dungeon("@.Z").go("u" * 70).reloaded().go("ll")
    for _ in range(5):
        game.undo()
    assert game.to_state() == dungeon("@.Z").go("u" * 67).to_state()


@pytest.fixture
def ticks_played(monkeypatch):
    played, after = [], history.after
    monkeypatch.setattr(history, "after", lambda *args: played.append(1) or after(*args))
    return played


def test_undo_after_a_load_replays_little_and_reaches_the_start(ticks_played):
    game = dungeon("@.Z", mode="peaceful")
    worlds = [game.go(step).to_state()["world"] for step in "ul" * 150]
    game = game.reloaded()
    ticks_played.clear()
    game.undo()
    assert len(ticks_played) <= 16
    for world in reversed(worlds[:-1]):
        assert game.to_state()["world"] == world
        game.undo()
    assert game.moves == 0
    assert len(ticks_played) < 10 * len(worlds)


def test_a_long_save_without_checkpoints_is_replayed_by_its_first_undo_only(ticks_played):
    state = dungeon("@.Z").go("u" * 200).to_state() | {"version": 1}
    del state["checkpoints"]
    game = Trial.from_state(state)
    game.undo()
    ticks_played.clear()
    game.undo()
    assert game.at == (0, -198)
    assert len(ticks_played) < 16


def test_a_long_game_keeps_few_worlds():
    moment, kept = dungeon("@").go("." * 2000).now, 0
    while moment:
        moment, kept = moment.before, kept + moment.has_world
    assert kept <= 32


def test_a_save_keeps_its_own_numbers():
    game = dungeon("@M", numbers=calm_numbers(player_attack=4)).reloaded()
    assert game.go("r").health == 112


def test_a_save_opens_as_it_was_when_its_commands_now_lead_elsewhere():
    state = dungeon("@t..").go("rrr").to_state()
    state["world"]["player"]["health"] = 50
    game = Trial.from_state(state)
    assert (game.at, game.health) == ((3, 0), 50)
    with pytest.raises(Refused, match="nothing to undo"):
        game.undo()
    game = game.go("dd; rewind 5").reloaded()
    assert (game.world.tick, game.where("older_player"), game.moves) == (3, [(3, 0)], 6)


def test_the_sample_save_still_opens_and_plays():
    game = Trial.from_state(STATE)
    assert json.loads(json.dumps(game.to_state()))["world"] == STATE["world"]
    assert game.where("older_player")
    assert game.go("..").world.tick == STATE["world"]["tick"] + 2


def test_a_newer_save_is_refused_as_such():
    with pytest.raises(BadInput, match="newer version"):
        Dungeon.from_state(STATE | {"version": 4})


@given(damaged(STATE))
def test_a_damaged_save_is_refused_or_plays(state):
    with suppress(BadInput):
        game = tried(Trial.from_state(state), commands("rd.; use bomb; rewind 1; build bow; llu.."))
        assert game.reloaded().summary() == game.summary()
