"""The menu, help, settings and saves."""

import inspect
import json
import pkgutil
import shutil
import time
from contextlib import suppress
from datetime import datetime
from importlib import import_module
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.color import Color
from textual.events import Resize
from textual.geometry import Size

import tui
from core.battle import load_scenario, load_units
from core.battle.engine.replay import Replay
from core.errors import Refused
from core.store.saves import SaveStore, Snapshot
from tests.driving import SIZES, playing
from tests.games import GAMES
from tests.samples import SAMPLES
from tui.battle.screens.fight import FightPage
from tui.battle.screens.sandbox import SandboxPage
from tui.kit import keys
from tui.kit.page import Page
from tui.kit.palette import Palette
from tui.kit.view import View
from tui.screens.menu import MainMenu
from tui.screens.settings import SettingsPage
from tui.session import Guest
from tui.settings import Settings

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.mark.parametrize("size", SIZES)
async def test_the_menu(snapshot, size):
    async with playing(size=size) as player:
        assert "Continue" not in player.text
        assert player.text == snapshot
        await player.press("q")
    assert player.app.return_code == 0


async def test_help_lists_the_screens_own_keys(snapshot):
    async with playing(GAMES["battle"].screen) as player:
        bindings = player.screen.own_bindings()
        await player.press("?")
        assert all(binding.tooltip in player.text for binding in bindings)
        assert player.text == snapshot
        await player.press("q")
        assert "Battle · Setup" in player.text


async def test_in_a_text_field_the_words_help_and_quit_work():
    async with playing(GAMES["battle"].screen) as player:
        await player.press("S", *"q?")
        assert "> q?" in player.text
        await player.press("backspace", "backspace", *"help", "enter")
        assert "Type a line" in player.text
        await player.press("q", *"quit", "enter")
        assert "Save as" not in player.text
        assert not player.app.store.saves()


@every_game
@pytest.mark.parametrize("depth", ["true", "16", "none"])
async def test_ascii_is_nothing_but_ascii(game, depth):
    async with playing(game.screen, glyphs="ascii", depth=depth) as player:
        await player.press(*game.keys_for(0))
        assert player.text.isascii()
        assert "??" not in player.text


@every_game
async def test_a_small_window_asks_for_room_and_takes_no_moves(game):
    async with playing(game.screen) as player:
        before = player.text
        await player.resize(79, 24)
        await player.press(*game.keys_for(0))
        assert "Make the window larger" in player.text
        await player.resize(80, 24)
        assert player.text == before


async def test_no_frame_is_painted_in_the_old_size_while_the_window_grows():
    sizes = set()

    class Film(Page):
        def paint(self, sheet):
            sizes.add((sheet.width, sheet.height))

    async with playing(Film) as player:
        await player.resize(60, 6)
        player.app.post_message(Resize(Size(100, 30), Size(100, 30)))
        player.app.call_later(player.screen.redraw)  # As a frame's timer would.
        await player.until(lambda: (100, 27) in sizes)
    assert sizes == {(80, 21), (100, 27)}


async def test_settings_take_effect_at_once_and_are_kept(snapshot):
    async with playing(SettingsPage, glyphs=None, depth="16") as player:
        assert player.text == snapshot
        await player.press("left", "down", "right", "down", "left", "down", "enter")
        assert player.text.isascii()
        assert {part.style.bgcolor.number for strip in player.strips for part in strip} == {15}
    async with playing(SettingsPage, glyphs=None) as player:
        for value in ("< ascii >", "< light >", "< 15 a second >", "< on >"):
            assert value in player.text


async def test_released_settings_still_open(saves):
    saves.mkdir()
    shutil.copy(SAMPLES / "settings.json", saves)
    async with playing(SettingsPage, glyphs=None) as player:
        assert "‹ light ›" in player.text
        assert "z back" in player.text


async def test_nonsense_in_the_settings_is_reported_and_kept(saves):
    nonsense = {"theme": [], "frame_rate": 0, "glyphs": "x", "keys": {"back": 3, "help": ",,"}}
    SaveStore(saves).remember("settings", nonsense)
    async with playing(SettingsPage) as player:
        assert "‹ 30 a second ›" in player.text
        assert "? help  q back" in player.text
        assert "settings.json: keys.back: '3' is not a list of keys" in player.words
        await player.press("down", "right")
    assert [json.loads(path.read_text())["content"] for path in saves.glob("*.kept")] == [nonsense]


async def test_a_misspelt_key_is_named_and_the_usual_one_still_works(saves):
    keys = {"back": "z,escpe", "help": "ctrl+g,f1,section_sign"}
    SaveStore(saves).remember("settings", {"keys": keys})
    async with playing(SettingsPage) as player:
        assert "keys.back: unknown key 'escpe'; did you mean 'escape'?" in player.words
        assert "ctrl+g help  q back" in player.text


async def test_help_offers_left_and_right_only_where_a_row_has_values():
    for page, offered in (SettingsPage, True), (MainMenu, False):
        async with playing(page) as player:
            await player.press("?")
            assert ("Change the value" in player.text) == offered


async def test_settings_are_read_like_every_other_file(saves):
    saves.mkdir()
    content = '{" Theme": "Light", "Frame Rate": "15", "reduced_motion": "True", /* mine */}'
    (saves / "settings.json").write_text(f'{{"Format": "1", "content": {content}}}', "utf-16")
    async with playing(SettingsPage) as player:
        assert all(f"‹ {value} ›" in player.text for value in ("light", "15 a second", "on"))
        assert "settings.json" not in player.text


