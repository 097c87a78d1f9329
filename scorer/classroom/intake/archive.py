"""ZIP archives, read in place: nothing is unpacked to disk, so no name in one can lead anywhere."""

import os
import re
import struct
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from scorer.errors import ScorerError
from scorer.files import MAX_FILE_BYTES, check_size

MAX_MEMBERS = 5000
"""Files in an archive, with those of the archives inside it: a school's year."""

MAX_UNPACKED_BYTES = 8 * 2**30
"""Two thousand phone photos."""

MAX_SWELLING = 100
"""Photos hardly shrink in an archive. One that unpacks to this many times its size, and to a lot, is a trap."""

MAX_NESTING = 3
"""A chat's archive may hold a pupil's archive; nobody goes deeper than one more."""

_MAX_INDEX_BYTES = MAX_MEMBERS * 1024
"""Of the list of members, with room for a long path to each."""

_INDEX_SIZE = struct.Struct("<8xI")
"""Where the end record gives the bytes of the list of members."""

_END_RECORD, _END_SEARCH, _IN_ZIP64 = b"PK\x05\x06", 2**16 + 22, 2**32 - 1
_UTF8_FLAG, _PASSWORD_FLAG = 0x800, 0x1
_DOCUMENT_MEMBERS = {"[Content_Types].xml", "mimetype"}


def is_zip(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", _END_RECORD))


@dataclass
class Allowance:
    """What an outermost archive may still yield."""

    size: int
    """In bytes, unpacked."""
    members: int = MAX_MEMBERS

    @classmethod
    def for_archive(cls, size: int) -> "Allowance":
        return cls(min(MAX_UNPACKED_BYTES, max(MAX_FILE_BYTES, MAX_SWELLING * size)))

    def spend(self, archive: zipfile.ZipFile) -> None:
        """Takes an archive's members and their stated sizes from what is left. Raises `limit` if they do not fit."""
        members = archive.infolist()
        size = sum(member.file_size for member in members if member.file_size <= MAX_FILE_BYTES)
        if len(members) > self.members:
            raise _too_many()
        if size > self.size:
            raise ScorerError(
                "limit", "classroom.error.zip-size", limit=MAX_UNPACKED_BYTES // 2**30, times=MAX_SWELLING
            )
        self.members -= len(members)
        self.size -= size


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    _check_index(stream)
    try:
        return zipfile.ZipFile(stream)
    except Exception:  # zipfile reports a broken archive with exceptions of many types.
        raise ScorerError("unreadable", "classroom.error.zip-damaged") from None


def is_document(archive: zipfile.ZipFile) -> bool:
    """Office programs save their files as ZIPs."""
    return not _DOCUMENT_MEMBERS.isdisjoint(archive.namelist())


def read_member(archive: zipfile.ZipFile, index: int) -> bytes:
    member = archive.infolist()[index]
    check_size(member.file_size)
    if member.flag_bits & _PASSWORD_FLAG or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ScorerError("unreadable", "classroom.error.zip-locked")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)  # Asking past the end makes it check the checksum.
    except Exception:
        raise ScorerError("unreadable", "classroom.error.zip-damaged") from None


def member_name(member: zipfile.ZipInfo) -> str:
    """A member's path, with forward slashes.

    Windows writes names in its own code page, and does not say which. A name that is not flagged as UTF-8 is read as
    that if it is valid, and else in the Russian code page that gives more Russian letters.
    """
    name = member.orig_filename
    if not member.flag_bits & _UTF8_FLAG:
        raw = name.encode("cp437")
        readings = [raw.decode(code_page, errors="replace") for code_page in ("cp866", "cp1251")]
        name = max(readings, key=lambda reading: len(re.findall("[а-яё]", reading, re.IGNORECASE)))
        with suppress(UnicodeDecodeError):
            name = raw.decode()
    return name.replace("\\", "/")


def _check_index(stream: IO[bytes]) -> None:
    """Refuses a huge list of members before `zipfile` builds an object for each."""
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _END_SEARCH))
    _, found, record = stream.read().rpartition(_END_RECORD)
    if found and len(record) >= _INDEX_SIZE.size and _MAX_INDEX_BYTES < _INDEX_SIZE.unpack_from(record)[0] < _IN_ZIP64:
        raise _too_many()


def _too_many() -> ScorerError:
    return ScorerError("limit", "classroom.error.zip-members", limit=MAX_MEMBERS)
