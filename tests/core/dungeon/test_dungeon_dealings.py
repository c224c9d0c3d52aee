"""Recipes, bribes, the sceptre, spawners, goals and refusals."""

import pytest

from core.dungeon.advice import spends_needed_treasure
from core.dungeon.model.commands import parse_command
from core.dungeon.model.events import What
from core.errors import Refused
from tests.core.dungeon.sketch import calm_numbers, dungeon


@pytest.mark.parametrize(
    ("built", "carrying", "left"),
    [
        ("bow", "wood wood arrow arrow arrow", "wood"),
        ("shield", "wood wood treasure key", "key"),
        ("shield", "wood wood key treasure", "treasure"),
        ("shield", "sun_stone wood wood treasure", "sun_stone"),
        ("shield", "sun_stone wood wood key", "sun_stone"),
        ("shield", "wood wood sun_stone", ""),
        ("sceptre", "wood treasure sun_stone", ""),
        ("sceptre", "arrow arrow key sun_stone", ""),
        ("sceptre", "wood sun_stone sun_stone", ""),
        ("midnight_armour", "armour sun_stone", ""),
    ],
)
def test_a_recipe_takes_its_ingredients_and_no_tick(built, carrying, left):
    game = dungeon("@G", carrying=carrying)
    assert built in game.summary()["buildables"]
    game.play(f"build {built}")
    assert (list(game.pack), game.world.tick) == ([*left.split(), built], 0)


