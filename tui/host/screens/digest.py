"""The box that opens a guest's menu: what waits for them, and what has happened."""

from collections.abc import Iterator

from rich.text import Text

from core.text import joined
from tui.games import RECORDED
from tui.host.guest.client import Client
from tui.host.protocol.news import TableSummary, Welcome
from tui.host.times import when
from tui.kit.palette import Palette
from tui.kit.sheet import wrapped
from tui.kit.shell import TALK

_LABEL = 12  # cells
_RESULTS_SHOWN = 4


def digest(client: Client, width: int, height: int, palette: Palette) -> list[Text]:
    """The most pressing first. If it is too long, each item is cut to one line."""
    items = list(_items(client, client.welcome)) if client.welcome else []
    parts = [wrapped(text, width - _LABEL) for _, text in items]
    if sum(map(len, parts)) > height:
        parts = [[Text(text)] for _, text in items]
    return [
        Text.assemble((f"{'' if number else label:{_LABEL}}", palette.key), line)
        for (label, _), lines in zip(items, parts, strict=True)
        for number, line in enumerate(lines)
    ][:height]


def _items(client: Client, welcome: Welcome) -> Iterator[tuple[str, str]]:
    overview, tables = client.overview, client.tables
    duels = [table for table in tables if table.by_days and table.playing]
    if mine := [f"{it.names[0]} ({it.progress}, {it.time_left})" for it in duels if it.my_turn]:
        yield "Your move", ", ".join(mine)
    if theirs := [table.names[0] for table in duels if not table.my_turn]:
        yield "Their move", ", ".join(theirs)
    messages = [it for it in welcome.chat if not it.player and it.time > (welcome.seen or 0)]
    for said in messages[-1:]:
        yield said.name, f"{said.text} ({when(said.time)})"
    letters = welcome.letters[:_RESULTS_SHOWN]
    if older := len(welcome.letters) - len(letters):
        letters[-1] += f" And {older} more."
    for number, letter in enumerate(letters):
        yield "" if number else "Your games", letter
    if names := welcome.passed_by:
        yield "Ladder", f"{joined(names)} {'have' if names[1:] else 'has'} passed you."
    if leaders := overview.leaders:
        scores = (f"{it.name} in {RECORDED[it.game].name} ({it.score})" for it in leaders)
        yield "Best today", ", ".join(scores)
    if offers := [_offer(table) for table in tables if table.may_join and not table.challenger]:
        yield "Open seats", ", ".join(offers)
    if others := [person for person in overview.people if person.player != client.player]:
        others.sort(key=lambda person: not person.watchable)
        yield "Online", ", ".join(f"{person.name} ({person.doing})" for person in others)
    if unread := client.unread:
        yield "Chat", f"{len(unread)} unread, the last from {unread[-1].name}. {TALK} opens it."


def _offer(table: TableSummary) -> str:
    kind = "a duel by days" if table.by_days else "a live duel" if table.duel else "a labyrinth"
    return f"{table.names[0]} ({kind})"
