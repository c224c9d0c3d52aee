"""Installs the project outside the checkout, and plays all three games there.

    .venv/bin/python -m tests.installs          # a wheel, with uv
    .venv/bin/python -m tests.installs --all    # a wheel and a git URL, with uv and with pipx

It needs a package index, so it is not part of the tests that pytest collects.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from tests.edited_data import check_edited_data
from tests.terminal import Terminal

ROOT = Path(__file__).resolve().parent.parent
SCREENS = {
    "battle play skirmish --seed 1": ("Start Battle", " f", "Victory"),
    "dungeon play first-steps": ("Goal", "?", "Help"),
    "terra play --seed 1": ("ound 1", "pass\r", "ound 2"),
}


def run(*command, stdin=""):
    command = list(map(str, command))
    return subprocess.run(
        command, input=stdin, text=True, stdout=subprocess.PIPE, check=True
    ).stdout


def uv(*arguments):
    run(sys.executable, "-m", "uv", "--quiet", *arguments)


def repository(folder):
    """A commit of the tree as it stands, which need not be committed or even a clone."""
    run("git", "init", "--quiet", "--bare", folder)
    git = "git", "-C", ROOT, f"--git-dir={folder}", "--work-tree=."
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Test")
    return f"git+{folder.as_uri()}"


def install(tool, source, folder):
    os.environ.update(UV_TOOL_DIR=str(folder / "uv"), UV_TOOL_BIN_DIR=str(folder / "bin"))
    os.environ.update(UV_LINK_MODE="copy")  # Or an edit would reach uv's cache.
    os.environ.update(PIPX_HOME=str(folder / "pipx"), PIPX_BIN_DIR=str(folder / "bin"))
    if tool == "uv":
        uv("tool", "install", "--python", sys.executable, source)
    else:
        uv("tool", "run", "pipx", "install", "--quiet", "--python", sys.executable, source)
    return folder / "bin/triptych"


def check(triptych):
    def result(command, stdin=""):
        return json.loads(run(triptych, *command.split(), "--seed=1", "--json", stdin=stdin))

    assert result("battle run skirmish")["winner"] == "player"
    moves = run(triptych, "dungeon", "solve", "first-steps", "--seed=1")
    assert result("dungeon run first-steps", moves)["won"]
    assert sum(result("terra match --bots explorer,hunter --games 2")["wins"]) == 2
    for command, (ready, keys, answer) in SCREENS.items():
        with Terminal(triptych, *command.split()) as terminal:
            terminal.expect(ready)
            terminal.send(keys)
            terminal.expect(answer)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chdir(folder)
        os.environ.update(TRIPTYCH_SAVES=str(folder / "saves"), TERM="xterm-256color")
        uv("build", "--wheel", "--out-dir", folder, ROOT)
        wheel = next(folder.glob("*.whl"))
        ways = [("uv", wheel)]
        if "--all" in sys.argv:
            ways = list(product(("uv", "pipx"), (wheel, repository(folder / "triptych.git"))))
        for number, (tool, source) in enumerate(ways):
            check(install(tool, source, folder / str(number)))
            print(f"{source}, installed by {tool}, plays all three games")
        units = next((folder / str(number)).rglob("core/data/units.json"))
        check_edited_data(str(folder / str(number) / "bin/triptych"), units, folder)
        print("and goes on with an edited units.json")


if __name__ == "__main__":
    main()
