"""A game: commands go in, and messages come out."""

from collections.abc import Sequence
from typing import Any

from core.errors import Refused, unknown
from core.terra.bots import Bot, bot_for
from core.terra.model.commands import Command, Verb, check_complete, parse
from core.terra.model.items import Item
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import CLASSIC, Level, NotebookLevel, Setup
from core.terra.referee.actions import Referee
from core.terra.referee.beasts import BEASTS
from core.terra.referee.labyrinth import Labyrinth
from core.terra.referee.tally import Outcome, Phase, Player
from core.text import plain

VERSION = 2


class Terra:
    """A game of TerraIncognita. The rules hold no chance; `seed` is for the bots."""

    __slots__ = ("_bots", "_referee", "_start", "seed")

    def __init__(self, labyrinth: Labyrinth, seed: int = 0) -> None:
        self.seed = seed
        self._start = labyrinth.copy()
        self._bots: dict[tuple[str, Level], Bot] = {}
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
    def outcome(self) -> Outcome | None:
        return self._referee.tally.outcome

    @property
    def bot_to_play(self) -> bool:
        return any(seat.bot and seat.name == self.turn for seat in self.setup.seats)

    def play(self, command: Command | str, player: str | None = None) -> list[Message]:
        """One command, by `player` or else by whoever's turn it is. Refused changes nothing."""
        referee, tally = self._referee, self._referee.tally
        if self.outcome:
            raise Refused("the game is over")
        if isinstance(command, str):
            command, *more = parse(command)
            if more:
                raise Refused("one command at a time; parse() splits a line")
        check_complete(command)
        name = player or str(self.turn)
        if name not in tally.players:
            raise Refused(unknown("player", name, tally.players))
        if objection := tally.objection(name, command.verb):
            raise Refused(objection)
        known = len(referee.messages)
        self._act(tally.players[name], command)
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
            self._bots[seat.name, level] = bot_for(level, seat.name, self.setup, self.seed)
        bot, messages = self._bots[seat.name, level], self._referee.messages
        turn = self.turn, self.round
        known = len(messages)
        while (self.turn, self.round) == turn:
            self.play(bot.answer(messages[bot.heard :]))
        return messages[known:]

    def has_resigned(self, player: str) -> bool:
        return self._referee.tally.players[player].resigned

    def status(self) -> list[str]:
        return self._referee.tally.status()

    def reminder(self) -> str | None:
        """What a player who cannot see the phase may need to be told."""
        if self.turn and self._referee.tally.phase is Phase.POST_MOVE:
            return f"{self.turn} may still use the concrete, or 'end' the turn."
        return None

    def reveal(self) -> Labyrinth:
        """The labyrinth as it was at the start. It is a secret until the game is over."""
        if not self.outcome:
            raise Refused("the labyrinth stays hidden until the game is over")
        return self._start.copy()

    def report(self) -> dict[str, Any]:
        """The referee's own view, for scripts and tests. It is not for players."""
        tally, labyrinth = self._referee.tally, self._referee.labyrinth
        return {
            "winner": self.outcome.winner if self.outcome else None,
            "over": self.outcome.reason if self.outcome else None,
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
            "messages": [
                {"kind": message.kind, "player": None} | message.to_json() | {"text": message.text}
                for message in self.messages
            ],
        }

    def to_state(self) -> dict[str, Any]:
        """A game that release 1.0.0 could have played is saved as that release would save it."""
        start, now = self._start, self._referee.labyrinth
        usual = start.notebook is NotebookLevel.FULL and not (start.title or start.about)
        return {
            "version": 1 if usual and start.rules == CLASSIC and not start.beasts else VERSION,
            "seed": self.seed,
            "start": start.to_json(),
            "now": now.to_json(),
            "messages": [message.to_json() for message in self.messages],
        } | ({"dragon": list(now.dragon)} if now.dragon else {})

    @classmethod
    def from_state(cls, state: object) -> "Terra":
        from core.terra.formats.saves import read_state  # Pydantic is slow to import.

        seed, start, referee = read_state(state, VERSION)
        game = cls(start, seed)
        game._referee = referee
        return game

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
