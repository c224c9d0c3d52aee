"""The editor's shapes, settings, solver and care for files."""

import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dungeon import load_config, load_level
from core.grid import distance
from tests.core.dungeon.sketch import SAMPLES, sketch
from tests.driving import playing
from tests.tui.dungeon.test_dungeon_editor import ROOM, editing, on_player, things
from tui.dungeon.editor.brush import matching
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.screen import Editor
from tui.dungeon.editor.tools import line

NEW_SAMPLES = SAMPLES / "1.1/dungeon"
TILES = st.tuples(st.integers(-9, 9), st.integers(-9, 9))


def places(player, kind):
    return sorted(thing.at for thing in things(player, kind))


@given(TILES, TILES)
def test_a_line_joins_its_ends_side_by_side(start, end):
    tiles = line(start, end)
    assert (tiles[0], tiles[-1], len(tiles)) == (start, end, distance(start, end) + 1)
    assert all(distance(one, other) == 1 for one, other in pairwise(tiles))


async def test_lines_and_boxes_go_round_the_player_and_are_one_undo_each(write, snapshot):
    async with playing(editing(write(sketch("@")))) as player:
        await player.press("L", "d", "d", "enter", "s", "B", *"ddss")
        assert player.text == snapshot
        await player.press("enter")
        assert (places(player, "wall")[:2], len(things(player, "wall"))) == ([(1, 0), (2, 0)], 10)
        await player.press("B", *"aawwB", "enter")
        assert (3, 2) in places(player, "wall")
        await player.press("u", "u", "u", "U")
        assert places(player, "wall") == [(1, 0), (2, 0)]
        await player.press("L", "s", "q", "enter", "U")
        assert "nothing to redo" in player.text


async def test_a_selection_is_moved_copied_and_erased_with_all_its_fields(write):
    content = sketch(".*k/@..")
    content["entities"][2]["note"] = "mine"
    path = write(content)
    async with playing(editing(path)) as player:
        await player.press("w", "d", "M", "d", "enter", "s", "a", "enter")
        assert "the player stands here" in player.text
        await player.press("d", "s", "+", "s", "enter")
        assert places(player, "boulder") == places(player, "switch") == [(1, 2), (1, 3)]
        await player.press("M", "a", "x", "E", "enter")
    assert json.loads(path.read_text())["entities"][1:] == [
        {"type": "switch", "x": 1, "y": 2},
        {"type": "boulder", "x": 1, "y": 2},
        {"type": "key", "x": 2, "y": 2, "key": 1, "note": "mine"},
    ]


async def test_the_mouse_drags_a_box_and_then_a_selection(write):
    async with playing(editing(write(sketch("@....../" + "......./" * 4 + "......>")))) as player:
        x, y = next((x, y) for x in range(52) for y in range(1, 19) if on_player(player, x, y))
        await player.press("B")
        await player.drag((x + 2, y + 1), (x + 4, y + 2))
        await player.press("M")
        await player.drag((x + 2, y + 1), (x + 4, y + 1))
        await player.drag((x + 2, y + 1), (x + 6, y + 3))
        assert places(player, "wall") == [(1, 2), (2, 2), (3, 3), (4, 3)]


@pytest.mark.parametrize(
    ("typed", "first"),
    [("bou", "boulder"), ("DOOR", "door"), ("hea", "health_potion"), ("ring", "one_ring")],
)
def test_a_brush_is_found_by_the_start_of_a_word(typed, first):
    assert matching(typed)[0].kind == first


async def test_a_brush_and_its_logic_are_chosen_by_typing(snapshot):
    async with playing(editing()) as player:
        await player.press("d", "tab")
        await player.press(*"xor")
        assert player.text == snapshot
        await player.type("q")
        assert "No brush has that name" in player.text
        await player.press("escape", "/")
        await player.type("gate x")
        await player.press("enter")
        assert "Tile 2, 1 Gate 'xor'" in player.text
        assert "|^" in player.text


