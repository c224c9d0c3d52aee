"""Running hosts that the tests share, since one takes over a second to start."""

import pytest

from core.warband import load_content
from tests.core.warband.camps import CONTENT
from tests.tui.host.hall import hall, no_grace  # noqa: F401
from tests.tui.host.hosting import Host, eventually, has_ipv6, key
from tui.host.games import duel


@pytest.fixture(autouse=True)
def duels_without_clans(monkeypatch):
    """Most of the club's rules are tested with duels that open with no pick."""
    monkeypatch.setattr(
        duel, "load_content", lambda packs: load_content(packs) if packs else CONTENT
    )


PRELUDE = """
import gc, itertools, json, os, pathlib, sys, time

# The system knows only the environment that a forked process's parent began with.
def enable(enable=gc.enable):
    if pathlib.Path.cwd().parent.name == "players":
        pathlib.Path("../../environment.json").write_text(json.dumps(dict(os.environ)))
    enable()
gc.enable = enable

# Each look at the clock costs a search half a second, however fast this machine is.
time.thread_time = itertools.count(0, 0.5).__next__

sys.modules["tui.screens.settings"] = None  # A screen that fails.

from tui.host import limits
limits.CONNECTIONS_A_MINUTE = 1000  # These tests share two keys.
"""
STRICT_LIMITS = """
from tui.host import limits
limits.LOITER_SECONDS, limits.IDLE_WARNING, limits.CONNECTIONS_A_MINUTE = 1, 599.9, 2
limits.monotonic = lambda: 0

import pwd
def nobody(uid):
    raise KeyError(uid)
pwd.getpwuid = nobody
"""


LOOPBACKS = "127.0.0.1,[::1]" if has_ipv6() else "127.0.0.1"


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    keys = "".join(key(folder, name).with_suffix(".key.pub").read_text() for name in ("ann", "bo"))
    (folder / "keys").write_text(keys)
    limits = "--max-connections", 2, "--max-saves", 1, "--max-thinking", 1
    with pytest.MonkeyPatch.context() as patch:
        with_prelude(PRELUDE, folder, patch)
        patch.setenv("LD_LIBRARY_PATH", str(folder), prepend=":")
        host = Host(folder, "--authorized-keys", folder / "keys", *limits, "--host", LOOPBACKS)
    with host:
        yield host
        assert "Traceback" not in host.log


@pytest.fixture
def calm(host):
    """The host, with no process left from the test before or from this one."""
    eventually(lambda: not host.guests)
    yield host
    eventually(lambda: not host.guests)


def with_prelude(code, folder, monkeypatch):
    """Runs `code` first in the host's process, and in each guest's."""
    (folder / "sitecustomize.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(folder))


@pytest.fixture(scope="session")
def strict(tmp_path_factory):
    folder = tmp_path_factory.mktemp("strict")
    with pytest.MonkeyPatch.context() as patch:
        with_prelude(STRICT_LIMITS, folder, patch)
        patch.delenv("HOME", raising=False)  # With the prelude: a user who has no home.
        limits = "--max-connections", 1, "--max-idle", 600
        host = Host(folder, "--open", *limits, "--glyphs", "ascii")
    with host:
        yield host
