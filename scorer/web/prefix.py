"""Several classes in one page: `/classes/KEY/...` is the same app again, about that class.

The class is in the address rather than in a cookie, so two tabs can show two classes and neither edits the other.
"""

import re
from collections.abc import Iterable
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request, url_for

CLASSES = "classes"
CLASS_KEY, _ROOT = "scorer.class", "scorer.root"


def with_class_prefix(app: WSGIApplication) -> WSGIApplication:
    """Moves the prefix into the app's own root, which `url_for` then puts before every link."""

    def prefixed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[_ROOT] = root = environ.get("SCRIPT_NAME", "")
        if found := re.fullmatch(rf"(/{CLASSES}/([^/]+))(/.*)?", environ.get("PATH_INFO", ""), re.DOTALL):
            environ[CLASS_KEY] = found[2].encode("latin-1").decode(errors="replace")  # As WSGI passes bytes.
            environ["SCRIPT_NAME"], environ["PATH_INFO"] = root + found[1], found[3] or "/"
        return app(environ, start_response)

    return prefixed


def prefix_of(key: str) -> str:
    return f"/{CLASSES}/{quote(key)}" if key else ""


def in_class(key: str, url: str) -> str:
    """An address from `url_for`, for another class."""
    return f"{request.environ[_ROOT]}{prefix_of(key)}/{url.removeprefix(url_for('uploads.home'))}"
