"""Warband's balance against its targets: python -m benchmarks.warband [--games N] [PART ...]

Each share has its 95% interval. A target "holds" if the whole interval meets it, is "likely" if
only the measured share does, and is otherwise "MISSED".
"""

import argparse
from collections import Counter
from functools import partial
from math import nextafter
from statistics import median
from time import process_time

from core.batch import in_order, never
from core.battle.analysis.odds import interval
from core.chance import Chance, branch
from core.play.bots import play_turn
from core.play.match import in_rotation, play_games, play_out
from core.warband import Warband, load_content
from core.warband.commands import Pick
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


def wins(bots, games, options):
    pairings = in_rotation(2, games, options.seed, "match")
    played = play_games(partial(Warband, CONTENT), bots, pairings, options.jobs)
    return sum(game.winner == 0 for game in played), games


def thought(options):
    for strong, weak, least in (
        ("recruit", "random", 0.9),
        ("veteran", "recruit", 0.75),
        ("champion", "veteran", 0.75),
    ):
        won = wins((strong, weak), options.games, options)
        share(f"{strong} beats {weak} (at least {least:.0%})", *won, least=least)


def recipes(options):
    for habit in ("dearest", "cheapest"):
        won = wins((habit, "veteran"), options.games, options)
        share(f"{habit} beats veteran (under 25%)", *won, most=under(0.25))
    for unit in CONTENT.units.placeable:
        won = wins((f"only_{unit}", "veteran"), max(1, options.games // 4), options)
        share(f"only_{unit} beats veteran (under 25%)", *won, most=under(0.25))


def placing(options):
    won = wins(("dearest_placed", "veteran"), options.games, options)
    share("dearest, placed by search, beats veteran (under 50%)", *won, most=under(0.5))


def merging(options):
    for habit in ("always_merges", "never_merges"):
        won = wins((habit, "veteran"), options.games, options)
        share(f"{habit} beats veteran (under 50%)", *won, most=under(0.5))


def mirror_match(bot, seed):
    """What the targets need of one match."""
    match = play_out(Warband(CONTENT, seed), (bot, bot)).match
    gold, offered, taken, late = Counter(), Counter(), Counter(), []
    for round in match.rounds:
        for played in round.seats:
            for soldier in played.view.band.soldiers:
                gold[soldier.unit] += soldier.worth(CONTENT)
            seat = played.restarted()
            for command in played.commands:
                if isinstance(command, Pick):
                    offered.update(seat.view.due.options)
                    taken[seat.view.due.options[command.option - 1]] += 1
                seat.send(command)
            if round.fight.round >= 7:
                late.append(len(played.commands))
    early = match.public.winners[:3]
    behind = None if early.count(0) == early.count(1) else int(early.count(0) > early.count(1))
    return {
        "gold": gold,
        "offered": offered,
        "taken": taken,
        "late": late,
        "rounds": len(match.rounds),
        "overtimes": sum(round.fight.overtime for round in match.rounds),
        "comeback": None if behind is None else match.public.ending.winner == behind,
    }


def mirrors(options):
    seeds = [branch(options.seed, "mirror", game) for game in range(options.games)]
    matches = list(in_order(partial(mirror_match, options.mirror), seeds, options.jobs))
    print(f"{len(matches)} {options.mirror} mirror matches:")

    def gold_share(unit, sample):
        return sum(m["gold"][unit] for m in sample) / sum(m["gold"].total() for m in sample)

    def overtime(sample):
        return sum(m["overtimes"] for m in sample) / sum(m["rounds"] for m in sample)

    for unit in CONTENT.units.placeable:
        figures = resampled(matches, partial(gold_share, unit))
        row(f"{unit}'s share of the gold (1.5 to 20%)", *figures, 0.015, 0.2)
    offered, taken = (sum((m[key] for m in matches), Counter()) for key in ("offered", "taken"))
    for gift in (*CONTENT.perk, *CONTENT.relic):
        verdict = "holds" if 0 < taken[gift] < offered[gift] else "MISSED"
        count = f"{taken[gift]} of {offered[gift]}"
        print(f"{f'{gift} is taken (at times, not always)':<66}{count:<28}{verdict}")
    comebacks = [m["comeback"] for m in matches if m["comeback"] is not None]
    share("behind after round 3, and wins (25 to 45%)", sum(comebacks), len(comebacks), 0.25, 0.45)
    rounds = resampled(matches, lambda sample: median(m["rounds"] for m in sample))
    row("median rounds (7 to 9)", *rounds, 7, 9, "{:g}")
    late = resampled(matches, lambda sample: median([n for m in sample for n in m["late"]] or [0]))
    row("median commands from round 7 on (at most 10)", *late, 0, 10, "{:g}")
    row("fights that reach overtime (under 40%)", *resampled(matches, overtime), most=under(0.4))


def waiting(options):
    rounds, reviews = [], []
    for game in range(max(1, options.games // 20)):
        duel = Warband(CONTENT, branch(options.seed, "waiting", game))
        while seats := duel.waiting_for:
            began = process_time()
            play_turn(duel, seats[0], duel.bot("champion", seats[0]))
            rounds.append(process_time() - began)
        began = process_time()
        for task in Review(duel.match, 0).tasks():
            task(never)
        reviews.append(process_time() - began)
    for what, times, most in (("champion's round", rounds, 5), ("review", reviews, 20)):
        verdict = "holds" if max(times) <= most else "MISSED"
        figures = f"median {median(times):.1f}, longest {max(times):.1f}"
        print(f"{f'CPU-seconds for a {what} (at most {most}), n={len(times)}':<66}", end="")
        print(f"{figures:<28}{verdict}", flush=True)


PARTS = {part.__name__: part for part in (thought, recipes, placing, merging, mirrors, waiting)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=40, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--mirror", default="champion", help="the rival in the mirror matches")
    chosen = parser.parse_args()
    for name in chosen.parts or PARTS:
        PARTS[name](chosen)
