"""Work on several processes: its order, and its end."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing

import psutil
import pytest

from core.batch import Stopped, Workers, in_order
from core.errors import Refused


def workers_alive():
    return [p for p in psutil.Process().children() if "resource_tracker" not in str(p.cmdline())]


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_come_in_order(jobs):
    assert list(in_order(abs, range(0, -20, -1), jobs)) == list(range(20))


def test_a_tasks_error_reaches_the_caller():
    with pytest.raises(ValueError, match="'x'"):
        list(in_order(int, ["1", "x"], 2))


def test_a_killed_worker_is_a_refusal():
    with pytest.raises(Refused, match="worker process was killed"):
        list(in_order(os._exit, [1], 2))


def test_stopping_ends_the_workers_in_mid_task():
    before, asked = workers_alive(), iter([False, False, False])
    with pytest.raises(Stopped):
        list(in_order(time.sleep, [3600, 3600], 2, lambda: next(asked, True)))
    assert workers_alive() == before


def test_so_does_leaving_the_results_unread():
    before = workers_alive()
    with closing(in_order(time.sleep, [0, 3600], 2)) as results:
        next(results)
    assert workers_alive() == before


def test_a_thread_never_forks(monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    results = []
    thread = threading.Thread(target=lambda: results.extend(in_order(abs, [-1], 2)))
    thread.start()
    thread.join()
    assert results == [1]


def test_windows_gets_no_more_jobs_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert Workers(64).jobs == 64
    monkeypatch.setattr(sys, "platform", "win32")
    assert Workers(64).jobs == 61


SLOW_TO_LOAD = """
import multiprocessing, os, signal, sys, time
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv.pop())
    from tui.cli import main
    sys.exit(main())
else:  # A worker is loading: now the terminal sends Ctrl-C to all of them.
    os.killpg(0, signal.SIGINT)
    time.sleep(0.05)
"""


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_ctrl_c_as_the_workers_start_shows_no_traceback(write, method):
    odds = ["battle", "odds", "volley", "--runs", "1000000", "--jobs", "2", "--seed", "1"]
    done = subprocess.run(
        [sys.executable, write(SLOW_TO_LOAD, "start.py"), *odds, method],
        capture_output=True,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    assert (done.returncode, done.stderr) == (130, "triptych: stopped\n")


def test_leaving_does_not_wait_for_tasks_that_fill_the_pipe():
    """Before Python 3.11.5 this hung."""
    with closing(in_order(nap, [(0, ""), *[(3600, "x" * 10**6)] * 9], 2)) as results:
        assert next(results) is None


def nap(task):
    time.sleep(task[0])
