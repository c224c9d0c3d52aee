"""Watching someone's match, recorded or live, with rewind."""

from collections.abc import Sequence

from rich.text import Text

from core.battle.modes.warband.army import Band
from core.battle.modes.warband.game import PLAYER, Warband
from core.battle.modes.warband.view import PublicView, SeatView
from core.recordings import Recording
from tui.battle import keys as battle_keys
from tui.battle.warband import wording
from tui.battle.warband.fights import new_fight, past_fight
from tui.battle.warband.review import ReviewPage
from tui.battle.warband.shop.camp import CampPage
from tui.battle.warband.wording import YOU
from tui.kit import keys

STEP_SECONDS = 0.9


class WatchPage(CampPage):
    """Goes through a list of views. At its end it waits for `show` to bring more."""

    ABOUT = (
        "The match plays by itself, with each fight in its turn. Pause it to look around: "
        "whatever the cursor is on explains itself."
    )
    BINDINGS = [
        keys.GO.does("pause", "Pause, or go on", "pause"),
        battle_keys.TICK_BACK.does("wind(-1)", "One command back, or on", "step"),
        battle_keys.TICK_ON.does("wind(1)", "One command back, or on", "step"),
        keys.PREVIOUS.does("round(-1)", "A round back, or on", "round"),
        keys.NEXT.does("round(1)", "A round back, or on", "round"),
        battle_keys.REPLAY.does("last_fight", hint="last fight"),
    ]

    def __init__(self, views: Sequence[SeatView | PublicView], names: wording.Names) -> None:
        super().__init__()
        self._views, self._names = [_as_seat(view) for view in views], names
        self.index, self.paused = 0, False
        self.cursor.area = "board"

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

    def _tick(self) -> None:
        if self.paused or not self.watched or self.index == len(self._views) - 1:
            return
        with self.acting():
            fights = len(self.view.public.winners)
            self._go_to(self.index + 1)
            if len((view := self.view).public.winners) > fights:
                self.app.push_screen(new_fight(view.public, view.seat, self.names, lambda: None))

    def _go_to(self, index: int) -> None:
        """The cursor goes to the unit that has changed, which then explains itself."""
        before, self.index = self.view, max(0, min(index, len(self._views) - 1))
        if before.public == self.view.public:
            for soldier in set(self.view.band.soldiers) - set(before.band.soldiers):
                self.cursor.point_at(soldier.at)

    def action_pause(self) -> None:
        self.paused = not self.paused

    def action_wind(self, step: int) -> None:
        self.paused = True
        self._go_to(self.index + step)

    def action_round(self, step: int) -> None:
        """To the start of a round; past the last one, to the end."""
        fights = [len(view.public.winners) for view in self._views]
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
