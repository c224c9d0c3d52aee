import gc
import inspect
import io
import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tui.cli import main

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


# Windows has no pseudo-terminals, forks, named pipes or job control.
POSIX_MODULES = re.compile(
    r"^(from|import) (tests\.(terminal|tui\.host)|tui\.host|termios|textual\.drivers)", re.MULTILINE
)
POSIX_CALLS = re.compile(r"mkfifo|symlink_to|preexec_fn|SIGKILL|tests\.kills")


def pytest_ignore_collect(collection_path):
    if sys.platform != "win32":
        return None
    if collection_path.match("test_*.py"):
        return bool(POSIX_MODULES.search(collection_path.read_text(encoding="utf-8"))) or None
    return collection_path.match("tui/host") or None  # Even its conftest.py needs POSIX.


def pytest_runtest_setup(item):
    if sys.platform == "win32" and POSIX_CALLS.search(inspect.getsource(item.function)):
        pytest.skip("needs POSIX")


def pytest_collection_finish():
    """Collections need not walk through all that was imported and collected."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Each test has an empty saves folder and a known terminal."""
    monkeypatch.setenv("TRIPTYCH_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("NO_COLOR", "TRIPTYCH_GLYPHS", "COLORTERM", "STY", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "saves"


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def triptych(capsys, monkeypatch):
    """Runs the command line in this process: `triptych("battle", "run", path, stdin="")`."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        status = main([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    """Puts bytes, text or JSON into a file, and gives its path."""

    def write(content, name="file.json") -> Path:
        if not isinstance(content, str | bytes):
            content = json.dumps(content, ensure_ascii=False)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
