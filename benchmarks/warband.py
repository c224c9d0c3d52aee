"""Warband's balance against its targets: python -m benchmarks.warband [--games N] [PART ...]

Each share has its 95% interval. A target "holds" if the whole interval meets it, is "likely" if
only the measured share does, and is otherwise "MISSED".
"""

import argparse
from collections import Counter
from functools import partial
from itertools import chain, combinations
from math import nextafter
from statistics import mean, median
from time import process_time
from types import SimpleNamespace

from core.batch import in_order, never
from core.battle.analysis.odds import interval
from core.chance import Chance, branch
from core.play.bots import play_turn
from core.play.match import Contest, in_rotation, play_out
from core.warband import Warband, load_content
from core.warband.review.findings import Review

CONTENT = load_content()


def under(limit):
    return nextafter(limit, 0)


def row(what, value, low, high, least=0.0, most=1.0, shown="{:.1%}"):
    verdict = "likely" if least <= value <= most else "MISSED"
    verdict = "holds" if least <= low and high <= most else verdict
    figure, spread = shown.format(value), f"({shown.format(low)} to {shown.format(high)})"
    print(f"{what:<66}{figure:>7} {spread:<20}{verdict}", flush=True)


def share(what, count, of, least=0.0, most=1.0):
    row(f"{what}, n={of}", count / max(of, 1), *interval(count, max(of, 1)), least, most)


def resampled(matches, measure):
    """A figure over whole matches, whose rounds are not independent, with a bootstrap interval."""
    chance = Chance(1)
    values = sorted(measure([chance.pick(matches) for _ in matches]) for _ in range(400))
    return measure(matches), values[10], values[-11]


def played(bots, games, options, own=()):
    """Each match, with the seat of the first bot. They take each side in turn."""
    contest = Contest(partial(Warband, CONTENT), bots, own)
    pairings = in_rotation(2, games, options.seed, repr((bots, own)))
    return list(in_order(partial(_match, contest), pairings, options.jobs))


def _match(contest, pairing):
    game, bots = contest.set_up(pairing)
    thinking = []
    while seats := game.waiting_for:
        began = process_time()
        play_turn(game, seats[0], bots[seats[0]])
        thinking.append(process_time() - began)
    match, first = game.match, pairing.bots.index(0)
    early, winner = match.public.winners[:3], match.public.ending.winner
    behind = None if early.count(0) == early.count(1) else int(early.count(0) > early.count(1))
    seats = [seat for round in match.rounds for seat in round.seats]
    return SimpleNamespace(
        won=winner == first,
        lost=winner == 1 - first,
        bands=match.public.last.bands[:: -1 if first else 1],
        rounds=len(match.rounds),
        overtimes=sum(round.fight.overtime for round in match.rounds),
        late=[len(seat.commands) for seat in seats if seat.view.public.round >= 7],
        offered=[c for s in seats if (due := s.opening.due) and due.of for c in due.options],
        comeback=None if behind is None else winner == behind,
        used={name for round in match.rounds for name in _names(round.fight.bands[first])},
        thinking=max(thinking),
    )


def _names(band):
    yield from band.relics
    yield from chain(*band.bonds(CONTENT).values())
    yield from chain(*((soldier.unit, *soldier.perks) for soldier in band.soldiers))


def beats(bots, games, options, target, **limits):
    matches = played(bots, games, options)
    share(f"{bots[0]} beats {bots[1]} ({target})", sum(m.won for m in matches), games, **limits)
    return matches


def thought(options):
    for bots in ("recruit", "random"), ("veteran", "recruit"):
        beats(bots, options.games, options, "75% or more", least=0.75)


def champion(options):
    matches = beats(("champion", "veteran"), options.games, options, "75% or more", least=0.75)
    used = set().union(*(match.used for match in matches if match.won))
    for what, names in (
        ("units", CONTENT.units.placeable),
        ("perks", CONTENT.perk),
        ("relics", CONTENT.relic),
        ("bonds", CONTENT.bond),
    ):
        unused = [name for name in names if name not in used]
        print(
            f"{what} in the armies of its won matches: {len(names) - len(unused)} of {len(names)}",
            *unused,
        )
    longest = max(match.thinking for match in matches)
    print(f"its longest round of thinking (5 CPU-seconds at most): {longest:.1f}", flush=True)


