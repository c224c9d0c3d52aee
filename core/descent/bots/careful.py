"""Weighs each fight by its forecast, and uses what it finds. It solves no puzzle but the lair's."""

from functools import partial

from core.descent.bots.rusher import Rusher
from core.descent.summary import legal
from core.descent.view import View
from core.dungeon.forecasts import forecast
from core.dungeon.model.actors import Creature
from core.dungeon.model.kinds import Kind
from core.dungeon.rules.items import spare_gear
from core.grid import DIRECTIONS, Direction, Tile, distance, step

_FAVOURITE_BOONS = "second_wind", "ox_blood", "thick_hide", "whetstone", "keen_edge", "bloodthirst"
_BUILDS = "build midnight_armour", "build bow", "build shield"
_PATIENCE = 100  # Ticks that it waits at a trap.
_LONGEST_STAY = 700  # After this many ticks on a floor, it rushes.
_LOW, _FIT = 35, 85  # Health at which it drinks, and at which it takes risks.
_WORTH_A_BRIBE, _WORTH_A_POTION = 11, 35  # Health that a fight would cost.


class Careful(Rusher):
    def __init__(self) -> None:
        super().__init__()
        self._pack: object = None
        self._explored = 0
        """The last floor that it has finished with."""
        self._boss_at: Tile | None = None
        self._waited, self._is_luring = 0, False
        self._guard = 0, (0, 0)
        """The floor and post of the last guard that it chose to fight."""

    def decide(self, view: View) -> str:
        if view.offer:
            liked = [boon for boon in _FAVOURITE_BOONS if boon in view.offer] or view.offer
            return f"pick {view.offer.index(liked[0]) + 1}"
        if move := self._build(view) or self._meet(view):
            return move
        if view.floor_tick > _LONGEST_STAY:
            return super().decide(view)
        return self._beat_boss(view) or self._kept_safe(view, self._go_on(view))

    def _build(self, view: View) -> str | None:
        if view.player.inventory == self._pack:
            return None
        self._pack, allowed = view.player.inventory, set(legal(view))
        if Kind.MIDNIGHT_ARMOUR in spare_gear(view.surroundings):
            return "ready midnight_armour"
        return next((build for build in _BUILDS if build in allowed), None)

    def _meet(self, view: View) -> str | None:
        """Bribe, drink or hide, if a hunter is about to reach it."""
        player = view.player
        if player.invincible or player.invisible:
            return None
        potion = "use health_potion" if player.first(Kind.HEALTH_POTION) else None
        for enemy in filter(partial(self._is_about_to_fight, view), view.enemies):
            left, bribe = _left_after(view, enemy), f"interact {enemy.at[0]} {enemy.at[1]}"
            cost = player.health - left
            cheap = enemy.kind is not Kind.ASSASSIN or player.first(Kind.SCEPTRE)
            worth_it = cost > _WORTH_A_BRIBE or player.first(Kind.SUN_STONE)
            if cheap and worth_it and bribe in legal(view):
                return bribe
            if cost > _WORTH_A_POTION and player.first(Kind.INVINCIBILITY_POTION):
                return "use invincibility_potion"
            if left < _LOW and player.health < _FIT and potion:
                return potion
            if cost > _WORTH_A_POTION and player.first(Kind.INVISIBILITY_POTION):
                return None if view.is_boss(enemy.kind) else "use invisibility_potion"
        return potion if player.health < _LOW else None

    def _is_about_to_fight(self, view: View, enemy: Creature) -> bool:
        if distance(enemy.at, view.player.at) > 2:
            return False
        if view.is_boss(enemy.kind):
            return not self._traps(view)
        return view.is_hunting(enemy) or (enemy.id in view.guards and self._boss_at is not None)

    def _go_on(self, view: View) -> str:
        hunted = view.floor_tick > view.depth.hunters_after + view.rules.descent.head_start
        if self._explored < view.floor and not (hunted and view.stairs):
            if move := self._fetch(view) or self.towards(view, (), fight=not view.guards):
                return move
            self._explored = view.floor
        fit = view.player.health > _FIT or view.player.first(Kind.HEALTH_POTION)
        wanted = [at for at, way in view.stairs.items() if (way == "rich") == bool(fit)]
        onward = wanted and self.towards(view, wanted, fight=True)
        return onward or super().decide(view)

    def _kept_safe(self, view: View, move: str) -> str:
        """Step back from a wanderer that might kill it, while it has the time."""
        here = view.player.at
        feared = [
            enemy.at
            for enemy in view.enemies
            if not (enemy.asleep or view.is_hunting(enemy))
            and distance(enemy.at, here) <= 2
            and not _left_after(view, enemy)
        ]
        hunted = any(map(view.is_hunting, view.enemies))
        if not feared or view.player.invisible or move not in DIRECTIONS:
            return move
        tiles = {str(way): at for way in DIRECTIONS if (at := step(here, way)) not in view.solid}
        gaps = {way: min(distance(at, other) for other in feared) for way, at in tiles.items()}
        return move if gaps.get(move, 2) > (not hunted) else max(gaps, key=gaps.__getitem__)

    def _fetch(self, view: View) -> str | None:
        """Open a door that it can, or fight a guard that it can afford."""
        player = view.player
        if player.first(Kind.KEY) or player.first(Kind.SUN_STONE):
            doors = view.solid.intersection(view.lying(Kind.DOOR))
            if doors and (move := self.towards(view, doors)):
                return move
        for enemy in view.enemies:
            if enemy.id in view.guards and _left_after(view, enemy) > 2 * _LOW:
                self._guard = view.floor, enemy.at
        floor, post = self._guard
        return (
            self.towards(view, [post], fight=True)
            if floor == view.floor and post in view.sleepers
            else None
        )

    def _beat_boss(self, view: View) -> str | None:
        """Arm the traps, wake the boss, wait behind a boulder and push. With none left, fight."""
        boss = next((enemy for enemy in view.enemies if view.is_boss(enemy.kind)), None)
        self._boss_at = boss.at if boss else self._boss_at
        if not self._boss_at:
            return None
        here, placed, traps = view.player.at, view.placed_bombs(), self._traps(view)
        undisturbed = self._boss_at in view.sleepers and view.heads == view.rules.descent.boss_heads
        if undisturbed:
            loose = {*view.lying(Kind.BOMB)}.difference(placed)
            if loose and (move := self.towards(view, loose)):
                return move
        for bomb, _, _ in traps if undisturbed else traps[:1]:
            if bomb not in placed and view.player.first(Kind.BOMB):
                return "use bomb" if here == bomb else self.towards(view, [bomb], fight=True)
        if traps and not undisturbed and self._waited < _PATIENCE:
            return self._spring(view, boss, *traps[0])
        blade = not (traps or view.player.first(Kind.ANDURIL)) and view.lying(Kind.ANDURIL)
        armed = view.player.invincible or view.player.first(Kind.INVINCIBILITY_POTION)
        return self.towards(
            view, [self._boss_at] if armed else blade or [self._boss_at], fight=True
        )

    def _spring(
        self, view: View, boss: Creature | None, bomb: Tile, stand: Tile, push: str
    ) -> str | None:
        """If the boss comes from the wrong side, lead it round to the far side of the bomb."""
        here, way = view.player.at, Direction(push)
        if boss and here == stand and _is_in_blast(boss.at, bomb):
            return push
        beyond = step(step(bomb, way), way)
        if boss and not boss.asleep and distance(boss.at, here) <= 2 and here in (stand, beyond):
            self._is_luring = here == stand
        if here != (post := beyond if self._is_luring else stand):
            return self.towards(view, [post], fight=True)
        self._waited += 1
        return "wait"

    def _traps(self, view: View) -> list[tuple[Tile, Tile, str]]:
        """Where the bomb goes, where to stand, and the push that sets it off. Armed ones first."""
        boulders, placed, traps = view.lying(Kind.BOULDER), view.placed_bombs(), []
        for switch in view.lying(Kind.SWITCH):
            for push in DIRECTIONS:
                boulder, bomb = step(switch, push.opposite), step(switch, push)
                near = self._boss_at and distance(switch, self._boss_at) < 14
                armed = bomb in placed or view.player.first(Kind.BOMB)
                if boulder in boulders and switch not in boulders and near and armed:
                    traps.append((bomb, step(boulder, push.opposite), str(push)))
        return sorted(traps, key=lambda trap: trap[0] not in placed)


def _left_after(view: View, enemy: Creature) -> float:
    return forecast(view.surroundings, enemy.kind, enemy.at).worst


def _is_in_blast(at: Tile, bomb: Tile) -> bool:
    return abs(at[0] - bomb[0]) <= 1 and abs(at[1] - bomb[1]) <= 1
