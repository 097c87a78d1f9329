"""How many connections the server can hold within the system's limit on open files, which on macOS is only 256."""

import sys
from contextlib import suppress

MOST_FILES = 1024
"""The limit to ask for. The server waits with `select`, which cannot watch a file with a higher number."""

FILES_A_CONNECTION = 3
"""Its socket, the temporary file of an upload or a download, and a picture that is being sent."""

OTHER_FILES = 100
"""The class's own files, the pipes to its workers, and Python's."""

MIN_CONNECTIONS = 12
"""Two browsers' worth. With fewer, idle connections would keep everyone else out."""


def make_room(connections: int) -> int:
    """Raises the limit as far as is allowed and useful, and gives how many of these connections then fit.

    Phones beyond that number wait for their turn, where they would otherwise fail.
    """
    if sys.platform == "win32":  # Sockets are not counted as files there.
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (MOST_FILES if n == resource.RLIM_INFINITY else min(n, MOST_FILES) for n in (soft, hard))
    if allowed < most:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
            allowed = most
    return min(connections, max((allowed - OTHER_FILES) // FILES_A_CONNECTION, MIN_CONNECTIONS))
