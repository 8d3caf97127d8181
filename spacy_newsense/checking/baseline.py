"""The flags that a team has accepted.

Each is one line, `docs/a.md: 関係者【意外】は立ち入り禁止です。`, with no line number, kind or score.
So it holds when text moves or the model changes, and the lines of two branches merge.
"""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath

from ..errors import InputError
from ..files import write_whole
from ..messages import _
from ..readers.opening import LARGEST_DOCUMENT, open_bytes, read_lines
from ..reports.escaping import printable
from ..reports.records import Finding
from .settings import SettingsFinder, absolute

_MARGIN = 10  # Characters of its sentence on either side of a flag.
_ENTRY = re.compile(r"(.+): (\S*【\S*】\S*)")
_CONFLICT_MARK = re.compile(r"([<=>|])\1{6}(?: .*)?")


class Baseline:
    def __init__(self, path: Path, *, to_update: bool = False) -> None:
        self.path = path
        self._folder = absolute(path).parent
        self._accepted: dict[str, Counter[str]] = defaultdict(Counter)  # Quotations, by file.
        if path.exists():
            self._read(to_update)
        elif not to_update:
            message = _("{file}: no such baseline. Make it with `newsense check --update-baseline`.")
            raise InputError(message.format(file=path))

    def take(self, finding: Finding) -> bool:
        """Whether a flag is accepted. A line accepts one flag, so one more copy of a sentence shows."""
        quotations, quotation = self._accepted[self._name(finding.passage.path)], _quotation(finding)
        quotations[quotation] -= 1
        return quotations[quotation] >= 0

    def rewrite(self, findings_by_file: dict[str, list[Finding]]) -> int:
        """Records the flags of the files given, keeps the lines of others that exist, and counts all."""
        accepted = {
            name: each for name, each in self._accepted.items() if os.path.lexists(self._folder / name)
        }
        for file, findings in findings_by_file.items():
            accepted[self._name(file)] = Counter(map(_quotation, findings))
        lines = sorted(f"{name}: {text}\n" for name, each in accepted.items() for text in each.elements())
        write_whole(self.path, "".join(lines).encode())
        return len(lines)

    def _read(self, to_update: bool) -> None:
        with open_bytes(self.path, str(self.path), LARGEST_DOCUMENT) as stream:
            for number, saved in enumerate(read_lines(stream), 1):
                line = unicodedata.normalize("NFC", saved.strip())
                if entry := _ENTRY.fullmatch(line):
                    self._accepted[entry[1]][entry[2]] += 1
                elif not _CONFLICT_MARK.fullmatch(line):
                    if line:
                        message = _(
                            "line {number} is not a baseline's line, such as `a.md: 関係者【意外】は`"
                        )
                        raise InputError(message.format(number=number))
                elif not to_update:
                    message = _("line {number} has a merge conflict, which --update-baseline resolves")
                    raise InputError(message.format(number=number))

    def _name(self, file: str) -> str:
        """The same from any working folder and on any system. macOS may decompose a name."""
        relative = PurePath(os.path.relpath(absolute(Path(file)), self._folder)).as_posix()
        return printable(unicodedata.normalize("NFC", relative)).strip()


class Baselines:
    """The baseline of each file of one run, as its settings name it."""

    def __init__(self, finder: SettingsFinder, files: Iterable[str], *, to_update: bool = False) -> None:
        paths = {file: path for file in files if (path := finder.of(Path(file)).baseline)}
        opened = {absolute(path): path for path in set(paths.values())}
        baselines = {key: Baseline(path, to_update=to_update) for key, path in opened.items()}
        self.by_file = {file: baselines[absolute(path)] for file, path in paths.items()}
        self.hidden = 0

    def new(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        for finding in findings:
            baseline = self.by_file.get(finding.passage.path)
            if baseline is not None and baseline.take(finding):
                self.hidden += 1
            else:
                yield finding

    def rewrite(self, findings: Iterable[Finding]) -> dict[Path, int]:
        """Accepts these, as all the flags of the run's files. Returns how many each baseline then holds."""
        found: dict[Baseline, dict[str, list[Finding]]] = defaultdict(dict)
        for file, baseline in self.by_file.items():
            found[baseline][file] = []
        for finding in findings:
            found[self.by_file[finding.passage.path]][finding.passage.path].append(finding)
        return {baseline.path: baseline.rewrite(by_file) for baseline, by_file in found.items()}


def _quotation(finding: Finding) -> str:
    # Spaces come and go when a paragraph is wrapped again.
    before, text, after = (printable("".join(part.split())) for part in finding.sentence)
    return unicodedata.normalize("NFC", f"{before[-_MARGIN:]}【{text}】{after[:_MARGIN]}")
