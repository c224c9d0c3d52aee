"""A guest's process, from the fork to the menu."""

import fcntl
import gc
import os
import socket
import sys
import termios
from pathlib import Path

from core.store.disk import sync_waiting
from tui.host.guest.line import HostLine
from tui.host.guest.member import Member
from tui.host.protocol import wire
from tui.host.protocol.news import GuestTerms, News
from tui.launch import launch
from tui.settings import Settings


def main(terminal: int, descriptor: int) -> int:
    os.setsid()
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)  # Brings resizes and the hang-up as signals.
    os.dup2(terminal, 0)
    os.dup2(terminal, 1)
    os.close(terminal)
    os.nice(5)  # However hard the guests think, the host itself answers.
    end = socket.socket(fileno=descriptor)
    with end.makefile("rb", buffering=0) as first:
        terms = wire.decode(first.readline(), News)
    assert isinstance(terms, GuestTerms)
    os.chdir(terms.folder)
    os.environ.update(terms.environment)
    gc.enable()
    member = Member(HostLine(end), Path.cwd(), terms.login, terms.saves, terms.thinking_seconds)
    member.packs = terms.packs
    glyphs = terms.glyphs if Settings.recall(member.store).glyphs == "auto" else None
    try:
        return launch(member.menu, glyphs, member)
    finally:
        sync_waiting()  # A forked process runs no exit handlers.
        sys.stderr.flush()
