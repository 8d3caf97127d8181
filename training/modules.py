"""Our modules that a command imports, each with a digest that is the same under every version of Python."""

import ast
import hashlib
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


class Modules:
    """Those under the working folder. Each is read once."""

    def __init__(self) -> None:
        self._parsed: dict[str, tuple[str, list[str]]] = {}

    def reached_from(self, start: str) -> dict[str, str]:
        """A digest by path, in the paths' order."""
        digests, waiting = {}, [start]
        while waiting:
            if (path := _file_of(module := waiting.pop())) and path.as_posix() not in digests:
                if module not in self._parsed:
                    self._parsed[module] = _parsed(module, path)
                digests[path.as_posix()], imports = self._parsed[module]
                waiting += imports
        return dict(sorted(digests.items()))


def _file_of(module: str) -> Path | None:
    """None for a library, or for a name inside a module, even where the file system ignores case."""
    stem = Path(*module.split("."))
    paths = (stem / "__init__.py", Path(f"{stem}.py"))
    found = next(filter(Path.is_file, paths), None)
    return found if found and stem.name in (each.stem for each in stem.parent.iterdir()) else None


def _parsed(module: str, path: Path) -> tuple[str, list[str]]:
    """A digest of the bare code and of the tables that lie beside it, and what it imports."""
    tree = ast.parse(path.read_bytes())
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    imports = [module.rpartition(".")[0]] if "." in module else []
    reads_tables = False
    for node in _running(tree):
        if isinstance(node, ast.Name):
            reads_tables |= node.id == "__file__"
        elif isinstance(node, ast.Import):
            imports += [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            imports += [origin, *(f"{origin}.{each.name}" for each in node.names)]
        elif isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            del node.body[0]
    digest = hashlib.sha256(_dumped(tree).encode())
    if module.startswith("training.") and reads_tables:
        for table in _tables_in(path.parent):
            digest.update(table.read_bytes().replace(b"\r\n", b"\n"))  # As git gives it on Windows.
    return digest.hexdigest(), imports


def _running(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield from _running(child)


def _dumped(value: object) -> str:
    """Unlike `ast.dump`, without the empty fields and pieces of f-strings that versions of Python add."""
    if isinstance(value, ast.JoinedStr):
        pieces = [each for each in value.values if not isinstance(each, ast.Constant) or each.value]
        return f"JoinedStr({_dumped(pieces)})"
    if isinstance(value, ast.AST):
        fields = sorted((name, each) for name, each in ast.iter_fields(value) if each not in (None, []))
        return f"{type(value).__name__}({','.join(f'{name}={_dumped(each)}' for name, each in fields)})"
    return f"[{','.join(map(_dumped, value))}]" if isinstance(value, list) else ascii(value)


def _tables_in(folder: Path) -> list[Path]:
    """Of the evaluation's tables only the tuning sets train. The rest grow as a finished model is judged."""
    patterns = ["*_tuning.tsv"] if "evaluation" in folder.parts else ["*.tsv", "*.txt"]
    return sorted((path for pattern in patterns for path in folder.rglob(pattern)), key=Path.as_posix)
