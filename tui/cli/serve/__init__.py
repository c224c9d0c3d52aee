"""`triptych serve`, and `triptych guest` for hosting under an ordinary sshd."""

from argparse import Namespace
from pathlib import Path

from core.errors import BadInput
from tui.cli.options import Commands, add_command, add_packs, open_screen, whole
from tui.cli.serve import operator
from tui.host.limits import Limits


def add_commands(commands: Commands) -> None:
    serve = add_command(commands, "serve", _serve)
    about_host = "IPv4 or IPv6 addresses, with commas between (default 127.0.0.1)"
    serve.add_argument("--host", default="127.0.0.1", metavar="H", help=about_host)
    serve.add_argument(
        "--port", type=whole(0, 65535), default=2222, metavar="P", help="default 2222"
    )
    who = serve.add_mutually_exclusive_group(required=True)
    who.add_argument("--authorized-keys", type=Path, metavar="FILE", help="admit only these keys")
    who.add_argument("--open", action="store_true", help="admit anyone who has an SSH key")
    operator.add_state(serve)
    add_packs(serve)
    usual = Limits()
    for flag, metavar, default, meaning in (
        ("--max-connections", "N", usual.connections, "guests at once"),
        ("--max-idle", "SECONDS", usual.idle_seconds, "that a guest may press no key"),
        ("--max-saves", "N", usual.saves, "named saves for each player"),
        ("--max-thinking", "SECONDS", usual.thinking_seconds, "of searches in any 10 minutes"),
    ):
        help = f"{meaning} (default {default})"
        serve.add_argument(flag, type=whole(1, 10**6), default=default, metavar=metavar, help=help)
    operator.add_commands(commands)
    guest = add_command(commands, "guest", _guest)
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
