"""Worker processes that give way to the main one, and never outlive it."""

import atexit
import gc
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from licet.indexer.errors import LicetError

_Result = TypeVar("_Result")
_MOST_WORKERS = 4  # The process that writes keeps up with no more.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
_IDLE_SECONDS = 30  # A worker then exits, and another starts when there is work again.


def collect_rarely() -> None:
    """licet makes millions of records and few cycles, so frequent collections only cost time."""
    gc.set_threshold(200_000, 50, 100)


def usable_cores() -> int:
    """Workers already fill the cores, and say so as they do to every other library."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdecimal() and int(limit) else min(os.cpu_count() or 1, 8)


class Workers:
    def __init__(self) -> None:
        # Unlike multiprocessing, loky does not run the caller's script again in each worker.
        import loky

        count = min(loky.cpu_count(), _MOST_WORKERS)
        self._processes = loky.ProcessPoolExecutor(
            count,
            timeout=_IDLE_SECONDS,
            initializer=_prepare,
            initargs=(os.getpid(),),
            env=_ONE_THREAD,
        )
        self._threads = ThreadPoolExecutor(count + 1)

    def submit(
        self,
        load: Callable[[], bytes],
        work: Callable[[bytes], bytes],
        store: Callable[[bytes], _Result],
    ) -> Future[_Result]:
        """Run `store(work(load()))`, with `work` in a worker. Only a few are loaded at a time."""

        def job() -> _Result:
            try:
                return store(self._processes.submit(work, load()).result())
            except BrokenExecutor as error:
                _workers_of.cache_clear()
                raise LicetError(
                    "A worker process was killed.",
                    "Check that the machine has memory to spare, and try again.",
                ) from error

        return self._threads.submit(job)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._processes.shutdown()


def spare_workers() -> Workers | None:
    """Return workers for any large batch, unless there is one core or this is a worker itself."""
    from multiprocessing import parent_process

    return _workers_of(os.getpid()) if usable_cores() > 1 and not parent_process() else None


@cache
def _workers_of(process: int) -> Workers:
    workers = Workers()
    atexit.register(workers.close)
    return workers


def _prepare(parent: int) -> None:
    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to handle.
    if hasattr(os, "nice"):
        os.nice(10)  # Nobody else can do the main process's work.
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """Exit once the parent is killed, which would leave a worker waiting on its pipe for ever."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
