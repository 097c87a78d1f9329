"""What every request shares: the class, its links, the threads that read photos and the one that writes tables."""

import itertools
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, cast

from flask import current_app

from scorer.classroom import Classroom
from scorer.errors import ScorerError
from scorer.web.links import Links

READERS = 2
"""Photos read at once, which is what bounds the memory. The other uploads wait on disk."""

PUBLISH_AFTER_SECONDS = 3.0
"""The tables and the report are rebuilt once edits have paused this long, not after every tap."""

_T = TypeVar("_T")


class Site:
    def __init__(self, room: Classroom, port: int, links: Links | None) -> None:
        """With no `links`, whoever can reach the server is the teacher, so it must listen on loopback alone."""
        self.room = room
        self.port = port
        self.links = links
        self.pupils_uploads = itertools.count(1)
        self._readers = ThreadPoolExecutor(READERS)
        self._publishing = threading.RLock()
        self._scheduling = threading.Lock()
        self._timer: threading.Timer | None = None

    def in_turn(self, reading: Callable[[], _T]) -> _T:
        """Waits for a reader's thread, and does the work there."""
        return self._readers.submit(reading).result()

    def changed(self) -> None:
        with self._scheduling:
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(PUBLISH_AFTER_SECONDS, self._publish)
            self._timer.start()

    def published(self, name: str, lang: str) -> bytes:
        """A table or the report, up to date and in that language."""
        with self._publishing:
            self.room.publish(lang)
            return (self.room.path / name).read_bytes()

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        if self._timer:
            self._timer.cancel()
            self._publish()

    def _publish(self) -> None:
        with self._publishing:
            try:
                self.room.publish()
            except ScorerError as error:  # Such as a workbook open in Excel. The sheets themselves are safe.
                logging.getLogger(__name__).warning(error.message(self.room.lang))


def site() -> Site:
    return cast(Site, current_app.extensions["scorer"])
