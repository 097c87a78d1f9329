"""Making standard output and standard error fit for Russian, wherever they lead."""

import io
import sys

_RUSSIAN = "Яё«»—"
"""What an encoding must hold for the Russian sentences."""


def prepare_streams() -> None:
    """Writes UTF-8 to a pipe or a file whose encoding has no Russian, as a Western Windows gives them.

    Any other encoding is kept, since scripts and terminals expect it. A letter that it lacks is written as `?`.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_fit = stream.isatty() or b"?" not in _RUSSIAN.encode(stream.encoding, errors="replace")
            stream.reconfigure(encoding=stream.encoding if is_fit else "utf-8", errors="replace")