@pytest.mark.parametrize(
    ("picture", "carrying", "command", "reason"),
    [
        ("@", "wood arrow", "build bow", "still needs 2 arrows"),
        ("@", "wood treasure", "build shield", "still needs 1 wood"),
        ("@", "wood sun_stone", "build sceptre", "1 treasure, 1 key or 1 sun stone"),
        ("@", "arrow key sun_stone", "build sceptre", "1 wood or 1 arrow"),
        ("@..Z", "armour sun_stone", "build midnight_armour", "no zombie"),
        ("@", "wood", "build sword", "no recipe"),
        ("@", "sword", "use sword", "only potions and bombs"),
        ("@", "", "use bomb", "you have no bomb"),
        ("@", "", "use bmob", "did you mean 'bomb'"),
        ("@.M", "", "interact 2 0", "no treasure"),
        ("@../..M", "treasure", "interact 2 1", "3 tiles away"),
        ("@..M", "sceptre", "interact 3 0", "3 tiles away"),
        ("@.A", "treasure", "interact 2 0", "no One Ring"),
        ("@.A", "one_ring", "interact 2 0", "no treasure"),
        ("@Z", "treasure", "interact 1 0", "there is no mercenary"),
        ("@G", "armour", "interact 1 0", "no weapon"),
        ("@./.G", "sword", "interact 1 1", "next to the spawner"),
        ("@", "", "rewind 1", "no time turner"),
        ("@", "time_turner", "rewind 2", "1 or 5"),
        ("@", "", "interact 1", "interact X Y"),
        ("@", "", "up 3", "write it as 'up'"),
        ("@", "", "rigth", "did you mean 'right'"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(picture, carrying, command, reason):
    game = dungeon(picture, carrying=carrying)
    before = game.to_state()
    with pytest.raises(Refused, match=reason):
        game.play(command)
    assert game.to_state() == before


@pytest.mark.parametrize(
    ("letter", "carrying", "left"),
    [
        ("M", "treasure treasure", "treasure"),
        ("M", "treasure sun_stone", "treasure sun_stone"),
        ("A", "treasure one_ring", ""),
        ("A", "sun_stone one_ring", "sun_stone"),
    ],
)
def test_a_bribe_reaches_two_tiles_and_takes_no_tick(letter, carrying, left):
    game = dungeon(f"@./.{letter}", carrying=carrying).go("interact 1 1")
    assert (list(game.pack.elements()), game.world.tick) == (left.split(), 0)
    assert game.summary()["entities"][0]["ally"]
    with pytest.raises(Refused, match="already on your side"):
        game.play("interact 1 1")


def allies(game):
    return [entity["type"] for entity in game.summary()["entities"] if entity.get("ally")]


def test_the_sceptre_comes_first_and_holds_everyone_for_ten_ticks():
    game = dungeon("@.M" + "." * 30 + "A", carrying="treasure sun_stone sceptre").go("interact 2 0")
    assert allies(game.go("l" * 9)) == ["mercenary", "assassin"]
    assert allies(game.go("l")) == []
    assert list(game.pack) == ["treasure", "sun_stone"]


def test_an_unused_sceptre_keeps():
    assert dungeon("@", carrying="sceptre").go("." * 15).pack == {"sceptre": 1}


def test_a_bribed_ally_outlasts_the_sceptre():
    game = dungeon("M@x.A", carrying="treasure", x="sceptre").go("interact 0 0; r; interact 3 0")
    assert allies(game.go("d" * 10)) == ["mercenary"]


@pytest.mark.parametrize(("carrying", "won"), [("treasure", True), ("sceptre", False)])
def test_a_bribed_enemy_meets_the_goal_and_a_controlled_one_does_not(carrying, won):
    assert dungeon("@.M", "enemies", carrying=carrying).go("interact 2 0").won is won


@pytest.mark.parametrize(("weapon", "uses"), [("sword", 3), ("bow", 2), ("anduril", 3)])
def test_any_weapon_smashes_a_spawner_for_one_use(weapon, uses):
    game = dungeon("@G", "enemies", carrying=weapon).go("interact 1 0")
    assert (game.won, game.uses(weapon), game.world.tick) == (True, [uses], 0)


@pytest.mark.parametrize(
    ("picture", "goal", "play"),
    [
        ("@.>", "exit", "rr"),
        ("@>$", "exit and treasure", "rrl"),
        ("@$$", "treasure", "rr"),
        ("@O_/.O_", "boulders", "rldr"),
        ("@O._/>", "boulders or exit", "d"),
        ("@x/$>", "enemies and (treasure or boulders) and exit", "rldr"),
        ("@", "treasure and boulders and enemies", "."),
    ],
)
def test_a_goal_is_won_by_the_last_command_and_no_sooner(picture, goal, play):
    game = dungeon(picture, goal, x="spider switch")
    assert not game.won
    assert [game.go(step).won for step in play] == [False] * (len(play) - 1) + [True]
    with pytest.raises(Refused, match="you have won"):
        game.play("wait")


def test_a_map_without_a_goal_cannot_be_won():
    assert not dungeon("@>").go("r").won


def test_a_switch_must_stay_on():
    assert not dungeon("@O_./..../...>", "boulders and exit").go("rrddr").won


@pytest.mark.parametrize("spending", ["interact 2 0", "build shield"])
def test_spent_treasure_bars_the_goal_and_is_warned_of(spending):
    game = dungeon("@$.M/.$", "treasure", carrying="wood wood").go("r")
    assert spends_needed_treasure(game.world, parse_command(spending))
    assert not game.go(f"{spending}; d").won
    assert game.where("treasure") == []


def test_treasure_that_no_goal_needs_is_spent_without_a_warning():
    game = dungeon("@.M>", "exit", carrying="treasure")
    assert not spends_needed_treasure(game.world, parse_command("interact 2 0"))


def test_a_win_ends_the_tick_before_anything_spawns():
    game = dungeon("@>../G...", "exit", numbers=calm_numbers(spider_every=10)).go("." * 9 + "r")
    assert game.won
    assert not game.happened(What.SPAWNED)


def test_a_battle_on_the_exit_comes_before_the_goal():
    game = dungeon("@x", "exit", x="exit assassin assassin assassin").go("r")
    assert (game.dead, game.won) == (True, False)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" UP ", "up"),
        ("Use Health Potion", "use health_potion"),
        ("build midnight-armor", "build midnight_armour"),
        ("interact -1, +2", "interact -1 2"),
    ],
)
def test_commands_as_people_type_them(typed, meant):
    assert str(parse_command(typed)) == meant
