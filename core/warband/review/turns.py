"""The single purchase, move, merge or pick that would have turned a fight."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from core.batch import Stop
from core.chance import Chance, branch
from core.errors import Refused
from core.warband.army import Band
from core.warband.commands import Buy, Command, Merge, Move, Pick, Step
from core.warband.content import CHOICES
from core.warband.fight import Fight, fight
from core.warband.match import Round
from core.warband.review.odds import Odds, odds
from core.warband.seat import Seat
from core.warband.shopping import after, free_tiles
from core.warband.view import SeatView

TRIES = 120  # of changed purchases, and as many moves
HEATS = ((16, 5), (4, 15))  # so many of the best changes are each fought so many more times
FINAL_RUNS = 50


@dataclass(frozen=True, slots=True)
class Change:
    """`steps` at the moment of `before`: in place of a command, or else at the round's end."""

    before: SeatView
    steps: tuple[Step, ...]  # one, and the pick that it may call for
    instead: Command | None
    band: Band


Try = Callable[[], Iterator[Change]]


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    change: Change
    fight: Fight  # on the real fight's seed, and won
    odds: Odds


def turn(round: Round, seat: int, stop: Stop, tries: int = TRIES) -> Turn | None:
    """The surest of the changes that win this very fight. Each is legal, gold and moves counted."""
    content = round.seats[seat].view.content
    found = winning_changes(round, seat, stop, tries)
    best = sorted(found, key=lambda pair: -pair[1].surviving_gold[seat])
    for kept, runs in HEATS:
        heat = partial(odds, content, stop=stop, runs=runs, purpose="heat")
        best = sorted(best[:kept], key=lambda pair: -heat(pair[1]).chance(seat))
    if not best:
        return None
    # Measured on seeds that had no part in choosing it, or it would look better than it is.
    return Turn(seat, *best[0], odds(content, best[0][1], stop, FINAL_RUNS))


def winning_changes(
    round: Round, seat: int, stop: Stop, tries: int
) -> Iterator[tuple[Change, Fight]]:
    real, played = round.fight, round.seats[seat]
    content = played.view.content
    chance = Chance(branch(real.seed, "turns", seat))
    tried = {real.bands[seat]}
    for changes in (_trades(played, chance), _moves(played, chance)):
        limit = len(tried) + tries
        for change in changes:
            if stop() or len(tried) >= limit:
                break
            if change.band not in tried:
                tried.add(change.band)
                bands = (real.bands[0], change.band) if seat else (change.band, real.bands[1])
                if (fought := fight(content, real.round, bands, real.seed)).winner == seat:
                    yield change, fought


def _moves(played: Seat, chance: Chance) -> Iterator[Change]:
    view = played.view
    tiles = free_tiles(view) + [soldier.at for soldier in view.band.soldiers]
    moves = [Move(soldier.at, tile) for soldier in view.band.soldiers for tile in tiles]
    chance.shuffle(moves)
    for move in moves:
        yield from _added(view, move)


def _trades(played: Seat, chance: Chance) -> Iterator[Change]:
    """First other picks, other offers on the same tiles, and merges; then purchases anywhere."""
    view, seat = played.view, played.restarted()
    tiles = free_tiles(view) + [soldier.at for soldier in view.band.soldiers]
    offers = range(1, len(view.shop) + 1)
    first: list[Try] = []
    later: list[Try] = [partial(_added, view, Buy(n, tile)) for n in offers for tile in tiles]
    for index, command in enumerate(played.commands):
        instead = partial(_instead, played, index, seat.view)
        if isinstance(command, Pick) and not (seat.view.due and seat.view.due.of):
            first += [partial(instead, Pick(n)) for n in range(1, CHOICES + 1)]
        elif isinstance(command, Buy):
            others = [n for n in offers if n != command.offer]
            first += [partial(instead, Buy(n, command.at)) for n in others]
            later += [partial(instead, Buy(n, tile)) for n in others for tile in tiles]
        seat.send(command)
    pairs = permutations(view.band.soldiers, 2)
    first += [partial(_added, view, Merge(one.at, other.at)) for one, other in pairs]
    chance.shuffle(later)
    for attempt in first + later:
        yield from attempt()


def _instead(played: Seat, index: int, before: SeatView, step: Step) -> Iterator[Change]:
    """The round with one command exchanged, if all the later ones are still allowed."""
    seat, commands = played.restarted(), played.commands
    try:
        after(before, step)  # Most are refused here, without playing the round again.
        for command in (*commands[:index], step, *commands[index + 1 :]):
            seat.send(command)
    except Refused:
        return
    yield Change(before, (step,), commands[index], seat.view.band)


def _added(view: SeatView, step: Step) -> Iterator[Change]:
    try:
        changed = after(view, step)
    except Refused:
        return
    if not changed.due:
        yield Change(view, (step,), None, changed.band)
        return
    for pick in map(Pick, range(1, CHOICES + 1)):
        yield Change(view, (step, pick), None, after(changed, pick).band)
