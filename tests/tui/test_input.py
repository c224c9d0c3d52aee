"""Input means what the person meant."""

from datetime import datetime
from itertools import pairwise

import pytest
from rich.text import Text
from textual import events

from core.store.saves import SaveStore, Snapshot
from tests.driving import playing
from tests.games import GAMES
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.screen import Editor
from tui.kit import keys
from tui.kit.dialogs import Card, Choice, Pick
from tui.kit.page import Page
from tui.kit.rows import Row
from tui.kit.scroller import Scroller, TextPage
from tui.screens.saves import SaveBrowser


class Race(Page):
    """The second step to the right wins."""

    BINDINGS = [keys.RIGHT.does("step"), keys.DOWN.does("step")]
    steps, chosen = 0, None

    def action_step(self):
        self.steps += 1
        if self.steps == 2:
            rows = [Row(name, lambda name=name: setattr(self, "chosen", name)) for name in "AB"]
            self.app.push_screen(Choice("Won", "", rows, sudden=True))


async def test_a_sudden_box_ignores_the_keys_that_were_on_their_way():
    async with playing(Race) as player:
        race = player.screen
        await player.press("right", "right", "down", "enter", "q")
        assert ("Won" in player.text, race.chosen, race.steps) == (True, None, 2)
        await player.press("down", "enter")
        assert race.chosen == "B"


async def test_a_hand_that_is_still_moving_does_not_move_the_cursor():
    async with playing(Race) as player:
        race, player.app.reaction_seconds = player.screen, 1000
        for key in ("right", "right", "down", "enter"):
            await player.press(key)
        assert race.chosen == "A"


@pytest.mark.parametrize(("seconds_apart", "heard"), [(0.2, True), (0.03, False)])
async def test_tapping_gets_through_in_the_end_but_a_held_key_never(seconds_apart, heard):
    async with playing(Race) as player:
        race, player.app.reaction_seconds = player.screen, 0.35
        race.ignore_keys_under_way()
        presses = [events.Key("right", None) for _ in range(100)]
        for number, key in enumerate(presses):
            key.time = presses[0].time + number * seconds_apart
        strays = [race.is_stray(key, previous) for previous, key in pairwise(presses)]
        assert (strays[0], strays[-1]) == (True, not heard)


async def test_a_paste_outside_a_text_field_does_nothing(saves):
    SaveStore(saves).save(Snapshot("battle", "", {}), "Mine", datetime(2026, 1, 1))
    async with playing(SaveBrowser) as player:
        before = player.text
        await player.paste("boxes\n")
        assert player.text == before


async def test_a_paste_at_a_prompt_is_one_line_that_waits_for_enter():
    async with playing(GAMES["battle"].screen) as player:
        await player.press("S")
        await player.paste("one\r\n\r\n two\x1b[2J\n")
        assert "> one;two?[2J" in player.text
        await player.paste("x" * 50)
        assert "> one;two?[2J " in player.text
        assert "Too long to paste" in player.text
        assert not player.app.store.saves()


async def test_caps_lock_gets_a_hint():
    async with playing(GAMES["dungeon"].screen) as player:
        for key in "WADQ":
            await player.press(key)
            assert f"Is Caps Lock on? The key is a small {key.lower()}." in player.text
        for key in "цЙς":
            await player.press(key)
            assert "Is another keyboard layout on?" in player.text


async def test_the_middle_button_does_nothing():
    async with playing(lambda: Editor(Document.new())) as player:
        for button, unsaved in (2, False), (3, True):
            await player.click(player.screen.pointed_at, button)
            assert player.screen.document.unsaved is unsaved


async def test_the_terminals_cursor_is_on_the_chosen_row_of_the_topmost_screen():
    async with playing() as player:
        for key in "down", "down", "up", "enter":
            await player.press(key)
            assert player.app.cursor_position == player.find("▸")


async def test_escape_goes_back_but_never_quits():
    async with playing() as player:
        await player.press("?", "escape", "escape")
        assert "Press q to quit." in player.text
        assert player.app.return_code is None


class Long(TextPage):
    def lines(self, width):
        return [Text(f"line {number}.") for number in range(100)]


async def test_a_text_page_scrolls_by_keys_and_by_the_wheel():
    async with playing(Long) as player:
        assert "more ↓" in player.text
        await player.mouse(events.MouseScrollDown, (9, 9), button=0)
        await player.until(lambda: "line 0." not in player.text)
        await player.press(*"]" * 9)
        assert ("line 99." in player.text, "more ↓" in player.text) == (True, False)
        await player.press("up")
        assert ("line 98." in player.text, "line 99." in player.text) == (True, False)


async def test_a_log_follows_its_end_unless_it_is_scrolled_back():
    class Log(Page):
        BINDINGS = [keys.MORE.does("add"), keys.UP.does("scroll_back")]
        count = 50

        def body(self):
            yield Scroller(lambda _: [Text(f"line {n}.") for n in range(self.count)], follow=True)

        def action_add(self):
            self.count += 1

        def action_scroll_back(self):
            self.query_one(Scroller).scroll_lines(-1)

    async with playing(Log) as player:
        await player.press(*"+++")
        assert "line 52." in player.text
        await player.press("up", *"+++")
        assert ("line 51." in player.text, "line 52." in player.text) == (True, False)
        assert "newer ↓" in player.text


async def test_a_card_is_picked_by_keys_or_by_mouse(snapshot):
    cards, picked = [Card(name, f"What a {name} does for you.") for name in ("cat", "dog")], []
    async with playing() as player:
        for pick in (lambda: player.press("right", "enter"), lambda: player.click("What a cat")):
            player.app.push_screen(Pick("Pick a pet", cards, picked.append))
            await player.until("Pick a pet")
            assert player.text == snapshot(name="pick")
            await pick()
    assert picked == [2, 1]


async def test_a_first_screen_that_raises_fails_its_test():
    with pytest.raises(ZeroDivisionError):
        async with playing(lambda: 1 / 0):
            pass


@pytest.mark.parametrize("step", ["compose", "on_mount", "paint"])
async def test_so_does_one_that_raises_as_it_appears(step):
    with pytest.raises(ZeroDivisionError):
        async with playing(type("Broken", (Page,), {step: lambda *_: 1 / 0})):
            pass
