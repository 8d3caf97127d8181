"""The flags that a team has accepted.

Each is one line, `docs/a.md: 関係者【意外】は立ち入り禁止です。`, with no line number or score.
So it holds when text moves or the model changes, and the lines of two branches merge.
"""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from pathlib import Path, PurePath
from typing import NamedTuple

from ..errors import InputError
from ..files import write_whole
from ..messages import _
from ..readers.finding import repository_of
from ..readers.opening import LARGEST_DOCUMENT, open_bytes, read_lines
from ..reports.escaping import one_line
from ..reports.paths import real_path
from ..reports.records import Finding
from ..reports.rules import TYPO_RULES
from .jobs import Batch
from .settings import Settings, SettingsFinder, absolute

_MARGIN = 10  # Characters of its sentence on either side of a flag.
_ENTRY = re.compile(r"(.+): (\S*【\S*】\S*)(?: \((\S+)\))?")
_CONFLICT_MARK = re.compile(r"([<=>|])\1{6}(?: .*)?")
_BRACKETS = re.compile("[【】]")


class _Line(NamedTuple):
    quotation: str
    rule: str | None  # Only one that is off by default. It says which runs could find the flag again.


@dataclass
class _Accepted:
    """One file's lines, and what a run makes of them."""

    name: str
    exists: bool
    lines: Counter[_Line] = field(default_factory=Counter)
    found: Counter[_Line] = field(default_factory=Counter)
    standing: Counter[str] = field(default_factory=Counter)  # How often the file has each quotation.
    # The rules of the lines whose flags the run is sure to find. None if it does not read the file.
    sought: set[str | None] | None = None
    _unused: Counter[str] = field(default_factory=Counter)  # The quotations that no flag has taken.

    def add(self, lines: Counter[_Line]) -> None:
        self.lines |= lines  # Not a sum: a link's lines and its target's are the same flags.
        self._unused = Counter(line.quotation for line in self.lines.elements())

    def take(self, finding: Finding) -> bool:
        """Whether a flag is accepted. A line accepts one flag, so one more copy of a sentence shows."""
        is_default = finding.rule.id in Settings().rules
        line = _Line(_quotation(finding), None if is_default else finding.rule.id)
        self.found[line] += 1
        self._unused[line.quotation] -= 1
        return self._unused[line.quotation] >= 0

    def see(self, text: str) -> None:
        for quotation in self._unused:
            self.standing[quotation] += text.count(_BRACKETS.sub("", quotation))

    def unmatched(self) -> Counter[_Line]:
        spare, unmatched = self._unused.copy(), Counter[_Line]()
        for line, count in (self.lines - self.found).items():
            unmatched[line] = max(0, min(count, spare[line.quotation]))
            spare[line.quotation] -= unmatched[line]
        return +unmatched

    def kept(self) -> Counter[_Line]:
        """The unmatched lines that another run may need: this one did not look, and their text is there."""
        if self.sought is None:
            return self.lines if self.exists else Counter()
        room = self.standing - Counter(line.quotation for line in self.found.elements())
        return Counter(
            {
                line: min(count, room[line.quotation])
                for line, count in self.unmatched().items()
                if line.rule not in self.sought
            }
        )


class Update(NamedTuple):
    path: Path
    accepted: int
    removed: int


