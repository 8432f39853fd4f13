"""Time whole processes, with the peak memory of each and all its workers."""

import os
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from tests.locations import fresh_url

LICET = str(Path(sys.executable).with_name("licet"))


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str


def timed(*command, runs: int = 5) -> Timing:
    """Return the median of `runs`. Several runs follow one that warms the caches."""
    timings = [_once(list(map(str, command))) for _ in range(runs + (runs > 1))][-runs:]
    seconds = median(timing.seconds for timing in timings)
    return Timing(seconds, max(timing.megabytes for timing in timings), timings[-1].output)


def _once(command: list[str]) -> Timing:
    unset = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")  # As users run it.
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    peak, done = 0, threading.Event()

    def watch(process: psutil.Popen) -> None:
        nonlocal peak
        while not done.wait(0.05):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))

    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = psutil.Popen(command, stdout=output, stderr=subprocess.PIPE, env=environment)
        threading.Thread(target=watch, args=[process]).start()
        errors = process.communicate()[1]
        seconds = time.perf_counter() - start
        done.set()
        if process.returncode not in (0, 1) or b"Traceback" in errors:
            raise RuntimeError(f"{command} failed: {errors.decode()}")
        output.seek(0)
        return Timing(seconds, peak / 1e6, output.read(10_000).decode(errors="replace"))


@contextmanager
def locations(scratch: Path):
    """Yield a new place on each engine: a folder, and a server if LICET_TEST_SERVER names one."""
    places = {"Whoosh": str(scratch / secrets.token_hex(4))}
    if not os.environ.get("LICET_TEST_SERVER"):
        print("LICET_TEST_SERVER is not set, so the server engine is not timed.", file=sys.stderr)
        yield places
        return
    with fresh_url() as url:
        yield places | {"server": url}
