"""Run a command from start to exit, and say what it cost."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import click

SCORER = [sys.executable, "-m", "scorer"]

SCORED = (0, 3)
"""The exit statuses of a sheet that was scored, surely or for review."""

AS_INSTALLED = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
"""An installed package has its bytecode cached, as OpenCV has."""


@dataclass(frozen=True)
class Run:
    seconds: float
    mebibytes: float
    """The peak of the largest process."""


def run(*command: str | Path) -> Run:
    """Runs a command, timed by the clock. Raises if it ends with any status but those in `SCORED`."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=AS_INSTALLED)
    _, mebibytes = wait_for(process)
    if process.returncode not in SCORED:
        raise click.ClickException(f"{' '.join(map(str, command[:5]))} ... ended with status {process.returncode}")
    return Run(time.perf_counter() - start, mebibytes)


def wait_for(process: subprocess.Popen[bytes]) -> tuple[float, float]:
    """Waits for a process and sets its `returncode`. Gives its seconds of processor time and its peak MiB."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    units_a_mebibyte = 2**20 if sys.platform == "darwin" else 2**10  # macOS counts bytes, and Linux KiB.
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / units_a_mebibyte
