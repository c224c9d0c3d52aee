"""Watching someone's match, recorded or live, with rewind."""

from collections.abc import Sequence

from rich.text import Text

from core.play.recording import Recording
from core.warband.army import led_by
from core.warband.game import PLAYER, Warband
from core.warband.view import PublicView, SeatView
from tui.battle.billing import YOU
from tui.kit import keys, replay
from tui.warband import wording
from tui.warband.fights import new_fight, past_fight
from tui.warband.review import ReviewPage
from tui.warband.shop.camp import CampPage
from tui.warband.solo import playing_on


class WatchPage(CampPage):
    """Goes through a list of views. At its end it waits for `show` to bring more."""

    ABOUT = (
        "The match plays by itself, with each fight in its turn, or is stepped through with the "
        "arrows. While you look around it waits, and the arrows move the cursor: whatever that is "
        "on explains itself."
    )
    BINDINGS = replay.bindings(
        "command",
        "a round",
        keys.SWITCH.does("jump", "Look around: to the next unit or relic", "look"),
        keys.VIEW.does("last_fight", hint="last fight"),
    )

    def __init__(self, views: Sequence[SeatView | PublicView], names: wording.Names) -> None:
        super().__init__()
        self._names = names
        self.controls = replay.Controls(self._go_to, len(views) - 1, per_second=1.1)
        self._take(views)
        self._looking = False  # Then the arrows move the cursor.

    @property
    def view(self) -> SeatView:
        return self._views[self.controls.position]

    @property
    def names(self) -> wording.Names:
        return self._names

    def show(self, views: Sequence[SeatView | PublicView]) -> None:
        """The whole list anew. An undo may have shortened it."""
        self._take(views)
        self.controls.extend(len(views) - 1)
        if self.is_mounted:
            self.redraw()

    def to_the_end(self) -> None:
        self.controls.live = True
        self.controls.end()

    def on_mount(self) -> None:
        self.controls.start(self)

    def status(self) -> str:
        return self.controls.status("step")

    def caption(self) -> Text | str:
        view, names = self.view, self.names
        if view.over:
            return Text(wording.match_result(view.public, view.seat, names), self.palette.title)
        before = self._views[max(0, self.controls.position - 1)]
        if before is not view and before.public == view.public and view.shop:
            return wording.deed(before, view)
        last = view.public.last
        return wording.fight_result(last, view.seat, names) if last else "Both are shopping."

    def hints(self) -> list[tuple[str, str]]:
        if self._looking:
            ways = (keys.SWITCH, "next"), (keys.INFO, "details"), (keys.BACK, "done")
            return [("arrows", "look around"), *((self.key_name(key), word) for key, word in ways)]
        return super().hints()

    def _take(self, views: Sequence[SeatView | PublicView]) -> None:
        self._views = [_as_seat(view) for view in views]
        fights = [len(view.public.winners) for view in self._views]
        self.controls.starts = {fights.index(count) for count in set(fights)}

    def _go_to(self, index: int) -> int:
        """The cursor goes to the unit that has changed, which then explains itself."""
        before, view, controls = self.view, self._views[index], self.controls
        self._looking = False
        playing = self.is_mounted and not controls.paused and index == controls.position + 1
        if before.public == view.public:
            for soldier in set(view.band.soldiers) - set(before.band.soldiers):
                self.cursor.point_at(soldier.at)
        elif playing and len(view.public.winners) > len(before.public.winners):
            self.app.push_screen(new_fight(view.public, view.seat, self.names, lambda: None))
        return index

    def action_replay(self, control: str, *way: int) -> None:
        self.controls.press(control, *way)

    def action_arrow(self, dx: int, dy: int) -> None:
        (self.action_step if self._looking else self.controls.arrow)(dx, dy)

    def action_jump(self) -> None:
        self._looking = True
        self.controls.pause()
        super().action_jump()

    def action_back(self) -> None:
        if not self._looking:
            super().action_back()
        self._looking = False

    def action_last_fight(self) -> None:
        self.app.push_screen(past_fight(self.view.public, self.view.seat, self.names))


class RecordingPage(WatchPage):
    """A recording, from one seat. `follow` takes a later one of a match that goes on."""

    BINDINGS = [keys.CHOOSE.does("review", "Review the match, if it is over", "review")]

    def __init__(self, recording: Recording, seat: int = PLAYER) -> None:
        self._seat = seat
        self._restart(recording)
        mine, theirs = wording.names_in(self._game)[:: -1 if seat else 1]
        super().__init__(self._catch_up(recording), ("Player" if mine == YOU else mine, theirs))

    def follow(self, recording: Recording) -> None:
        """Before the page is shown, this also winds it to the present."""
        self.show(self._catch_up(recording))
        if not self.is_mounted:
            self.to_the_end()

    def _restart(self, recording: Recording) -> None:
        self._game = Warband.begin(recording)
        self._played: tuple[str, ...] = ()
        self._seen = [self._game.match.view(self._seat)]

    def _catch_up(self, recording: Recording) -> list[SeatView]:
        """Plays only what is new. An undone command is missing from a later recording."""
        commands = recording.commands
        if commands[: len(self._played)] != self._played:
            self._restart(recording)
        game = self._game
        for line in commands[len(self._played) :]:
            game.follow(line)
            view = game.match.view(self._seat)
            if view != self._seen[-1] and (view.over or not view.ready):
                self._seen.append(view)
        self._played = commands
        return self._seen

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "review" or bool(self._game.over and self._game.match.reviewable)

    def action_review(self) -> None:
        play_on = playing_on(self, self._game)
        self.app.push_screen(ReviewPage(self._game.match, self._seat, self.names, play_on))


def _as_seat(view: SeatView | PublicView) -> SeatView:
    """A watcher's view is drawn as the first seat's, with no shop and no gold."""
    if isinstance(view, SeatView):
        return view
    band = view.last.bands[0] if view.last else led_by(view.content, view.first_clans[0])
    return SeatView(0, view, 0, band, (), {})
