"""`triptych serve`, and `triptych guest` for hosting under an ordinary sshd."""

from argparse import Namespace
from pathlib import Path

from core.errors import BadInput
from tui.cli.options import open_screen
from tui.cli.parser import Parser
from tui.cli.serve import operator
from tui.host.limits import Limits


def add_commands(commands: Parser) -> None:
    serve = commands.command("serve", _serve, "--state --pack")
    about_host = "IPv4 or IPv6 addresses, with commas between (default 127.0.0.1)"
    serve.add_argument("--host", default="127.0.0.1", metavar="H", help=about_host)
    serve.number("--port", 0, 65535, "0 for any that is free", 2222, "P")
    who = serve.add_mutually_exclusive_group(required=True)
    who.add_argument("--authorized-keys", type=Path, metavar="FILE", help="admit only these keys")
    who.add_argument("--open", action="store_true", help="admit anyone who has an SSH key")
    usual, most = Limits(), 10**6
    serve.number("--max-connections", 1, most, "guests at once", usual.connections)
    about = "that a guest may press no key"
    serve.number("--max-idle", 1, most, about, usual.idle_seconds, "SECONDS")
    serve.number("--max-saves", 1, most, "named saves for each player", usual.saves)
    about = "of searches in any 10 minutes"
    serve.number("--max-thinking", 1, most, about, usual.thinking_seconds, "SECONDS")
    operator.add_commands(commands)
    guest = commands.command("guest", _guest)
    guest.add_argument("folder", type=Path, metavar="DIR", help="this guest's saves and settings")


def _serve(options: Namespace) -> None:
    """Host the games over SSH."""
    operator.check_platform()
    addresses = [address.strip().strip("[]") for address in options.host.split(",")]
    if not all(addresses):
        raise BadInput("--host is empty; for every address, say 0.0.0.0,::")
    import asyncio
    import logging

    from core.play.packs import read_packs
    from tui.host.ssh.server import Host
    from tui.packs.shelf import ids_with

    if packs := read_packs(options.packs):
        ids_with(packs)  # Refuses them unless every game can be played so.

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("tui.host").setLevel(logging.INFO)
    limits = Limits(
        options.max_connections, options.max_idle, options.max_saves, options.max_thinking
    )
    glyphs = getattr(options, "glyphs", None)
    server = Host(operator.state_folder(options), options.authorized_keys, limits, glyphs, packs)
    asyncio.run(server.serve(addresses, options.port))


def _guest(options: Namespace) -> int:
    """Open the menu without access to files, as an sshd's forced command."""
    from tui.screens.menu import MainMenu
    from tui.session import Guest

    return open_screen(options, MainMenu, Guest(options.folder))
