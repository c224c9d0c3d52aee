"""A game: commands go in, and messages come out."""

from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from functools import cached_property
from sys import intern
from typing import Any, Self

from core.batch import Stop, never
from core.errors import BadInput, Refused, unknown
from core.play.bots import play_turn
from core.play.game import MARKS, Game, Json, Result
from core.play.recording import PAST_LOST, Recording
from core.terra.bots import BOTS, NotebookBot
from core.terra.model.commands import PRIVATE_VERBS, Command, Verb, check_complete
from core.terra.model.items import Item
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import Level, Setup
from core.terra.referee.actions import Referee
from core.terra.referee.beasts import BEASTS
from core.terra.referee.labyrinth import Labyrinth
from core.terra.referee.tally import Phase, Player
from core.terra.referee.view import PLAIN, TerraView, worded
from core.terra.talk.grammar import parse
from core.text import plain

VERSION = 3


class Terra(Game[TerraView]):
    """A game of TerraIncognita. The rules hold no chance; `seed` is for the bots."""

    KIND = "terra"

    def __init__(self, labyrinth: Labyrinth, seed: int = 0) -> None:
        self.seed = seed
        self.start = labyrinth.copy()
        self._bots: dict[tuple[str, Level], NotebookBot] = {}
        self._commands: list[str] = []
        self._stored_messages: list[Json] = []
        self._referee = Referee(labyrinth.copy(), labyrinth.setup())
        self._referee.begin()

    @property
    def setup(self) -> Setup:
        return self._referee.setup

    @property
    def messages(self) -> Sequence[Message]:
        return self._referee.messages

    @property
    def turn(self) -> str | None:
        return self._referee.tally.turn

    @property
    def round(self) -> int:
        return self._referee.tally.round

    @property
    def result(self) -> Result | None:
        return self._referee.tally.outcome

    @property
    def seats(self) -> Sequence[str]:
        return self.setup.names

    @property
    def waiting_for(self) -> Sequence[str]:
        return [self.turn] if self.turn else []

    @property
    def stage(self) -> int:
        return self.round

    @property
    def clock(self) -> Hashable:
        return self.turn, self.round

    @property
    def bot_to_play(self) -> bool:
        return any(seat.bot and seat.name == self.turn for seat in self.setup.seats)

    def view(self, seat: str | None = None) -> TerraView:
        you, told = seat or self.seats[0], len(self.messages)
        return TerraView(self.setup, you, self.messages, told, self._referee.tally)

    def legal(self, seat: str | None = None) -> list[str]:
        return self.view(seat).legal()

    def play(self, command: Command | str, seat: str | None = None) -> list[Message]:
        referee, tally = self._referee, self._referee.tally
        if self.result:
            raise Refused("the game is over")
        if isinstance(command, str):
            command, *more = [PLAIN[command]] if command in PLAIN else parse(command)
            if more:
                raise Refused("one command at a time; parse() splits a line")
        check_complete(command)
        name = seat or str(self.turn)
        if name not in tally.players:
            raise Refused(unknown("player", name, tally.players))
        if objection := tally.objection(name, command.verb):
            raise Refused(objection)
        known = len(referee.messages)
        self._act(tally.players[name], command)
        if command.verb not in PRIVATE_VERBS:
            mark = f"{MARKS[self.seats.index(name)]} " * (len(self.seats) > 1)
            self._commands.append(intern(f"{mark}{command}"))
        if tally.turn and (
            command.verb is Verb.END or self._nothing_left(tally.players[tally.turn])
        ):
            referee.next_turn()
        return referee.messages[known:]

    def play_bot(self, stand_in: Level | None = None) -> list[Message]:
        """The rest of this turn, if it is a bot's. A `stand_in` also plays a person's turn.

        A stand-in works from the messages alone, so it can take any turn and leave the next.
        """
        seat = next((seat for seat in self.setup.seats if seat.name == self.turn), None)
        if seat is None or not (level := seat.bot or stand_in):
            return []
        if (seat.name, level) not in self._bots:
            self._bots[seat.name, level] = self.bot(level, seat.name)
        known = len(self.messages)
        play_turn(self, seat.name, self.programs.get(seat.name) or self._bots[seat.name, level])
        return self._referee.messages[known:]

    def bot(self, name: str, seat: str, stop: Stop = never) -> NotebookBot:
        if name not in tuple(Level):
            raise BadInput(unknown("bot", name, Level))
        return BOTS[Level(name)](seat, self.setup, self.seed)

    def copy(self) -> Self:
        twin, referee = copy(self), self._referee
        twin._referee = Referee(referee.labyrinth.copy(), self.setup, referee.messages)
        twin._bots, twin._commands, twin._stored_messages = {}, self._commands.copy(), []
        return twin

    @staticmethod
    def summarise(view: TerraView, earlier: TerraView | None = None) -> Json:
        return view.summary(earlier.told if earlier else 0)

    def status(self) -> list[str]:
        return self._referee.tally.status()

    def reveal(self) -> Labyrinth:
        """The labyrinth as it was at the start. It is a secret until the game is over."""
        if not self.result:
            raise Refused("the labyrinth stays hidden until the game is over")
        return self.start.copy()

    def report(self) -> dict[str, Any]:
        """The referee's own view, for scripts and tests. It is not for players."""
        tally, labyrinth = self._referee.tally, self._referee.labyrinth
        return {
            "winner": self.result.winner if self.result else None,
            "over": self.result.reason if self.result else None,
            "round": tally.round,
            "turn": tally.turn,
            "phase": tally.phase if tally.turn else None,
            "seed": self.seed,
            **{key: beast.report(self._referee) for key, beast in BEASTS.items()},
            "players": [
                {"name": name, "at": list(labyrinth.players[name]), "alive": player.alive}
                | {item.value: player.has(item) for item in Item}
                | {"treasure": bool(player.has(Item.TREASURE)), "resigned": player.resigned}
                for name, player in tally.players.items()
            ],
            "messages": list(map(worded, self.messages)),
        }

    def to_state(self) -> Json:
        stored, now = self._stored_messages, self._referee.labyrinth
        stored += (message.to_json() for message in self.messages[len(stored) :])
        return {
            "version": VERSION,
            "seed": self.seed,
            "start": self.stored_content,
            "now": now.to_json(),
            "dragon": now.dragon and list(now.dragon),
            "messages": stored.copy(),
            "commands": None if self.options else self._commands.copy(),
        }

    @classmethod
    def from_state(cls, state: object) -> Self:
        from core.terra.formats.saves import read_state  # Pydantic is slow to import.

        seed, start, referee, commands = read_state(state, VERSION)
        game = cls(start, seed)
        game._referee, game._commands = referee, commands or []
        game.options = PAST_LOST if commands is None else {}
        return game

    @cached_property
    def stored_content(self) -> Json:
        return self.start.to_json()

    @property
    def commands(self) -> Sequence[str]:
        return self._commands

    def stages(self) -> Iterator[object]:
        rounds: list[list[object]] = [[]]
        for message in self.messages:
            if message.kind is MessageKind.TURN and message.round > len(rounds):
                rounds.append([])
            rounds[-1].append((message.kind, message.player, message.direction, message.result))
        return iter(rounds)

    @classmethod
    def begin(cls, recording: Recording) -> Self:
        return cls(Labyrinth.from_json(recording.content, "its labyrinth", 0), recording.seed)

    def _act(self, player: Player, command: Command) -> None:
        referee = self._referee
        match command.verb, command.direction:
            case Verb.GO, side if side:
                referee.go(player, side)
            case Verb.SHOOT, side if side:
                referee.shoot(player, side)
            case Verb.GRENADE, side if side:
                referee.throw_grenade(player, side)
            case Verb.CONCRETE, side if side:
                referee.pour_concrete(player, side)
            case Verb.END, _ if referee.tally.phase is Phase.POST_MOVE:
                referee.announce(Message(MessageKind.ENDED, player.name))
            case Verb.PASS | Verb.END, _:
                referee.stay(player)
            case Verb.SAY, _:
                referee.announce(Message(MessageKind.SAID, player.name, words=plain(command.words)))
            case Verb.RESIGN, _:
                referee.resign(player)

    def _nothing_left(self, player: Player) -> bool:
        moved = self._referee.tally.phase is Phase.POST_MOVE
        return player.resigned or (moved and not player.has(Item.CONCRETE))
