"""What a step read and wrote when it last ran, and whether that still holds."""

import ast
import hashlib
import json
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

# These hold data that compiled code reads, where no trace sees it.
_LIBRARIES = ("sudachipy", "sudachidict-core", "ja-ginza")
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)

State = list[str]  # A file's size and time, which save reading it again, and the digest of its content.
UNKNOWN: State = ["", "unknown"]


@dataclass(frozen=True)
class Record:
    arguments: list[str]
    libraries: dict[str, str]
    inputs: dict[str, State]
    outputs: dict[str, State]
    finished: bool

    def save(self, build: Path, step: str) -> None:
        path = build / "steps" / f"{step}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(asdict(self), indent=1), encoding="utf-8")
        partial.replace(path)

    def change(self) -> str | None:
        """Why the step itself must run again, if it must."""
        if not self.finished:
            return "it did not finish"
        if self.libraries != library_versions():
            return "the tokenizer or the word vectors changed"
        for name, (stamp, digest) in (self.inputs | self.outputs).items():
            if _stamp(Path(name)) != stamp and _digest(Path(name)) != digest:
                return f"{name} changed"
        return None


def read_records(build: Path) -> dict[str, Record]:
    return {
        path.stem: Record(**json.loads(path.read_text(encoding="utf-8")))
        for path in sorted(build.glob("steps/*.json"))
    }


def stale_files(records: dict[str, Record]) -> dict[str, str]:
    """The outputs of out-of-date steps, and all that was made from them, each with the step to blame."""
    stale = {name: step for step, record in records.items() if record.change() for name in record.outputs}
    for _ in records:
        for record in records.values():
            if blamed := next((stale[name] for name in record.inputs if name in stale), None):
                stale = dict.fromkeys(record.outputs, blamed) | stale
    return stale


def library_versions() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARIES}


def state_of(path: Path) -> State:
    return [_stamp(path), _digest(path)]


def _stamp(path: Path) -> str:
    if not path.exists():
        return "missing"
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _digest(path: Path) -> str:
    if not path.exists():
        return "missing"
    if path.is_dir():
        return hashlib.sha256(repr(sorted(each.name for each in path.iterdir())).encode()).hexdigest()
    if path.suffix == ".py":
        return hashlib.sha256(_bare_code(path.read_bytes())).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _bare_code(source: bytes) -> bytes:
    """Without comments, docstrings and layout, none of which is worth hours of training."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return source
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree).encode()
