"""A budget of counted work, which keeps every answer within a few seconds.

Whatever may cost more than a pass over the board calls `spend` as it goes, and is stopped when the budget is gone.
Work is counted, not timed, so that a slow or busy computer gives the same answers as a quick one. A step is about a
microsecond on the benchmark's machine; `python -m tools.benchmark.limits` shows whether that still holds. An answer
that is remembered from before costs nothing.

So the numbers in a call of `spend` are no thresholds: they estimate the microseconds that the code beside it takes.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NoReturn

from scorer.errors import ScorerError


@dataclass
class _Account:
    allowed: float
    spent: float = 0


_account: ContextVar[_Account | None] = ContextVar("account", default=None)


@contextmanager
def budget(steps: int) -> Iterator[None]:
    """Allows the code inside this many steps. Each thread has its own count; outside any budget there is no limit."""
    token = _account.set(_Account(steps))
    try:
        yield
    finally:
        _account.reset(token)


def spend(steps: float, refusal: str = "input.too-intricate") -> None:
    """Counts some work. Raises a `limit` error, worded by the key `refusal`, if the budget does not cover it."""
    if account := _account.get():
        account.spent += steps
        if account.spent > account.allowed:
            exhaust(refusal)


def exhaust(refusal: str) -> NoReturn:
    """Gives up, for work that has run through the whole budget."""
    if account := _account.get():
        account.spent = account.allowed
    raise ScorerError("limit", refusal)


def shorten(steps: int) -> None:
    """Leaves no more than this many steps in the budget."""
    if account := _account.get():
        account.allowed = min(account.allowed, account.spent + steps)


def spent() -> int:
    account = _account.get()
    return round(account.spent) if account else 0


def left() -> float:
    account = _account.get()
    return account.allowed - account.spent if account else math.inf
