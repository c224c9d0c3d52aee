"""What the Descent adds to the Dungeon's rules."""

import pytest

from core.descent.events import News
from core.dungeon.forecasts import forecast
from core.errors import Refused
from tests.core.descent.runs import CONTENT, drawn


def test_health_and_pack_go_down_the_stairs():
    run = drawn("@sM>>").go("rr")
    health = run.view().player.health
    run.go("r")
    assert health < 115
    assert (run.view().floor, run.view().way, run.view().tick) == (2, "quiet", 3)
    assert run.view().player.health == health + CONTENT.descent.rest
    assert run.summary()["inventory"][0] == {"type": "sword", "uses": 3}


def test_each_stairs_tell_what_lies_below_and_lead_there():
    run = drawn(">@>")
    told = {e["x"]: e["below"] for e in run.summary()["entities"] if e["type"] == "exit"}
    assert told == {2: "quiet", 4: "rich"}
    quiet, rich = run.copy().go("l"), run.copy().go("r")
    assert (quiet.view().way, rich.view().way) == ("quiet", "rich")
    assert (quiet.summary()["score"], rich.summary()["score"]) == (100, 150)


def test_death_ends_the_run():
    run = drawn("@A>", health=10).go("r")
    summary = run.summary()
    assert (summary["over"], summary["killed_by"], summary["legal"]) == ("dead", "assassin", [])
    with pytest.raises(Refused, match="the run is over"):
        run.play("wait")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("undo", "has no undo"),
        ("pick 1", "no boon is due"),
        ("pick", "write it as 'pick N'"),
        ("explor", "did you mean 'explore'"),
        ("travel 90 90", "no clear way"),
        ("ready wood", "only a weapon"),
        ("ready sword", "you have no sword"),
        ("explore", "nothing is left"),
    ],
)
def test_refusals_name_their_cause(line, reason):
    with pytest.raises(Refused, match=reason):
        drawn("@.>").play(line)


def test_a_boon_is_due_after_the_third_floor_and_lasts():
    run = drawn("@>", floor=3, health=50).go("r")
    assert run.summary()["legal"] == ["pick 1", "pick 2", "pick 3"]
    with pytest.raises(Refused, match="pick a boon first"):
        run.play("left")
    boon = run.view().offer[1]
    assert (run.go("pick 2").view().floor, run.view().boons) == (4, (boon,))


@pytest.mark.parametrize("boon", CONTENT.boons)
def test_every_boon_changes_the_rules_on_every_floor(boon):
    assert all(
        CONTENT.rules_for(floor, (boon,)) != CONTENT.rules_for(floor, ()) for floor in (4, 7, 10)
    )


def test_boons_change_what_is_carried():
    def taking(boon):
        run = drawn("@>", floor=3, health=50, carrying="sword")
        run._offers = dict.fromkeys(run._offers, (boon,))
        return run.go("r; pick 1")

    rest = CONTENT.descent.rest
    stronger = taking("ox_blood").view().surroundings
    assert (stronger.player.health, stronger.difficulty.health) == (80 + rest, 150)
    assert taking("whetstone").summary()["inventory"] == [{"type": "sword", "uses": 7}]
    assert taking("hourglass").summary()["inventory"][1] == {"type": "time_turner", "uses": 6}


@pytest.mark.parametrize(("boons", "allies"), [((), 0), (("captain",), 1)])
def test_allies_follow_only_a_captain(boons, allies):
    run = drawn(">@.M", carrying="treasure", boons=boons).go("interact 5 2; l")
    assert sum(creature.bribed for creature in run.view().creatures) == allies


def test_a_time_turner_runs_out():
    run = drawn("@t........>").go("rrrr")
    for _ in range(3):
        assert "rewind 1" in run.summary()["legal"]
        run.go("r; rewind 1")
    assert run.pack == []


def test_the_weapon_that_is_readied_is_used():
    run = drawn("@Z>", carrying="sword bow")
    assert "ready bow" in run.summary()["legal"]
    assert run.go("ready bow; r").told[1].gear == ("bow",)
    assert run.view().tick == 1


