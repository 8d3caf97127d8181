"""The command line's settings, from `newsense.toml` or from `[tool.newsense]` in `pyproject.toml`."""

import math
import os
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..annotations.options import NEW_SENSE_THRESHOLD
from ..errors import InputError
from ..readers.finding import Patterns
from ..readers.opening import MB, STDIN, open_bytes, read_lines
from ..readers.passage import normalize

_LARGEST_SETTINGS = 10 * MB


@dataclass(frozen=True)
class Settings:
    allow: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    model_path: Path | None = None
    new_senses: bool = False
    new_sense_threshold: float = NEW_SENSE_THRESHOLD
    targets: tuple[str, ...] | None = None
    typo_threshold: float | None = None  # The model's own by default.
    folder: Path = Path()  # Where the file is, to which `exclude` is relative.


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < math.inf


_EXPECTED: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "allow": ('a list of words, such as ["意外"]', _is_strings),
    "exclude": ('a list of patterns, such as ["drafts/"]', _is_strings),
    "model_path": ("a folder's path, in quotes", lambda value: isinstance(value, str) and "\0" not in value),
    "new_senses": ("true or false", lambda value: isinstance(value, bool)),
    "new_sense_threshold": ("a number from 0 to 1", lambda value: _is_number(value) and 0 <= value <= 1),
    "targets": ('a list of words, such as ["時間"]', _is_strings),
    "typo_threshold": ("a number", _is_number),
}


class SettingsFinder:
    """Gives each file the settings nearest above it, or else those nearest above the working folder.

    `config` names one file for all. `options` come from the command line and win unless they are None;
    their `allow` adds to the file's.
    """

    def __init__(self, config: Path | None = None, **options: Any) -> None:
        self._options = {key: value for key, value in options.items() if value is not None}
        self._nearest: dict[Path, Settings | None] = {}
        self._excluded: dict[Settings, Patterns] = {}
        self._fixed = None
        if config is not None:
            self._fixed = read_settings(config)
            if self._fixed is None:
                raise InputError(f"{config}: no [tool.newsense] table")

    def of(self, file: Path) -> Settings:
        found = self._from_files(file)
        allow = (*found.allow, *map(normalize, self._options.get("allow", ())))
        return replace(replace(found, **self._options), allow=allow)

    def excludes(self, file: Path) -> bool:
        settings = self._from_files(file)
        if settings not in self._excluded:
            self._excluded[settings] = Patterns.of(settings.folder, settings.exclude)
        return bool(self._excluded[settings].verdict(_absolute(file), is_folder=False))

    def _from_files(self, file: Path) -> Settings:
        folder = Path.cwd() if file == STDIN else _absolute(file).parent
        return self._fixed or self._above(folder) or self._above(Path.cwd()) or Settings()

    def _above(self, folder: Path) -> Settings | None:
        if folder not in self._nearest:
            files = (folder / name for name in ("newsense.toml", "pyproject.toml"))
            found = next(filter(None, map(read_settings, filter(os.path.isfile, files))), None)
            self._nearest[folder] = found or (self._above(folder.parent) if folder.parents else None)
        return self._nearest[folder]


def read_settings(path: Path) -> Settings | None:
    """The settings in a file, or None for a pyproject.toml that has none."""
    with open_bytes(path, str(path), _LARGEST_SETTINGS) as stream:
        text = "".join(read_lines(stream))
        is_shared = path.name == "pyproject.toml"
        if is_shared and "newsense" not in text:  # Its mistakes are another tool's to report.
            return None
        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not valid TOML: {error}") from None
        if is_shared or "tool" in table:
            tools = table.get("tool")
            if not isinstance(tools, dict) or "newsense" not in tools:
                return None
            table = tools["newsense"]
        return _settings(table, _absolute(path).parent)


def _settings(table: Any, folder: Path) -> Settings:
    if not isinstance(table, dict):
        raise InputError("tool.newsense must be a table")
    values: dict[str, Any] = {}
    for written, value in table.items():
        key = written.replace("-", "_")
        if key not in _EXPECTED:
            close = get_close_matches(key, _EXPECTED, n=1, cutoff=0.5)
            advice = f"did you mean {close[0]!r}?" if close else f"the settings are {', '.join(_EXPECTED)}"
            raise InputError(f"unknown setting {written!r}; {advice}")
        expected, is_valid = _EXPECTED[key]
        if not is_valid(value):
            raise InputError(f"{written} must be {expected}, not {value!r}")
        if key in ("allow", "targets"):
            value = [normalize(word.strip()) for word in value]
        values[key] = tuple(value) if isinstance(value, list) else value
    if "model_path" in values:
        values["model_path"] = folder / os.path.expanduser(values["model_path"])  # noqa: PTH111  Never raises.
    return Settings(**values, folder=folder)


def _absolute(file: Path) -> Path:
    # A link to a file takes the settings of the folder that holds the link.
    return Path(os.path.realpath(file.parent)) / file.name