async def test_a_new_file_gets_its_name_lesson_and_quiet(tmp_path, snapshot):
    path = tmp_path / "new.json"
    async with playing(lambda: Editor(Document.open_or_begin(str(path)))) as player:
        await player.press("C", "enter")
        await player.type("Cellar [b]")
        await player.press("down", "enter")
        await player.type("Go right.")
        await player.press("down", "down", "right")
        assert player.text == snapshot
        await player.press("q", "space", *[" "] * 21)
        assert (player.screen.world.tick, player.screen.world.creatures) == (21, [])
        await player.press("q", "S", "enter")
    level = load_level(path)
    assert (level.name, level.lesson, level.spawns) == ("Cellar [b]", "Go right.", False)


def test_the_old_way_to_keep_creatures_out_shows_as_the_setting(write):
    draft = Document.open(write(sketch("@") | {"Width": 1, "height": "1"})).draft
    assert not draft.spawns
    assert draft.with_spawns(True).content().keys() == {"entities"}


async def test_the_answer_is_watched_and_stepped_through(write, snapshot):
    async with playing(editing(write(sketch(ROOM, "exit")))) as player:
        player.app.settings.reduced_motion = True
        await player.press("t")
        await player.until("Press t to watch.")
        await player.press("t", "right", "right", "left")
        assert player.text == snapshot
        await player.press("+", "+", "space")
        await player.until("over · move 5 of 5")


async def test_a_failed_search_shows_how_far_the_player_gets(write, snapshot):
    async with playing(
        editing(write(sketch("#########/#@.O_.=>#/#...#+###/#########", "exit")))
    ) as player:
        await player.press("t")
        await player.until("Impossible")
        assert "The gate at 6, 1 can never open: no wire or switch touches it." in player.words
        assert player.text == snapshot
        await player.press("d", "enter")
        assert "+ +" not in player.text


async def test_test_play_and_the_solver_follow_the_config(write):
    document = Document.open(write(sketch("@.u.u", "treasure")))
    document.config = load_config(NEW_SAMPLES / "config.json")
    async with playing(lambda: Editor(document)) as player:
        await player.press("t")
        await player.until("The solver wins by the 2023 rules in 4 moves.")
        await player.press("space", "d")
        assert ("2023 rules" in player.text, player.screen.world.won) == (True, False)


async def test_a_file_that_changed_outside_is_not_overwritten_unasked(write):
    path = write(sketch("@.."))
    async with playing(editing(path)) as player:
        await player.press("d", "enter", "E", "enter", "d", "enter", "E", "enter")
        assert len(load_level(path).things) == 3, "its own writing is no outside change"
        await player.press("x")
    outside = path.read_text() + "// mine\n"
    path.write_text(outside)
    async with playing() as player:
        await player.press("enter")
        await player.press("E", "enter")
        assert "That file has changed outside" in player.text
        await player.press("enter")
        assert path.read_text() == outside
        await player.press("S", "enter", "up", "enter")
    assert len(load_level(path).things) == 2


async def test_only_a_touched_draft_has_an_autosave():
    async with playing(editing()) as player:
        await player.press("d", "G", "enter", "n", "d", "x", "C", "q")
        assert player.app.store.saves() == []
        await player.press("enter")
        assert len(player.app.store.saves()) == 1
        await player.press("u")
        assert player.app.store.saves() == []


@pytest.mark.parametrize("name", ["地" * 86, "loop/map.json", "puzzles.xsb"])
async def test_a_path_that_cannot_be_written_is_a_notice(name, tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    async with playing(editing()) as player:
        await player.press("d", "enter", "E")
        await player.paste(str(tmp_path / name))
        await player.press("enter")
        assert "! " in player.text
        assert "unsaved changes" in player.text


def test_the_sample_draft_of_version_2_opens():
    document = Document.from_state(json.loads((NEW_SAMPLES / "draft.json").read_text())["state"])
    assert (document.draft.name, document.config.treasure_goal) == ("Cellar", 2)
    assert (document.unsaved, document.draft.spawns) == (True, False)
