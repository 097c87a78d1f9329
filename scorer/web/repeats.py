"""A request that is sent again, because its answer was lost or late, is carried out once and answered alike.

The page gives each press a `token`. Answers are kept in memory only: after a restart, a repeated edit is refused as
stale, which changes nothing either.
"""

import hashlib
import threading
from collections import OrderedDict
from dataclasses import dataclass, field

from flask import current_app, g, request
from werkzeug import Response

REMEMBERED = 500
"""Presses whose answers are kept. A person tries again within a minute, and a whole class presses fewer in that."""


@dataclass
class _Press:
    lock: threading.Lock = field(default_factory=threading.Lock)
    """Held while it is carried out, so that a repeat waits for the first try instead of racing it."""
    answer: tuple[bytes, int, list[tuple[str, str]]] | None = None


class Repeats:
    def __init__(self) -> None:
        self._presses: OrderedDict[bytes, _Press] = OrderedDict()
        self._lock = threading.Lock()

    def answer(self) -> Response | None:
        """Runs before a request that has been admitted, and answers it if it has a token. A failure is not kept."""
        if request.method != "POST" or not (request.args.get("token") or self._form().get("token")):
            return None
        press = self._press()
        with press.lock:
            if press.answer is None:
                response = current_app.make_response(current_app.dispatch_request())
                if response.status_code >= 300:
                    return response
                press.answer = response.get_data(), response.status_code, response.headers.to_wsgi_list()
            return current_app.response_class(*press.answer)

    def _press(self) -> _Press:
        sent = g.role, request.script_root, request.full_path, self._form()
        key = hashlib.sha256(ascii(sent).encode()).digest()
        with self._lock:
            press = self._presses.setdefault(key, _Press())
            if len(self._presses) > REMEMBERED:
                self._presses.popitem(last=False)
            return press

    @staticmethod
    def _form() -> dict[str, list[str]]:
        """Nothing for an upload, whose body is a file that its route has yet to read."""
        is_form = request.mimetype == "application/x-www-form-urlencoded"
        return request.form.to_dict(flat=False) if is_form else {}
