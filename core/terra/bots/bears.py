"""Where a bear probably is. Bears copy every step, so a few warnings pin one down."""

from collections import defaultdict

from core.grid import DIRECTIONS, Direction
from core.terra.bots.sight import Odds, line_of_fire, openness, within_two_moves
from core.terra.model.messages import Detail, Message, MessageKind
from core.terra.notebook.notebook import Notebook
from core.terra.notebook.page import Spot

_STRAY = 0.02  # the odds that a bear comes from a tile where none was expected
_ONE_WAY = 0.2  # the odds that another player's turn is a step in a given direction
_FORGOTTEN = 0.01


class BearTracker:
    """A Bayesian filter over the tiles near one player. It follows the bear last heard."""

    def __init__(self, notebook: Notebook, name: str) -> None:
        self._notebook, self._name = notebook, name
        self._odds: Odds = {}
        self._moved = False  # The warnings for a step have not been weighed yet.

    def hear(self, message: Message) -> None:
        """After the notebook has heard it."""
        if not self._notebook.tally.bears:
            self._odds = {}
            return
        self._odds = {spot.now: odds for spot, odds in self._odds.items() if odds > _FORGOTTEN}
        match message.kind, message.direction:
            case MessageKind.MOVED, side if side:
                left = self._notebook.spot(message.player).step(side.opposite)
                self._odds, self._moved = self._after(side, left if message.ghost else None), True
            case MessageKind.FELL, _:
                self._moved = True
            case MessageKind.KILLED, _ if message.result is Detail.BEAR:
                self._odds = {self._notebook.spot(message.player): 1.0}
            case MessageKind.SHOT, side if side:
                self._rule_out(line_of_fire(self._notebook.spot(message.player), side))
            case MessageKind.BEAR_KILLED, _:
                self._odds = {}
            case MessageKind.TURN, _ if self._moved:
                self._moved = False
                self._listen()

    def odds_in(self, tiles: Odds) -> float:
        return sum(odds * self._odds.get(spot, 0.0) for spot, odds in tiles.items())

    def danger(self, side: Direction | None, end: Spot) -> float:
        """Of dying by a move to `end`, or by the steps of the others that follow it."""
        odds = self._after(side) if side else self._odds
        if not odds:
            return 0.0
        near = ((way, odds.get(end.step(way))) for way in DIRECTIONS)
        beside = sum(openness(end, way) * there for way, there in near if there)
        others = min(len(self._notebook.tally.players) - 1, 3)
        return odds.get(end, 0.0) + beside * others * _ONE_WAY

    def _after(self, side: Direction, kill: Spot | None = None) -> Odds:
        after: Odds = defaultdict(float)
        for spot, odds in self._odds.items():
            moves = 0.0 if spot == kill else openness(spot, side)
            after[spot] += odds * (1 - moves)
            if moves:
                after[spot.step(side)] += odds * moves
        return dict(after)

    def _listen(self) -> None:
        notebook = self._notebook
        own_page = notebook.spot(self._name).page
        for player in notebook.tally.players.values():
            spot = notebook.spot(player.name)
            if not player.alive or spot.page is not own_page:
                continue
            near = within_two_moves(spot)
            if player.name not in notebook.signs.warnings:
                self._rule_out(near | {spot: 1.0})
            elif player.name == self._name or notebook.tally.bears == 1:
                weights = {
                    at: odds * (self._odds.get(at, 0.0) + _STRAY) for at, odds in near.items()
                }
                total = sum(weights.values())
                self._odds = {at: weight / total for at, weight in weights.items()}

    def _rule_out(self, tiles: Odds) -> None:
        """A bear on each of these would have shown itself, with the odds given."""
        rest = max(1 - self.odds_in(tiles), _STRAY)
        self._odds = {at: odds * (1 - tiles.get(at, 0.0)) / rest for at, odds in self._odds.items()}
