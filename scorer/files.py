"""Reading a file within the size limit, and writing one so that it is never seen half-written."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from scorer.errors import ScorerError

MAX_FILE_BYTES = 256 * 2**20
"""A 200-megapixel photo takes under 100 MB, and a scanner's PDF of 300 pages about 200 MB."""

UNFINISHED = ".unfinished"
"""The suffix of a file that is still being written. Only a killed process leaves one behind."""


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ScorerError("limit", "files.too-big", limit=MAX_FILE_BYTES // 2**20)


def read_limited(path: str | os.PathLike[str]) -> bytes:
    """The file's bytes, or a `missing`, `unreadable` or `limit` error. The message leaves the file's name out."""
    path = Path(path)
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ScorerError("unreadable", "files.not-a-file")
        check_size(status.st_size)
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise ScorerError("missing", "files.missing") from None
    except OSError as error:
        raise ScorerError("unreadable", "files.cannot-read", reason=error.strerror) from None


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    with replacing(Path(path)) as stream:
        stream.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream that replaces the file in one step. On failure the old one stays, and an error says what to do."""
    draft = path.parent / f".{os.urandom(8).hex()}{UNFINISHED}"
    try:
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def unwritable(path: Path, error: OSError) -> ScorerError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        key = "files.disk-full"
    elif isinstance(error, PermissionError):
        key = "files.in-use" if path.is_file() else "files.forbidden"
    elif isinstance(error, FileNotFoundError):
        key = "files.no-folder"
    else:
        key = "files.cannot-write"
    return ScorerError("unwritable", key, path=str(path), reason=error.strerror)
