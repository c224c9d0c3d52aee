"""A match against a computer rival, who thinks while the player shops."""

from functools import partial

from rich.text import Text

from core.chance import fresh_seed
from core.errors import BadInput
from core.play.bots import play_turn
from core.records import counts
from core.warband.commands import Command
from core.warband.deals import PICKED
from core.warband.game import PLAYED_ON, PLAYER, RIVAL, Warband
from core.warband.match import SEATS
from core.warband.view import SeatView
from tui.keeper import Recorder, origin
from tui.kit.dialogs import Choice
from tui.kit.game_page import ONE_LIFE, GamePage
from tui.kit.glyphs import Glyph
from tui.kit.page import Page
from tui.kit.rows import Row
from tui.warband import records, wording
from tui.warband.review import PlayOn, ReviewPage
from tui.warband.shop import ShopPage


class SoloPage(ShopPage, GamePage):
    BINDINGS = [ONE_LIFE]

    def __init__(self, game: Warband, advice: str = "") -> None:
        if not game.rival:
            raise BadInput("This is a duel, which goes on only at its host.")
        super().__init__()
        self.game, self.keeper = game, Recorder(game)
        self._advice, self._advised_round = advice, game.stage
        self._rival = game.content.rival[game.rival]
        if "program" in game.options:
            silent = {"emoji": "🤖", "letters": "[]", "gloats": (), "grumbles": ()}
            self._rival = self._rival.model_copy(update=silent | {"name": self.names[1]})
        self._plan: list[str] | None = None  # The rival's, for this round.
        self._fight_wanted = self._reviewed = False

    @property
    def view(self) -> SeatView:
        return self.game.view()

    @property
    def names(self) -> wording.Names:
        return wording.names_in(self.game)

    def on_mount(self) -> None:
        self._record = records.recall(self.shell.store)  # as it stood before this match
        self.teaching = self._record.is_beginner and "program" not in self.game.options
        if "program" in self.game.options and not (self.game.programs or self.game.over):
            self.tell("A built-in rival plays on, unless --continue and --rival name the program.")
        if self.game.content.missing and not self.game.commands:
            self.tell(wording.doing_without(self.game.content))

    @property
    def _face(self) -> str:
        return self.glyph(Glyph(self._rival.emoji, self._rival.letters))

    def status(self) -> str:
        which = "played on" if PLAYED_ON in self.game.options else origin(self.game)
        stand_in = "program" in self.game.options and not (self.game.programs or self.game.over)
        whose = "'s stand-in" * stand_in
        return f"against {self._face} {self._rival.name}{whose} · {which}"

    def caption(self) -> Text | str:
        if self._fight_wanted:
            return Text(f"{self._rival.name} is still thinking…", self.palette.title)
        return super().caption()

    def lesson(self) -> str:
        fresh = self.game.stage == self._advised_round and not (
            self.view.rehearsals or self.game.over
        )
        return self._advice if self._advice and fresh else super().lesson()

    def remark(self) -> str:
        winners, rival = self.view.public.winners, self._rival
        lines = {RIVAL: rival.gloats, PLAYER: rival.grumbles, None: ()}[winners[-1]]
        if not lines:
            return ""
        return f"{self._face} “{lines[(winners.count(winners[-1]) - 1) % len(lines)]}”"

    def round_opened(self) -> None:
        """The rival plays in a copy of the game, so the player's commands cannot reach it."""
        if self._plan is None and not self.is_thinking("rival"):
            game, seat, level = self.game.copy(), SEATS[RIVAL], self._rival.level
            self.think(
                lambda stop: play_turn(game, seat, game.bot(level, seat, stop)),
                self._rival_is_ready,
                "rival",
            )

    def thinking_failed(self, topic: str) -> None:
        self._fight_wanted = False

    def _rival_is_ready(self, plan: list[str]) -> None:
        self._plan = plan
        if self._fight_wanted:
            self.send("fight")

    def send(self, command: Command) -> None:
        self._fight_wanted = False
        if command != "fight":
            self.game.play(command, SEATS[PLAYER])
        elif self._plan is None:
            self.round_opened()
            self._fight_wanted = True
            return
        else:
            self.game.play(command, SEATS[PLAYER])
            for line in self._plan:
                self.game.play(line, SEATS[RIVAL])
            self._plan = None
        # All is stored before the fight is shown, so leaving cannot take it back.
        self.autosave()
        self.view_changed()

    def match_over(self) -> None:
        game, rival = self.game, self._rival
        text = result = wording.match_result(game.view().public, PLAYER, self.names)
        record = records.recall(self.shell.store)
        tally = record.against(rival.level)
        against = f" Against {rival.name} you have won {tally.won} and lost {tally.lost}."
        counted = counts(game.content, game.options)
        text += against if counted else " It is kept apart from your record."
        options = [Row(f"Another match against {rival.name}", partial(self._again, rival.level))]
        if "program" in game.options:
            causes = filter(None, (bot.forfeit for bot in game.programs.values()))
            text, options = result + "".join(f" It forfeited: {cause}." for cause in causes), []
        elif (hardest := record.next_rival(game.content)) != self._record.next_rival(game.content):
            opened = game.content.rival[hardest]
            text += f" {opened.name}, the {opened.level}, will now play you."
            options.insert(0, Row(f"Challenge {opened.name}", partial(self._again, opened.level)))
        if game.match.reviewable:
            about = "Each fight's odds and what would have turned it. Play on from any round."
            place = len(options) if self._reviewed else 0
            options.insert(place, Row("Review the match", self._review, about=about))
        title = {"won": "The match is yours", "lost": "The match is lost", "draw": "A draw"}
        options.append(Row("Leave", self.close))
        box = Choice(title[game.over or "draw"], text, options, width=80, sudden=True)
        self.app.push_screen(box.add_class("low"))

    def _review(self) -> None:
        self._reviewed = True
        self.match_over()  # To come back to.
        self.app.push_screen(
            ReviewPage(self.game.match, PLAYER, self.names, playing_on(self, self.game))
        )

    def _again(self, level: str) -> None:
        options = {"rival": level, "captain_a": PICKED}
        self.app.switch_screen(SoloPage(Warband(self.game.content, fresh_seed(), options)))


def playing_on(page: Page, game: Warband) -> PlayOn | None:
    """For a review that `page` opens. The new match takes that page's place."""

    def play_on(round: int, advice: str) -> None:
        app = page.app
        while page in app.screen_stack[:-1]:
            app.pop_screen()
        app.switch_screen(SoloPage(game.played_on(round), advice))

    return play_on if game.rival and "program" not in game.options else None
