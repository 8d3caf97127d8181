"""Lets one process at a time change a model folder."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PAUSE = 0.2  # Seconds.


@contextmanager
def locked(folder: Path, on_wait: Callable[[], object]) -> Iterator[None]:
    """Waits for its turn. The system frees the lock of a process that is killed."""
    # Beside the folder, which is itself swapped for a new one.
    path = folder.with_name(f".{folder.name}.lock")
    while (held := _try_to_lock(path)) is None:
        on_wait()
        time.sleep(_PAUSE)
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows refuses while the file is open.
                path.unlink()


def _try_to_lock(path: Path) -> ExitStack | None:
    from filelock import FileLock, Timeout  # Slow to import, and only saving needs it.

    with ExitStack() as held, path.open("ab") as before, suppress(Timeout):
        held.enter_context(FileLock(path, timeout=0))
        # The last holder may have removed the file meanwhile, and a lock on that one keeps nobody out.
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(before.fileno()), path.stat()):
                return held.pop_all()
    return None