async def test_two_copies_that_change_different_settings_keep_both(saves):
    async with playing(SettingsPage) as first:
        async with playing(SettingsPage) as second:
            await second.press("down", "right")
        await first.press("down", "down", "left")
    assert Settings.recall(SaveStore(saves)) == Settings(theme="light", frame_rate=15)


async def test_a_key_is_remapped_everywhere_and_a_clash_is_swapped_or_refused(snapshot):
    async with playing(SettingsPage) as player:
        await player.press("up", "enter")
        assert player.text == snapshot
        await player.click("Choose")
        await player.press("x")
        assert "x is the only key for: Remove" in player.text
        await player.click("Undo")
        await player.press("o")
        assert "Open is now u." in player.text
        await player.click("Undo")
        await player.press("_")
    async with playing(GAMES["battle"].screen, size=(120, 40)) as player:
        await player.press("enter", "o")
        assert player.screen.lineup.scenario.player
        await player.press("_")
        assert not player.screen.lineup.scenario.player
        assert "_ undo" in player.text
    async with playing(SettingsPage) as player:
        await player.press("up", "enter", "r", "enter")
        assert player.app.settings.keys
        await player.press("r", "down", "enter")
        assert not player.app.settings.keys


async def test_replay_keys_that_were_remapped_for_each_game_still_work(saves):
    old = {"battle.tick_on": "y", "dungeon.move_on": "N", "battle.finish": "E"}
    saves.mkdir(exist_ok=True)
    (saves / "settings.json").write_text(json.dumps({"format": 1, "content": {"keys": old}}))
    units = load_units()
    page = FightPage(Replay(load_scenario("duel", units), units, 1), paused_at=0)
    async with playing(lambda: page) as player:
        await player.press("y", "N", ".", "f")
        assert page.replay.now.tick == 2
        await player.press("E")
        assert page.playback.over


def test_every_action_has_a_plain_key_that_means_nothing_else_on_any_screen():
    names = [name for key in keys.ALL.values() for name in key.names({})]
    assert len(names) == len(set(names))
    assert all(keys.is_plain(key.names({})[0]) for key in keys.ALL.values())
    for module in pkgutil.walk_packages(tui.__path__, "tui."):
        for _, screen in inspect.getmembers(import_module(module.name), inspect.isclass):
            for binding in vars(screen).get("BINDINGS", ()) if issubclass(screen, View) else ():
                if binding.id:
                    assert binding.key == keys.ALL[binding.id].default, screen


@given(st.lists(st.tuples(st.sampled_from(list(keys.ALL)), st.sampled_from("abnqrxzFY1"))))
def test_no_remapping_leaves_an_action_without_a_key_of_its_own(choices):
    keymap = {}
    for id, name in choices:
        with suppress(Refused):
            keymap = keys.remapped(keymap, keys.ALL[id], [name])
    held = [key.names(keymap) for key in keys.ALL.values()]
    assert all(any(map(keys.is_plain, names)) for names in held)
    assert len(set(chain(*held))) == sum(map(len, held))
    assert keys.settled(keymap) == keymap


async def test_a_key_remapped_for_one_game_hides_no_other_action(saves):
    saves.mkdir(exist_ok=True)
    content = {"keys": {"dungeon.look": "n"}}
    (saves / "settings.json").write_text(json.dumps({"format": 1, "content": content}))
    async with playing(lambda: SandboxPage(load_units())) as player:
        await player.press("n")
        assert "No battle has been fought yet" in player.words
        await player.press("i")
        assert "a number, or nothing for a fresh one" in player.words


async def test_the_save_browser_shows_name_game_time_and_progress(saves, snapshot):
    for day, game in enumerate(GAMES, 1):
        made = Snapshot(game, f"Far into {game}", {})
        SaveStore(saves).save(made, "Same name", datetime(2026, 3, day, 9, 30))
    async with playing() as player:
        await player.click("Saves")
        assert player.text == snapshot
        await player.press("x", "enter")
        assert "3 saves" in player.text
        await player.press("x", "down", "enter")
        assert "2 saves" in player.text
        assert "Far into terra" not in player.text


async def test_a_guests_thinking_is_limited_across_connections(saves):
    Guest(saves, thinking_seconds=5).charge(6)
    async with playing(GAMES["battle"].screen, session=Guest(saves, thinking_seconds=5)) as player:
        await player.press("enter", "O", "enter")
        assert "allows 5 seconds of thinking" in player.words


def test_a_guests_allowance_comes_back(saves, monkeypatch):
    guest, later = Guest(saves, thinking_seconds=5), time.time() + 601
    guest.charge(2)
    assert guest.thinking_left() == 3
    monkeypatch.setattr(time, "time", lambda: later)
    assert guest.thinking_left() == 5


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_words_stand_out_from_the_background(theme):
    def luminance(colour):
        parts = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour.get_truecolor()]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    palette = Palette(theme, "true")
    ground = luminance(Color.parse(palette.theme().background))
    hues = "red", "orange", "yellow", "green", "cyan", "blue", "purple", "grey"
    for ink in (palette.text, palette.dim, *map(palette.ink, hues)):
        lighter, darker = sorted((luminance(ink.color), ground), reverse=True)
        assert lighter / darker >= 4.5  # WCAG AA
