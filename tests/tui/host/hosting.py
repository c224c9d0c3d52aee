"""A real host on loopback, and the real OpenSSH client."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from tests.terminal import TRIPTYCH, Terminal

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
UP = "\x1b[A"


class Host:
    def __init__(self, folder, *options, under=(), program=TRIPTYCH):
        self._command = *under, program
        self.folder, self.state, self._options = folder, folder / "state", options
        self.port = 0
        self.start()

    def start(self):
        options = "--port", self.port, "--state", self.state, *self._options
        command = [*self._command, "serve", *options]
        with (self.folder / "host.log").open("a") as log:
            self.process = subprocess.Popen(
                list(map(str, command)), stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.greeting = self.process.stdout.readline()
        self.port = int(re.search(r"port (\d+)", self.greeting)[1])

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    @property
    def log(self):
        return (self.folder / "host.log").read_text()

    @property
    def guests(self):
        """The host's only lasting child is the parent that they are forked from."""
        with suppress(psutil.NoSuchProcess):
            return [guest for child in self.children for guest in child.children()]
        return self.guests

    @property
    def children(self):
        return psutil.Process(self.process.pid).children() if self.process.poll() is None else []

    def options(self, name):
        settings = {
            "Port": self.port,
            "User": name,
            "IdentityFile": key(self.folder, name),
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "BatchMode": "yes",
            "StrictHostKeyChecking": "accept-new",
            "UserKnownHostsFile": self.folder / "known_hosts",
        }
        return ["-F", "none", *(f"-o{setting}={value}" for setting, value in settings.items())]

    def connect(self, name, *options, **terminal):
        return Terminal("ssh", *self.options(name), *options, "127.0.0.1", **terminal)

    def run(self, name, *arguments, program="ssh", first=()):
        """Of two options for one thing, ssh takes the first."""
        command = [program, *first, *self.options(name), *arguments]
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30
        )


def key(folder, name):
    path = folder / f"{name}.key"
    if not path.exists():
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def enter_lobby(terminal):
    terminal.expect(" online")
    terminal.send(UP * 3 + "\r")
    terminal.expect(" here")


def eventually(check, seconds=15):
    deadline = time.monotonic() + seconds
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def choose(terminal, label):
    """Goes down a list to the row that begins with `label`, and presses enter."""

    def chosen():
        return re.findall(r"▸ +(\S.*?)(?:  |│|$)", terminal.text, re.MULTILINE)

    terminal.expect(lambda: label in terminal.text and chosen(), 60)
    while not any(row.startswith(label) for row in chosen()):
        before = chosen()
        terminal.send("\x1b[B")
        terminal.expect(lambda before=before: chosen() != before, 60)
    terminal.send("\r")


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True
