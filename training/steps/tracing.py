"""Logs the files that a step's processes read, list and write."""

import json
import os
import sys
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

VARIABLE = "NEWSENSE_TRACE"  # A folder, which holds STALE and gets a log from each process.
STALE = "stale.json"  # The out-of-date files, each with the step that wrote it.
READ, LISTED, WROTE = "read", "listed", "wrote"


def trace_if_asked() -> None:
    if VARIABLE not in os.environ:
        return
    folder = Path(os.environ[VARIABLE])
    stale = json.loads((folder / STALE).read_text(encoding="utf-8"))
    log = os.open(folder / f"{os.getpid()}.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    seen: set[tuple[str, str]] = set()

    def note(action: str, given: Any) -> None:
        if not isinstance(given, str | bytes | os.PathLike):
            return
        path = os.path.abspath(os.fsdecode(given))  # noqa: PTH100 (`resolve` would follow links)
        if action == READ and path.endswith(".pyc"):
            with suppress(ValueError):
                path = source_from_cache(path)
        if action == READ and path in stale and (WROTE, path) not in seen:
            raise SystemExit(out_of_date(stale[path]))
        if (action, path) not in seen:
            seen.add((action, path))
            os.write(log, f"{json.dumps([action, path])}\n".encode())

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            note(WROTE if arguments[2] & (os.O_WRONLY | os.O_RDWR) else READ, arguments[0])
        elif event in ("os.scandir", "os.listdir"):
            note(LISTED, arguments[0])
        elif event in ("os.rename", "os.link"):
            note(WROTE, arguments[1])

    # A worker imports some modules before this one. The runner's own are no part of a step.
    for name, module in list(sys.modules.items()):
        if name.startswith("spacy_newsense"):
            note(READ, module.__file__)
    sys.addaudithook(on_event)


def read_trace(folder: Path) -> dict[str, set[Path]]:
    """The paths of each action."""
    paths: dict[str, set[Path]] = {READ: set(), LISTED: set(), WROTE: set()}
    for log in folder.glob("*.log"):
        for action, path in map(json.loads, log.read_text(encoding="utf-8").splitlines()):
            paths[action].add(Path(path))
    return paths


def out_of_date(step: str) -> str:
    return f"This step needs the output of {step}, which is out of date. Run the workflow `train` first."
