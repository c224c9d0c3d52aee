"""What helps the player in every Dungeon game: forecasts, travel, hints, the log and progress."""

import json

import pytest

from core.dungeon import Dungeon, load_level, solve
from core.dungeon.forecasts import forecast, likely_killer
from core.dungeon.model.commands import parse_command
from core.dungeon.model.kinds import Kind
from core.dungeon.progress import Endless
from core.errors import Refused
from core.grid import around
from tests.core.dungeon.sketch import WINS, Trial, calm_numbers, commands, dungeon
from tests.driving import playing
from tests.tui.dungeon.test_dungeon_screens import game, level, on, picker
from tui.dungeon.run import Run
from tui.dungeon.screens.play import PlayPage


def style_at(player, text):
    x, y = player.find(text)
    return next(iter(player.strips[y].crop(x, x + 2))).style


async def arrives(player):
    await player.until(lambda: not player.screen.is_travelling)
    await player.press()


def test_a_forecast_is_certain_only_when_the_outcome_is():
    def wins(**options):
        return forecast(dungeon("@H", **options).world, Kind.HYDRA, (1, 0)).wins

    survived = sum(not dungeon("@H", seed=seed).go("r").dead for seed in range(300))
    assert 0 < survived < 30
    assert 0 < wins() < 0.1
    assert 0.5 < wins(carrying="bow midnight_armour shield") < 1
    assert wins(carrying="anduril") == wins(mode="peaceful") == 1


@pytest.mark.parametrize(
    ("picture", "carrying", "killer"),
    [
        ("@H", "", "hydra"),
        ("@H", "anduril", None),
        ("@.x", "", "assassin"),
        ("@P#Px", "", "assassin"),
        ("@#x", "", None),
        ("@A", "", None),
    ],
)
def test_a_deadly_step_is_foreseen(picture, carrying, killer):
    trial = dungeon(picture, carrying=carrying, x="assassin")
    trial.world.player.health = 20 if "x" in picture else 120
    assert likely_killer(trial.world, parse_command("right")) == killer


async def test_the_sidebar_lists_enemies_first_however_full_the_map_is():
    async with playing(on("@?awhbsro$u~>#H#SS", "exit and treasure")) as player:
        assert player.text.index("Enemies") < player.text.index("Goal")
        assert "spider ×2 -3" in player.words
        assert "hydra kills 9" in player.words


@pytest.mark.parametrize("depth", ["true", "256", "16", "none"])
async def test_enemies_stand_out_and_never_look_like_a_key_or_a_door(depth):
    red = {"k": "key key=red", "D": "door key=red", "P": "portal colour=red"}
    async with playing(on("@.#Z#.k.D.P", **red), glyphs="ascii", depth=depth) as player:
        enemy, *others = (style_at(player, text) for text in ("Z ", "kr", "Dr", "Pr", "@ "))
        assert all((enemy.bgcolor, enemy.reverse) != (o.bgcolor, o.reverse) for o in others)


async def test_one_key_collects_and_one_goes_to_the_exit():
    async with playing(on("$.@.w$/k####./#####>", "treasure and exit")) as player:
        await player.press("e")
        await player.until(lambda: not game(player).world.items)
        await arrives(player)
        assert sum(game(player).pack.values()) == 4
        assert "nothing is left within reach. g goes to the exit." in player.text
        await player.press("g")
        await player.until("Victory")


async def test_travel_says_why_it_stopped_and_goes_on():
    async with playing(on("@......>/########/####Z###/########", "exit")) as player:
        await player.press("m", "]", "]", "enter")
        await arrives(player)
        assert "Stopped: the zombie toast is close. c goes on." in player.text
        await player.press("c")
        await player.until("Victory")


