"""A game whose referee runs in this process."""

from collections.abc import Callable
from datetime import datetime

from core.errors import Refused
from core.saves import Snapshot
from core.terra import Command, Terra
from core.terra.referee.reveal import Reveal
from tui.kit.game_page import GamePage
from tui.kit.view import Stop
from tui.terra.screens.log import LogPage
from tui.terra.screens.reveal import RevealPage

_BOT_PACE = 0.4  # seconds a turn, when only bots are left to play
_ONLY_BOTS = "Only bots are playing; 'reveal' skips to the end."


class LocalGame(LogPage, GamePage):
    def __init__(self, game: Terra) -> None:
        super().__init__(game.setup, [seat.name for seat in game.setup.seats if not seat.bot])
        self._game = game
        self._finishing = False

    def on_mount(self) -> None:
        self._catch_up()
        self.set_interval(_BOT_PACE, self._let_a_bot_play)

    def status(self) -> str:
        return f"{super().status()} · seed {self._game.seed}"

    def snapshot(self) -> Snapshot:
        size = f"{self.setup.width}x{self.setup.height}"
        progress = f"TerraIncognita {size}, round {self._game.round}"
        return Snapshot("terra", progress, self._game.to_state())

    def words(self) -> dict[str, Callable[[str], object]]:
        return super().words() | {"save": self._save}

    def send(self, commands: list[Command]) -> None:
        player = self.speaker
        if not player:
            raise Refused(_ONLY_BOTS)
        try:
            for command in commands:
                self._game.play(command, player)
                self._catch_up()
        finally:
            self._keep()

    def reveal(self) -> None:
        if self._game.outcome or self._people_play_on():
            story = Reveal(self._game.reveal(), self._game.messages)
            self.app.push_screen(RevealPage(story, self.speaker, self._game.seed))
            return
        state = self._game.to_state()

        def play_on(stop: Stop) -> Terra:
            game = Terra.from_state(state)
            while not game.outcome and not stop():
                game.play_bot()
            return game

        self.think(play_on, self._finished)  # It may refuse, so it comes first.
        self._finishing = True
        self.tell("The bots are playing to the end…")

    def thinking_failed(self, topic: str) -> None:
        self._finishing = False

    def _finished(self, game: Terra) -> None:
        self._game, self._finishing = game, False
        self.tell("")
        self._catch_up()
        self._keep()
        self.reveal()

    def _people_play_on(self) -> bool:
        return any(not self.tally.players[name].resigned for name in self.mine)

    def _catch_up(self) -> None:
        """Bots answer at once, so that keys typed ahead never come out of turn."""
        self.hear(self._game.messages[self.notebook.heard :])
        while self._game.bot_to_play and self._people_play_on():
            self.hear(self._game.play_bot())

    def _let_a_bot_play(self) -> None:
        if self._game.bot_to_play and self.watched and not self._finishing:
            with self.acting():
                self.hear(self._game.play_bot())
                self.tell("" if self._game.outcome else _ONLY_BOTS)
                self._keep()

    def _keep(self) -> None:
        if self._game.outcome:
            self.drop_autosave()
        else:
            self.autosave()

    def _save(self, name: str) -> None:
        if name:
            self.shell.store.save(self.snapshot(), name, datetime.now())
            self.tell(f"Saved as {name}.")
        else:
            self.action_save()
