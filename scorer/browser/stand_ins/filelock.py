"""No other program shares a browser's folder, and the shell lets one tab at a time at it, for a whole request."""


class Timeout(TimeoutError):
    """Is never raised."""


class FileLock:
    def __init__(self, path: object, timeout: float) -> None:
        pass

    def acquire(self) -> None:
        pass

    def release(self) -> None:
        pass
