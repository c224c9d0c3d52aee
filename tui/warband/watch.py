"""Watching someone's match, recorded or live, with rewind."""

from collections.abc import Sequence

from rich.text import Text

from core.play.recording import Recording
from core.warband.army import Band
from core.warband.game import PLAYER, Warband
from core.warband.view import PublicView, SeatView
from tui.battle import keys as battle_keys
from tui.battle.billing import YOU
from tui.kit import keys
from tui.warband import wording
from tui.warband.fights import new_fight, past_fight
from tui.warband.review import ReviewPage
from tui.warband.shop.camp import CampPage

STEP_SECONDS = 0.9


class WatchPage(CampPage):
    """Goes through a list of views. At its end it waits for `show` to bring more."""

    ABOUT = (
        "The match plays by itself, with each fight in its turn, or is stepped through with the "
        "arrows. While you look around it waits, and the arrows move the cursor: whatever that is "
        "on explains itself."
    )
    BINDINGS = [
        keys.GO.does("pause", "Pause, or go on", "pause"),
        keys.LEFT.does("step(-1, 0)", "One command back, or on; or move the cursor", "step"),
        keys.RIGHT.does("step(1, 0)", "One command back, or on; or move the cursor", "step"),
        keys.UP.does("step(0, -1)", "A round back, or on; or move the cursor"),
        keys.DOWN.does("step(0, 1)", "A round back, or on; or move the cursor"),
        battle_keys.TICK_BACK.does("wind(-1)", "One command back, or on"),
        battle_keys.TICK_ON.does("wind(1)", "One command back, or on"),
        keys.PREVIOUS.does("round(-1)", "A round back, or on", "round"),
        keys.NEXT.does("round(1)", "A round back, or on", "round"),
        keys.SWITCH.does("jump", "Look around: to the next unit or relic", "look"),
        battle_keys.REPLAY.does("last_fight", hint="last fight"),
    ]

    def __init__(self, views: Sequence[SeatView | PublicView], names: wording.Names) -> None:
        super().__init__()
        self._views, self._names = [_as_seat(view) for view in views], names
        self.index, self.paused = 0, False
        self._looking = False  # Then the arrows move the cursor, and the match waits.

    @property
    def view(self) -> SeatView:
        return self._views[self.index]

    @property
    def names(self) -> wording.Names:
        return self._names

    def show(self, views: Sequence[SeatView | PublicView]) -> None:
        """The whole list anew. An undo may have shortened it."""
        self._views = [_as_seat(view) for view in views]
        self.index = min(self.index, len(views) - 1)
        if self.is_mounted:
            self.redraw()

    def to_the_end(self) -> None:
        self.index = len(self._views) - 1

    def on_mount(self) -> None:
        self.set_interval(STEP_SECONDS, self._tick)

    def status(self) -> str:
        paused = "paused · " if self.paused else ""
        return f"{paused}step {self.index + 1} of {len(self._views)}"

    def caption(self) -> Text | str:
        view, names = self.view, self.names
        if view.over:
            return Text(wording.match_result(view.public, view.seat, names), self.palette.title)
        before = self._views[max(0, self.index - 1)]
        if before is not view and before.public == view.public and view.shop:
            return wording.deed(before, view)
        last = view.public.last
        return wording.fight_result(last, view.seat, names) if last else "Both are shopping."

    def hints(self) -> list[tuple[str, str]]:
        if self._looking:
            ways = (keys.SWITCH, "next"), (battle_keys.REPORT, "details"), (keys.BACK, "done")
            return [("arrows", "look around"), *((self.key_name(key), word) for key, word in ways)]
        words = {"pause": "go on"} if self.paused else {}
        return [(key, words.get(word, word)) for key, word in super().hints()]

    def _tick(self) -> None:
        if self.paused or self._looking or not self.watched or self.index == len(self._views) - 1:
            return
        with self.acting():
            fights = len(self.view.public.winners)
            self._go_to(self.index + 1)
            if len((view := self.view).public.winners) > fights:
                self.app.push_screen(new_fight(view.public, view.seat, self.names, lambda: None))

    def _go_to(self, index: int) -> None:
        """The cursor goes to the unit that has changed, which then explains itself."""
        before, self.index = self.view, max(0, min(index, len(self._views) - 1))
        self._looking = False
        if before.public == self.view.public:
            for soldier in set(self.view.band.soldiers) - set(before.band.soldiers):
                self.cursor.point_at(soldier.at)

    def action_pause(self) -> None:
        self.paused, self._looking = not (self.paused or self._looking), False

    def action_step(self, dx: int, dy: int) -> None:
        if self._looking:
            super().action_step(dx, dy)
        elif dx:
            self.action_wind(dx)
        else:
            self.action_round(dy)

    def action_jump(self) -> None:
        self._looking = True
        super().action_jump()

    def action_back(self) -> None:
        if not self._looking:
            super().action_back()
        self._looking = False

    def action_wind(self, step: int) -> None:
        self.paused = True
        self._go_to(self.index + step)

    def action_round(self, step: int) -> None:
        """To the start of a round; past the last one, to the end."""
        fights = [len(view.public.winners) for view in self._views]
        if step < 0 and fights.index(fights[self.index]) < self.index:
            step = 0  # From the middle of a round, back is to its own start.
        goal = max(fights[0], fights[self.index] + step)
        self._go_to(next((n for n, count in enumerate(fights) if count >= goal), len(fights) - 1))

    def action_last_fight(self) -> None:
        self.app.push_screen(past_fight(self.view.public, self.view.seat, self.names))


class RecordingPage(WatchPage):
    """A recording, from the first seat. `follow` takes a later one of a match that goes on."""

    BINDINGS = [keys.CHOOSE.does("review", "Review the match, if it is over", "review")]

    def __init__(self, recording: Recording) -> None:
        self._restart(recording)
        mine, theirs = wording.names_in(self._game)
        super().__init__(self._catch_up(recording), ("Player" if mine == YOU else mine, theirs))

    def follow(self, recording: Recording) -> None:
        """Before the page is shown, this also winds it to the present."""
        self.show(self._catch_up(recording))
        if not self.is_mounted:
            self.to_the_end()

    def _restart(self, recording: Recording) -> None:
        self._game = Warband(recording.seed, recording.options)
        self._played: tuple[str, ...] = ()
        self._seen = [self._game.view]

    def _catch_up(self, recording: Recording) -> list[SeatView]:
        """Plays only what is new. An undone command is missing from a later recording."""
        commands = recording.commands
        if commands[: len(self._played)] != self._played:
            self._restart(recording)
        game = self._game
        for line in commands[len(self._played) :]:
            game.match.play_marked(line)
            if game.view != self._seen[-1] and (game.over or not game.view.ready):
                self._seen.append(game.view)
        self._played = commands
        return self._seen

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "review" or bool(self._game.over and self._game.match.reviewable)

    def action_review(self) -> None:
        self.app.push_screen(ReviewPage(self._game.match, PLAYER, self.names))


def _as_seat(view: SeatView | PublicView) -> SeatView:
    """A watcher's view is drawn as the first seat's, with no shop and no gold."""
    if isinstance(view, SeatView):
        return view
    return SeatView(0, view, 0, view.last.bands[0] if view.last else Band(), (), {})
