"""Lists the code, tables, data and settings of each step, in a file that the step names among its `deps`.

Weasel then runs a step again when that file changes. It cannot watch the code itself: a folder's hash takes
in `__pycache__` and comments, and neither is worth hours of training. A model's card holds digests of the
same lists.
"""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import srsly
import typer

from .data.sources import HELD_OUT_FOLDERS, role_of
from .modules import Modules

_PATHS = ("data", "network_start")  # These settings count by their content, as data.
_LIBRARIES = ("sudachipy", "sudachidict-core", "ja-ginza")  # They hold data. The card names their versions.
_SETTING = re.compile(r"\$\{vars\.(\w+)\}")
_JOINING = "assemble"  # The step that makes no part.

app = typer.Typer()


class Step(NamedTuple):
    command: str  # Its last one, with the settings not filled in.
    reads: list[str]  # Patterns of the data folder's files.
    builds_on: list[str]  # The steps whose outputs it reads.

    @property
    def settings(self) -> list[str]:
        return [name for name in _SETTING.findall(self.command) if name != "build"]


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
    for step, (command, *_) in training_steps().items():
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
    return {name: _value_of(text) for name, text in _given(build).items() if name not in _PATHS}


def digests_of(build: Path, settings: dict[str, Any]) -> dict[str, dict[str, str]]:
    """For the card that has these settings. A step's data takes in that of the steps that it builds on."""
    steps, given, digest_of = training_steps(), _given(build), cache(_digest_of_file)
    files: dict[str, dict[str, Path]] = {}
    for name, step in steps.items():
        files[name] = _files_of(step, given)
        for earlier in step.builds_on:
            files[name] |= files[earlier]
    return {
        name: {
            "recipe": recipe,
            "data": _short(f"{each} {digest_of(path)}" for each, path in sorted(files[name].items())),
        }
        for name, recipe in recipe_digests(settings).items()
    }


def recipe_digests(settings: dict[str, Any]) -> dict[str, str]:
    """Of each step's command, settings, code and tables. They need no data."""
    modules = Modules()
    return {
        name: _short(_recipe_lines(step, settings, modules))
        for name, step in training_steps().items()
        if name != _JOINING
    }


def recipes(settings: dict[str, str]) -> dict[str, str]:
    modules, digest_of, found = Modules(), cache(_digest_of_file), {}
    for name, step in training_steps().items():
        lines = [
            *_recipe_lines(step, settings, modules),
            *(f"{library} {version(library)}" for library in _LIBRARIES),
            *(f"{each} {digest_of(path)}" for each, path in sorted(_files_of(step, settings).items())),
        ]
        found[name] = "\n".join(lines) + "\n"
    return found


def read_project() -> Any:
    return srsly.read_yaml("project.yml")


def training_steps() -> dict[str, Step]:
    """Those that have outputs, in order."""
    project = read_project()
    commands = {each["name"]: each for each in project["commands"] if "outputs" in each}
    makers = {output: name for name, each in commands.items() for output in each["outputs"]}
    return {
        name: Step(
            command["script"][-1],
            project["reads"][name] if "${vars.data}" in command["script"][-1] else [],
            [makers[each] for each in command["deps"] if each in makers],
        )
        for name in project["workflows"]["train"]
        if (command := commands.get(name))
    }


def _given(build: Path) -> dict[str, str]:
    path = build / "recipes" / "settings.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def _value_of(text: str) -> Any:
    return json.loads(text) if re.fullmatch(r"(0|[1-9]\d*)(\.\d+)?", text) else text


def _recipe_lines(step: Step, settings: dict[str, Any], modules: Modules) -> list[str]:
    return [
        step.command,
        *(f"{name} {settings[name]}" for name in step.settings if name not in _PATHS),
        *(f"{path} {digest}" for path, digest in modules.reached_from(step.command.split()[2]).items()),
    ]


def _files_of(step: Step, settings: dict[str, str]) -> dict[str, Path]:
    """By names that do not tell where the folders lie. No step reads a source that is reported on."""
    return {
        f"{name}/{path.relative_to(settings[name]).as_posix()}": path
        for name, patterns in zip(_PATHS, (step.reads, ["*.json", "*.npy"]), strict=True)
        if name in step.settings and settings[name]
        for pattern in patterns
        for path in Path(settings[name]).glob(pattern)
        if path.is_file() and not _is_reported(path)
    }


def _is_reported(path: Path) -> bool:
    return path.parent.name in HELD_OUT_FOLDERS and role_of(path.name.partition(".")[0]) == "reported"


def _digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _short(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]


if __name__ == "__main__":
    app()
