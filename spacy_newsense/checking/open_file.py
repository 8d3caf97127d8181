"""A file that is open in an editor. It gets the findings of `check`, but an edit costs only a paragraph."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..errors import InputError
from ..model import Model
from ..readers import Passage, Place, read_text
from ..reports.records import Finding, SenseRecord
from ..store.folder import load_model
from ..typos.repeats import Repeats
from ..typos.rules.inconsistent import Tally, mixed, tally
from ..typos.typo import Variants
from .baseline import Baselines
from .jobs import Batch, batched, find_senses, findings_by_passage, wants_spellings, with_documents
from .settings import Settings, SettingsFinder

Answer = TypeVar("Answer")
_Answers = dict[tuple[Callable[[Repeats, Any], Any], Any], Any]  # By a method and its argument.


class _Asked(Repeats):
    """Notes the answers that one paragraph's findings rest on."""

    def __init__(self, document: Repeats) -> None:
        self.document = document
        self.run_variants = document.run_variants
        self.answers: _Answers = {}

    def _ask(self, method: Callable[[Repeats, Any], Answer], argument: Any) -> Answer:
        return self.answers.setdefault((method, argument), method(self.document, argument))

    def count(self, term: str) -> int:
        return self._ask(Repeats.count, term)

    def shares_brackets(self, paragraph: str) -> bool:
        return self._ask(Repeats.shares_brackets, paragraph)

    def variants(self, spelling: tuple[str, str]) -> Variants | None:
        return self._ask(Repeats.variants, spelling)


class _Judged(NamedTuple):
    findings: list[Finding]
    answers: _Answers

    def holds_in(self, document: Repeats) -> bool:
        """An edit elsewhere may have made a term a repeated one, or closed a bracket."""
        return all(
            method(document, argument) == answer for (method, argument), answer in self.answers.items()
        )


class OpenFile:
    def __init__(self, path: Path, suffix: str = "") -> None:
        """`suffix` tells the format where the file's name does not."""
        self.path = path
        self.name = f"{path}{suffix}"  # What the readers are given.
        self.settings = Settings()
        self.findings: list[Finding] = []
        self.problem: str | None = None  # Why the text was not read to its end.
        self._model: Model | None = None
        self._passages: list[tuple[Passage, Repeats]] = []
        self._judged: dict[str, _Judged] = {}  # By a paragraph's text.
        self._tallies: dict[str, Tally] = {}  # Likewise.

    def check(self, text: str, finder: SettingsFinder) -> None:
        self.findings, self.problem, self._passages = [], None, []
        if finder.excludes(self.path):
            return
        settings = finder.of(self.path)
        model, baselines = load_model(settings.model_path), Baselines(finder, [str(self.path)])
        if settings != self.settings or model is not self._model:
            self.settings, self._model, self._judged = settings, model, {}
        self._passages = list(with_documents(self._read(text)))
        if wants_spellings(settings):
            self._count_spellings()
        judged = self._judge()
        self._judged = {passage.text: judged[passage.text, document] for passage, document in self._passages}
        findings = (
            finding._replace(passage=passage)
            for passage, document in self._passages
            for finding in judged[passage.text, document].findings
            if passage.is_checked(finding.start)
        )
        accepted = baselines.by_file.get(str(self.path))
        self.findings = [each for each in findings if accepted is None or not accepted.take(each)]

    def senses_at(self, line: int, column: int) -> list[SenseRecord]:
        """Those of the word, and of any expression, that has the character at a place."""

        def is_here(place: Place) -> bool:
            return (place.line, place.column) <= (line, column) < (place.end_line, place.end_column)

        for passage, document in self._passages:
            first, last = passage.span(0, len(passage.text))
            if passage.position(first) <= (line, column) < passage.position(last):
                batch = Batch([passage], [document], replace(self.settings, targets=None))
                return [record for record in find_senses(batch, explain=False) if is_here(record.place)]
        return []

    def _read(self, text: str) -> list[Passage]:
        passages = []
        try:
            for passage in read_text(text, self.name):
                passages.append(passage)
        except InputError as error:
            self.problem = str(error).replace(self.name, str(self.path), 1)
        return passages

    def _count_spellings(self) -> None:
        texts, known = [passage.text for passage, _ in self._passages], self._tallies
        self._tallies = {text: known[text] if text in known else tally([text]) for text in texts}
        spellings = mixed(self._tallies[text] for text in texts)
        for _, document in self._passages:
            document.run_variants = spellings

    def _judge(self) -> dict[tuple[str, Repeats], _Judged]:
        judged, stale = {}, {}
        for passage, document in self._passages:
            earlier = self._judged.get(passage.text)
            if earlier is not None and earlier.holds_in(document):
                judged[passage.text, document] = earlier
            else:
                stale[passage.text, document] = (passage, _Asked(document))
        batches = batched(stale.values(), self.settings)
        found = (each for batch in batches for each in findings_by_passage(batch))
        for key, findings in zip(stale, found, strict=True):
            judged[key] = _Judged(findings, stale[key][1].answers)
        return judged