class Baseline:
    def __init__(self, path: Path, *, to_update: bool = False) -> None:
        self.path = path
        self._folder = Path(os.path.realpath(path)).parent
        self._root = repository_of(self._folder) or self._folder
        self._files: dict[str, _Accepted] = {}
        if path.exists():
            for name, lines in self._read(to_update).items():
                # 0.2.0 counted from the folder of a link to the baseline.
                file = _named(self._folder, name) or _named(absolute(path).parent, name)
                self.of(file or self._folder / name).add(lines)
        elif not to_update:
            message = _("{file}: no such baseline. Make it with `newsense check --update-baseline`.")
            raise InputError(message.format(file=path))

    def of(self, file: Path) -> _Accepted:
        """The same under any of a file's names."""
        key = _spelt(os.path.normcase(os.path.realpath(file)))
        if key not in self._files:
            self._files[key] = _Accepted(self._name(file), os.path.lexists(file))
        return self._files[key]

    @property
    def stale(self) -> int:
        """How many lines match nothing, once the run is over."""
        return sum((each.unmatched() - each.kept()).total() for each in self._files.values())

    def rewrite(self) -> Update:
        lines = sorted(
            f"{each.name}: {quotation}{f' ({rule})' if rule else ''}\n"
            for each in self._files.values()
            for quotation, rule in (each.found + each.kept()).elements()
        )
        write_whole(self.path, "".join(lines).encode())
        return Update(self.path, len(lines), self.stale)

    def _read(self, to_update: bool) -> dict[str, Counter[_Line]]:
        lines: dict[str, Counter[_Line]] = defaultdict(Counter)
        with open_bytes(self.path, str(self.path), LARGEST_DOCUMENT) as stream:
            for number, saved in enumerate(read_lines(stream), 1):
                line = unicodedata.normalize("NFC", saved.strip())
                if entry := _ENTRY.fullmatch(line):
                    lines[one_line(entry[1])][_Line(entry[2], entry[3])] += 1
                elif not _CONFLICT_MARK.fullmatch(line):
                    if line:
                        message = _(
                            "line {number} is not a baseline's line, such as `a.md: 関係者【意外】は`"
                        )
                        raise InputError(message.format(number=number))
                elif not to_update:
                    message = _("line {number} has a merge conflict, which --update-baseline resolves")
                    raise InputError(message.format(number=number))
        return lines

    def _name(self, file: Path) -> str:
        """The same from any working folder and on any system."""
        real = real_path(file, self._root)
        try:
            return _spelt(PurePath(os.path.relpath(real, self._folder)).as_posix()).strip()
        except ValueError:  # On Windows, no relative path leads to another drive.
            return _spelt(real.as_posix()).strip()


class Baselines:
    """The baseline of each file of one run, as its settings name it."""

    def __init__(self, finder: SettingsFinder, files: Iterable[str], *, to_update: bool = False) -> None:
        self._opened: dict[str, Baseline] = {}
        self.by_file: dict[str, _Accepted] = {}
        self.hidden = 0
        for file in files:
            settings = finder.of(Path(file))
            if settings.baseline is None:
                continue
            key = os.path.realpath(settings.baseline)
            if key not in self._opened:
                self._opened[key] = Baseline(settings.baseline, to_update=to_update)
            accepted = self.by_file[file] = self._opened[key].of(Path(file))
            every_default = [None] if settings.rules >= Settings().rules else []
            accepted.sought = set() if finder.may_miss(Path(file)) else {*settings.rules, *every_default}
            accepted.sought -= {rule.id for rule in TYPO_RULES.values() if rule.spans_files}

    def seeing(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Passes the run's text on, and notes which quotations are still in it."""
        for batch in batches:
            for file, passages in groupby(batch.passages, attrgetter("path")):
                if (accepted := self.by_file.get(file)) and accepted.lines:
                    accepted.see(_BRACKETS.sub("", "\n".join(_quoted(each.text) for each in passages)))
            yield batch

    def new(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        for finding in findings:
            accepted = self.by_file.get(finding.passage.path)
            if accepted is not None and accepted.take(finding):
                self.hidden += 1
            else:
                yield finding

    @property
    def stale(self) -> int:
        return sum(baseline.stale for baseline in self._opened.values())

    def rewrite(self, findings: Iterable[Finding]) -> list[Update]:
        """Accepts these, as all the flags of the run's files."""
        for finding in findings:
            self.by_file[finding.passage.path].take(finding)
        return [baseline.rewrite() for baseline in self._opened.values()]


def _named(folder: Path, name: str) -> Path | None:
    """The file that a line's name stands for, however the file system spells it."""
    path = folder
    for part in PurePath(name).parts:
        if not os.path.lexists(path / part):
            try:
                part = next(each.name for each in path.iterdir() if _spelt(each.name).strip() == part.strip())
            except (OSError, StopIteration):
                return None
        path /= part
    return path


def _spelt(text: str) -> str:
    """macOS may decompose a name."""
    return one_line(unicodedata.normalize("NFC", text))


def _quoted(text: str) -> str:
    """Spaces come and go when a paragraph is wrapped again."""
    return _spelt("".join(text.split()))


def _quotation(finding: Finding) -> str:
    before, text, after = (one_line("".join(part.split())) for part in finding.sentence)
    return unicodedata.normalize("NFC", f"{before[-_MARGIN:]}【{text}】{after[:_MARGIN]}")
