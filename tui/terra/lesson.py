"""The game in a few lines, for `help`."""

from core.terra.model.things import Rules

_GOAL = (
    "Find the treasure and carry it out through the one gap in the outer wall. Nobody sees the "
    "labyrinth: the referee tells everyone what each action did."
)
_COMMANDS = {
    "shoot DIR": "before your move: kills all up to a wall, and finds walls",
    "grenade DIR": "before your move: breaks a wall, but never the outer one",
    "go DIR, pass": "your one move; walking into a wall uses it up",
    "concrete DIR": "before or after: builds a wall. 'end' keeps it for later",
    "say TEXT": "free at any time, like status, help, resign and quit",
}
_ON_SCREEN = {"concrete DIR": "builds a wall; after your move: 'up; concrete down'"}
_SHORTHAND = "DIR is up, down, left, right or n, s, w, e. Alone it moves. Chain with ';'."
_THINGS = {
    "Bears": "copy every move, kill on their tile, are heard 2 moves off",
    "Ghosts": "are the dead: they drop everything and seek a Hospital",
    "Places": "Arsenal: ammunition. Factory: concrete. Swamp: lose a move",
}
_DRAGON = {
    "Dragon": "sleeps on the treasure; its snores carry 2 moves. Woken, it\n"
    "flies after the treasure over walls, and kills the carrier.\n"
    "A bullet makes it skip one flight",
}
_PITS = {"Pits": "put you on the next pit of their loop; 'pass' rides on"}
_RIVER = {"River": "sweeps you one tile downstream, except at its mouth"}


def lesson(rules: Rules, on_screen: bool = False) -> list[str]:
    commands = _COMMANDS | (_ON_SCREEN if on_screen else {})
    things = dict(_THINGS)
    for present, rows in (rules.pace, _DRAGON), (rules.pits, _PITS), (rules.river, _RIVER):
        things |= rows if present else {}
    return [_GOAL, *_table(commands), _SHORTHAND, *_table(things)]


def _table(rows: dict[str, str]) -> list[str]:
    return [
        f"  {'' if number else name:<14}{line}"
        for name, meaning in rows.items()
        for number, line in enumerate(meaning.splitlines())
    ]
