"""Each shell completes commands, flags and files from the script that the parser makes."""

import os
import re
import shutil

import pytest

from tests.terminal import Terminal

SHELLS = {
    "bash": (("bash", "--norc", "+o", "history"), "source script"),
    "zsh": (("zsh", "-f"), 'autoload compinit; compinit -uD; eval "$(cat script)"'),
    "fish": (("fish", "--no-config", "--private"), "source script"),
}


@pytest.mark.parametrize("shell", SHELLS)
def test_a_shell_completes(shell, triptych, tmp_path, monkeypatch):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script").write_text(triptych("completion", shell).out)
    (tmp_path / "cellar.json").touch()
    command, load = SHELLS[shell]
    (program := tmp_path / "triptych").write_text('#!/bin/sh\necho "ran: $*"\n')
    program.chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    with Terminal(*command, PATH=path, HOME=str(tmp_path)) as terminal:
        terminal.send(f"{load}; triptych ready\r")
        terminal.expect(lambda: b"ran: ready" in terminal.output)
        terminal.send("triptych dung\tsol\tcell\t --see\t 1\r")
        terminal.expect(lambda: re.search(rb"ran: d.*\n", terminal.output))
    assert (
        re.search(rb"ran: d.*1", terminal.output)[0] == b"ran: dungeon solve cellar.json --seed 1"
    )
