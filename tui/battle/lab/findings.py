"""Each experiment's results as lines, for the command line and the screen. No Textual here."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from core.battle.lab.bouts import Bout, Score, flipped, typical
from core.battle.lab.diff import Diff, MatchupChange
from core.battle.lab.fair import Fairness, Raise
from core.battle.lab.matrix import Matchup
from core.battle.lab.meta import Meta
from core.battle.lab.sweep import Sweep
from core.battle.lab.worth import Worth
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Army
from core.text import counted
from tui.battle.lab.wording import TABLE_NAMES, breakpoint_sentence, price_verdict, record, scored

SHOWN_MATCHUPS = 3  # of the best, and of the worst


class Finding(NamedTuple):
    """A line of results. With only a label it is a heading, or as a `note`, a sentence."""

    label: str
    figure: str = ""
    share: float | None = None  # the length of its bar
    watch: Callable[[int], Bout] | None = None  # its first battle, its second, and so on
    about: str = ""
    note: bool = False
    even: float | None = 0.5  # the share that is neither good nor bad, if there is one


GAP = Finding("")


def note(sentence: str) -> Finding:
    return Finding(sentence, note=True)


def of_fairness(lab: Fairness) -> Iterator[Finding]:
    unit, price = lab.units.by_id[lab.unit], lab.price
    yield Finding("Armies with it, against armies of equal gold without")
    if lab.worth.points:
        yield _worth(f"Worth at {unit.price} gold", lab.worth)
    if price:
        at_fair_cost = lab.worth.offer._replace(price=price.gold).bout
        within = "" if price.bound else f" ({price.low:.1f}-{price.high:.1f})"
        figure = f"{'over ' * (price.bound > 0)}{price.gold} gold{within}"
        yield Finding(
            "Fair cost",
            figure,
            None,
            at_fair_cost,
            "The least cost at which its worth is no more than 50%.",
        )
        yield note(price_verdict(unit.price, price))
    if ranked := lab.ranked_matchups:
        yield from (GAP, Finding("Best and worst match-ups, squad against squad at equal gold"))
        for matchup, score in ranked[:SHOWN_MATCHUPS] + ranked[SHOWN_MATCHUPS:][-SHOWN_MATCHUPS:]:
            watch = partial(_typical, matchup, lab.units, lab.seed, lab.matchups[matchup])
            rival = lab.units.by_id[matchup.rival].name
            yield Finding(f"v {rival}", scored(score), score.share, watch, record(score))
    if measured := [each for each in lab.raises if len(each.worth.points) == lab.runs]:
        yield from (GAP, Finding("What 10% more would be worth (whole numbers rise by at least 1)"))
        yield from (
            _raise(lab, each) for each in sorted(measured, key=lambda r: -lab.gain(r).share)
        )


def _raise(lab: Fairness, raised: Raise) -> Finding:
    gain, slope = lab.gain(raised), lab.price.slope if lab.price else 0
    gold = f", {gain.share / slope:+.1f} gold" if slope else ""
    ticks = " ticks" * raised.stat.endswith("rate")
    return Finding(
        f"{raised.stat.capitalize()} {raised.old:g} → {raised.new:g}{ticks}",
        f"{100 * gain.share:+.1f}% ±{100 * gain.margin:.1f}{gold}",
        watch=partial(_flipped, lab.worth, raised.worth),
        about="The same battles, with and without the change. The first shown are those it turned.",
    )


def of_sweep(lab: Sweep) -> Iterator[Finding]:
    yield Finding(f"Worth of {lab.units.by_id[lab.unit].name} as {lab.path} varies")
    sentences = {each.value: breakpoint_sentence(each, lab.units) for each in lab.breakpoints}
    before, passed = None, min(lab.points)
    for value, worth in lab.points.items():
        if not worth.points:
            return
        finding = _worth(f"{value:g}" + " (today)" * (value == lab.today), worth)
        if crossed := [sentence for at, sentence in sentences.items() if passed < at <= value]:
            finding = finding._replace(figure=f"{finding.figure} *", about=" ".join(crossed))
        if before and len(worth.points) == lab.runs:
            finding = finding._replace(watch=partial(_flipped, before, worth))
        yield finding
        before, passed = worth, value
    if lab.changes_nothing:
        yield note("No battle ended differently: nothing may read this number.")
    yield from (GAP, Finding("* Breakpoints")) * bool(sentences)
    for value, sentence in sentences.items():
        yield Finding(sentence, watch=partial(lab.bout, value), about=sentence, note=True)


def of_meta(lab: Meta) -> Iterator[Finding]:
    if not lab.mix:
        return
    yield Finding(
        f"How often to field each army, for {lab.budget} gold on {counted(lab.rows, 'lane')}"
    )
    for army, weight in lab.mix:
        score = lab.scores.get(army)
        about = f"{_places(army, lab.units)}." + (
            f" Against the mix: {scored(score)}." if score else ""
        )
        figure = f"{weight:.0%}" if weight >= 0.005 else "<1%"
        yield Finding(
            _roster(army, lab.units),
            figure,
            weight / lab.mix[0].weight,
            partial(lab.bout, army),
            about,
            even=None,
        )
    yield from (GAP, Finding("Each unit's share of the gold"))
    shares = lab.gold_share
    for name, share in shares.items():
        if share:
            army = next(army for army, _ in lab.mix if name in [placed.unit for placed in army])
            label, watch = lab.units.by_id[name].name, partial(lab.bout, army)
            length = share / max(shares.values())
            yield Finding(label, f"{share:.1%}", length, watch, _roster(army, lab.units), even=None)
    if unused := [lab.units.by_id[name].name for name, share in shares.items() if not share]:
        yield note(f"No part in it: {', '.join(unused)}.")
    if army := lab.last_response or ():
        score = lab.scores[army]
        yield from (
            GAP,
            Finding(f"The last best response, after {len(lab.pool)} armies were tried"),
        )
        label, about = _roster(army, lab.units), f"{_places(army, lab.units)}."
        yield Finding(label, scored(score), score.share, partial(lab.bout, army), about)
        beaten = "It beats the mix, so more rounds would change these figures."
        yield note(beaten if score.interval[0] > 0.5 else "It does not clearly beat the mix.")


def of_diff(lab: Diff, new: bool = True, finished: bool = True) -> Iterator[Finding]:
    """`new` says under which file the battles are watched."""
    for word, names in ("Edited", lab.edited), ("Added", lab.added), ("Removed", lab.removed):
        if names:
            yield note(f"{word}: {', '.join(names)}")
    worths = {name: worth for name, worth in lab.new_worths.items() if worth.points}
    yield from (GAP, Finding("Worth: armies with the unit, against armies without")) * bool(worths)
    for name, worth in worths.items():
        finding, old = _worth(lab.new.by_id[name].name, worth), lab.old_worths.get(name)
        was = f"was {old.score.share:.0%}" if old else "new"
        watch = old.offer.bout if old and not new else finding.watch
        yield finding._replace(figure=f"{finding.figure}, {was}", watch=watch)
    if not finished:
        return
    yield GAP
    if lab.changes:
        yield Finding(f"Changed by more than luck, of {counted(len(lab.compared), 'match-up')}")
        yield from (_change(lab, change, lab.new if new else lab.old) for change in lab.changes)
    if lab.too_few_runs or lab.unsure:
        moved = counted(len(lab.unsure), "more match-up" if lab.changes else "match-up")
        runs = max(2 * lab.runs, 2 * lab.least_runs)
        lead = f"{moved} moved, but there are too" if lab.unsure else "There are too"
        yield note(f"{lead} few runs to tell a change from luck: try {runs}.")
    elif not lab.changes:
        only_added = lab.added and not lab.edited
        yield note("The other units are unchanged." if only_added else "No match-up changed.")


def _change(lab: Diff, change: MatchupChange, units: Units) -> Finding:
    matchup, old, new = change.matchup, change.old, change.new

    def watch(number: int) -> Bout:
        return matchup.bout(units, lab.seed, flipped(change.before, change.after, number))

    return Finding(
        f"{units.by_id[matchup.unit].name} v {units.by_id[matchup.rival].name}",
        f"{old.share:.0%} → {scored(new)} {TABLE_NAMES[matchup.table]}",
        watch=watch,
        about=f"Old: {record(old)}. New: {record(new)}.",
    )


def _worth(label: str, worth: Worth) -> Finding:
    score: Score = worth.score

    def watch(number: int) -> Bout:
        return worth.offer.bout(typical(worth.points, number))

    return Finding(label, scored(score), score.share, watch, record(score))


def _typical(matchup: Matchup, units: Units, seed: int, points: list[float], number: int) -> Bout:
    return matchup.bout(units, seed, typical(points, number))


def _flipped(before: Worth, after: Worth, number: int) -> Bout:
    return after.offer.bout(flipped(before.points, after.points, number))


def _roster(army: Army, units: Units) -> str:
    """What takes most of the gold comes first."""
    counts = Counter(placed.unit for placed in army)
    ranked = sorted(counts, key=lambda name: -counts[name] * units.by_id[name].price)
    return ", ".join(
        f"{counts[name]} " * (counts[name] > 1) + units.by_id[name].name for name in ranked
    )


def _places(army: Army, units: Units) -> str:
    return ", ".join(f"{units.by_id[p.unit].name} {p.col},{p.row}" for p in army)
