"""A round's messages as the log shows them: what repeats or adds nothing is folded."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from core.terra import Message
from core.terra.model.items import Item
from core.terra.model.locations import Terrain
from core.terra.model.messages import CARRIED, Detail, MessageKind
from core.text import joined
from tui.kit.palette import Hue

# These matter to everyone, whomever they befall.
_NEWS: dict[MessageKind, Hue] = {
    MessageKind.KILLED: "red",
    MessageKind.EXIT_FOUND: "green",
    MessageKind.REVIVED: "green",
    MessageKind.BEAR_KILLED: "green",
    MessageKind.DRAGON_HIT: "green",
    MessageKind.ESCAPED: "yellow",
    MessageKind.DRAWN: "yellow",
    MessageKind.SAID: "cyan",
}
_OWN_NEWS: dict[MessageKind, Hue] = {
    MessageKind.WARNED: "orange",
    MessageKind.SNORE: "orange",
    MessageKind.BOGGED: "orange",
    MessageKind.FELL: "purple",
    MessageKind.SWEPT: "purple",
}
_CARRIED_OFF = {
    Terrain.PIT: ", and falls to the next pit.",
    Terrain.RIVER: ", and is swept down the river.",
    Terrain.MOUTH: ", and is swept to the river's mouth.",
}
_SCOUTED = {Detail.WALL: "walls, point-blank", Detail.FLEW: "the bullets fly off"}


@dataclass(frozen=True, slots=True)
class LogEntry:
    text: str
    player: str = ""
    hue: Hue | None = None
    own_hue: Hue | None = None  # only for a reader whom it is about
    others: tuple[str, ...] = ()  # whom it is about besides `player`
    heading: bool = False

    def is_about(self, name: str) -> bool:
        return name == self.player or name in self.others


def folded(happenings: Sequence[Message | LogEntry]) -> list[LogEntry]:
    """Remarks, which are entries already, keep their places."""
    runs: list[list[Message] | LogEntry] = []
    for happening in _with_one_bear_line(happenings):
        if isinstance(happening, LogEntry):
            runs.append(happening)
        elif runs and isinstance(run := runs[-1], list) and _follows_on(run[-1], happening):
            run.append(happening)
        else:
            runs.append([happening])
    entries = (run if isinstance(run, LogEntry) else _entry_for(run) for run in runs)
    return [_counted(entry, len(list(same))) for entry, same in groupby(entries)]


def _with_one_bear_line(happenings: Sequence[Message | LogEntry]) -> Iterable[Message | LogEntry]:
    """It stands where the last warnings did, since only those may still hold."""
    warned = {
        place: happening.player
        for place, happening in enumerate(happenings)
        if isinstance(happening, Message) and happening.kind is MessageKind.WARNED
    }
    last = first = max(warned, default=-1)
    while first - 1 in warned:
        first -= 1
    for place, happening in enumerate(happenings):
        if place == last:
            now = [warned[place] for place in range(first, last + 1)]
            yield _bear_line(
                now, [name for name in dict.fromkeys(warned.values()) if name not in now]
            )
        elif place not in warned:
            yield happening


def _bear_line(now: list[str], earlier: list[str]) -> LogEntry:
    hear = "hear" if len(now) > 1 else "hears"
    tail = f"; {joined(earlier)} did earlier" if earlier else " within two moves"
    text = f"{joined(now)} {hear} a bear{tail}."
    return LogEntry(text, now[0], own_hue="orange", others=(*now[1:], *earlier))


def _follows_on(last: Message, message: Message) -> bool:
    if last.player != message.player:
        return False
    if message.kind is MessageKind.SHOT:
        return last.result is message.result and last.direction is not message.direction
    if message.kind is MessageKind.TOOK:
        return last.kind is MessageKind.FOUND and last.counts == message.counts
    return message.kind in CARRIED or (message.kind is MessageKind.BOGGED and bool(last.location))


def _entry_for(run: list[Message]) -> LogEntry:
    first, last = run[0], run[-1]
    text = last.text
    if first.kind is MessageKind.PASSED and last.kind in CARRIED:
        text = last.text.replace(" falls to ", " rides on to ")
    elif len(run) > 1 and last.kind in CARRIED and last.terrain:
        text = replace(first, terrain=None).text.removesuffix(".") + _CARRIED_OFF[last.terrain]
    elif len(run) > 1 and last.kind is MessageKind.BOGGED:
        text = first.text.removesuffix(".") + ", and loses the next move."
    elif len(run) > 1 and last.result in _SCOUTED:
        sides = joined([str(shot.direction) for shot in run])
        text = f"{last.player} shoots {sides}: {_SCOUTED[last.result]}."
    hue = "yellow" if Item.TREASURE in last.counts else _NEWS.get(last.kind)
    hue = hue or (None if last.player else "orange")
    return LogEntry(text, last.player, hue, _OWN_NEWS.get(last.kind))


def _counted(entry: LogEntry, times: int) -> LogEntry:
    return replace(entry, text=f"{entry.text} ({times} times)") if times > 1 else entry
