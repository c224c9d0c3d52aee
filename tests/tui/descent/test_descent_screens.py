"""The Descent's menu, page, end and viewer, played by keys."""

import json
import shutil

import pytest

from core.descent import Descent
from core.play.recording import Recording
from tests.core.descent.runs import CONTENT, drawn, explored
from tests.core.dungeon.sketch import SAMPLES
from tests.driving import SIZES, playing
from tui import games
from tui.descent import entry
from tui.descent.play import DescentPage
from tui.dungeon.screens.picker import LevelPicker

STORED = SAMPLES / "1.1/dungeon"
RECORDING = Recording.load(STORED / "descent-recording.json")


def on(picture, **options):
    return lambda: DescentPage(drawn(picture, **options))


def continued():
    return entry.resume("descent", json.loads((STORED / "descent-save.json").read_text())["state"])


async def walk(player, *keys):
    await player.press(*keys)
    page = next(s for s in player.app.screen_stack[::-1] if isinstance(s, DescentPage))
    await player.until(lambda: not page.is_travelling)
    await player.press()


async def test_it_is_first_in_the_picker_and_continue_finds_the_last_move(snapshot, saves):
    async with playing(lambda: LevelPicker(seed=1)) as player:
        await player.press("enter")
        assert player.text == snapshot
        await player.press("enter", "q")
        assert not list(saves.glob("autosaves/*"))
        await player.press("enter", "right", "space")
        before = player.screen.game.summary()
        await player.press("u", "2", "q")
        assert "▸ Continue" in player.text
        await player.press("enter")
        assert player.screen.game.summary() == before
        assert before["tick"] == 2


@pytest.mark.parametrize(("size", "glyphs"), [(SIZES[0], "ascii"), (SIZES[-1], "emoji")])
async def test_the_screen_in_the_middle_of_a_run(size, glyphs, snapshot):
    async with playing(continued, size, glyphs) as player:
        assert "Floor 4 of 10" in player.text
        assert player.text.isascii() == (glyphs == "ascii")
        assert player.text == snapshot
        await player.press("tab")
        assert "Boons" in player.text


async def test_a_thing_has_one_name_and_one_description_everywhere():
    async with playing(on("@=.Z", carrying="invincibility_potion key")) as player:
        await player.press("d")
        assert ("🚧 bars" in player.text, "gate" in player.text) == (True, False)
        assert "The bars will not move." in player.text
        await player.press("]")
        assert "Zombie. A fight now" in player.text
        await player.press("q", "tab")
        assert "Opens any one door" in player.text
        await player.press("q", "p")
        assert ("enemies flee" in player.words, "on hard" in player.words) == (True, False)


async def test_waiting_while_a_boon_is_due_offers_it_again():
    async with playing(on("@>", floor=3)) as player:
        await player.press("d")
        await player.until("offers a boon")
        player.app.pop_screen()
        await player.press("space")
        assert "offers a boon" in player.text


async def test_light_falls_off_and_remembered_ground_is_dimmer_still():
    async with playing(on("@" + "." * 18 + ">"), (120, 40)) as player:
        await player.press(*"d" * 10)
        x, y = player.find("🧙")

        def brightness(tiles):
            (segment, *_) = player.strips[y - 1].crop(x - 2 * tiles, x + 2)
            return sum(segment.style.color.get_truecolor())

        def ground(row):
            return next(iter(player.strips[row].crop(x, x + 1))).style.bgcolor

        assert brightness(1) > brightness(4) > brightness(9)
        assert ground(y + 5) == ground(-2) != ground(y)  # The unseen is as dark as the page.


async def test_look_tells_nothing_of_the_unseen():
    async with playing(on("M.=@#A/>...##")) as player:
        assert "mercenary zZ" in player.text
        assert "assassin" not in player.text
        await player.press("i", "d", "d")
        assert "You have not seen this tile." in player.text
        await player.press(*"aaaaa")
        assert "leave you 105 of your 120 health. Asleep, until" in player.words


async def test_one_key_explores_and_one_chooses_the_stairs():
    async with playing(on("@..$......>/..........>")) as player:
        await walk(player, "e")
        assert "You pick up the treasure." in player.text
        assert "Stopped: you see stairs. e goes on." in player.text
        await player.press("g")
        assert "The Warrens: quiet and poor" in player.text
        assert "1 room with a prize, and fewer enemies" in player.words
        await walk(player, "down", "enter")
        assert "Floor 2 of 10" in player.text


async def test_hurrying_leaves_the_loot():
    async with playing(on("$.@..........>/##...........>")) as player:
        await walk(player, "g")
        assert "you see stairs" in player.text
        assert player.screen.game.pack == []


async def test_exploring_twice_fights_whoever_is_in_the_way():
    async with playing(on(">@M$", guards=[(4, 2)])) as player:
        await player.press("e")
        assert "The mercenary is in the way. e fights it" in player.text
        await walk(player, "e")
        assert "You beat the mercenary and lose 15 health." in player.text


async def test_a_stop_says_when_a_bribe_is_possible():
    async with playing(on("@......M$/>>#######", carrying="treasure")) as player:
        await walk(player, "e")
        await walk(player, "e")
        assert "the mercenary is close. enter bribes it, and e goes on." in player.text