def test_a_sleeper_wakes_when_the_player_comes_near_but_a_guard_never():
    run = drawn("@......M>").go("rr")
    assert (run.where("mercenary"), run.news()) == ([(9, 2)], [])
    assert run.go("r").news() == [News.WOKE]
    assert run.go(".").where("mercenary") == [(8, 2)]
    assert drawn("@.A>", guards=[(4, 2)]).go("r...").where("assassin") == [(4, 2)]


@pytest.mark.parametrize("picture", ["@.........../###########./>...........", "@#>/..."])
def test_hunters_come_on_time_and_never_in_sight(picture):
    run = drawn(picture)
    while run.view().hunters_in > 1:
        assert not run.go(".").view().creatures
    assert run.go(".").news()[0] is News.HUNTER_CAME
    assert not run.view().creatures
    assert run.go("." * 25).view().player.health < 120


def test_a_hunter_comes_in_at_the_entrance():
    run = drawn("@.........../###########./>...........").go("r" * 11 + "dd")
    run.go("." * run.view().hunters_in)
    assert [creature.at for creature in run._stage.world.creatures] == [(2, 2)]


@pytest.mark.parametrize(
    ("picture", "play", "kind", "way_down"),
    [
        ("@O.#/##.#/##.>", "r", "boulder", "rddr"),
        ("@b.>", "r; use bomb; l", "bomb", "rrr"),
        ("@k.D.T/>#####", "." * 40 + "rrrrr", "door", "use invisibility_potion; llllld"),
    ],
)
def test_whatever_would_shut_the_player_in_crumbles(picture, play, kind, way_down):
    run = drawn(picture, carrying="invisibility_potion").go(play)
    assert kind in [getattr(event, "kind", "") for event in run.told if hasattr(event, "news")]
    assert run.go(way_down).view().floor == 2


def test_a_boulder_that_leaves_a_way_round_stays():
    assert drawn("@O../...>").go("r").where("boulder") == [(4, 2)]


def test_a_time_portal_works_once():
    run = drawn("@.T/>..").go("." * 40 + "rr")
    assert (run.view().tick, run.where("time_travelling_portal")) == (12, [])
    assert run.go("lr").view().tick == 14


def test_only_a_zombie_in_sight_bars_midnight_armour():
    assert drawn("@>#Z", carrying="armour sun_stone").go("build midnight_armour").pack == [
        "midnight_armour"
    ]
    with pytest.raises(Refused, match="no zombie"):
        drawn("@>.Z", carrying="armour sun_stone").play("build midnight_armour")


def test_the_boss_takes_three_deaths_and_one_potion_is_worth_one():
    run = drawn("@H....", floor=10, carrying="invincibility_potion " * 3, health=30)
    boss = run.view().enemies[0]
    assert forecast(run.view().surroundings, boss.kind, boss.at).wins == 0
    for heads in 2, 1, 0:
        run.go("use invincibility_potion")
        while run.view().heads > heads:
            run.go("r" if run.view().enemies[0].at > run.at else "l")
        assert run.view().player.invincible == 0 or run.over
    assert run.over == "won"
    assert run.view().score.victory == 1000 + 3 * 30


def test_a_blast_takes_a_head_and_a_rewind_gives_it_back():
    run = drawn("......H/@O_..../.......", floor=10, carrying="bomb time_turner")
    run.go("drrru; use bomb; dlllu")
    while run.view().enemies[0].at[0] > 6:
        run.go(".")
    assert (run.go("r").view().heads, run.news()[-1]) == (2, News.LOST_HEAD)
    assert run.go("rewind 1").view().heads == 3


def test_explore_fetches_what_it_sees_and_takes_no_stairs():
    run = drawn("@.........$....>")
    while "explore" in run.summary()["legal"]:
        run.go("explore")
    assert (run.pack, run.view().floor) == (["treasure"], 1)
    assert run.go("travel 17 2").view().floor == 2


def test_explore_spends_no_key_and_starts_no_fight():
    run = drawn("$D@.A$", carrying="key", guards=[(6, 2)]).go("explore")
    with pytest.raises(Refused, match="the assassin is in the way"):
        run.play("explore")


def test_travel_leads_through_portals_that_are_known():
    run = drawn("@P.=.P.>", legend={"=": "switch_door"}, boons=("lantern",)).go("travel 8 2")
    assert (run.at, run.view().tick) == ((8, 2), 1)
