"""The two secret links of `--lan`, kept in the class folder so that printed QR codes work next week too."""

from __future__ import annotations

import json
import re
import secrets
from dataclasses import dataclass
from pathlib import Path

from scorer.errors import ScorerError
from scorer.files import read_limited, write_atomically

PUPIL, TEACHER = ROLES = "pupil", "teacher"

FILE, VERSION = "links.json", 1
SECRET_BYTES = 16
_SECRET = re.compile(r"[\w-]{22,}", re.ASCII)
"""What `SECRET_BYTES` give. A shorter one was typed by hand, and could be guessed."""


@dataclass(frozen=True)
class Links:
    keys: dict[str, str]
    """Each role's secret."""

    @classmethod
    def of(cls, folder: Path) -> Links:
        """The folder's links, made on first use."""
        path = folder / FILE
        if not path.exists():
            fresh = {role: secrets.token_urlsafe(SECRET_BYTES) for role in ROLES}
            write_atomically(path, json.dumps({"format": VERSION, **fresh}).encode())
        try:
            saved = json.loads(read_limited(path))
            if saved["format"] > VERSION:
                raise ScorerError("unreadable", "web.error.links-newer", path=str(path))
            keys = {role: saved[role] for role in ROLES}
            if keys[PUPIL] == keys[TEACHER] or not all(map(_SECRET.fullmatch, keys.values())):
                raise ValueError(path)
        except (ValueError, LookupError, TypeError):
            raise ScorerError("unreadable", "web.error.links-damaged", path=str(path)) from None
        return cls(keys)

    def role(self, key: str) -> str | None:
        return next((role for role in ROLES if secrets.compare_digest(key.encode(), self.keys[role].encode())), None)

    def url(self, role: str, host: str, port: int) -> str:
        return f"http://{host}:{port}/?key={self.keys[role]}"
