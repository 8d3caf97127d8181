"""The command line's settings, from `newsense.toml` or from `[tool.newsense]` in `pyproject.toml`."""

import os
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from ..annotations.options import NEW_SENSE_THRESHOLD
from ..errors import InputError
from ..messages import N_, _
from ..readers.finding import SETTINGS_FILES, Patterns
from ..readers.opening import MB, STDIN, open_bytes, read_lines
from ..readers.passage import normalize
from ..reports.rules import NEW_SENSE, TYPO_RULES
from ..typos.kinds import DEFAULT_KINDS, TypoKind

OWN_FILE, SHARED_FILE = SETTINGS_FILES
_LARGEST_SETTINGS = 10 * MB


@dataclass(frozen=True)
class Settings:
    allow: tuple[str, ...] = ()
    baseline: Path | None = None
    exclude: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    model_path: Path | None = None
    new_senses: bool = False
    new_sense_threshold: float = NEW_SENSE_THRESHOLD
    per_file_ignores: tuple[tuple[str, tuple[str, ...]], ...] = ()  # Patterns, and the kinds that are off.
    targets: tuple[str, ...] | None = None
    typo_kinds: tuple[str, ...] = DEFAULT_KINDS
    typo_threshold: float | None = None  # The model's own by default.
    file: Path | None = None  # The absolute path of the file that gave these.

    @property
    def rules(self) -> set[str]:
        """The names of those that a run looks for."""
        typos = {rule.id for kind, rule in TYPO_RULES.items() if kind in self.typo_kinds}
        return typos | {NEW_SENSE.id} if self.new_senses else typos


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _is_kinds(value: Any) -> bool:
    return _is_strings(value) and set(value) <= set(TypoKind)


def _is_kinds_by_pattern(value: Any) -> bool:
    return isinstance(value, dict) and all(map(_is_kinds, value.values()))


def _is_score(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= 1


def _is_path(value: Any) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value


_WORDS = (N_('a list of words, such as ["意外"]'), _is_strings)
_SCORE = (N_("a number from 0 to 1"), _is_score)
_PATH = (N_("a path, in quotes"), _is_path)
_EXPECTED: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "allow": _WORDS,
    "baseline": _PATH,
    "exclude": (N_('a list of patterns, such as ["drafts/"]'), _is_strings),
    "include": (N_('a list of patterns, such as ["*.py"]'), _is_strings),
    "model_path": _PATH,
    "new_senses": (N_("true or false"), lambda value: isinstance(value, bool)),
    "new_sense_threshold": _SCORE,
    "per_file_ignores": (
        N_("a table from quoted patterns to lists of kinds ({kinds})"),
        _is_kinds_by_pattern,
    ),
    "targets": _WORDS,
    "typo_kinds": (N_("a list of kinds ({kinds})"), _is_kinds),
    "typo_threshold": _SCORE,
}


