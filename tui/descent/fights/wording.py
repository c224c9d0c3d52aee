"""A blow-by-blow fight in words. The command line uses them too, so no Textual here."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from string import ascii_letters

from core.descent.commands import Act, Bash, Fire, Throw
from core.descent.fights.forecast import harms
from core.descent.fights.forms import Breed
from core.descent.fights.fray import BOMB, Deed, Did, Foe, Fray
from core.descent.fights.verbs import BY_A_BASH, after, is_bump
from core.dungeon.model.bitgrid import Box
from core.dungeon.model.commands import WAIT, Interact
from core.grid import Tile, distance
from core.text import counted, joined
from tui.dungeon.wording import Tone, capital

Breeds = Mapping[str, Breed]

_OWN_MEANS = "blow", "arrow", *BY_A_BASH


def recounted(deeds: Sequence[Deed], breeds: Breeds) -> Iterator[tuple[str, Tone]]:
    """A tick in three lines at most. Those who die by another's hand strike first, and so are
    told of last.
    """
    dead = {deed.id for deed in deeds if deed.did is Did.KILLED}
    deeds = [
        d for d in deeds if d.did is not Did.BLAST and not (d.did is Did.WOKE and d.id in dead)
    ]
    is_slam = any(deed.means == "slam" for deed in deeds)
    also_woken = [deed for deed in deeds if deed.did is Did.WOKE][1:]
    own, harm, rest = list[Deed](), list[Deed](), list[Deed]()
    for deed in deeds:
        if not (deed in also_woken or (deed.did is Did.SHOVED and is_slam)):
            is_late = rest or harm or deed.means not in (*_OWN_MEANS, "", "split")
            (harm if deed.did is Did.HURT else rest if is_late else own).append(deed)
    lines: list[tuple[list[Deed], Tone]] = [(own, "plain"), (harm, "bad"), (rest, "plain")]
    for line, tone in lines:
        sentences = (
            "They wake!" if also_woken and run[0].did is Did.WOKE else _sentence(run, breeds)
            for run in _killed_together(line)
        )
        if line:
            yield " ".join(_tallied(sentences)), tone


def _killed_together(deeds: Sequence[Deed]) -> Iterator[list[Deed]]:
    """Each deed alone, but for kills in a row by one means."""
    for _, alike in groupby(deeds, attrgetter("did", "means", "ally")):
        run = list(alike)
        yield from [run] if run[0].did is Did.KILLED else ([deed] for deed in run)


def _tallied(phrases: Iterable[str]) -> list[str]:
    return [text + f" (×{count})" * (count > 1) for text, count in Counter(phrases).items()]


def _who(deed: Deed, breeds: Breeds) -> str:
    if deed.kind not in breeds:
        return f"your {BOMB}"
    is_yours = deed.ally and deed.did is not Did.BRIBED
    return f"{'your' if is_yours else 'the'} {breeds[deed.kind].name}"


def _sentence(run: Sequence[Deed], breeds: Breeds) -> str:
    deed, name = run[0], joined(_tallied(_who(each, breeds) for each in run))
    amount, means = deed.amount, deed.means
    by = f"your {means}" if means in ("blow", "arrow") else f"the {means}"
    if means in breeds:  # a brawl between an ally and an enemy
        by = f"{'the' if deed.ally else 'your'} {breeds[means].name}"
    attack = f"{name}'s {means}" if means else name
    sentences = {
        Did.HURT: f"{attack} hits you for {amount}.",
        Did.MISSED: f"{attack} misses you.",
        Did.HIT: f"{by} hits {name} for {amount}.",
        Did.KILLED: f"{by} kills {name}.",
        Did.WOKE: f"{name} wakes!",
        Did.SHOVED: f"you shove {name} back.",
        Did.STUNNED: f"{name} is stunned.",
        Did.CAME: f"{name} {'answers a call' if means == 'call' else 'rises'}.",
        Did.BRIBED: f"{name} takes {amount} treasure, and joins you.",
    }
    return capital(sentences[deed.did])


def intent(fray: Fray, foe: Foe) -> str:
    """A word or two on what it does next."""
    breed, in_reach = foe.breed, fray.would_strike(foe)
    if foe.ally:
        return "ally"
    if breed.is_inert:
        return f"bursts {breed.bursts}" if breed.bursts else ""
    if foe.is_off_guard:
        return "stunned" if foe.stunned else "on guard" if foe.guard else "asleep"
    if foe.marks and breed.heavy:
        return f"{breed.heavy.name} {breed.heavy.damage}"
    if breed.calls and not (in_reach or breed.heavy):
        return f"calls in {foe.rest + 1}"
    if breed.heavy and not in_reach:
        return f"has {breed.heavy.name} {breed.heavy.damage}"
    return f"{'hits' if in_reach else 'can hit'} {breed.damage}"


def habit(breed: Breed) -> str:
    heavy = f", and its {breed.heavy.name} for {breed.heavy.damage}" if breed.heavy else ""
    harm = f"It hits for {breed.damage}{heavy}." if breed.damage or heavy else ""
    return f"{breed.about} {harm}".strip()


def foretold(fray: Fray, act: Act) -> str:
    """What an aimed move would do, and what it would cost."""
    later = after(fray, act)
    if isinstance(act, Throw):
        text = f"It goes off after your next move. {_of_the_blast(later)}"
    elif isinstance(act, Interact):
        text = f"It joins you for {fray.price} treasure. The next bribe costs {later.price}."
    elif isinstance(act, Fire | Bash):
        means = ("arrow",) if isinstance(act, Fire) else BY_A_BASH
        shoved = any(deed.did is Did.SHOVED for deed in later.deeds)
        text = _outcomes(later, *means) or (
            "It flies back, unhurt." if shoved else "It hits nobody."
        )
        text += f" It bursts after your next move. {_of_the_blast(later)}" if later.fuses else ""
    else:
        healed = later.health + later.harm - fray.health
        text = f"It restores {healed} health."
        if wasted := fray.terms.rules.potion - healed:
            text += f" The other {wasted} would be wasted."
    cost = "This move kills you!" if later.health <= 0 else f"You take {later.harm} this tick."
    return f"{capital(text)} {cost}"


def _of_the_blast(fray: Fray) -> str:
    """It is two ticks off, and by then somebody who is out of sight may have come to strike."""
    blast = after(fray, WAIT)
    text = f"If you stand still, {_outcomes(blast, 'blast') or 'nobody is caught.'}"
    text += " The bars break." * (blast.ground.bars != fray.ground.bars)
    cost = f"cost you {blast.harm} or more" if blast.health > 0 else "kill you"
    text += f" Standing still would {cost}." * bool(blast.harm)
    is_inside = any(fray.at in fuse.tiles and not fray.spares_player(fuse) for fuse in fray.fuses)
    return text + " You are inside the blast!" * is_inside


def _outcomes(fray: Fray, *means: str) -> str:
    parts = []
    stunned = {deed.id for deed in fray.deeds if deed.did is Did.STUNNED}
    for deed in fray.deeds:
        if deed.means in means and deed.did in (Did.HIT, Did.KILLED):
            fate = "dies" if deed.did is Did.KILLED else f"takes {deed.amount}"
            fate += " and is stunned" * (deed.id in stunned)
            parts.append(f"{_who(deed, fray.terms.breeds).replace('your', 'YOUR')} {fate}")
    return "; ".join(_tallied(parts)) + "." if parts else ""


def in_words(fray: Fray, in_danger: bool) -> Iterator[str]:
    """Who will strike where, and for how much."""
    for foe in sorted(fray.foes, key=lambda foe: distance(foe.at, fray.at)):
        doing = intent(fray, foe)
        if foe.marks and (heavy := foe.breed.heavy):
            doing = f"its {heavy.name} will hit for {heavy.damage}"
        where = f" on {_tiles(fray, foe.marks)}" if foe.marks else ""
        place = f"{capital(foe.breed.name)} at {foe.at[0]}, {foe.at[1]}"
        yield f"{place}, {foe.health} health: {doing}{where}."
    for fuse in fray.fuses:
        yield f"A blast will hit for {fuse.damage} on {_tiles(fray, fuse.tiles)}."
    if in_danger:
        costs = (f"{act} {harm}" for act, harm in harms(fray).items() if not is_bump(fray, act))
        yield f"Harm by move: {', '.join(costs)}." + " You are held fast." * bool(fray.held)
        ready = f"in {counted(fray.winded, 'tick')}" if fray.winded else "ready"
        bash = f" Bash {ready}." * fray.terms.has_shield
        yield f"Your blow deals {fray.terms.blow}, and a bribe costs {fray.price}.{bash}"


def _tiles(fray: Fray, tiles: Collection[Tile]) -> str:
    """Marks fill a line or a square, so two corners tell them."""
    box = Box.around(tiles)
    corners = (box.left, box.top), (box.left + box.width - 1, box.top + box.height - 1)
    span = " to ".join(f"{x}, {y}" for x, y in dict.fromkeys(corners))
    return span + ", where you stand" * (fray.at in tiles)


def letters_of(foe: Foe) -> str:
    """The second tells its state."""
    if not foe.is_hostile:
        return initial(foe.breed) + ("+" if foe.ally else " ")
    return initial(foe.breed) + (
        "z" if foe.asleep else "?" if foe.stunned else " !"[bool(foe.marks)]
    )


def initial(breed: Breed) -> str:
    return breed.letter or next((each for each in breed.name if each in ascii_letters), "X")
