"""What pages and dialogs have in common: keys, help, notices and work in the background."""

import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from string import punctuation
from typing import TypeVar, cast

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Offset
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static
from textual.worker import get_current_worker

from core.batch import Stop, Stopped
from core.errors import BadInput, NotSaved, Refused
from core.store.files import cause
from core.text import plain
from tui.kit import keys
from tui.kit.canvas import SMALLEST, Canvas, Painted
from tui.kit.glyphs import Glyph
from tui.kit.palette import Palette
from tui.kit.shell import Shell
from tui.session import Session

Found = TypeVar("Found")

_ALL_ARROWS = re.compile("↑/↓/←/→|up/down/left/right")


class View(Screen[None]):
    """After every key or click all canvases are redrawn, so an action only changes state.

    An action may raise Refused, BadInput, NotSaved or OSError; the reason is shown.
    """

    ABOUT = ""  # The opening of this screen's help.
    BINDINGS = [
        keys.HELP.does("help", hint="help"),
        keys.BACK.does("back", hint="back"),
    ]

    DEFAULT_CSS = """
    View { layers: body notice cramped; overflow: hidden; }
    View > #cramped {
        layer: cramped; dock: top; width: 100%; height: 100%; display: none;
        content-align: center middle; text-align: center; background: $background;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.notice = Text()
        self._surprised_at: float | None = None
        self._topics: set[str] = set()  # of the jobs under way
        self._acts = 0  # One `acting` may be within another, and only the outermost redraws.
        self._cramped = Static(
            "Triptych needs {}x{}.\nMake the window larger;\nthe game waits.".format(*SMALLEST),
            id="cramped",
        )

    @cached_property
    def shell(self) -> Shell:
        return cast("Shell", self.app)

    @property
    def session(self) -> Session:
        return self.shell.session

    @property
    def palette(self) -> Palette:
        return self.shell.palette

    @property
    def watched(self) -> bool:
        """Is the player looking at this screen? If not, its game should wait."""
        return self.app.screen_stack[-1:] == [self] and not self.shell.cramped

    @property
    def is_first(self) -> bool:
        """Is this the screen that the program started on?"""
        return self.app.screen_stack[1:2] == [self]  # Below it is Textual's empty one.

    @property
    def pointed_at(self) -> Offset | None:
        """The terminal's cursor belongs to the first canvas that asks for it."""
        spots = (canvas.pointed_at for canvas in self.walk_children(Canvas))
        return next((spot for spot in spots if spot is not None), None)

    def about(self) -> Text | str:
        return self.ABOUT

    def glyph(self, glyph: Glyph) -> str:
        return glyph.drawn_in(self.shell.glyph_set)

    def key_name(self, key: keys.Key) -> str:
        """The key as this player has mapped it, for use in a sentence."""
        return keys.shown(key.names(self.shell.settings.keys)[0], self.shell.glyph_set)

    def tell(self, message: str) -> None:
        """Show a line until the next key."""
        self.notice = Text(plain(message), self.palette.good)

    def warn(self, message: str) -> None:
        self.notice = Text(f"! {plain(message)}", self.palette.bold("orange"))

    def redraw(self) -> None:
        """Within `acting` this can wait, since that ends by redrawing."""
        for widget in () if self._acts else self.walk_children(Painted):
            widget.redraw()

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Wrap whatever changes state outside a key's action: a timer, a drag, a reply."""
        self._acts += 1
        try:
            yield
        except (Refused, BadInput) as refusal:
            self.warn(str(refusal))
        except NotSaved as failure:
            self.warn(f"Not saved: {failure}.")
        except OSError as error:
            path = error.filename if self.session.may_use_files else None
            self.warn(f"{path}: {cause(error)}" if path else cause(error).capitalize())
        else:
            if fault := self.shell.store.new_fault():
                self.warn(f"{fault}. This is ignored, and the file is kept.")
        finally:
            self._acts -= 1
        if not self._acts:
            self.redraw()

    def think(
        self, job: Callable[[Stop], Found], done: Callable[[Found], object], topic: str = "think"
    ) -> None:
        """Run `job` in a thread, then `done` with its result. The job should end once `stop()`.

        A new job on the same topic, or leaving the screen, stops it and drops its result.
        """
        session = self.session
        allowed = session.thinking_left()

        def work() -> None:
            worker, began = get_current_worker(), time.thread_time()
            refusal: Exception | None = None

            def stop() -> bool:
                return worker.is_cancelled or time.thread_time() - began > allowed

            try:
                found = job(stop)
            except (Refused, BadInput) as error:
                refusal = error
            except Stopped:
                pass  # `stop()` is true, which is dealt with below.
            session.charge(time.thread_time() - began)
            refusal = session.out_of_thinking() if stop() else refusal

            def finish() -> None:
                if not worker.is_cancelled:
                    self._topics.discard(topic)
                    with self.acting():
                        if refusal:
                            self.thinking_failed(topic)
                            raise refusal
                        done(found)

            self.call_later(finish)

        self.run_worker(work, group=topic, exclusive=True, thread=True)
        self._topics.add(topic)

    def is_thinking(self, topic: str = "think") -> bool:
        return topic in self._topics

    def stop_thinking(self, topic: str = "think") -> None:
        self.workers.cancel_group(self, topic)
        self._topics.discard(topic)

    def thinking_failed(self, topic: str) -> None:
        """A job ended in a refusal: drop whatever was waiting for it."""

    def own_bindings(self) -> list[Binding]:
        """One binding for each action, the screen's own before those it inherits."""
        return list(_bindings_of(type(self)))

    def explained_bindings(self) -> list[Binding]:
        """Those that the help lists."""
        return self.own_bindings()

    def key_names(self, binding: Binding) -> list[str]:
        names = self.shell.settings.keys.get(binding.id or "", binding.key)
        return [keys.shown(name, self.shell.glyph_set) for name in names.split(",")]

    def hint_words(self) -> dict[keys.Key, str]:
        """The keys worth showing now, in order. Those with the same word share a hint."""
        hinted = _hinted_keys(type(self))
        return {key: word for key, action, word in hinted if self.check_action(action, ())}

    def hints(self) -> list[tuple[str, str]]:
        """(keys, word) for the bottom line. Override it to add a hint that names no `Key`."""
        words = self.hint_words()
        named = [(self.key_names(_bound(key))[0], word) for key, word in words.items()]
        return list(_joined_hints(tuple(named)))

    def hint_line(self, width: int) -> Text:
        """As many hints as fit. The last two, help and back, always stay."""
        return _hint_line(tuple(self.hints()), width, self.palette).copy()

    def ignore_keys_under_way(self) -> None:
        """What the keys mean has just changed, and the player cannot have seen that yet."""
        self._surprised_at = Message().time  # On the clock that Textual stamps keys with.

    def is_stray(self, key: events.Key, previous: events.Key | None) -> bool:
        """Was this key meant for what the screen showed before `ignore_keys_under_way`?"""
        if self._surprised_at is None:
            return False
        # A player types on for a moment after a surprise, but a fresh enter, esc or q is meant.
        # After that moment only a key that is held down, and so repeats quickly, is ignored.
        reaction = self.shell.reaction_seconds
        gap = reaction if key.time - self._surprised_at < 3 * reaction else reaction / 4
        typing_on = (
            previous is not None
            and key.time - previous.time < gap
            and (key.key == previous.key or key.key not in ("enter", "escape", "q"))
        )
        if key.time < self._surprised_at or typing_on:
            return True
        self._surprised_at = None
        return False

    def on_key(self, event: events.Key) -> None:
        """A key that no action took."""
        bound = {name for binding in self.own_bindings() for name in self.key_names(binding)}
        if event.key.isupper() and event.key not in bound and event.key.lower() in bound:
            with self.acting():
                self.warn(f"Is Caps Lock on? The key is a small {event.key.lower()}.")
        elif (letter := event.character or "").isalpha() and not _is_latin(letter):
            with self.acting():
                self.warn("Is another keyboard layout on? The keys are Latin letters.")

    def close(self) -> None:
        """Leave this screen. From the one that the program started on, that is quitting."""
        if self.app.screen is not self:
            return
        if not self.is_first:
            self.app.pop_screen()
        elif self.shell.last_key and self.shell.last_key.key == "escape":
            # A slow link can turn the start of an arrow key into an escape.
            self.tell(f"Press {self.key_name(keys.BACK)} to quit.")
        else:
            self.app.exit()

    def answer(self, then: Callable[[], object]) -> None:
        """Close, and do `then` on the screen beneath, which shows any refusal."""
        self.close()
        if isinstance(beneath := self.app.screen, View):
            with beneath.acting():
                then()

    def action_back(self) -> None:
        self.close()

    def action_help(self) -> None:
        self.shell.show_help(self)

    def on_canvas_pressed(self, message: Canvas.Pressed) -> None:
        if self.watched:
            self.notice = Text()
            with self.acting():
                message.press()

    def on_resize(self) -> None:
        if self.shell.cramped and not self._cramped.is_attached:
            self.mount(self._cramped)
        self._cramped.display = self.shell.cramped
        self.redraw()

    def on_screen_suspend(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        with self.acting():
            pass  # Redraws, and reports a note that the screen could not read.


@lru_cache(64)
def _bindings_of(screen: type) -> tuple[Binding, ...]:
    found: dict[str, Binding] = {}
    for kind in screen.__mro__:
        for binding in vars(kind).get("BINDINGS", ()):
            if isinstance(binding, Binding) and binding.id:
                found.setdefault(binding.id, binding)
    return tuple(found.values())


@lru_cache(64)
def _hinted_keys(screen: type) -> list[tuple[keys.Key, str, str]]:
    """Each with its action and its word."""
    return [
        (keys.Key(str(it.id), it.key, it.tooltip), it.action.partition("(")[0], it.description)
        for it in _bindings_of(screen)
        if it.show
    ]


@lru_cache(256)
def _bound(key: keys.Key) -> Binding:
    return key.does("")


@lru_cache(16)
def _joined_hints(named: tuple[tuple[str, str], ...]) -> list[tuple[str, str]]:
    names: dict[str, str] = {}
    for name, word in named:
        between = " " if name in punctuation else "/"
        names[word] = f"{names[word]}{between}{name}" if word in names else name
    return [(_ALL_ARROWS.sub("arrows", name), word) for word, name in names.items()]


@lru_cache(16)
def _hint_line(wanted: tuple[tuple[str, str], ...], width: int, palette: Palette) -> Text:
    hints = list(wanted)
    while len(hints) > 2 and sum(len(key + word) + 3 for key, word in hints) - 2 > width:
        del hints[-3]
    return Text("  ").join(
        Text.assemble((key, palette.key), " ", (word, palette.dim)) for key, word in hints
    )


def _is_latin(letter: str) -> bool:
    return "LATIN" in unicodedata.name(letter[0], "")
