"""Runs the app on waitress."""

import logging
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from scorer.classroom.intake.workers import Workers
from scorer.web.app import create_app
from scorer.web.links import Links
from scorer.web.open_files import make_room
from scorer.web.publisher import Publisher
from scorer.web.readers import Readers
from scorer.web.saving import MAX_CLASS_BYTES
from scorer.web.site import Site

THREADS = 48
"""An upload holds a thread while it waits for a reader. A whole class may wait, and the page still answers."""

CONNECTIONS = 300
"""A phone opens up to six. Windows can watch only 512 sockets at once."""


class Server:
    def __init__(
        self, folder: Path, lang: str, listener: socket.socket, lan: bool, workers: Workers | None = None
    ) -> None:
        """Opens the class in `folder`. With `lan`, a request needs one of that folder's secret links."""
        logging.getLogger("waitress").setLevel(logging.ERROR)  # Its warnings about queues mean nothing to a teacher.
        self.port: int = listener.getsockname()[1]
        self.publisher, self._readers = Publisher(), Readers()
        self.site = Site(folder, lang, self.port, None, workers or self._readers, self.publisher.changed)
        self.site.room()
        self.site.links = Links.of(folder) if lan else None
        self._sockets: dict[int, Any] = {}
        self.app = create_app(self.site)
        self._waitress: Any = create_server(
            self.app,
            map=self._sockets,
            sockets=[listener],
            threads=THREADS,
            connection_limit=make_room(CONNECTIONS),
            max_request_body_size=MAX_CLASS_BYTES + 2**20,  # The app refuses sooner, and in the person's language.
            log_socket_errors=False,
            ident="scorer",
        )

    def run(self) -> None:
        """Serves until Ctrl-C or `stop`, then brings the tables and the report up to date."""
        try:
            with suppress(KeyboardInterrupt):
                wasyncore.loop(timeout=1, map=self._sockets)
        finally:
            self._readers.interrupt()  # First, so that uploads which are waiting get an answer, and their threads end.
            self._waitress.task_dispatcher.shutdown()
            wasyncore.close_all(self._sockets)
            self._readers.close()
            self.publisher.flush()

    def stop(self) -> None:
        """Ends `run` from another thread."""
        with suppress(OSError):  # Woken by something else, the loop may close the trigger before we have pulled it.
            self._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))
