"""The time turner, the time portal and the older self."""

import pytest

from core.dungeon.model.events import What
from tests.core.dungeon.sketch import dungeon

HALL = "@t" + "." * 10


@pytest.mark.parametrize("ticks", [1, 5])
def test_a_rewind_takes_the_clock_back_and_leaves_the_player_in_place(ticks):
    game = dungeon(HALL).go(f"rrrrrrr; rewind {ticks}")
    assert (game.world.tick, game.at, game.pack) == (7 - ticks, (7, 0), {"time_turner": 1})
    assert game.where("older_player") == [(7 - ticks, 0)]


def test_no_journey_goes_past_the_start():
    game = dungeon(HALL).go("rr; rewind 5")
    assert (game.world.tick, game.where("older_player")) == (0, [(0, 0)])


def test_the_world_returns_while_health_and_inventory_stay():
    game = dungeon("@t$O../..M").go("rrr.; rewind 5")
    assert (game.health, game.pack) == (111.2, {"time_turner": 1, "treasure": 1})
    assert game.where("mercenary") == [(2, 1)]
    assert (game.where("boulder"), game.where("treasure")) == ([(3, 0)], [(2, 0)])


def test_a_blast_is_undone():
    game = dungeon("..@#/.O_.", carrying="time_turner bomb").go("use bomb; lldr")
    assert game.where("wall") == []
    assert game.go("rewind 1").where("wall") == [(3, 0)]


def test_the_older_self_repeats_the_moves_and_vanishes_at_the_moment_of_departure():
    game = dungeon(HALL).go("rrdrrr; rewind 5")
    assert game.track("older_player", "dddd") == [(2, 0), (2, 1), (3, 1), (4, 1)]
    assert game.go("d").where("older_player") == []
    assert game.happened(What.VANISHED)


def test_the_older_self_picks_up_pushes_and_unlocks():
    game = dungeon("@tkDO..").go("rrrrd; rewind 5; dddd")
    assert (game.where("key"), game.where("door", open=True)) == ([], [(3, 0)])
    assert game.where("boulder") == [(5, 0)]


def test_the_older_self_fights_its_battles_again():
    game = dungeon("@t./.S.").go("rddd; rewind 5")
    assert (game.where("spider"), game.health) == ([(1, 1)], 117)
    assert (game.go("d").where("spider"), game.health) == ([], 117)


def test_the_older_self_skips_what_the_world_no_longer_allows():
    game = dungeon("@t..b").go("rrrr; use bomb; rewind 5; lr")
    assert game.pack == {"time_turner": 1, "bomb": 1}
    assert game.go("dd.").where("bomb") == []


def test_a_time_portal_goes_back_thirty_ticks():
    game = dungeon("@.T").go("." * 38 + "rr")
    assert (game.world.tick, game.at, game.where("older_player")) == (10, (2, 0), [(0, 0)])
    assert game.go("d" + "." * 28).where("older_player") == [(1, 0)]
    assert (game.go(".").where("older_player"), game.world.tick) == ([], 40)


def test_standing_on_a_time_portal_starts_no_second_journey():
    assert dungeon("@T#").go("....r; .r").world.tick == 2


def meeting(carrying="", before=""):
    return dungeon(HALL, carrying=carrying).go(f"rrrrrr; rewind 5; l; {before or '.'}; l")


def test_meeting_the_older_self_is_a_battle():
    game = meeting()
    assert [battle.enemy for battle in game.battles] == ["older_player"]
    assert (game.where("older_player"), game.health) == ([], 120 - 36 - 14.4)


@pytest.mark.parametrize(
    ("carrying", "before", "fights"),
    [
        ("sun_stone", "", False),
        ("midnight_armour", "", False),
        ("invisibility_potion", "use invisibility_potion", False),
        ("armour midnight_armour", "", True),
    ],
)
def test_what_keeps_the_peace(carrying, before, fights):
    game = meeting(carrying, before)
    assert bool(game.battles) is fights
    assert game.where("older_player") == ([] if fights else [game.at])


def test_an_older_self_is_no_enemy_for_the_goal():
    assert dungeon("@t...$", "enemies and treasure").go("rrrr; rewind 5; r").won


TWICE = "rrrrrrrr; rewind 5; dd; rewind 1"


def test_a_second_journey_meets_both_older_selves():
    game = dungeon(HALL).go(TWICE)
    assert (game.world.tick, game.where("older_player")) == (4, [(4, 0), (8, 1)])
    assert game.go("d").where("older_player") == [(5, 0)]
    assert game.go("ddd").where("older_player") == []


def test_a_journey_to_before_an_arrival_sees_that_self_arrive():
    game = dungeon(HALL).go("rrrrrrrr; rewind 1; dd; rewind 5")
    assert (game.world.tick, game.where("older_player")) == (4, [(4, 0)])
    assert game.go("ddd").where("older_player") == [(7, 0), (8, 0)]
    assert game.go("d").where("older_player") == [(8, 1)]


@pytest.mark.parametrize("after", ["ddd", "rewind 5; dd; rewind 5; dddddd"])
def test_saving_in_the_middle_of_a_journey_changes_nothing(after):
    game = dungeon(HALL + "..M").go(TWICE)
    assert game.reloaded().go(after).to_state() == game.go(after).to_state()


def test_undo_takes_back_a_journey():
    game = dungeon(HALL).go("rrr")
    before = game.to_state()
    game.go("rewind 5").undo()
    assert game.to_state() == before
