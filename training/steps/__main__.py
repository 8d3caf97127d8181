"""`python -m training.steps BUILD MODULE [ARGUMENT]...`, from the project's folder."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from .records import UNKNOWN, Record, library_versions, read_records, stale_files, state_of
from .tracing import LISTED, READ, STALE, VARIABLE, WROTE, out_of_date, read_trace


def run_step(build: Path, step: str, arguments: list[str], *, force: bool = False) -> int:
    """Runs the module `step`, and gives its exit code."""
    build = _absolute(build)
    # A step that no longer exists cannot be brought up to date.
    records = {name: each for name, each in read_records(build).items() if _exists(name)}
    last = records.pop(step, None)
    stale = stale_files(records)
    if last:
        change = "its arguments changed" if last.arguments != arguments else last.change()
        if not (change or force):
            if blamed := next((stale[name] for name in last.inputs if name in stale), None):
                print(out_of_date(blamed), file=sys.stderr)
                return 1
            print(f"Skipping {step}: nothing that it reads has changed.")
            return 0
        print(f"Running {step} again: {change or 'forced'}.", flush=True)
        _remove_outputs(last, build)
    # Until it ends, so that a step which is killed leaves nothing that looks up to date.
    Record(arguments, {}, {}, last.outputs if last else {}, finished=False).save(build, step)

    started, code = time.time_ns(), 1
    with TemporaryDirectory() as folder:
        Path(folder, STALE).write_text(json.dumps(stale), encoding="utf-8")
        try:
            command = [sys.executable, "-m", step, *arguments]
            code = subprocess.run(command, env={**os.environ, VARIABLE: folder}, check=False).returncode
        finally:
            _record(read_trace(Path(folder)), build, arguments, started, finished=code == 0).save(build, step)
    return code


def _exists(step: str) -> bool:
    path = Path(*step.split("."))
    return path.with_suffix(".py").exists() or path.is_dir()


def _remove_outputs(record: Record, build: Path) -> None:
    """No cache outlives the code that filled it. An unfinished run's checkpoint vouches for itself."""
    for path in map(Path, record.outputs):
        if path.is_relative_to(build) and (record.finished or path.suffix != ".checkpoint"):
            path.unlink(missing_ok=True)
            for folder in path.parents:
                if folder == build or not folder.is_dir() or any(folder.iterdir()):
                    break
                folder.rmdir()


def _record(
    trace: dict[str, set[Path]], build: Path, arguments: list[str], started: int, *, finished: bool
) -> Record:
    project = Path.cwd()
    data = {_absolute(Path(each)) for each in arguments if each and Path(each).is_dir()} - {build}

    def ours(paths: Iterable[Path]) -> set[Path]:
        return {
            path
            for path in paths
            if any(map(path.is_relative_to, (project, build, *data)))
            and not path.is_relative_to(sys.prefix)
            and not any(part == "__pycache__" or part.endswith(".egg-info") for part in path.parts)
        }

    written = (file for path in ours(trace[WROTE]) for file in (path, *path.rglob("*")))
    outputs = {file for file in written if file.is_file()}
    files = {path for path in ours(trace[READ]) if not path.is_dir()} - outputs
    # A new file changes what a pattern finds. Python lists the folders of code only to import from them.
    folders = {path for path in ours(trace[LISTED]) if not (path / "__init__.py").exists()}
    folders |= {path for folder in data for path in folder.glob("**/")}
    inputs = {str(path): state_of(path) for path in sorted(files | folders - {project, build})}
    edited_meanwhile = (path for path in files if path.exists() and path.stat().st_mtime_ns > started)
    inputs |= {str(path): UNKNOWN for path in edited_meanwhile if path.stat().st_mtime_ns <= time.time_ns()}
    states = {str(path): state_of(path) for path in sorted(outputs)}
    return Record(arguments, library_versions(), inputs, states, finished)


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (as the trace spells it)


def _is_forced() -> bool:
    """Weasel does not pass its `--force` on."""
    return not {"--force", "-F"}.isdisjoint(psutil.Process(os.getppid()).cmdline())


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(f"Usage: {__doc__}")
    sys.exit(run_step(Path(sys.argv[1]), sys.argv[2], sys.argv[3:], force=_is_forced()))
