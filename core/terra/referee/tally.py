"""The public side of a game: whose turn it is, who carries what, and what is allowed now."""

from dataclasses import dataclass
from enum import StrEnum

from core.play.game import Result
from core.terra.model.commands import TURN_VERBS, Verb
from core.terra.model.items import Item, Pile, combined
from core.terra.model.locations import Terrain
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import Setup
from core.terra.model.wording import listed

_NEEDS = {Verb.SHOOT: Item.BULLETS, Verb.GRENADE: Item.GRENADES, Verb.CONCRETE: Item.CONCRETE}
_SPENDS = {
    MessageKind.SHOT: Item.BULLETS,
    MessageKind.GRENADE: Item.GRENADES,
    MessageKind.CONCRETE: Item.CONCRETE,
}
_STARTS_THE_COUNT = {MessageKind.DRAGON_WOKE, MessageKind.DRAGON_FLEW, MessageKind.DRAGON_SKIPPED}


class Phase(StrEnum):
    """The move itself is a single command, so a game only ever waits before or after it."""

    PRE_MOVE = "pre-move"
    POST_MOVE = "post-move"


@dataclass(slots=True)
class Player:
    name: str
    pack: Pile
    alive: bool = True
    resigned: bool = False
    bogged: bool = False
    terrain: Terrain | None = None  # underfoot

    @property
    def ghost(self) -> bool:
        return not self.alive and not self.resigned

    def has(self, item: Item) -> int:
        return self.pack.get(item, 0)


@dataclass(slots=True)
class DragonWatch:
    """All that is public about the dragon."""

    pace: int
    due: int = 0  # the round after which it flies next; 0 while it sleeps
    wounded: bool = False  # It will skip that flight.

    @property
    def awake(self) -> bool:
        return self.due > 0

    @property
    def look(self) -> str:
        return "dragon" if self.awake else "sleeping dragon"

    @property
    def next_flight(self) -> int:
        """The round after which it really flies, unless it is hit."""
        return self.due + self.pace * self.wounded

    def hear(self, kind: MessageKind, round_now: int) -> None:
        if kind is MessageKind.DRAGON_HIT:
            self.wounded = True
        elif kind is MessageKind.DRAGON_SLEPT:
            self.due = 0
        elif kind in _STARTS_THE_COUNT:
            self.due, self.wounded = round_now + self.pace, False

    def status(self) -> str:
        if not self.awake:
            return "The dragon sleeps on the treasure."
        state = "wounded" if self.wounded else "awake"
        return f"The dragon is {state}, and flies after round {self.next_flight}."


class Tally:
    """Kept from the messages alone, by the referee, screens and bots alike, so they all agree."""

    __slots__ = ("bears", "dragon", "outcome", "phase", "players", "round", "stuck", "turn")

    def __init__(self, setup: Setup) -> None:
        self.players = {name: Player(name, setup.rules.supplies) for name in setup.names}
        self.bears = setup.bears
        self.dragon = DragonWatch(setup.rules.pace) if setup.rules.pace else None
        self.round = 1
        self.turn: str | None = None
        self.phase = Phase.PRE_MOVE
        self.stuck = False  # This turn has no move phase.
        self.outcome: Result | None = None

    def hear(self, message: Message) -> None:
        if message.kind is MessageKind.DRAWN:
            self.turn, self.outcome = None, Result(None, str(message.result))
        if self.dragon:
            self.dragon.hear(message.kind, self.round)
        if not message.player:
            return
        player = self.players[message.player]
        if message.terrain or message.kind is MessageKind.MOVED:
            player.terrain = message.terrain
        match message.kind:
            case MessageKind.TURN:
                self.turn, self.round, self.phase = player.name, message.round, Phase.PRE_MOVE
                self.stuck, player.bogged = player.bogged, False
            case (
                MessageKind.MOVED
                | MessageKind.BLOCKED
                | MessageKind.EXIT_FOUND
                | MessageKind.PASSED
            ):
                self.phase = Phase.POST_MOVE
            case MessageKind.SHOT | MessageKind.GRENADE | MessageKind.CONCRETE:
                player.pack = combined(player.pack, {_SPENDS[message.kind]: 1}, -1)
            case MessageKind.TOOK | MessageKind.RESTOCKED:
                player.pack = combined(player.pack, message.counts)
            case MessageKind.DROPPED:
                player.pack = {}
            case MessageKind.BOGGED:
                player.bogged = True
            case MessageKind.KILLED | MessageKind.RESIGNED:
                player.alive = player.bogged = False
                player.resigned = message.kind is MessageKind.RESIGNED
            case MessageKind.REVIVED:
                player.alive = True
            case MessageKind.BEAR_KILLED:
                self.bears -= 1
            case MessageKind.ESCAPED:
                self.turn, self.outcome = None, Result(player.name, "escaped")

    def objection(self, name: str, verb: Verb) -> str | None:
        """Why this player may not use the verb now, if there is a reason."""
        player = self.players[name]
        if self.outcome:
            return "the game is over"
        if player.resigned and (verb in TURN_VERBS or verb is Verb.RESIGN):
            return f"{name} has resigned"
        if verb not in TURN_VERBS:
            return None
        if name != self.turn:
            return f"it is {self.turn}'s turn"
        if self.phase is Phase.POST_MOVE and verb not in (Verb.CONCRETE, Verb.END):
            return f"{name} has moved; now only 'concrete' or 'end'"
        if verb is Verb.GO and self.stuck:
            return f"{name} is stuck in the Swamp this turn; 'pass' goes on"
        if verb in _NEEDS and not player.alive:
            return "a ghost can only move; a Hospital would bring it back to life"
        if verb in _NEEDS and not player.has(_NEEDS[verb]):
            return f"{name} has no {_NEEDS[verb]}"
        return None

    def allowed(self, name: str) -> list[Verb]:
        """The verbs with which this player can get on with the turn."""
        return [verb for verb in TURN_VERBS if not self.objection(name, verb)]

    @property
    def holder(self) -> str | None:
        """Who carries the treasure."""
        return next((p.name for p in self.players.values() if p.has(Item.TREASURE)), None)

    @property
    def moment(self) -> str:
        """The phase, as a player is told it."""
        return "after the move" if self.phase is Phase.POST_MOVE else "before the move"

    def status(self) -> list[str]:
        """The answer to `status`."""
        now = f"{self.turn} to play, {self.moment}" if self.turn else "the game is over"
        lines = [f"Round {self.round}: {now}. Bears alive: {self.bears}."]
        for player in self.players.values():
            if player.alive:
                stuck = player.bogged or (self.stuck and player.name == self.turn)
                swamp = ", and is stuck in the Swamp" if stuck else ""
                lines.append(f"{player.name} has {listed(player.pack)}{swamp}.")
            else:
                lines.append(f"{player.name} {'is a ghost' if player.ghost else 'has resigned'}.")
        return lines + ([self.dragon.status()] if self.dragon else [])
