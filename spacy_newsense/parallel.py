"""Runs one job per shard of a corpus: in this process, on all cores, or on a Dask cluster."""

import gc
import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

from .errors import InputError, ModelNotice
from .messages import Language, _, language, speaking

Item = TypeVar("Item")
Shard = TypeVar("Shard")
Result = TypeVar("Result")

_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 60


def in_parts(items: Iterable[Item], size_of: Callable[[Item], int], enough: int) -> Iterator[list[Item]]:
    """Consecutive items, each part ending with the one that brings its size to `enough`."""
    part, size = [], 0
    for item in items:
        part.append(item)
        size += size_of(item)
        if size >= enough:
            yield part
            part, size = [], 0
    if part:
        yield part


@dataclass(frozen=True)
class Workers:
    count: int | None = None  # All cores by default.
    scheduler: str | None = None  # The address of a Dask scheduler.

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            message = _("The number of workers must be at least 1, not {count}.")
            raise InputError(message.format(count=self.count))

    def map(self, job: Callable[[Shard], Result], shards: Iterable[Shard]) -> Iterator[Result]:
        """Results in the order of the shards. Only a few shards are held at once, so a corpus can stream."""
        shards = iter(shards)
        first = list(islice(shards, 2))
        if self.scheduler is None and (self.count == 1 or len(first) < 2):
            yield from map(job, chain(first, shards))
            return
        with self._executor() as (executor, width):
            running: deque[Future[Result]] = deque()
            for shard in chain(first, shards):
                running.append(executor.submit(_run_speaking, language(), job, shard))
                if len(running) > width + 1:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    @contextmanager
    def _executor(self) -> Iterator[tuple[Executor, int]]:
        if self.scheduler is not None:
            with _dask_executor(self.scheduler) as started:
                yield started
            return
        import loky

        # loky takes a worker's growing caches for a leak. The restart is harmless.
        warnings.filterwarnings("ignore", "A worker (was restarted|stopped)", module="loky")
        width = self.count or loky.cpu_count()
        # Unlike multiprocessing, loky neither forks beside threads nor runs the user's script again.
        pool = loky.ProcessPoolExecutor(
            width, initializer=_start_worker, initargs=[os.getpid()], env=_ONE_THREAD
        )
        try:
            yield pool, width
        except BrokenExecutor:
            raise InputError(_("A worker process died. If memory ran out, use fewer workers.")) from None
        finally:
            pool.shutdown(kill_workers=True)


def _run_speaking(chosen: Language, job: Callable[[Shard], Result], shard: Shard) -> Result:
    with speaking(chosen):
        return job(shard)


def collect_seldom() -> None:
    """For a process of our own. Its caches hold many small objects, which each collection goes through."""
    gc.set_threshold(50_000)


def _start_worker(parent: int) -> None:
    collect_seldom()
    # The parent reports a model's notice, and Ctrl-C, once.
    warnings.simplefilter("ignore", ModelNotice)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers, and they would wait for ever."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)


@contextmanager
def _dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import get_address_host_port
    except ImportError:
        raise InputError(_("A scheduler needs Dask. Install this package with its `dask` extra.")) from None
    try:
        # A client that was given a malformed address hangs when the process exits.
        get_address_host_port(address)
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        message = _("No Dask scheduler answers at {address}: {error}")
        raise InputError(message.format(address=address, error=error)) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        except TimeoutError:
            message = _("The Dask scheduler at {address} has no workers.")
            raise InputError(message.format(address=address)) from None
        try:
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)
        except KilledWorker:
            raise InputError(_("The cluster's workers died on a job. Their logs will tell why.")) from None
