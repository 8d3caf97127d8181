"""The work of `fix` on one file: its flags in turn, and what a user decides about each."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..messages import _
from ..readers import Coverage, Edit, edits_for
from ..readers.formats import is_binary
from ..readers.references import References
from ..reports.records import Finding
from ..typos.rules.inconsistent import RarerSpellings
from .allowing import allow
from .baseline import Baselines
from .jobs import Batch, batches_of, find_typos, with_spellings
from .saved import CannotWrite, SavedFile
from .settings import SettingsFinder

if TYPE_CHECKING:
    from ..revising.tracked_changes import SavedWordFile


class FileToFix:
    def __init__(
        self,
        path: Path,
        finder: SettingsFinder,
        baselines: Baselines,
        on_error: Callable[[InputError], None],
        coverage: Coverage,
        others: Sequence[Path] = (),
        spellings: RarerSpellings | None = None,
    ) -> None:
        """`others` are the run's files, whose references must still resolve. `spellings` are theirs."""
        self._settings = replace(finder.of(path), new_senses=False)
        # Opened before it is checked, so that any change in between is noticed too.
        self._saved: SavedFile | SavedWordFile | CannotWrite
        try:
            self._saved = _opened(path)
            if isinstance(self._saved, SavedFile):
                self._references = References(path, self._saved.text, others)
        except CannotWrite as refusal:
            self._saved = refusal
        self._applied: list[tuple[Finding, str]] = []
        self._pending: deque[tuple[Finding, Batch]] = deque()
        for batch in with_spellings(batches_of([path], finder, "-", on_error, coverage), spellings or {}):
            documents = {
                id(passage): each for passage, each in zip(batch.passages, batch.documents, strict=True)
            }
            for finding in baselines.new(find_typos(batch._replace(settings=self._settings))):
                alone = Batch([finding.passage], [documents[id(finding.passage)]], self._settings)
                self._pending.append((finding, alone))

    def flags(self) -> Iterator[Finding]:
        """Each in turn, unless a word that was allowed meanwhile covers it."""
        while self._pending:
            finding, alone = self._pending.popleft()
            if alone.settings is self._settings or any(
                each.start == finding.start for each in find_typos(alone._replace(settings=self._settings))
            ):
                yield finding

    def refusal(self, finding: Finding) -> str | None:
        """Why no suggestion of a flag can be written."""
        causes = [str(self._saved)] if isinstance(self._saved, CannotWrite) else []
        for suggestion in finding.suggestions:
            try:
                self._edits(finding, suggestion)
            except CannotWrite as refusal:
                causes.append(str(refusal))
            else:
                return None
        return causes[0] if causes else _("it could break the markup")

    def apply(self, finding: Finding, suggestion: str) -> None:
        saved, edits = self._edits(finding, suggestion)
        saved.edit(edits)
        self._applied.append((finding, suggestion))

    def sentence(self, finding: Finding) -> tuple[str, str, str]:
        """As `Finding.sentence`, with the fixes so far. Flags come in order, so those are before it."""
        before, word, after = finding.sentence
        start = finding.start - len(before)
        for fixed, suggestion in reversed(self._applied):
            if fixed.passage is not finding.passage or fixed.start < start:
                break
            if fixed.end <= finding.start:
                before = before[: fixed.start - start] + suggestion + before[fixed.end - start :]
        return before, word, after

    def _edits(self, finding: Finding, suggestion: str) -> tuple["SavedFile | SavedWordFile", list[Edit]]:
        if isinstance(self._saved, CannotWrite):
            raise self._saved
        if part := finding.place.part:
            raise CannotWrite(_("this part ({part}) is only read").format(part=part))
        edits = edits_for(finding.passage, finding.start, finding.end, suggestion)
        if edits is None:
            raise CannotWrite(_("it could break the markup"))
        if not isinstance(self._saved, SavedFile):
            self._saved.check(edits)
        elif cause := self._references.refusal(finding.passage, edits):
            raise CannotWrite(cause)
        return self._saved, edits

    def allow(self, finding: Finding) -> Path:
        """Returns the settings file that took the phrase."""
        path = allow(finding.phrase, self._settings, Path.cwd())
        self._settings = replace(self._settings, allow=(*self._settings.allow, finding.phrase))
        return path


def _opened(path: Path) -> "SavedFile | SavedWordFile":
    if path.suffix.lower() == ".docx":
        from ..revising.tracked_changes import SavedWordFile

        return SavedWordFile(path)
    if is_binary(path.name):
        raise CannotWrite(_("files of this format are only read"))
    return SavedFile(path)
