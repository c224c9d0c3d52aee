"""Explores until it finds stairs, and takes them. It never uses, builds or bribes."""

from collections import deque
from collections.abc import Collection

from core.descent.trips import Trip
from core.descent.view import View
from core.dungeon.model.commands import Move
from core.grid import DIRECTIONS, Tile
from core.play.bots import Bot

_MOST_VISITS = 6


class Rusher(Bot[View]):
    def __init__(self) -> None:
        self._trips: dict[tuple[frozenset[Tile], bool], Trip] = {}
        self._floor = 0
        self._trail: deque[Tile] = deque(maxlen=40)

    def command(self, view: View) -> str:
        """Sidestepping a hunter can go on for ever, so a bot that goes in circles stands still."""
        self._trail.append(view.player.at)
        command = self.decide(view)
        circling = self._trail.count(view.player.at) > _MOST_VISITS
        hunted = any(map(view.is_hunting, view.enemies))
        if command in DIRECTIONS and circling and hunted:
            self._trail.clear()
            return "wait"
        return command

    def decide(self, view: View) -> str:
        if view.offer:
            return "pick 1"
        goals = view.stairs or [enemy.at for enemy in view.enemies if view.is_boss(enemy.kind)]
        onward = self.towards(view, goals, fight=True) if goals else None
        return onward or self.towards(view, (), fight=True) or "wait"

    def towards(self, view: View, targets: Collection[Tile], *, fight: bool = False) -> str | None:
        """The next step to the nearest target, or of exploring if there are none."""
        if view.floor != self._floor:
            self._floor, self._trips = view.floor, {}
        trip = self._trips.setdefault((frozenset(targets), fight), Trip(targets, fight=fight))
        move = trip.next_move(view)
        return str(move) if isinstance(move, Move) else None