class SettingsFinder:
    """Gives each file the settings nearest above it, or else those nearest above `home`, the working folder.

    `config` names one file for all. `options` come from the command line and win unless they are None;
    their `allow` adds to the file's. Each settings file is read once, so a new finder sees changes.
    """

    def __init__(self, config: Path | None = None, home: Path | None = None, **options: Any) -> None:
        self._home = home
        self._options = {key: _frozen(value) for key, value in options.items() if value is not None}
        self._nearest: dict[Path, Settings | None] = {}
        self._in_folder = cache(self._found_for)
        self._fixed = None
        if config is not None:
            self._fixed = read_settings(config)
            if self._fixed is None:
                raise InputError(_("{file}: no [tool.newsense] table").format(file=config))

    def of(self, file: Path) -> Settings:
        found = self._from_files(file)
        chosen = replace(found, **self._options)
        ignored = {
            kind
            for pattern, kinds in found.per_file_ignores
            if _matches(found, (pattern,), file)
            for kind in kinds
        }
        return replace(
            chosen,
            allow=(*found.allow, *map(normalize, self._options.get("allow", ()))),
            typo_kinds=tuple(kind for kind in chosen.typo_kinds if kind not in ignored),
        )

    def may_miss(self, file: Path) -> bool:
        """Whether the options may hide a flag that the nearest settings give, other than by its rule."""
        found, chosen = self._from_files(file), self.of(file)
        return (
            self._fixed is not None
            or not set(chosen.allow) <= set(found.allow)
            or chosen.model_path != found.model_path
            or chosen.typo_threshold != found.typo_threshold
            or chosen.new_sense_threshold > found.new_sense_threshold
            or chosen.new_senses < found.new_senses
        )

    def excludes(self, file: Path) -> bool:
        found = self._from_files(file)
        # A baseline quotes flagged text, and would be flagged itself.
        baseline = self._options.get("baseline", found.baseline)
        is_baseline = baseline is not None and os.path.realpath(baseline) == os.path.realpath(file)
        return is_baseline or _matches(found, found.exclude, file)

    def includes(self, file: Path) -> bool:
        """Whether a file in a folder is to be read, whatever its suffix."""
        found = self._from_files(file)
        return _matches(found, found.include, file)

    def _from_files(self, file: Path) -> Settings:
        return self._fixed or self._in_folder(None if file == STDIN else file.parent)

    def _found_for(self, folder: Path | None) -> Settings:
        home = self._home.resolve() if self._home else Path.cwd()
        return self._above(Path(os.path.realpath(folder or home))) or self._above(home) or Settings()

    def _above(self, folder: Path) -> Settings | None:
        if folder not in self._nearest:
            files = (folder / name for name in (OWN_FILE, SHARED_FILE))
            found = next(filter(None, map(read_settings, filter(os.path.isfile, files))), None)
            self._nearest[folder] = found or (self._above(folder.parent) if folder.parents else None)
        return self._nearest[folder]


def _matches(settings: Settings, patterns: tuple[str, ...], file: Path) -> bool:
    if settings.file is None or not patterns:
        return False
    return bool(_compiled(settings.file.parent, patterns).verdict(absolute(file), is_folder=False))


_compiled = cache(Patterns.of)


def read_settings(path: Path) -> Settings | None:
    """The settings in a file, or None for a pyproject.toml that has none."""
    with open_bytes(path, str(path), _LARGEST_SETTINGS) as stream:
        text = "".join(read_lines(stream))
        if path.name == SHARED_FILE and "newsense" not in text:  # Its mistakes are another tool's to report.
            return None
        try:
            table = own_table(tomllib.loads(text), path)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(_("not valid TOML: {error}").format(error=error)) from None
        return None if table is None else _settings(table, absolute(path))


def own_table(document: Any, path: Path) -> Any:
    """The part of a parsed settings file that is ours, or None."""
    if path.name != SHARED_FILE and (
        "tool" not in document or any(_key(each) in _EXPECTED for each in document)
    ):
        return document
    tools = document.get("tool")
    return tools.get("newsense") if isinstance(tools, dict) else None


def _settings(table: Any, file: Path) -> Settings:
    if not isinstance(table, dict):
        raise InputError(_("tool.newsense must be a table"))
    values: dict[str, Any] = {}
    for written, value in table.items():
        key = _key(written)
        if key not in _EXPECTED:
            raise InputError(_unknown(written))
        expected, is_valid = _EXPECTED[key]
        if not is_valid(value):
            expected = _(expected).format(kinds=", ".join(TypoKind))
            message = _("{name} must be {expected}, not {value}")
            raise InputError(message.format(name=written, expected=expected, value=repr(value)))
        if _EXPECTED[key] is _WORDS:
            value = [normalize(word.strip()) for word in value]
        elif _EXPECTED[key] is _PATH:
            value = file.parent / os.path.expanduser(value)  # noqa: PTH111  Never raises.
        values[key] = _frozen(value)
    return Settings(**values, file=file)


def _unknown(written: str) -> str:
    if close := get_close_matches(_key(written), _EXPECTED, n=1, cutoff=0.5):
        message = _("unknown setting {name}; did you mean {other}?")
        return message.format(name=repr(written), other=repr(close[0]))
    message = _("unknown setting {name}; the settings are {names}")
    return message.format(name=repr(written), names=", ".join(_EXPECTED))


def _key(written: str) -> str:
    return written.replace("-", "_")


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return tuple((key, _frozen(each)) for key, each in value.items())
    return tuple(value) if isinstance(value, list) else value


def absolute(file: Path) -> Path:
    """A link to a file belongs to the folder that holds the link."""
    return Path(os.path.realpath(file.parent)) / file.name
