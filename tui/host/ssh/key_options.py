"""The options before a key in the keys file, with the meanings that sshd(8) gives them."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from core.errors import BadInput, unknown
from core.text import quoted

Address = IPv4Address | IPv6Address

QUOTED = r'"(?:\\"|[^"])*+"'
_OPTION = re.compile(rf'([^=,"]*)(?:=({QUOTED}))?(?:,(?!\Z)|\Z)')
_TIME = re.compile(r"([0-9]{8}|[0-9]{12}|[0-9]{14})(Z|UTC)?", re.IGNORECASE)

# These say what a session may do. A guest gets the games and nothing else, whatever they say.
_PERMISSIONS = ("agent-forwarding", "port-forwarding", "pty", "user-rc", "x11-forwarding")
_HARMLESS_FLAGS = (
    *("restrict", "touch-required", "no-touch-required", "no-verify-required"),
    *_PERMISSIONS,
    *(f"no-{permission}" for permission in _PERMISSIONS),
)
_HARMLESS_VALUES = ("command", "environment", "permitlisten", "permitopen", "tunnel")
_UNENFORCEABLE = {
    "cert-authority": "this host accepts no certificates",
    "principals": "this host accepts no certificates",
    "verify-required": "this host cannot check that a PIN was given",
}
_VALUES = ("from", "expiry-time", *_HARMLESS_VALUES)


@dataclass(frozen=True, slots=True)
class AddressPattern:
    """One pattern of `from=`."""

    pattern: IPv4Network | IPv6Network | str
    negated: bool

    def matches(self, address: Address) -> bool:
        if isinstance(self.pattern, str):
            # sshd's only wildcards are * and ?, so a bracket must not open a set.
            return fnmatchcase(str(address), self.pattern.replace("[", "[[]"))
        return address in self.pattern


@dataclass(frozen=True, slots=True)
class Restrictions:
    sources: tuple[AddressPattern, ...] = ()
    expires: float = float("inf")

    def objection(self, peer: str, now: float) -> str | None:
        """Why a client at the address `peer` may not use the key, if so."""
        if now > self.expires:
            return "the key has expired"
        address = ip_address(peer.partition("%")[0])
        address = getattr(address, "ipv4_mapped", None) or address
        matching = [source for source in self.sources if source.matches(address)]
        if self.sources and (not matching or any(source.negated for source in matching)):
            return f"from= does not allow {address}"
        return None


def restrictions(options: str) -> Restrictions:
    """BadInput for any option that is unknown, malformed or beyond this host to enforce."""
    sources: tuple[AddressPattern, ...] = ()
    expires = float("inf")
    for name, value in _split(options):
        if name in _UNENFORCEABLE:
            raise BadInput(f"{name}: {_UNENFORCEABLE[name]}")
        if name not in (*_VALUES, *_HARMLESS_FLAGS):
            raise BadInput(unknown("option", name, (*_VALUES, *_HARMLESS_FLAGS)))
        if (name in _VALUES) != (value is not None):
            raise BadInput(f"{name} {'needs a' if value is None else 'takes no'} value")
        if name == "from":
            if sources:
                raise BadInput("from= is given twice")
            sources = tuple(map(_source, str(value).split(",")))
        elif name == "expiry-time":
            expires = min(expires, _moment(str(value)))
    return Restrictions(sources, expires)


def _split(options: str) -> list[tuple[str, str | None]]:
    found, start = [], 0
    while start < len(options):
        option = _OPTION.match(options, start)
        if not option:
            raise BadInput(f'expected NAME or NAME="VALUE" at {quoted(options[start:])}')
        found.append((option[1].lower(), option[2] and option[2][1:-1]))
        start = option.end()
    return found


def _source(text: str) -> AddressPattern:
    pattern, negated = text.removeprefix("!").lower(), text.startswith("!")
    if pattern != pattern.strip():
        raise BadInput(f"from=: {quoted(text)} has a space around it")
    try:
        return AddressPattern(ip_network(pattern), negated)
    except ValueError:
        if "/" in pattern or not pattern:
            raise BadInput(f"from=: {quoted(text)} is not an address or a network") from None
    # A host name matches nothing, so excluding one would exclude nobody.
    if negated and not re.fullmatch(r"[0-9.*?]+|[0-9a-f.*?]*:[0-9a-f:.*?]*", pattern):
        raise BadInput(f"from=: cannot exclude {quoted(pattern)}: this host looks up no names")
    return AddressPattern(pattern, negated)


def _moment(text: str) -> float:
    try:
        if found := _TIME.fullmatch(text):
            moment = datetime.strptime(found[1].ljust(14, "0"), "%Y%m%d%H%M%S")
            return (moment.replace(tzinfo=UTC) if found[2] else moment).timestamp()
    except (ValueError, OverflowError):
        pass
    raise BadInput(f"expiry-time: {quoted(text)} is not a time such as 20301231 or 203012311830Z")
