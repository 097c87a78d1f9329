"""The one font of that package which the blank sheets use. The build takes it out, and leaves the other 28."""

from scorer.browser import host


def myfont(name: str) -> bytes:
    return host.ask("download", path=f"fonts/{name}.ttf")[1].tobytes()