def gentle(options):
    beats(("dearest", "recruit"), 4 * options.games, options, "35 to 65%", least=0.35, most=0.65)


def habits(options):
    for habit in "dearest", "cheapest", "dearest_placed", "always_merges", "never_merges":
        beats((habit, "veteran"), options.games, options, "under 25%", most=under(0.25))


def one_unit(options):
    """`--games` for each unit."""
    won = Counter()
    for unit in CONTENT.for_sale:
        won[unit] = sum(m.won for m in played((f"only_{unit}", "veteran"), options.games, options))
    what = "only_UNIT beats veteran, all kinds together (under 25%)"
    share(what, won.total(), options.games * len(won), most=under(0.25))
    print(f"wins of {options.games}:", dict(+won))


def mirrors(options):
    """`--games` for each pair of captains."""
    bots, wins, matches = (options.mirror,) * 2, Counter(), []
    for pair in combinations(CONTENT.captains, 2):
        matches += (own := played(bots, options.games, options, [{"captain": c} for c in pair]))
        wins.update({pair[0]: sum(m.won for m in own), pair[1]: sum(m.lost for m in own)})
        what = f"{pair[0]} beats {pair[1]} (25 to 75%)"
        share(what, sum(m.won for m in own), len(own), 0.25, 0.75)
    for captain in CONTENT.captains:
        games = options.games * (len(CONTENT.captains) - 1)
        share(f"{captain} wins (40 to 60%)", wins[captain], games, 0.4, 0.6)
    offered = Counter(clan for match in matches for clan in match.offered)
    taken = Counter(band.clans[1] for match in matches for band in match.bands)
    won = Counter(match.bands[match.lost].clans[1] for match in matches if match.won or match.lost)
    for clan in CONTENT.clan:
        share(f"{clan} is taken second (at times)", taken[clan], offered[clan], 0.01, 0.99)
        share("  and then wins (40 to 60%)", won[clan], taken[clan], 0.4, 0.6)
    builds(matches)
    pace(matches)


def builds(matches):
    def armies(sample):
        for match in sample:
            kinds = [{s.unit for s in b.soldiers} - CONTENT.captains.keys() for b in match.bands]
            yield from ((len(own), len(kinds[0] & kinds[1]) / len(own)) for own in kinds)

    kinds = resampled(matches, lambda sample: mean(count for count, _ in armies(sample)))
    row(f"kinds in a final army (8 at most), n={len(matches)}", *kinds, 0, 8, "{:.1f}")
    shared = resampled(matches, lambda sample: mean(part for _, part in armies(sample)))
    row("of those, shared with the rival (under 50%)", *shared, most=under(0.5))


def pace(matches):
    def overtime(sample):
        return sum(m.overtimes for m in sample) / sum(m.rounds for m in sample)

    comebacks = [m.comeback for m in matches if m.comeback is not None]
    share("behind after round 3, and wins (25 to 45%)", sum(comebacks), len(comebacks), 0.25, 0.45)
    rounds = resampled(matches, lambda sample: median(m.rounds for m in sample))
    row("median rounds (7 to 9)", *rounds, 7, 9, "{:g}")
    late = resampled(matches, lambda sample: median([n for m in sample for n in m.late] or [0]))
    row("median commands from round 7 on (at most 10)", *late, 0, 10, "{:g}")
    row("fights that reach overtime (under 30%)", *resampled(matches, overtime), most=under(0.3))


def review(options):
    """CPU-seconds until the headline, and for the whole."""
    for game in range(options.games):
        seed = branch(options.seed, "review", game)
        found = Review(play_out(Warband(CONTENT, seed), ("dearest", "recruit")).match, 0)
        began, times = process_time(), []
        for task in found.tasks():
            task(never)
            times.append(process_time() - began)
        print(f"{len(found.odds)} rounds: headline {times[0]:.1f}, whole {times[-1]:.1f}")


PARTS = {
    part.__name__: part for part in (mirrors, thought, champion, gentle, habits, one_unit, review)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=40, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--mirror", default="veteran", help="the rival in the mirror matches")
    chosen = parser.parse_args()
    for name in chosen.parts or PARTS:
        PARTS[name](chosen)
