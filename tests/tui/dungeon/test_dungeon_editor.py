"""The level editor."""

import json

import pytest
from textual.geometry import Offset

from core.dungeon import load_level
from core.dungeon.model.goals import goal_text
from tests.core.dungeon.sketch import sketch
from tests.driving import SIZES, playing
from tui.dungeon.editor.brush import KINDS
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.screen import Editor

ROOM = "#######/#@....#/#....>#/#######"


def editing(path=None):
    return lambda: Editor(Document.open(path) if path else Document.new())


def things(player, kind):
    return [entry.thing for entry in player.screen.draft.entries if entry.thing.kind == kind]


async def choose_brush(player, kind):
    await player.press(
        *"]" * ((KINDS.index(kind) - KINDS.index(player.screen.brush.kind)) % len(KINDS))
    )


@pytest.mark.parametrize("size", SIZES)
async def test_a_new_map(size, snapshot):
    async with playing(editing(), size) as player:
        assert "Tile 1, 1 Player" in player.text
        assert player.text == snapshot


async def test_a_level_is_made_tested_solved_and_written_by_keys(write, tmp_path):
    async with playing(editing(write(sketch(ROOM)))) as player:
        await player.press("d", "d", "enter", "s", *"]]]]", "+", "+", "enter", "a")
        await choose_brush(player, "key")
        await player.press("enter", "G", "enter", "t")
        await player.until("Impossible: no exit can be reached.")
        await player.press("P", "d", "P", "t")
        await player.until("The solver wins on standard in 5 moves.")
        await player.press("space", *"sdddd")
        assert "Victory" in player.text
        await player.press("q", "q", "E", "ctrl+u")
        await player.type(str(tmp_path / "mine"))
        assert "unsaved" not in player.text
    level = load_level(tmp_path / "mine.json")
    pair = [(t.kind, t.at, t.key) for t in level.things if t.key]
    assert (pair, level.goal) == ([("door", (3, 2), "1"), ("key", (2, 2), "1")], "exit")


async def test_portals_are_paired_in_a_colour_of_their_own(write):
    async with playing(editing(write(sketch("@PQP.$")))) as player:
        await player.press("d", "P", "d", "P")
        assert [portal.colour for portal in things(player, "portal")] == ["red", "red", "blue"]
        await player.press("d", "d", "P")
        assert "only a key, a door or a portal" in player.text


@pytest.mark.parametrize("order", [("wall", "wire"), ("wire", "wall")])
async def test_a_wire_passes_through_a_wall_whichever_is_painted_first(order, write):
    async with playing(editing(write(sketch("@.")))) as player:
        await player.press("d")
        for kind in order:
            await choose_brush(player, kind)
            await player.press("enter")
        assert "Tile 1, 0 Wall, Wire" in player.text
        await player.press("x")
        assert "Tile 1, 0 Wire" in player.text


async def test_a_copy_of_a_level_goes_by_its_name():
    async with playing(editing("logic-gates")) as player:
        assert "Editor · Logic gates" in player.text


async def test_the_mouse_paints_a_stroke_and_erases(write):
    async with playing(editing(write(sketch("@......")))) as player:
        x, y = next((x, y) for x in range(52) for y in range(1, 19) if on_player(player, x, y))
        await player.drag((x + 2, y), (x + 10, y))
        assert len(things(player, "wall")) == 5
        assert "Tile 5, 0 Wall" in player.text
        assert on_player(player, x, y), "the map slid as it grew"
        await player.click((x + 4, y), button=3)
        assert [wall.at[0] for wall in things(player, "wall")] == [1, 3, 4, 5]
        await player.press("u", "u")
        assert things(player, "wall") == []
        assert "unsaved" not in player.text


def on_player(player, x, y):
    return player.screen.map.camera.tile_at(Offset(x, y) - player.screen.map.region.offset) == (
        0,
        0,
    )


async def test_the_pen_paints_as_it_moves_and_spares_the_player():
    async with playing(editing()) as player:
        before = len(things(player, "wall"))
        await player.press("d", "d", "D", "a", "a")
        assert len(things(player, "wall")) == before + 2
        assert "the player stands here" in player.text


async def test_a_goal_is_typed_and_a_slip_is_named():
    async with playing(editing()) as player:
        await player.press("G", "up", "enter")
        await player.type("exit and tresure")
        assert "did you mean 'treasure'" in player.text
        await player.press("G", "up", "enter")
        await player.type("EXIT and (treasure or enemies)")
        assert goal_text(player.screen.draft.goal) == "exit and (treasure or enemies)"


async def test_what_the_editor_does_not_know_is_written_back(write):
    content = {
        "author": "someone",
        "Entities": [{"x": "0", "y": 0, "type": "Player", "hat": [1]}],
        "goal-condition": {"goal": "OR", "subgoals": ["exit"], "note": 1},
    }
    path = write(content)
    async with playing(editing(path)) as player:
        await player.press("d", "enter", "E", "enter")
    content["Entities"].append({"type": "wall", "x": 1, "y": 0})
    assert json.loads(path.read_text()) == content


async def test_another_file_is_not_replaced_without_a_question(write):
    other = write("precious", "other.json")
    async with playing(editing()) as player:
        await player.press("E")
        await player.type(str(other))
        assert "That file exists" in player.text
        await player.press("enter")
    assert other.read_text() == "precious"


async def test_a_failed_write_leaves_the_work_unsaved(write):
    async with playing(editing()) as player:
        await player.press("d", "enter", "q", "down", "enter")
        await player.type(str(write("", "plain") / "map.json"))
        assert "Not saved" in player.text
        assert "unsaved changes" in player.text


@pytest.mark.parametrize("key", "qno")
async def test_unsaved_work_brings_a_question(key, snapshot):
    async with playing(editing()) as player:
        await player.press("d", "enter", key)
        assert "This map has unsaved changes" in player.text
        if key == "q":
            assert player.text == snapshot
        await player.press("enter")
        assert "Tile 2, 1 Wall" in player.text


async def test_a_draft_outlives_a_dropped_connection():
    async with playing(editing()) as player:
        await player.press("d", "enter")
    async with playing() as player:
        await player.press("enter", "d")
        assert "Tile 2, 1 Wall" in player.text
        assert "unsaved changes" in player.text
