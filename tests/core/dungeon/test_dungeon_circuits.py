"""Wires, gates and what they drive."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dungeon import parse_level
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Logic
from tests.core.dungeon.sketch import Trial, calm_numbers, dungeon, sketch

TRUTH = {"or": "-xxx", "and": "--xx", "xor": "-x--", "not": "x---", "co_and": "--xx"}
"""Whether a gate is satisfied by none, one, two and three live wires."""


def lit(game):
    return game.where("light_bulb_on")


@pytest.mark.parametrize("logic", Logic)
@pytest.mark.parametrize("live", range(4))
@pytest.mark.parametrize("kind", ["light_bulb_off", "light_bulb_on", "switch_door", "switch"])
def test_each_gate_counts_its_live_wires(logic, live, kind):
    a, b, c = "+" * live + "." * (3 - live)
    picture = f"..*..@/..{b}../*{a}x{c}*"
    gate = next(
        entity
        for entity in dungeon(picture, x=f"{kind} logic={logic}").summary()["entities"]
        if (entity["x"], entity["y"]) == (2, 2)
    )
    active = gate["type"] == "light_bulb_on" or gate.get("open") or gate.get("on")
    assert bool(active) == (TRUTH[logic][live] == "x")


def test_a_signal_runs_the_whole_wire_within_the_tick_and_ends_with_the_switch():
    game = dungeon("@O_./..+./..++++L").go("r")
    assert (lit(game), len(game.where("wire", on=True))) == ([(6, 2)], 5)
    assert (lit(game.go("r")), game.where("wire", on=True)) == ([], [])


def test_wires_do_not_join_on_the_diagonal_or_through_a_bulb():
    assert lit(dungeon("@*+./...+L")) == []
    assert lit(dungeon("@*+L+L")) == [(3, 0)]


def test_and_wants_every_adjacent_switch():
    assert lit(dungeon("@*x*/.._", x="light_bulb logic=and")) == []
    assert lit(dungeon("@*x*/..*", x="light_bulb logic=and")) == [(2, 0)]


def test_co_and_wants_the_same_tick():
    gate = "light_bulb logic=co_and"
    assert lit(dungeon("@O_+/..+x", x=gate).go("r")) == [(3, 1)]
    assert lit(dungeon("@O_x*", x=gate).go("r")) == []


def test_a_switch_door_is_open_only_while_active_and_no_key_opens_it():
    assert dungeon("@=", carrying="key sun_stone").go("r").at == (0, 0)
    game = dungeon("@O_./..=.")
    assert game.go("rdr").at == (2, 1)
    assert game.go("lur; d").at == (2, 0)


def test_a_mercenary_comes_through_a_gate_that_opens():
    game = dungeon("@O_#/..=#/##.#/.#M#/.###")
    assert game.track("mercenary", ".r") == [(2, 3), (2, 2)]


def test_a_logic_switch_passes_the_signal_on_and_counts_for_the_goal():
    game = dungeon("@O_+x+L", "boulders", x="switch logic=or").go("r")
    assert (lit(game), game.won) == ([(6, 0)], True)


def test_a_loop_never_keeps_itself_alive():
    game = dungeon("@O_./..+./..x+/..+xL", x="switch logic=or")
    assert lit(game.go("r")) == [(4, 3)]
    assert (lit(game.go("r")), game.where("switch", on=True)) == ([], [])


def test_a_circuit_that_cannot_settle_keeps_its_last_state():
    never_on = dungeon("@O../..x+", x="switch logic=not")
    assert never_on.go("r.").where("switch", on=True) == []
    once_on = dungeon("@Ox./..+.", x="switch logic=not")
    assert once_on.go("r").where("switch", on=True) == [(2, 0)]
    assert once_on.go("r").where("switch", on=True) == [(2, 0)]


@pytest.mark.parametrize(("logic", "goes_off"), [("or", True), ("xor", True), ("and", False)])
def test_a_logic_bomb_goes_off_when_its_gate_is_satisfied(logic, goes_off):
    game = dungeon("@O_++x#", x=f"bomb logic={logic}").go("r")
    assert (game.where("wall") == []) is goes_off


def test_a_logic_bomb_keeps_its_logic_when_it_is_carried():
    game = dungeon("@x..../.O_++.", x="bomb logic=and").go("rrrrrd; use bomb; ullllld; r")
    assert game.where("wire", on=True)
    assert game.where("bomb", placed=True, logic="and") == [(5, 1)]


def test_a_logic_bomb_placed_on_a_live_circuit_waits_for_the_next_signal():
    game = dungeon("x@../..../*+..", x="bomb logic=or").go("lrd; use bomb; r.")
    assert game.where("bomb", placed=True) == [(1, 1)]


def test_a_wire_sets_off_a_plain_bomb_and_the_blast_cuts_it():
    game = dungeon(".O_+++@/..../......", carrying="bomb").go("use bomb; ulllllld; r")
    assert game.happened(What.EXPLODED)
    assert game.where("wire") == [(3, 0), (4, 0)]


PARTS = {"1": "or", "2": "and", "3": "xor", "4": "not", "5": "co_and"}
LEGEND = {digit: f"switch logic={logic}" for digit, logic in PARTS.items()}
LEGEND |= {"x": "light_bulb logic=xor", "y": "switch_door logic=co_and", "z": "bomb logic=and"}


@given(
    st.text("..++++*_O12345Lxyz", min_size=24, max_size=24),
    st.text("udlr", max_size=12),
    st.randoms(),
)
def test_circuits_settle_alike_whatever_the_order_in_the_file(tiles, play, random):
    content = sketch("/".join(f"@{tiles}"[row : row + 5] for row in range(0, 25, 5)), **LEGEND)
    shuffled = {"entities": random.sample(content["entities"], len(content["entities"]))}
    one, other = (Trial(parse_level(each), numbers=calm_numbers()) for each in (content, shuffled))
    for step in f".{play}":
        assert one.go(step).summary() == other.go(step).summary()
