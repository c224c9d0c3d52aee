"""The operator's socket in the state folder, and the orders that come through it."""

import asyncio
import base64
import logging
import os
import re
import socket
from contextlib import suppress
from pathlib import Path
from typing import Literal

from core.errors import BadInput, Refused, unknown
from core.store.files import cause
from core.text import counted, quoted
from tui.host.house import HOUSE
from tui.host.lobby.club import Club
from tui.host.protocol import orders, wire
from tui.host.protocol.orders import Answer

_log = logging.getLogger(__name__)
_PATIENCE = 10  # seconds


class Operator:
    def __init__(self, club: Club, state: Path) -> None:
        self._club, self._state = club, state

    async def listen(self) -> asyncio.Server:
        listener = socket.socket(socket.AF_UNIX)
        usual = os.umask(0o177)  # From its first moment, the socket is its owner's alone.
        try:
            with orders.inside(self._state):
                Path(orders.SOCKET).unlink(missing_ok=True)
                listener.bind(orders.SOCKET)
        except OSError as error:
            listener.close()
            raise BadInput(f"{self._state / orders.SOCKET}: {cause(error)}") from None
        finally:
            os.umask(usual)
        return await asyncio.start_unix_server(
            self._hear, sock=listener, limit=wire.LONGEST_REQUEST
        )

    def close(self) -> None:
        with suppress(OSError):
            (self._state / orders.SOCKET).unlink()

    async def _hear(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError):
            line = await asyncio.wait_for(reader.readline(), _PATIENCE)
            try:
                answer = self.obey(wire.decode(line, orders.Order))
            except (Refused, BadInput) as refusal:
                answer = Answer(text=str(refusal), refused=True)
            wire.send(writer, answer)
        writer.close()

    def obey(self, order: orders.Order) -> Answer:
        club = self._club
        match order.verb:
            case "who":
                guests = [
                    {"name": v.name, "doing": club.doing(v), "id": v.player[:8], "from": v.address}
                    for v in club.crowd
                ]
                return Answer(rows=guests, text="Nobody is connected.")
            case "tables":
                tables = [
                    {"table": t.number, "game": t.title, "progress": t.progress}
                    | {"players": ", ".join(t.people.values())}
                    for t in club.tables
                ]
                return Answer(rows=tables, text="There are no tables.")
            case "barred":
                keys = [{"name": name, "id": key[:8]} for key, name in club.members.barred.items()]
                return Answer(rows=keys, text="No key is barred.")
        done = self._change(order.verb, order.words)
        if club.unsaved and order.verb != "kick":
            done += f" It is not saved yet: {club.unsaved}."
        _log.info("operator: %s", done)
        return Answer(text=done)

    def _change(self, verb: Literal["say", "kick", "close", "bar", "unbar"], words: str) -> str:
        club = self._club
        match verb:
            case "say":
                club.crowd.announce(words)
                return f"Said to {counted(len(club.crowd.online), 'guest')}: {words}"
            case "kick":
                player, name = _find(words, club.crowd.online, "guest")
                self._send_away(player, "The host has sent you away.")
                return f"Sent {name} ({player[:8]}) away."
            case "close":
                if all(str(table.number) != words for table in club.tables):
                    raise Refused(f"there is no table {words}")
                club.tables.close(int(words), f"The host has closed table {words}.")
                return f"Closed table {words}."
            case "bar":
                player, name = _by_fingerprint(words) or _find(words, self._known, "guest")
                club.members.bar(player, name)
                self._send_away(player, "The host has barred your key.")
                return f"Barred {name} ({player[:8]})."
            case "unbar":
                barred = club.members.barred
                player, name = _by_fingerprint(words) or _find(words, barred, "barred key")
                if player not in barred:
                    raise Refused("that key is not barred")
                club.members.unbar(player)
                return f"Lifted the bar on {name} ({player[:8]})."

    @property
    def _known(self) -> dict[str, str]:
        """Everyone who has ever come has a folder, but perhaps no longer a name."""
        club = self._club
        known = {folder.name: folder.name[:8] for folder in self._state.glob("players/*")}
        for table in club.tables:
            known |= table.people
        known |= club.members.names | club.crowd.online
        return {player: name for player, name in known.items() if player not in HOUSE}

    def _send_away(self, player: str, words: str) -> None:
        for visitor in self._club.crowd.of(player):
            visitor.send_away(words)


def _find(wanted: str, names: dict[str, str], what: str) -> tuple[str, str]:
    """By id, as the log shows it, or else by name: a guest could take another's id for a name."""
    wanted = wanted.strip()
    by_id = [p for p in names if len(wanted) >= 8 and p.startswith(wanted.lower())]
    found = by_id or [player for player in names if names[player].casefold() == wanted.casefold()]
    if not found:
        raise Refused(unknown(what, wanted, names.values()))
    if len(found) > 1:
        ids = ", ".join(player[:8] for player in found)
        raise Refused(f"{quoted(wanted)} fits several keys; give one of these ids: {ids}")
    return found[0], names[found[0]]


def _by_fingerprint(wanted: str) -> tuple[str, str] | None:
    """A player's id is the first half of what 'ssh-keygen -l' prints."""
    if found := re.fullmatch("SHA256:([A-Za-z0-9+/]{43})", wanted.strip()):
        return base64.b64decode(f"{found[1]}=").hex()[:32], found[0]
    return None
