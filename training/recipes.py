"""Lists the code, tables, data and settings of each step, in a file that the step names among its `deps`.

Weasel then runs a step again when that file changes. It cannot watch the code itself: a folder's hash takes
in `__pycache__` and comments, and neither is worth hours of training.
"""

import ast
import hashlib
import json
import os
import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path
from typing import Annotated, Any

import srsly
import typer

_PATHS = ("data", "network_start")  # These settings count by their content.
_LIBRARIES = ("sudachipy", "sudachidict-core", "ja-ginza")  # They hold data.
_SETTING = re.compile(r"\$\{vars\.(\w+)\}")
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)

app = typer.Typer()


@app.command()
def write(build: Path, settings: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Each setting is NAME=VALUE. Without any, the last ones hold."""
    given = dict(each.split("=", 1) for each in settings or ()) or _given(build)
    (build / "recipes").mkdir(parents=True, exist_ok=True)
    srsly.write_json(build / "recipes" / "settings.json", given)
    for step, recipe in recipes(given).items():
        (build / "recipes" / f"{step}.txt").write_text(recipe, encoding="utf-8")


@app.command()
def check(folder: str, before: str = "") -> None:
    """Fails unless the steps of training, or those before one, are up to date.

    Weasel runs a single step without a look at those that it builds on.
    """
    from weasel.cli.run import get_fileinfo

    build = Path(folder)
    lock = srsly.read_yaml("project.lock") if Path("project.lock").exists() else {}
    settings = _given(build) | {"build": folder}
    current = recipes(settings) if _given(build) else {}
    for step, command in training_steps().items():
        if step == before:
            return
        recipe = build / "recipes" / f"{step}.txt"
        if not (
            step in lock
            and step in current
            and recipe.read_text(encoding="utf-8") == current[step]
            and lock[step]["script"][-1] == _SETTING.sub(lambda name: settings[name[1]], command)
            and recipe in [Path(each["path"]) for each in lock[step]["deps"]]
            and (files := [*lock[step]["deps"], *lock[step]["outs"]])
            == get_fileinfo(Path(), [each["path"] for each in files])
        ):
            raise SystemExit(f"The step {step} is out of date in {build}. Run the workflow `train` first.")


def settings_of(build: Path) -> dict[str, Any]:
    """For a model's card, which holds no path."""
    return {
        name: json.loads(value) if re.fullmatch(r"(0|[1-9]\d*)(\.\d+)?", value) else value
        for name, value in _given(build).items()
        if name not in _PATHS
    }


def _given(build: Path) -> dict[str, str]:
    path = build / "recipes" / "settings.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def training_steps() -> dict[str, str]:
    """The last command of each step that makes a part of the model."""
    project: Any = srsly.read_yaml("project.yml")
    commands = {each["name"]: each for each in project["commands"] if "outputs" in each}
    return {name: commands[name]["script"][-1] for name in project["workflows"]["train"] if name in commands}


def recipes(settings: dict[str, str]) -> dict[str, str]:
    values = settings | {name: _digest_of_folder(settings[name]) for name in _PATHS if settings.get(name)}
    parsed, found = cache(_parsed), {}
    for step, command in training_steps().items():
        used = [name for name in _SETTING.findall(command) if name != "build"]
        files, waiting = {}, [command.split()[2]]
        while waiting:
            if (path := _file_of(module := waiting.pop())) and path not in files:
                files[path], imports = parsed(module, path)
                waiting += imports
        lines = [
            *(f"{name} {values[name]}" for name in used),
            *(f"{name} {version(name)}" for name in _LIBRARIES),
            *(f"{path.as_posix()} {digest}" for path, digest in sorted(files.items())),
        ]
        found[step] = "\n".join(lines) + "\n"
    return found


def _file_of(module: str) -> Path | None:
    """None for a library, or for a name inside a module."""
    stem = Path(*module.split("."))
    return next(filter(Path.is_file, [stem / "__init__.py", Path(f"{stem}.py")]), None)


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
    digest = hashlib.sha256(ast.dump(tree).encode())
    if module.startswith("training.") and reads_tables:
        for table in sorted([*path.parent.rglob("*.tsv"), *path.parent.rglob("*.txt")]):
            digest.update(table.read_bytes())
    return digest.hexdigest(), imports


def _running(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield from _running(child)


def _digest_of_folder(folder: str) -> str:
    """Weasel's own would overlook names, and folders that are links."""
    digest = hashlib.sha256()
    paths = (Path(parent, name) for parent, _, names in os.walk(folder, followlinks=True) for name in names)
    for path in sorted(filter(Path.is_file, paths)):
        with path.open("rb") as file:
            digest.update(path.relative_to(folder).as_posix().encode())
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


if __name__ == "__main__":
    app()
