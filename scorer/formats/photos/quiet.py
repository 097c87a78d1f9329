"""Keeps the decoders' own warnings off the terminal: libjpeg and libtiff print them past Python's `sys.stderr`."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_STDERR = 2
_lock = threading.Lock()
_users = 0
_saved: int | None = None


@contextmanager
def quiet() -> Iterator[None]:
    """Point standard error at nothing for as long as any thread is inside."""
    global _users, _saved
    with _lock:
        _users += 1
        if _users == 1:
            with suppress(OSError):  # A program started with no console has no standard error.
                _saved = os.dup(_STDERR)
                with Path(os.devnull).open("wb") as nowhere:
                    os.dup2(nowhere.fileno(), _STDERR)
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0 and _saved is not None:
                os.dup2(_saved, _STDERR)
                os.close(_saved)
                _saved = None
