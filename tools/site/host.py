"""The plainest static host, on this machine alone, for the site's tests and its benchmark."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

SUB_PATH = "/school/scorer/"


class Host:
    """Serves a folder under `SUB_PATH`, with no compression and no special header."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sent: list[tuple[str, int]] = []
        """Each request's path within the site, and the size of the file that it got; 0 if there was none."""
        self.online = True
        self.gate = threading.Event()
        """While it is clear, requests for the packed files wait, as on a slow line."""
        self.gate.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.gate.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: Host, *arguments: Any) -> None:
        self._host = host
        super().__init__(*arguments, directory=str(host.folder))

    def do_GET(self) -> None:
        if self.path.startswith(f"{SUB_PATH}files/"):
            self._host.gate.wait()
        if not self._host.online:
            return  # The connection closes with no answer.
        self.path = "/" + self.path.removeprefix(SUB_PATH) if self.path.startswith(SUB_PATH) else "/elsewhere"
        del self.headers["If-Modified-Since"]  # Two releases may be written within one second.
        file = Path(self.translate_path(self.path), "index.html" if self.path == "/" else "")
        self._host.sent.append((self.path[1:], file.stat().st_size if file.is_file() else 0))
        super().do_GET()

    def log_message(self, *_: object) -> None:
        pass
