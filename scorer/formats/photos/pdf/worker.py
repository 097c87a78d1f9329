"""The process in which PDFium runs: it answers requests on its standard streams, and watches what they cost."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from scorer.errors import ScorerError

if TYPE_CHECKING:
    import pypdfium2 as pdfium

SECONDS_A_MEGABYTE, MAX_PICTURE_SECONDS = 3, 40
"""More time for the pictures on a page, by their size in the file: a fine scan in JPEG 2000 is slow to decode."""

WATCH_EVERY = 0.01
"""Seconds. PDFium can take some megabytes in this time, but not hundreds."""

TOO_COSTLY = 75
"""The exit status of a worker that has passed a limit."""


class Request(NamedTuple):
    document: bytes | None
    """A PDF to open, or None for the one that is open."""
    page: int | None
    """The page to draw, or None to count them."""
    seconds: float
    """The processor time that it may take."""
    memory: int
    """The bytes that the process may hold meanwhile."""


class _Watch(threading.Thread):
    """Ends the process when a request passes its limits. PDFium lets other threads run while it works."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.busy = threading.Event()
        self.deadline = 0.0
        self.most_bytes = 0

    def run(self) -> None:
        import psutil

        process = psutil.Process()
        while self.busy.wait():
            if time.process_time() > self.deadline or process.memory_info().rss > self.most_bytes:
                os._exit(TOO_COSTLY)
            time.sleep(WATCH_EVERY)


def serve() -> None:
    """Answers each request with a count, a page's shape and pixels, or an exception, until its input is closed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # What Ctrl-C means is for the parent to say.
    watch = _Watch()
    watch.start()
    from scorer.formats.photos.pdf import drawing

    document = None
    for request in _requests():
        watch.deadline, watch.most_bytes = time.process_time() + request.seconds, request.memory
        watch.busy.set()
        try:
            if request.document is not None:
                if document is not None:
                    document.close()
                document = drawing.open_document(request.document)
            answer = _answer(document, request.page, watch)
        except ScorerError as error:
            answer = error
        except Exception as error:  # Not every library's exceptions can be pickled.
            answer = ValueError(repr(error))
        watch.busy.clear()
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _requests() -> Iterator[Request]:
    with suppress(EOFError):
        while True:
            yield pickle.load(sys.stdin.buffer)


def _answer(document: "pdfium.PdfDocument", number: int | None, watch: _Watch) -> object:
    from scorer.formats.photos.pdf.drawing import PdfPage

    if number is None:
        return len(document)
    with PdfPage(document, number) as page:
        watch.deadline += min(SECONDS_A_MEGABYTE * page.picture_bytes / 2**20, MAX_PICTURE_SECONDS)
        return page.draw()
