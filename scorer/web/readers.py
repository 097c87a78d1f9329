"""The guarded workers of `scorer batch`, shared between the server's threads."""

from collections.abc import Callable, Iterable, Iterator
from queue import LifoQueue

from scorer.classroom.intake.pool import Pool
from scorer.classroom.intake.workers import Answer, Job
from scorer.errors import ScorerError

READERS = 2
"""Photos read at once, which is what bounds the memory. The other uploads wait on disk."""


class Readers:
    """A thread takes a worker for one job at a time, so that a teacher's ZIP does not hold up the pupils' photos."""

    def __init__(self) -> None:
        self._pools = [Pool(1) for _ in range(READERS)]
        self._free: LifoQueue[Pool] = LifoQueue()  # The last used comes first, so one user needs only one process.
        for pool in self._pools:
            self._free.put(pool)

    def run(self, work: Callable[[Job], Answer], jobs: Iterable[Job]) -> Iterator[tuple[Job, Answer | ScorerError]]:
        for job in jobs:
            pool = self._free.get()
            try:
                answers = list(pool.run(work, [job]))
            finally:
                self._free.put(pool)
            yield from answers

    def interrupt(self) -> None:
        """Every job that is running or waiting ends in a `stopping` error."""
        for pool in self._pools:
            pool.interrupt()

    def close(self) -> None:
        for pool in self._pools:
            pool.close()
