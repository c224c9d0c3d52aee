"""Fights that are played blow by blow. A picture's corner is at (2, 2)."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chance import Chance
from core.descent import Descent, load_content
from core.descent.commands import Bash, Fire, Throw, parse_order
from core.descent.content import WAYS
from core.descent.fights.aiming import first_aim, targets
from core.descent.fights.fray import Deed, Did
from core.descent.fights.ground import Ground
from core.descent.fights.verbs import after
from core.descent.floors import make_floor
from core.descent.trips import Trip
from core.dungeon.model.kinds import Kind
from core.dungeon.sight import in_sight
from core.errors import BadInput, Refused
from core.grid import around, flood
from core.play.recording import Recording
from tests.core.descent.runs import ARMED, TODAY, Run, arriving, room

BREEDS, RULES = TODAY.creatures, TODAY.descent.fights
few = settings(max_examples=settings().max_examples // 6 + 1)


def lost(run):
    return run.view().fray.terms.full_health - run.view().player.health


def wounds(run):
    return [(foe.kind, foe.breed.health - foe.health) for foe in run.view().foes]


def marks(run):
    return {(t["x"], t["y"]): t["damage"] for t in run.summary()["threats"]}


def test_whoever_steps_up_is_struck_first_and_blows_do_not_weaken():
    assert lost(room("@.M").go("r")) == BREEDS["mercenary"].damage
    run = room("@.M", health=5).go(".r")
    assert (run.view().player.health, wounds(run)) == (3, [("mercenary", 2)])


def test_they_surround_in_the_open_and_queue_in_a_doorway():
    assert room("....../.@.rrr/......").go("." * 5).summary()["forecast"]["wait"] == 3
    assert room("#..../@.rrr/#....").go("." * 5).summary()["forecast"]["wait"] == 1


def test_a_heavy_attack_is_marked_and_hits_whoever_is_there():
    run = room("A..@.Z/......").go(".")
    assert marks(run) == {(x, 2): 3 for x in range(3, 8)}
    assert lost(run.copy().go(".")) == 3
    assert (lost(run.go("d")), ("zombie", 3) in wounds(run)) == (0, True)


def test_a_lunge_that_misses_ends_at_the_wall():
    (boar,) = room("B..@/....").go(".d").view().foes
    assert (boar.at, bool(boar.stunned)) == ((5, 2), True)


def test_an_arrow_needs_a_clear_line_and_a_rangers_comes_back_if_it_kills():
    run = room("@..r.M")
    with pytest.raises(Refused, match="no clear line"):
        run.play("fire 7 2")
    assert run.go("fire 5 2").pack.count("arrow") == 1
    ranger = room("@..r.M", kit="ranger")
    assert ranger.go("fire 5 2").pack.count("arrow") == 2
    assert ranger.go("fire 6 2").pack.count("arrow") == 1


def test_a_bomb_goes_off_a_tick_later_on_everyone_and_breaks_bars():
    run = room("@.=$/.Z##", awake=False).go("throw 3 2")
    assert (lost(run), marks(run)[2, 2]) == (0, RULES.bomb)
    assert (lost(run.go(".")), wounds(run)) == (RULES.bomb, [("zombie", RULES.bomb)])
    assert "treasure" in run.go("fire {} {}; rrr".format(*run.view().foes[0].at)).pack


def test_a_bash_stuns_only_against_something_and_then_a_blow_counts_double():
    assert [(f.at, f.stunned) for f in room("@M...").go("bash right").view().foes] == [((5, 2), 0)]
    run = room("@M.").go("bash right")
    with pytest.raises(Refused, match="bash again in 4 ticks"):
        run.play("bash right")
    assert (wounds(run.go("rr")), lost(run)) == ([("mercenary", 2 + 2 * 2)], 0)
    assert all(foe.stunned for foe in room("@MZ..").go("bash right").view().foes)


def test_a_shove_moves_the_marks_with_the_creature():
    run = room("@O..../....p.").go(".")
    assert (2, 2) in marks(run)
    assert (lost(run.go("bash right")), wounds(run)) == (BREEDS["ogre"].damage, [("ogre", 0)])


@pytest.mark.parametrize(("picture", "play"), [("@0M./....", "r"), ("@0..M/.....", "bash right")])
def test_a_boulder_crushes(picture, play):
    assert room(picture, awake=False).go(play).view().foes == []


@pytest.mark.parametrize(
    ("picture", "play", "left"),
    [
        ("@S./...", "rrr", ["droplet", "droplet"]),
        ("@...S", "fire 6 2; throw 4 2; .", []),
        ("@....C/......", "....", ["rat", "rat", "shaman"]),
        ("@...pr/.....r", "fire 6 2; .", []),
    ],
)
def test_splits_calls_and_bursts(picture, play, left):
    run = room(picture, awake="p" not in picture, boons=("salamander",)).go(play)
    assert sorted(foe.kind for foe in run.view().foes) == left


def test_armour_reach_webs_and_water():
    assert wounds(room("@G").go("r")) == [("golem", 0)]
    assert lost(room("@rL").go(".")) == 1 + 2
    assert room(".@..W").go("..ll").at == (3, 2)
    assert [room("@~..").go("r" * steps).at[0] for steps in (1, 2, 3)] == [3, 3, 4]


def test_only_a_sapper_creeps_up_on_a_sleeper():
    assert lost(room("@......Z", awake=False).go("r" * 7)) > 0
    run = room("@......S/.......r", kit="sapper", awake=False).go("r" * 7)
    assert (lost(run), [foe.asleep for foe in run.view().foes if foe.kind == "rat"]) == (0, [True])


def test_each_bribe_costs_more_even_on_the_next_floor():
    run = room(">@.M/..M.", "treasure treasure", floor=6).go("interact 5 2")
    assert (run.pack, [foe.ally for foe in run.view().foes].count(True)) == (["treasure"], 1)
    enemy = next(foe for foe in run.view().foes if not foe.ally)
    with pytest.raises(Refused, match="costs 2 treasure"):
        run.play("interact {} {}".format(*enemy.at))
    assert Descent.from_state(run.go("l").to_state()).summary()["bribe"] == 2


def test_a_merchant_sells_what_can_be_paid_for_and_first_offers_nothing():
    run = room(">@", "treasure " * 4, floor=2).go("l")
    state = run.summary()
    assert (state["offer"][0], len(state["offer"])) == ("nothing", 4)
    assert [e["wares"] for e in state["entities"] if e["type"] == "exit"] == [state["offer"][1:]]
    assert run.copy().go("pick 1").pack == ["treasure"] * 4
    for number, price in enumerate(state["prices"], 1):
        assert (f"pick {number}" in state["legal"]) == (price <= 4)
        if price <= 4:
            assert run.copy().go(f"pick {number}").pack.count("treasure") == 4 - price
        else:
            with pytest.raises(Refused, match=f"costs {price} treasure"):
                run.play(f"pick {number}")


@pytest.mark.parametrize("name", TODAY.pieces.optional)
def test_each_side_room_is_emptied_as_its_hint_says(name):
    bomb = "throw 4 5; ."
    ways = {"vault": bomb, "armoury": bomb, "cage": bomb, "gate": "urrrrru; bash left"}
    (plan,) = TODAY.pieces.optional[name].plans
    bare = "/".join(plan).translate(str.maketrans("+?abs0O", "@$$$$$0"))
    run = room(re.sub("(?![D])[A-Za-z]", ".", bare)).go(ways.get(name, ""))
    while "explore" in run.legal():
        run.play("explore")
    assert run.pack.count("treasure") == bare.count("$")


@pytest.mark.parametrize(
    ("boon", "picture", "play", "plain", "changed"),
    [
        ("wide_swing", "@M/.Z", "r", [2, 0], [2, 2]),
        ("spear", "@.M", "r", [0], [2]),
        ("briar_mail", "@M", ".", [0], [1]),
    ],
)
def test_a_boon_changes_what_a_move_does(boon, picture, play, plain, changed):
    for boons, expected in ((), plain), ((boon,), changed):
        assert [harm for _, harm in wounds(room(picture, boons=boons).go(play))] == expected


@pytest.mark.parametrize(
    ("boon", "picture", "play", "shows"),
    [
        ("matador", "A..@/....", ".d", lambda fray: fray.foes[0].stunned),
        ("thunder", "@...G", "throw 5 2; .", lambda fray: fray.foes[0].stunned),
        ("barbs", "@...M", "fire 6 2; ..", lambda fray: fray.foes[0].at == (6, 2)),
        ("momentum", "@r", "bash right", lambda fray: not fray.winded),
    ],
)
def test_a_boon_adds_a_trick(boon, picture, play, shows):
    assert shows(room(picture, boons=(boon,)).go(play).view().fray)
    assert not shows(room(picture).go(play).view().fray)


def test_the_first_head_lunges_from_close_by_and_only_a_knight_can_stop_it():
    assert lost(room("@H.").go("..")) == 1 + BREEDS["hydra"].heavy.damage
    assert lost(room("@H.").go(".; bash right")) == 1
    with pytest.raises(Refused, match="too big to shove"):
        room("@H.", kit="ranger").go("bash right")


@pytest.mark.parametrize("kit", TODAY.kits)
@pytest.mark.parametrize("seed", [1, 2])
def test_on_floor_1_each_sign_gives_a_verb_its_use_and_the_potion_needs_the_bomb(kit, seed):
    run, used = Run(TODAY, seed, {"kit": kit}), set()
    for _ in range(60):
        view, said = run.view(), " ".join(getattr(event, "text", "") for event in run.told)
        if verbs := [verb for verb in (Bash, Fire, Throw) if verb.__name__.lower() in said.lower()]:
            while not targets(run.view().fray, verbs[0]):
                run.go(".")
            if verbs[0] is Throw:
                assert not Trip(view.lying(Kind.HEALTH_POTION)).legs(view)
            run.go(f"{first_aim(run.view().fray, verbs[0])}; .")
            used.add(verbs[0])
        elif view.in_danger:
            run.go(run.bot("tactician", "player").command(view))
        elif "explore" in run.legal():
            run.go("explore")
    assert (len(used), lost(run) < 3, "health_potion" in run.pack) == (3, True, True)


def test_stairs_keep_their_promise():
    run = room(">@>", "", floor=5)
    for way, promise in run.view().promises.items():
        floor = make_floor(TODAY, run.seed, 6, way)
        assert Counter(promise.prize) <= Counter(thing.kind for thing in floor.level.things)
        assert promise.danger
        assert Counter(promise.danger) <= Counter(each.kind for each in floor.sleepers)


def test_no_trip_begins_in_danger_and_a_sleeper_is_remembered():
    for line in "explore", "travel 2 2":
        with pytest.raises(Refused, match="the rat could hurt you"):
            room("$.@....r").play(line)
    run = room("r......@.........", awake=False).go("r" * 5)
    assert (run.view().foes, run.where("rat")) == ([], [(2, 2)])
    run = room("Z......@.........", awake=False).go("throw 5 2; rrrrr" + "." * 12)
    assert len(run.where("zombie")) == 1


def test_a_death_names_a_move_that_would_have_lived():
    run = room("A..@/....", "", health=3).go(".")
    dead = run.copy().go(".").summary()
    assert (dead["killed_by"], dead["avoidable"]) == ("archer", {"tick": 1, "command": "down"})
    assert "avoidable" not in room("M@M", "", health=2).go(".").summary()


def test_each_head_is_a_fight_of_its_own_and_changes_the_lair():
    strong = load_content([{"descent": {"kits": {"knight": {"set": {"descent.fights.blow": 90}}}}}])
    run = arriving(10, "", content=strong, options={"kit": "knight"}, boons=("mail",) * 30)
    bot, lairs = run.bot("careful", "player"), {}
    while not run.over:
        run.play(bot.command(view := run.view()))
        for head in (foe for foe in view.foes if foe.breed.massive):
            lairs[head.breed.heavy.shape] = view.fray.ground
    assert (run.over, list(lairs)) == ("won", ["line", "spot", "ring"])
    assert not lairs["line"].water
    assert lairs["spot"].water
    assert lairs["ring"].boulders > lairs["spot"].boulders


@pytest.mark.parametrize("seeds", [1, pytest.param(30, marks=pytest.mark.slow)])
def test_each_floor_brings_a_new_creature_and_its_way_down_is_open(seeds):
    known = set()
    for number in range(1, 11):
        for seed in range(seeds):
            floor = make_floor(TODAY, seed, number, WAYS[(seed + number) % 2])
            solid = Kind.WALL, Kind.BOULDER, Kind.DOOR, Kind.SWITCH_DOOR
            shut = {thing.at for thing in floor.level.things if thing.kind in solid}
            reach = flood([floor.level.start], lambda at, shut=shut: {*around(at)} - shut)
            assert reach.keys() >= {*floor.ends, *(piece.doorstep for piece in floor.pieces)}
            assert {each.kind for each in floor.sleepers} - known
        known |= {kind for kind, breed in BREEDS.items() if breed.from_floor == number}


@given(st.sets(st.tuples(st.integers(0, 8), st.integers(0, 8)), max_size=25), st.integers(1, 8))
def test_whoever_can_aim_at_the_player_is_in_sight(walls, light):
    floor = frozenset((x, y) for x in range(9) for y in range(9)) - walls | {(3, 4)}
    ground = Ground(floor, *[frozenset()] * 4)
    aiming = {at for at in floor if ground.sees((3, 4), at, light)}
    assert aiming <= in_sight((3, 4), light, walls - {(3, 4)})


def a_wild_fight(seed, floor, moves=70):
    """Each view, and a move that is often silly."""
    options = {"tier": str(seed % 5 + 1)}
    tricks = [name for name, boon in TODAY.boons.items() if not boon.price]
    boons = *["mail"] * 9, *(name for bit, name in enumerate(tricks) if seed >> bit & 1)
    run = arriving(floor, f"{ARMED} treasure " * 3, seed, TODAY, options, boons=boons)
    chance = Chance(seed)
    while not run.over and run.stage == floor and (moves := moves - 1):
        view = run.view()
        legs = not view.in_danger and not view.offer and Trip().legs(view)
        steps = [line for line in run.legal() if line != "explore"]
        yield run, view, str(legs[0][0]) if legs else chance.pick(steps)


@few
@given(st.integers(0, 10**6), st.integers(1, 10))
def test_what_is_shown_is_what_happens(seed, floor):
    for run, view, line in a_wild_fight(seed, floor):
        shown, threats = run.summary()["forecast"], marks(run)
        assert threats.keys() <= view.visible
        deeds = [event for event in run.play(line) if isinstance(event, Deed)]
        if view.offer or run.stage != floor:
            return
        foretold = after(view.fray, parse_order(line))
        hurts = [deed for deed in deeds if deed.did is Did.HURT]
        assert sum(deed.amount for deed in hurts) == shown.get(line, foretold.harm)
        assert view.in_danger or not hurts
        assert run.view().player.health == max(foretold.health, 0)
        if line in ("wait", "use health_potion") and not run.over:
            assert sum(deed.amount for deed in hurts if deed.means) == threats.get(run.at, 0)


@pytest.mark.parametrize("hidden", ["A", "O", "W", "L", "C", "p"])
def test_marks_and_forecasts_tell_nothing_of_the_unseen(hidden):
    def shown(letter):
        run = room(f"r.@#{letter}/...#./B..##")
        for line in "fire 6 2", "throw 6 2", "interact 6 2", "wait", "right", "down", "wait":
            try:
                yield [event._replace(id=0) for event in run.play(line) if isinstance(event, Deed)]
            except Refused as refusal:
                yield str(refusal)
            yield run.summary()

    assert list(shown(hidden)) == list(shown("."))


def test_a_run_is_continued_and_replayed_to_the_same_end():
    game = Descent(TODAY, 3, {"kit": "ranger", "tier": "4"})
    bot = game.bot("skirmisher", "player")
    while game.stage < 4 and not game.over:
        game.play(bot.command(game.view()))
        if len(game.commands) % 70 == 0:
            state, game = (
                game.summary(),
                Descent.from_state(json.loads(json.dumps(game.to_state()))),
            )
            assert game.summary() == state
    assert Descent.replay(Recording.from_json(game.recording.to_json())).summary() == game.summary()


def test_kits_and_tiers_are_options():
    assert {Descent(TODAY, seed).start.kit for seed in range(8)} == {*TODAY.kits}
    for options, fault in ({"kit": "rnager"}, "'ranger'"), ({"tier": "6"}, "unknown tier"):
        with pytest.raises(BadInput, match=fault):
            Descent(TODAY, 1, options)
    assert wounds(room("A..@.Z/......", tier=3).go(".d")) == [("zombie", 0), ("archer", 0)]


def test_a_pack_adds_a_creature_and_a_kit():
    wasp, monk = {"name": "wasp", "health": 2}, {"name": "Monk", "about": "", "gift": ["bomb"]}
    content = load_content([{"descent": {"creatures": {"wasp": wasp}, "kits": {"monk": monk}}}])
    assert Descent(content, 1, {"kit": "monk"}).summary()["inventory"] == [{"type": "bomb"}]
    floors = (make_floor(content, seed, 2, "rich") for seed in range(5))
    assert any(each.kind == "wasp" for floor in floors for each in floor.sleepers)


@pytest.mark.parametrize(
    ("section", "fault"),
    [
        ({"creatures": {"slime": {"splits": ["drplet"]}}}, "slime: unknown creature 'drplet'"),
        ({"creatures": {"shaman": {"calls": "hydra"}}}, "only in its lair"),
        ({"creatures": {"rat": {"from_floor": 11}}}, "rat.from_floor: the last is 10"),
        ({"kits": {"knight": {"gift": ["time_turner"]}}}, "unknown gift 'time_turner'"),
        ({"kits": {"knight": {"add": {"descent.light": -5}}}}, "kits.knight: .*light"),
    ],
)
def test_a_pack_that_could_not_be_played_is_refused(section, fault):
    with pytest.raises(BadInput, match=fault):
        load_content([{"descent": section}])


def test_boons_that_would_add_up_past_a_limit_are_not_offered():
    dim = {"name": "Dim", "about": "", "add": {"descent.light": -3}}
    content = load_content([{"descent": {"boons": {f"dim_{n}": dim for n in range(60)}}}])
    offer = room(">@", floor=4, content=content, boons=("dim_0",)).go("l").view().offer
    assert len(offer) == 3
    assert not any(boon.startswith("dim") for boon in offer)