async def test_a_room_that_was_passed_by_is_offered_beside_the_stairs(snapshot):
    game = explored(Descent(CONTENT, 179157))
    async with playing(lambda: DescentPage(game)) as player:
        await player.press("e")
        assert "g goes on, or back to 3 rooms." in player.text
        await player.press("g")
        assert player.text == snapshot


async def test_the_menus_begin_on_what_is_best():
    pack = "health_potion bomb armour sun_stone wood wood"
    for health, first in (100, "Bomb"), (40, "Health potion"):
        async with playing(on("@.>", carrying=pack, health=health)) as player:
            await player.press("p")
            assert first in player.screen.list.current.label
            await player.press("q", "b", "enter")
            assert "You build the midnight armour." in player.text


async def test_allies_are_seen_to_stay_behind_and_g_says_what_it_will_do():
    async with playing(on(">@.M/>...", carrying="treasure")) as player:
        assert "g go to" in player.text
        await player.press("enter", "enter", "a")
        assert "Your allies stay behind." in player.text
        assert "g hurry" in player.text


async def test_a_boon_is_picked_from_three_and_can_be_put_off(snapshot):
    async with playing(on("@>", floor=3)) as player:
        await player.press("d")
        assert player.text == snapshot
        await player.press("q")
        await player.press("a")
        await player.press("right", "enter")
        assert "You take the boon" in player.text
        assert "Floor 4 of 10" in player.text


async def test_weapons_are_changed_from_the_use_menu():
    async with playing(on("@>", carrying="sword bow")) as player:
        await player.press("p", "enter")
        assert "You ready the bow." in player.text


async def test_death_asks_first_and_ends_with_score_route_and_best_runs(snapshot, saves):
    saves.mkdir(exist_ok=True)
    shutil.copy(STORED / "descent-records.json", saves / "descent.json")
    async with playing(on("@$.A>", health=20, guards=[(5, 2)])) as player:
        assert "kills you" in player.text
        await player.press("d", "d", "d")
        await player.press("down", "enter")
        assert "Killed by an assassin on floor 1" in player.text
        assert not list(saves.glob("autosaves/*"))
        await player.press("enter")
        for text in "Score 25", "treasure 25", "Your best runs", "25 floor 1  this run":
            assert text in player.text
        assert player.text == snapshot
    assert json.loads((saves / "descent.json").read_text())["content"]["runs"] == 2


async def test_a_daily_run_keeps_its_seed_to_itself():
    state = Descent(CONTENT, 987654, {"daily": "2026-01-02"}).to_state()
    async with playing(lambda: entry.resume("descent", state)) as player:
        assert "daily 2026-01-02" in player.text
        assert "987654" not in player.text + player.screen.keeper.snapshot().progress


async def test_the_viewer_steps_both_ways_and_follows_a_growing_run(snapshot):
    def part(count):
        return RECORDING._replace(commands=RECORDING.commands[:count])

    def live():
        viewer = games.viewer(part(60))
        viewer.follow(part(60))
        return viewer

    async with playing(live) as player:
        viewer = player.screen
        assert "live" in player.text
        viewer.follow(part(70))
        await player.press(*["left"] * 3)
        assert "move 67 of 70" in player.text
        assert viewer.played.game.summary() == Descent.replay(part(67)).summary()
        assert player.text == snapshot
        viewer.follow(part(None))
        assert viewer.controls.position == 67
        await player.press("]")
        await player.until("paused")
        assert (viewer.played.game.view().floor, viewer.played.game.view().floor_tick) == (2, 0)
        viewer.controls.end()
        assert viewer.status().startswith("skipping"), "a long skip leaves room for keys"
        await player.until(lambda: viewer.played.game.over)
        await player.press("enter")
        assert "The end" in player.text


def test_run_prints_a_state_for_every_line_and_replay_gives_the_last(triptych, tmp_path):
    file = tmp_path / "run.json"
    lines = "explore\nundo\nwait\n"
    out = triptych(
        "dungeon", "descent", "run", "--seed", 1, "--json", "--record", file, stdin=lines
    )
    first, explored, refused, last = map(json.loads, out.out.splitlines())
    assert {
        "floor": 1,
        "tick": 0,
        "score": 0,
        "over": None,
        "refused": None,
    }.items() <= first.items()
    assert len(explored["entities"]) > len(first["entities"])
    assert refused == explored | {"refused": "the Descent has no undo"}
    assert json.loads(triptych("replay", file, "--json").out) == last


def test_run_for_people_draws_what_is_in_sight(triptych, snapshot):
    out = triptych("dungeon", "descent", "run", "--seed", 1, stdin="explore\n").out
    assert "You stop: there is something to try here." in out
    assert out == snapshot


def test_match_counts_wins_and_last_floors(triptych):
    options = "--bot", "rusher", "--games", 1, "--seed", 1, "--jobs", 1, "--json"
    result = json.loads(triptych("dungeon", "descent", "match", *options).out)
    assert (result["games"], result["wins"]) == (1, 0)
    assert 2 <= result["floors"][0] <= 9