async def test_a_hint_names_the_key_and_the_fight_on_its_way():
    async with playing(on("#######/#@..M>#/#######", "exit")) as player:
        await player.press("t")
        await player.until("Hint: go right, to reach the exit. A fight with the mercenary")
        assert "on the way costs 8.8 health." in player.words
    async with playing(on("####/#@G#/####", "enemies", carrying="sword")) as player:
        await player.press("t")
        await player.until("Hint: press enter and destroy the spawner.")


def test_the_log_does_not_fill_up_with_arrivals():
    numbers = calm_numbers(spider_every=2, mercenary_every=5, assassin_chance=0)
    run = Run(dungeon("@" + "." * 40 + "$", mode="peaceful", numbers=numbers))
    for _ in range(14):
        run.play(parse_command("up"))
    assert len(run.game.world.creatures) > 5
    assert [line.text for line in run.log] == ["A new mercenary comes in where you began."]


@pytest.mark.parametrize("reduced", [False, True])
async def test_a_battle_flares_unless_motion_is_reduced(reduced):
    async with playing(on("@S")) as player:
        player.app.settings.reduced_motion = reduced
        calm = style_at(player, "🧙").bgcolor
        page = player.screen
        page.play(parse_command("right"))
        page.map.redraw()
        assert bool(page.map._glow(page.map.scene)) != reduced
        await player.press("space")
        assert style_at(player, "🧙").bgcolor == calm


async def test_a_level_that_nobody_touched_is_not_saved(saves):
    async with playing(level("first-steps")) as player:
        await player.press(*commands(WINS["first-steps"]))
        await player.press("enter")
        assert "Lock and key" in player.text
        assert not list(saves.glob("autosaves/*"))


async def test_a_floor_of_endless_that_was_left_is_resumed():
    async with playing(picker) as player:
        await player.click("Endless")
        await player.until("Endless, floor 1")
        await player.press("space", "space", "q")
        await player.click("Endless")
        await player.click("Go on to floor 1")
        assert game(player).world.tick == 2


def test_digging_stops_when_told_to():
    with pytest.raises(Refused, match="stopped"):
        Endless(1, 40).dig("standard", stop=lambda: True)


@pytest.mark.parametrize(
    ("mode", "shown"), [("Hard", "‹ hard ›"), ("tough", "unknown name 'tough'")]
)
async def test_progress_is_read_as_people_write_it_and_never_lost(saves, mode, shown):
    content = {"mode": mode, "best": {"First Steps": {"Standard": "40"}}}
    saves.mkdir(exist_ok=True)
    (saves / "dungeon.json").write_text(json.dumps({"format": 1, "content": content}))
    async with playing(picker) as player:
        await player.until(shown)
        await player.press("right")
    kept = json.loads((saves / "dungeon.json").read_text())["content"]
    assert kept["best"] == {"first-steps": {"standard": 40}}
    assert len(list(saves.glob("*.kept"))) == (mode == "tough")


async def test_undo_in_a_long_game_from_release_1_waits_without_freezing():
    state = dungeon("@").go("u" * 100).to_state() | {"version": 1, "checkpoints": []}
    async with playing(lambda: PlayPage(Run(Dungeon.from_state(state)))) as player:
        await player.press("u", "u")
        await player.until("tick 98")


def test_the_mire_kills_whoever_wades_in():
    def wades(seed):
        trial = Trial(load_level("the-mire"), seed=seed).go("rddr")
        while not trial.dead and trial.at == (10, 5):
            trial.go("r")
        return trial.dead

    assert all(map(wades, [*range(10), 14, 83]))  # Those two loot a One Ring early.


def test_hired_help_cannot_be_won_without_a_bribe():
    start = Dungeon(load_level("hired-help"), seed=3)
    world = start.world
    caged = [c for c in world.creatures if all(map(world.is_solid, around(c.at)))]
    assert [creature.kind for creature in caged] == ["mercenary"]
    assert "interact {} {}".format(*caged[0].at) in solve(start).commands


async def test_the_cursor_shows_on_a_wall():
    async with playing(on("@#")) as player:
        await player.press("i", "d")
        assert style_at(player, "##").reverse
