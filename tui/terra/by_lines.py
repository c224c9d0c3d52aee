"""The game on standard input and output: for screen readers, dumb terminals and scripts."""

from collections.abc import Iterable

from core.errors import Refused
from core.terra import Message, Notebook, Terra, parse
from core.terra.model.commands import Verb
from core.terra.model.things import NotebookLevel
from core.terra.model.wording import introduction
from core.terra.referee.tally import Phase
from core.terra.talk.conversation import Conversation
from tui.narrator import Narrator
from tui.terra.lesson import lesson_by_lines


class Telling(Narrator[Terra]):
    REFUSAL = "Line {line} is refused: {reason}"
    LINGERS = STATE_A_LINE = False

    def __init__(self, game: Terra, with_a_person: bool = False) -> None:
        """A script cannot hear a question, so its next line is no answer to one."""
        super().__init__(game)
        self._with_a_person = with_a_person
        self._read = Conversation().hear if with_a_person else parse

    def begin(self) -> None:
        setup = self.game.setup
        self.say([f"{introduction(setup)} Type 'help' for the rules."])
        self.say([setup.about] if setup.about else [])
        self._tell(list(self.game.messages))

    def answer(self, line: str) -> bool:
        return False  # Here `help` is a command, and is refused once the game is over.

    def play(self, line: str) -> None:
        game, player = self.game, self.game.turn
        if game.result:
            raise Refused("the game is over")
        for command in self._read(line, ["quit"]):
            self._tell(game.play(command, player))
            if command.verb is Verb.STATUS:
                self.say(game.status())
                if player and self._with_a_person and game.setup.notebook is not NotebookLevel.OFF:
                    notebook = Notebook(game.setup, game.messages, joining=False)
                    self.say([notebook.whereabouts(player)])
            elif command.verb is Verb.HELP:
                self.say(self.help())

    def help(self) -> Iterable[str]:
        return lesson_by_lines(self.game.setup)

    def _tell(self, messages: list[Message]) -> None:
        game = self.game
        self.say([message.text for message in messages])
        if messages and game.turn and game.view().tally.phase is Phase.POST_MOVE:
            self.say([f"{game.turn} may still use the concrete, or 'end' the turn."])
        while game.bot_to_play:
            self.say([message.text for message in game.play_bot()])
