"""The arena: every pair of bots on the same seeds, and how sure the result is."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from core.batch import Jobs, in_order
from core.chance import branch
from core.errors import BadInput, unknown
from core.games import SEATS, starter
from core.play.entrants import USUAL_SECONDS, Entrant, is_program, name_of
from core.play.game import Json
from core.play.match import Contest, Pairing, PlayedGame
from core.play.ratings import Meetings, Ratings, rate

MOST_BOTS = 16
MOST_CAUSES = 5  # of one bot's forfeits


@dataclass(slots=True)
class Standing:
    bot: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    score: int = 0  # in all
    causes: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class Arena:
    """`play` gives each game as it ends. `to_json` says what is known so far.

    In a game for one, every bot plays the same floors. Of two runs the won one is the better,
    and else the one with the higher score.
    """

    def __init__(
        self,
        kind: str,
        bots: Sequence[Entrant],
        games: int = 20,
        seed: int = 0,
        *,
        packs: Sequence[Any] = (),
        own: Sequence[Mapping[str, str]] = (),
        seconds: float = USUAL_SECONDS,
        keeps: bool = False,
        **options: Any,
    ) -> None:
        if kind not in SEATS:
            raise BadInput(unknown("game", kind, SEATS))
        self.kind, self.games, self.seed, self.seats = kind, games, seed, SEATS[kind]
        if not self.seats <= len(bots) <= MOST_BOTS:
            raise BadInput(f"{kind} takes {self.seats} to {MOST_BOTS} bots, not {len(bots)}")
        self.standings = [Standing(name_of(bot)) for bot in bots]
        self._contest = Contest(starter(kind, packs, **options), bots, own, seconds, keeps)
        self._groups = list(combinations(range(len(bots)), self.seats))
        seated = (self._contest.set_up(Pairing(seed, group))[1] for group in self._groups)
        self._has_programs = sum(is_program(bot) for bots in seated for bot in bots.values()) > 0
        # Games on one seed are alike, so each seed is one piece of evidence.
        self._seeds: Counter[Meetings] = Counter()
        self._this_seed: list[PlayedGame] = []

    @property
    def total(self) -> int:
        return self.games * len(self._groups)

    def play(self, jobs: Jobs = 1) -> Generator[PlayedGame, None, None]:
        if isinstance(jobs, str) and self._has_programs:
            raise BadInput("a cluster runs only the built-in bots")
        for played in in_order(self._contest.play, self._pairings(), jobs):
            self._count(played)
            yield played

    def ratings(self) -> Ratings:
        latest = Counter([self._meetings()] if self._this_seed else [])
        return rate(len(self.standings), self._seeds + latest)

    def to_json(self) -> Json:
        ratings = self.ratings()
        bots = [
            {name: getattr(each, name) for name in ("bot", "wins", "draws", "losses", "forfeits")}
            | {"rating": rating, "interval": list(interval), "causes": dict(each.causes)}
            | ({"mean_score": round(each.score / max(each.games, 1))} if self.seats == 1 else {})
            for each, rating, interval in zip(self.standings, *ratings[:2], strict=True)
        ]
        rivals = len(self.standings) - 1 if self.seats > 1 else 1
        games = min(each.games for each in self.standings) // rivals
        close = list(map(list, ratings.too_close))
        return {"games": games, "seed": self.seed, "bots": bots, "too_close": close}

    def _pairings(self) -> Iterator[Pairing]:
        """Seed by seed, so that a run which is broken off is still fair."""
        for number in range(self.games):
            seed, swapped = branch(self.seed, "arena", number // self.seats), number % self.seats
            yield from (Pairing(seed, group[::-1] if swapped else group) for group in self._groups)

    def _count(self, played: PlayedGame) -> None:
        if self._this_seed and self._this_seed[0].seed != played.seed:
            self._seeds[self._meetings()] += 1
            self._this_seed = []
        self._this_seed.append(played)
        for bot in played.bots:
            standing, drawn = self.standings[bot], played.winner is None and self.seats > 1
            standing.wins += played.winner == bot
            standing.draws += drawn
            standing.losses += not drawn and played.winner != bot
            standing.score += played.score
        if played.forfeit:
            standing, cause = self.standings[played.forfeit[0]], played.forfeit[1]
            standing.forfeits += 1
            if cause in standing.causes or len(standing.causes) < MOST_CAUSES:
                standing.causes[cause] += 1

    def _meetings(self) -> Meetings:
        if self.seats == 1:
            runs = {
                run.bots[0]: (not run.forfeit, run.winner is not None, run.score)
                for run in self._this_seed
            }
            results = [
                (a, b, None if runs[a] == runs[b] else max(a, b, key=runs.__getitem__))
                for a, b in combinations(runs, 2)
            ]
        else:
            results = [(min(p.bots), max(p.bots), p.winner) for p in self._this_seed]
        return tuple(sorted((a, b, {a: 1, b: 0, None: 0.5}[won]) for a, b, won in results))


def compete(kind: str, bots: Sequence[Entrant], *, jobs: Jobs = 1, **settings: Any) -> Json:
    """What `triptych arena --json` prints. `settings` are those of `Arena`."""
    arena = Arena(kind, bots, **settings)
    for _ in arena.play(jobs):
        pass
    return arena.to_json()
