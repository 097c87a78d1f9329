"""Lets a command finish its writing when its window is closed, or the computer shuts down."""

import signal
import sys
from collections.abc import Callable

_WINDOWS_CLOSE, _WINDOWS_LOG_OFF, _WINDOWS_SHUT_DOWN = 2, 5, 6

_handlers: list[object] = []
"""Windows keeps only a handler's address, so the object must be kept here."""


def finish_on_close(finish: Callable[[], None]) -> None:
    """Windows calls `finish`, and allows it five seconds. Elsewhere the main thread is interrupted, as by Ctrl-C."""
    if sys.platform == "win32":
        import ctypes

        def on_event(event: int) -> bool:
            if event in (_WINDOWS_CLOSE, _WINDOWS_LOG_OFF, _WINDOWS_SHUT_DOWN):
                finish()
            return False

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
    else:
        signals = [signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under `nohup`.
            signals.append(signal.SIGHUP)

        def interrupt(*_: object) -> None:
            for each in signals:  # A closing terminal sends its signal twice, and the second must not cut us short.
                signal.signal(each, signal.SIG_IGN)
            raise KeyboardInterrupt

        for each in signals:
            signal.signal(each, interrupt)
