"""Who is playing, what they carry, and what may be typed now."""

from collections.abc import Mapping

from rich.text import Text
from textual.geometry import Region

from core.terra.model.commands import Verb
from core.terra.model.items import Item
from core.terra.model.locations import Terrain
from core.terra.referee.tally import DragonWatch, Phase, Player, Tally
from tui.kit.sheet import Sheet
from tui.terra.looks import Looks

_SUPPLIES = {Item.BULLETS: "bul", Item.GRENADES: "gre", Item.CONCRETE: "con"}
_SUPPLIES_WIDTH = 22


def paint_roster(sheet: Sheet, looks: Looks, tally: Tally, notes: Mapping[str, str]) -> None:
    """A line for each player. `notes` stand beside the names: 'hunter', 'away'."""
    palette = looks.palette
    labels = {
        name: Text.assemble(looks.name(name), " ", (notes.get(name, ""), palette.dim))
        for name in tally.players
    }
    widest = max(label.cell_len for label in labels.values())
    room = min(widest + 1, sheet.width - 5 - _SUPPLIES_WIDTH)
    for y, player in enumerate(tally.players.values()):
        if player.name == tally.turn:
            sheet.tint(Region(0, y, sheet.width, 1), palette.wash("yellow", 0.14))
            sheet.put(0, y, "▸", palette.title)
        sheet.line(2, y, looks.tag(player.name))
        sheet.line(5, y, labels[player.name], room)
        sheet.line(6 + room, y, _supplies(player, looks), sheet.width - 6 - room)
    if tally.dragon:
        y = len(tally.players)
        sheet.line(2, y, looks.mark(tally.dragon.look)[0])
        sheet.line(5, y, _dragon(tally.dragon, tally, looks), sheet.width - 5)


def _dragon(watch: DragonWatch, tally: Tally, looks: Looks) -> Text:
    if not watch.awake:
        return Text("asleep on the treasure", looks.palette.dim)
    if tally.outcome:
        return Text("awake", looks.palette.dim)
    if watch.next_flight == tally.round:
        return Text("flies when this round ends!", looks.palette.bold("red"))
    state = "wounded" if watch.wounded else "awake"
    return Text(f"{state}; flies after round {watch.next_flight}", looks.palette.ink("orange"))


def _supplies(player: Player, looks: Looks) -> Text:
    palette = looks.palette
    if not player.alive:
        return Text("a ghost" if player.ghost else "resigned", palette.dim)
    text = Text()
    for item, word in _SUPPLIES.items():
        label = (f" {word}", palette.dim) if looks.ascii else looks.mark(item)[0]
        count = f"{player.has(item):>{2 if item is Item.BULLETS else 1}}"
        text += Text.assemble((count, palette.text), label, " ")
    if player.has(Item.TREASURE):
        text += looks.mark(Item.TREASURE)[0]
    return text


def prompt(looks: Looks, tally: Tally, mine: bool, rematch: bool) -> Text:
    """Whose turn and phase it is, and the verbs that the referee would take."""
    palette = looks.palette
    if tally.turn is None:
        winner = tally.outcome and tally.outcome.winner
        result = Text.assemble(looks.name(winner), " wins!") if winner else Text("A draw.")
        again = ", or type rematch" if rematch else ""
        offer = f" Press enter to see the labyrinth{again}."
        return Text.assemble(result, offer, style=palette.title)
    player, verbs = tally.players[tally.turn], tally.allowed(tally.turn)
    phase = tally.moment
    if tally.phase is Phase.PRE_MOVE:
        verbs = [verb for verb in verbs if verb is not Verb.END]  # It would only repeat 'pass'.
        if tally.stuck:
            phase = "stuck in the Swamp"
        elif player.terrain is Terrain.PIT:
            phase = "in a pit (pass rides on)"
        elif player.ghost:
            phase = "as a ghost"
    offered = "  ".join([*(verbs if mine else ["status"]), "say"])
    whose = looks.name(tally.turn), (f"'s turn, {phase}: ", palette.text)
    return Text.assemble(*whose, (offered, palette.key))
