"""A pool of worker processes that outlives its workers.

The standard pools give up on every job when one worker dies, and cannot say which job killed it or stop one that hangs.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from scorer.classroom.intake.workers import attempt, crash
from scorer.errors import ScorerError

MAX_SECONDS = 120
"""For one job. A sheet takes about a second, and the slowest board or PDF is given up by itself within a minute."""

MAX_WORKER_BYTES = 2 * 2**30
"""Where the system can hold a worker to it, a file built to swell fails alone and spares the computer."""

MAX_DEFAULT_JOBS = 8
"""Each worker takes about 200 MB, and beyond this many they wait for the disk."""

MAX_JOBS = 60
"""Windows cannot wait on many more pipes at once."""

TRIES = 2
"""A worker may die for a reason that is not in the job, such as another program taking the memory."""

_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
_Job = TypeVar("_Job")
_Answer = TypeVar("_Answer")


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_DEFAULT_JOBS)


class Pool:
    """Workers start when first needed, by `spawn` on every system, as they must on Windows. One run at a time."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._interrupted = False
        self._workers: dict[Connection, multiprocessing.process.BaseProcess] = {}

    def close(self) -> None:
        for pipe in list(self._workers):
            self._stop(pipe)

    def interrupt(self) -> None:
        """From another thread: makes this run, and any later one, raise a `stopping` error."""
        self._interrupted = True
        for process in list(self._workers.values()):
            process.kill()

    def run(
        self, work: Callable[[_Job], _Answer], jobs: Iterable[_Job]
    ) -> Iterator[tuple[_Job, _Answer | ScorerError]]:
        """Each job with its answer as it finishes, or with an error if it killed its worker or hung."""
        queue = deque((job, 1) for job in jobs)
        busy: dict[Connection, tuple[_Job, int, float]] = {}
        done: list[tuple[_Job, _Answer | ScorerError]] = []
        while True:
            if self._interrupted:
                raise ScorerError("stopping", "classroom.error.stopping")
            while queue and len(busy) < self._size:
                pipe = next((pipe for pipe in self._workers if pipe not in busy), None) or self._start()
                job, tries = queue.popleft()
                busy[pipe] = job, tries, time.monotonic() + MAX_SECONDS
                with suppress(OSError):  # A worker that died while idle is noticed below, like any other.
                    pipe.send((work, job))
            yield from done  # Only now, so that the workers are busy while the caller writes.
            done.clear()
            if not busy:
                return
            ready = wait(list(busy), timeout=min(deadline for *_, deadline in busy.values()) - time.monotonic())
            for pipe, (job, tries, deadline) in list(busy.items()):
                if pipe not in ready and time.monotonic() < deadline:
                    continue
                del busy[pipe]
                if pipe not in ready:
                    self._stop(pipe)
                    done.append((job, ScorerError("limit", "classroom.error.too-slow", limit=MAX_SECONDS)))
                    continue
                try:
                    done.append((job, pipe.recv()))
                except (EOFError, OSError):
                    status = self._stop(pipe)
                    if tries < TRIES:
                        queue.appendleft((job, tries + 1))
                    else:
                        done.append((job, crash(f"The worker died with exit status {status}.")))

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with _ignoring_ctrl_c():
            process.start()
        theirs.close()
        self._workers[ours] = process
        return ours

    def _stop(self, pipe: Connection) -> int | None:
        process = self._workers.pop(pipe)
        process.kill()  # Workers write nothing, so there is nothing to finish.
        process.join()
        pipe.close()
        return process.exitcode


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A new worker inherits this, and so prints no traceback if Ctrl-C comes while it starts."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        resource_tracker.ensure_running()  # Left to start by itself, it would lift the block.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    """Answers jobs until the pipe closes, as it does when the run is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(dict.fromkeys(_ONE_THREAD, "1"))
    import cv2

    cv2.setNumThreads(1)  # On Windows no variable of the environment does this.
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # It is held to less already.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_WORKER_BYTES, MAX_WORKER_BYTES))
    with suppress(Exception):  # Whatever goes wrong here, the pool sees a dead worker and reports it.
        while True:
            work, job = pipe.recv()
            pipe.send(attempt(work, job))
