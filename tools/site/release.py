"""A release: every file of the app under its checksum, and the service worker that lists them."""

import gzip
import hashlib
import json
import shutil
import tempfile
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from tools.site.packages import BuildError, Files

FIRST, LATER = "first", "later"
"""The groups of files: those that a first verdict needs, and the rest."""

SERVICE_WORKER = "service-worker.js"

BEFORE_THE_WORKER = ("index.html", "app.webmanifest", "shell/", "page/static/")
"""What a first visit asks the host for by name, before the service worker is there to answer."""

_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


@dataclass(frozen=True)
class Release:
    files: Files
    """`index.html` has a place for the version, and the service worker one for the list."""
    later: frozenset[str]

    @cached_property
    def version(self) -> str:
        return _sha256(json.dumps({path: _sha256(data) for path, data in sorted(self.files.items())}).encode())[:12]

    def download_bytes(self, group: str) -> int:
        return sum(len(self._packed[path]) for path in self._served if self._group(path) == group)

    def write(self, out: Path) -> None:
        """Replaces the folder once the new one is whole."""
        listed = {
            path: {
                "hash": _sha256(content),
                "size": len(self._packed[path]),
                "type": _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream"),
                "group": self._group(path),
            }
            for path, content in sorted(self._served.items())
        }
        release = json.dumps({"version": self.version, "files": listed}).encode()
        site = {path: content for path, content in self._served.items() if path.startswith(BEFORE_THE_WORKER)}
        site |= {f"files/{file['hash']}": self._packed[path] for path, file in listed.items()}
        site[SERVICE_WORKER] = self.files[SERVICE_WORKER].replace(b"@RELEASE@", release)
        require_replaceable(out)
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
            write_files(Path(scratch, "site"), site)
            if out.exists():
                shutil.rmtree(out)
            Path(scratch, "site").rename(out)

    def _group(self, path: str) -> str:
        return LATER if path in self.later else FIRST

    @cached_property
    def _served(self) -> Files:
        index = self.files["index.html"].replace(b"@VERSION@", self.version.encode())
        return {path: data for path, data in self.files.items() if path != SERVICE_WORKER} | {"index.html": index}

    @cached_property
    def _packed(self) -> Files:
        return {path: _gzipped(content) for path, content in self._served.items()}


def require_replaceable(out: Path) -> None:
    """Only an earlier build is ever deleted."""
    ours = {SERVICE_WORKER, "files", *(name.partition("/")[0] for name in BEFORE_THE_WORKER)}
    if out.exists() and (not out.is_dir() or {path.name for path in out.iterdir()} not in (set(), ours)):
        raise BuildError(f"{out} holds something other than the site. Name a new or an empty folder.")


def write_files(folder: Path, files: Files) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


@cache
def _gzipped(content: bytes) -> bytes:
    """The site does this itself, because a host may not."""
    return gzip.compress(content, 9, mtime=0)


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
