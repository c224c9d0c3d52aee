"""A game whose referee runs in this process."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from typing import Any

from core.batch import Stop
from core.chance import fresh_seed
from core.errors import BadInput, Refused
from core.store.saves import Snapshot
from core.terra import Command, Terra
from core.terra.formats.desk import read_desk
from core.terra.generator import generate_like
from core.terra.model.commands import Verb
from core.terra.referee.reveal import Reveal
from tui.kit.game_page import GamePage
from tui.kit.replay import BREATH
from tui.terra.records import snapshot
from tui.terra.screens.log import LogPage
from tui.terra.screens.reveal import MESSAGES_A_SLICE, RevealPage

_BOT_PACE = 0.4  # seconds a turn, when only bots are left to play
_ONLY_BOTS = "Only bots are playing; 'reveal' skips to the end."
_BEGINS_A_TURN = (Verb.GO, Verb.PASS, Verb.SHOOT, Verb.GRENADE)


class LocalGame(LogPage, GamePage):
    def __init__(self, game: Terra, wins: Mapping[str, int] | None = None) -> None:
        """`wins` is the score of the earlier games, if this is a rematch."""
        super().__init__(game.setup, [seat.name for seat in game.setup.seats if not seat.bot])
        self._game = game
        self._wins = dict(wins or {})

    @classmethod
    def resumed(cls, state: dict[str, Any]) -> "LocalGame":
        game = Terra.from_state(state)
        pencils, wins = read_desk(state.get("desk", {}))
        page = cls(game, wins)
        page.pencils.update(pencils)
        return page

    def on_mount(self) -> None:
        self._catch_up()
        self.set_interval(_BOT_PACE, self._let_a_bot_play)

    def status(self) -> str:
        """The seed gives the labyrinth away, so it is shown only at the end."""
        if self._game.result:
            return f"{super().status()} · seed {self._game.seed}"
        return " · ".join(filter(None, [self.score(), super().status()]))

    def score(self) -> str:
        wins = self._wins_so_far()
        return ", ".join(f"{name} {count}" for name, count in wins.items())

    def notes(self) -> Mapping[str, str]:
        programs = self._game.programs.items()
        own = {seat: "forfeited" if bot.forfeit else "program" for seat, bot in programs}
        return {**super().notes(), **own}

    def snapshot(self) -> Snapshot:
        return snapshot(self._game, self.pencils, self._wins)

    def words(self) -> dict[str, Callable[[str], object]]:
        return super().words() | {"save": self._save, "rematch": lambda _: self.rematch()}

    def send(self, commands: list[Command]) -> None:
        player = self.speaker
        if not player:
            raise Refused(_ONLY_BOTS)
        known = len(self._game.messages)
        try:
            for command in commands:
                if command.verb in _BEGINS_A_TURN:
                    self._end_idle_turn()
                self._game.play(command, player)
                self._catch_up()
        finally:
            self._end_idle_turn()
            if len(self._game.messages) > known:
                self._keep()

    def pencil_changed(self) -> None:
        self._keep()

    def reveal(self) -> None:
        if self._finishing:
            raise Refused("the bots are still playing to the end")
        if self._game.result or self._people_play_on():
            story = Reveal(self._game.reveal(), self._game.messages)
            self.app.push_screen(RevealPage(story, self.speaker, self._game.seed, self.rematch))
            return
        game = self._game.copy()

        def play_on(stop: Stop) -> Terra:
            while not game.result and not stop():
                game.play_bot()
            return game

        self.think(play_on, self._finished)
        self.tell("The bots are playing to the end…")

    def rematch(self) -> None:
        if not self._game.result:
            raise Refused("this game is not over yet")
        seed = fresh_seed()
        try:
            labyrinth = generate_like(self.setup, seed)
        except BadInput:  # A file may hold what no generated labyrinth can.
            labyrinth = self._game.reveal()
        self.app.switch_screen(LocalGame(Terra(labyrinth, seed), self._wins_so_far()))

    @property
    def _finishing(self) -> bool:
        """Are the bots playing to the end, or is the log still catching up with them?"""
        return self.is_thinking() or self.notebook.heard < len(self._game.messages)

    def _wins_so_far(self) -> dict[str, int]:
        """Empty until a first game is over."""
        result = self._game.result
        names = self.setup.names if result or self._wins else []
        winner = result and result.winner
        return {name: self._wins.get(name, 0) + (name == winner) for name in names}

    def _finished(self, game: Terra) -> None:
        """The log hears a very long game in slices, so that keys still get their turn."""
        self._game = game
        self.hear(game.messages[self.notebook.heard :][:MESSAGES_A_SLICE])
        if self.notebook.heard < len(game.messages):
            self.set_timer(BREATH, partial(self._hear_on, game))
            return
        self.tell("")
        self._keep()
        self.reveal()

    def _hear_on(self, game: Terra) -> None:
        with self.acting():
            self._finished(game)

    def _people_play_on(self) -> bool:
        return any(not self.tally.players[name].resigned for name in self.mine)

    def _end_idle_turn(self) -> None:
        """Before the next command. A hosted table can do it only once the host has answered."""
        if self.turn_is_idle:
            self._game.play(Command(Verb.END))
            self._catch_up()

    def _catch_up(self) -> None:
        """Bots answer at once, so that keys typed ahead never come out of turn."""
        self.hear(self._game.messages[self.notebook.heard :])
        while self._game.bot_to_play and self._people_play_on():
            self.hear(self._game.play_bot())

    def _let_a_bot_play(self) -> None:
        if self._game.bot_to_play and self.watched and not self._finishing:
            with self.acting():
                self.hear(self._game.play_bot())
                self.tell("" if self._game.result else _ONLY_BOTS)
                if self.slot:  # A game that is only watched is not saved.
                    self._keep()

    def _keep(self) -> None:
        if self._game.result:
            self.drop_autosave()
        else:
            self.autosave()

    def _save(self, name: str) -> None:
        if name:
            self.shell.store.save(self.snapshot(), name, datetime.now())
            self.tell(f"Saved as {name}.")
        else:
            self.action_save()
