"""Many games on many cores, and a way to stop them.

Every game imports this, so what only a pool needs is imported late.
"""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from threading import Thread, active_count
from types import TracebackType
from typing import TYPE_CHECKING, Self, TypeVar

from core.errors import BadInput, Refused
from core.text import quoted

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future, ProcessPoolExecutor
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_JOBS_ON_WINDOWS = 61  # It cannot wait for more processes at once.

Jobs = int | str
"""A number of processes, or the address of a Dask cluster."""

Stop = Callable[[], bool]
"""Asked many times a second during long work. True ends the work with `Stopped`."""


class Stopped(Exception):
    """The work was told to stop, and has no result."""


def never() -> bool:
    return False


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: Jobs, stop: Stop = never
) -> Iterator[Result]:
    """Like `map`, on `jobs` processes."""
    with Workers(jobs, stop) as workers:
        yield from workers.map(work, tasks)


class Workers:
    """Processes that serve several batches. They start when first needed, and leaving the `with`
    block ends them at once, even in mid-task. With one job, the work is done in this process.
    """

    def __init__(self, jobs: Jobs = 1, stop: Stop = never) -> None:
        self._cluster: Executor | None = None
        self._leave_cluster = ExitStack()
        if isinstance(jobs, str):
            self._cluster, jobs = self._leave_cluster.enter_context(_cluster_at(jobs))
        self.jobs = min(jobs, MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
        self.stop = stop
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Few tasks are handed out at a time, so memory stays flat."""
        waiting: deque[Future[Result]] = deque()
        for task in tasks:
            if self.stop():
                raise Stopped
            if self.jobs <= 1:
                yield work(task)
                continue
            pool = self._cluster or self._pool or self._start()
            with _ctrl_c_held_back():  # Submitting may start a worker.
                waiting.append(pool.submit(work, task))
            if len(waiting) > 3 * self.jobs:
                yield self._result(waiting.popleft())
        while waiting:
            yield self._result(waiting.popleft())

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        from concurrent.futures import BrokenExecutor

        self._leave_cluster.close()
        if self._pool:
            with _ctrl_c_held_back():
                self._lifeline[1].send_bytes(b"end")
                if sys.version_info < (3, 11, 5):
                    # Its pool would wait for ever to write more tasks to a pipe that nobody reads.
                    self._pool._call_queue._reader.close()  # type: ignore[attr-defined]
                self._pool.shutdown()
                for end in self._lifeline:
                    end.close()
            self._pool = None
        if isinstance(error, BrokenExecutor):
            raise Refused("A worker process was killed, perhaps for want of memory.") from None

    def _result(self, future: "Future[Result]") -> Result:
        from concurrent.futures import wait

        while not wait([future], timeout=0.1).done:
            if self.stop():
                raise Stopped
        return future.result()

    def _start(self) -> "ProcessPoolExecutor":
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        # A fork beside other threads, such as a screen's, can inherit a lock that is held.
        context = multiprocessing.get_context("spawn" if active_count() > 1 else None)
        # The pool's helper process inherits sys.stderr, which under a screen is no real file.
        with _ctrl_c_held_back(), redirect_stderr(sys.__stderr__):
            self._lifeline = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(self.jobs, context, _serve, self._lifeline[:1])
        return self._pool


@contextmanager
def _cluster_at(address: str) -> Iterator[tuple["Executor", int]]:
    """Its executor, and how many tasks it runs at once. It repeats those of a worker that dies."""
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("--cluster needs Dask: install Triptych with its extra 'cluster'") from None
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError):
        raise BadInput(f"--cluster: no Dask scheduler answers at {quoted(address)}") from None
    with client:
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 2)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A process that is started meanwhile inherits this, so Ctrl-C cannot hit it as it loads."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(lifeline: "Connection") -> None:
    """Ctrl-C is the parent's business. A worker ends when the parent says so, or is gone."""
    from multiprocessing import connection, parent_process

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := parent_process():
            connection.wait([lifeline, parent.sentinel])
            os._exit(0)

    Thread(target=follow, daemon=True).start()
