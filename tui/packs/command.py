"""`triptych pack`."""

import sys
from argparse import Namespace
from pathlib import Path

from core.text import plain
from tui.cli.options import print_json
from tui.cli.parser import Parser


def add_commands(commands: Parser) -> None:
    parser = commands.group("pack", "Your own content").command("check", check, "--json")
    parser.add_argument("files", nargs="+", metavar="FILE")


def check(options: Namespace) -> int:
    """Say whether each pack works in every game, and what it adds and changes."""
    from core.play.packs import Pack
    from tui.packs.shelf import checked

    earlier: list[Pack] = []
    status = 0
    for file in options.files:
        # Each is judged alone, unless it builds on an earlier one.
        alone = checked(Path(file))
        together = checked(Path(file), earlier) if earlier else alone
        earlier += filter(None, [together.pack])
        result = together if together.pack and alone.fault else alone
        if result.fault:
            status = 2
            print(f"triptych: {plain(result.fault)}", file=sys.stderr)
        if options.json:
            ids = {"adds": result.adds, "changes": result.changes}
            print_json({"file": file, "ok": not result.fault, "error": result.fault, **ids})
        elif not result.fault:
            deeds = ("adds", result.adds), ("changes", result.changes)
            words = [f"{deed} {', '.join(ids)}" for deed, ids in deeds if ids]
            print(plain("; ".join([f"{file}: ok", *words])))
    return status
