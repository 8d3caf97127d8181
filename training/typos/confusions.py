"""Gathers the kanji that are mixed up in the real errors and the written ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from spacy_newsense.text.kana import KANJI
from spacy_newsense.typos.confusions import Confusions
from spacy_newsense.typos.corrections import difference

from .mistakes import Mistake
from .prose import Paragraph, Verdicts, author_of


class Slips:
    def __init__(self, mistakes: Iterable[Mistake], prose: Sequence[Paragraph], verdicts: Verdicts) -> None:
        self._authors: dict[tuple[str, str], set[str]] = defaultdict(set)
        for each in mistakes:
            self._add(each.error.wrong, each.error.right, each.source)
        for paragraph in prose:
            for place, replacement in verdicts.marks_at(paragraph.place(0, len(paragraph.text))):
                written = paragraph.text[place.start - paragraph.offset : place.end - paragraph.offset]
                self._add(written, replacement, paragraph.source)

    def _add(self, written: str, meant: str, source: str) -> None:
        _, old, new = difference(written, meant)
        if old and new and KANJI.search(old + new):
            self._authors[old, new].add(author_of(source))

    def confusions(self, without: str = "") -> Confusions:
        counts: dict[str, dict[str, int]] = {}
        for (old, new), authors in sorted(self._authors.items()):
            if others := authors - {without}:
                counts.setdefault(old, {})[new] = len(others)
        return Confusions(counts)
