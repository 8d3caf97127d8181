"""The work of `check` and `senses`: files in, located results out, in the order of the files."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, repeat
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..annotations.annotator import Annotator, Typo, WordUse
from ..annotations.furigana import Ruby, furigana, tokens_by_text
from ..annotations.options import Options
from ..dictionary.entries import Sense
from ..errors import InputError
from ..parallel import Workers, in_parts
from ..readers import Coverage, Passage, read_batches
from ..readers.opening import STDIN
from ..readers.passage import PLACEHOLDER
from ..reports.records import Finding, SenseRecord
from ..store.folder import load_model
from ..text.context import Contexts
from ..text.tokenizer import tokenize
from ..text.tokens import Tokens
from ..typos.kinds import TypoKind
from ..typos.repeats import LONGEST_DOCUMENT, Repeats
from ..typos.rules.inconsistent import RarerSpellings, Tally, mixed, tally
from .settings import Settings, SettingsFinder

Record = TypeVar("Record")

_BATCH_CHARACTERS = 20_000
# Less text than this is done sooner than worker processes start.
_PARALLEL_CHARACTERS = 300_000
# A passage takes as much memory as this many characters, however short, as a table's cells are.
_LEAST_SIZE = 20
_LONGEST_PARTICLE = 2
_HIRAGANA = re.compile("[ぁ-ゖ]+")


class Batch(NamedTuple):
    passages: list[Passage]
    documents: list[Repeats]  # That of each passage.
    settings: Settings


class Glossed(NamedTuple):
    """A passage with all that a reader is shown of it."""

    passage: Passage
    uses: list[WordUse]
    furigana: list[Ruby]
    listed: dict[int, dict[str, Sense]]  # Today's senses of at least its entries, by number and then by name.


def batches_of(
    files: Iterable[Path],
    finder: SettingsFinder,
    stdin_name: str,
    on_error: Callable[[InputError], None],
    coverage: Coverage | None = None,
) -> Iterator[Batch]:
    """Bad settings and a bad model are reported by this call, before any file is read."""
    runs = groupby(files, lambda file: finder.of(Path(name_of(file, stdin_name))))
    groups = [(settings, list(group)) for settings, group in runs]
    for model_path in dict.fromkeys(settings.model_path for settings, group in groups):
        load_model(model_path)

    def passages_of(file: Path) -> Iterator[Passage]:
        read = read_batches([file], _BATCH_CHARACTERS, on_error, stdin_name=stdin_name, coverage=coverage)
        return chain.from_iterable(read)

    return (
        batch
        for settings, group in groups
        for batch in batched(
            chain.from_iterable(with_documents(passages_of(file)) for file in group), settings
        )
    )


def name_of(file: Path, stdin_name: str) -> str:
    """As its passages name it."""
    return stdin_name if file == STDIN else str(file)


def with_documents(passages: Iterable[Passage]) -> Iterator[tuple[Passage, Repeats]]:
    """Each passage of one file, with the terms that the file repeats."""
    for part in in_parts(passages, _size, LONGEST_DOCUMENT):
        yield from zip(part, repeat(Repeats.of(passage.text for passage in part)))


def batched(pairs: Iterable[tuple[Passage, Repeats]], settings: Settings) -> Iterator[Batch]:
    for part in in_parts(pairs, lambda pair: _size(pair[0]), _BATCH_CHARACTERS):
        yield Batch([pair[0] for pair in part], [pair[1] for pair in part], settings)


def _size(passage: Passage) -> int:
    return max(len(passage.text), _LEAST_SIZE)


def run(
    job: Callable[[Batch], list[Record]], batches: Iterator[Batch], workers: int | None
) -> Iterator[Record]:
    first, size = [], 0
    for batch in batches:
        first.append(batch)
        size += sum(map(_size, batch.passages))
        if size > _PARALLEL_CHARACTERS:
            return chain.from_iterable(Workers(workers).map(job, chain(first, batches)))
    return chain.from_iterable(map(job, first))


def check(batches: Iterable[Batch], workers: int | None, counts_spellings: bool) -> Iterator[Finding]:
    """To count spellings, all the text is read first and kept, since a pipe cannot be read twice."""
    if counts_spellings:
        batches = list(batches)
        batches = with_spellings(batches, rarer_spellings(batches, workers))
    return run(find_typos, iter(batches), workers)


def wants_spellings(settings: Settings) -> bool:
    return TypoKind.INCONSISTENT in settings.typo_kinds


def rarer_spellings(batches: Iterable[Batch], workers: int | None) -> RarerSpellings:
    """Among the files that are checked for inconsistent spellings."""
    return mixed(run(_tallies, (batch for batch in batches if wants_spellings(batch.settings)), workers))


def _tallies(batch: Batch) -> list[Tally]:
    return [tally(passage.text for passage in batch.passages)]


def with_spellings(batches: Iterable[Batch], spellings: RarerSpellings) -> Iterator[Batch]:
    for batch in batches:
        for document in batch.documents:
            document.run_variants = spellings
        yield batch


def find_typos(batch: Batch) -> list[Finding]:
    """In order, less those that a comment turns off."""
    return [
        each for found in findings_by_passage(batch) for each in found if each.passage.is_checked(each.start)
    ]


def findings_by_passage(batch: Batch) -> list[list[Finding]]:
    """These depend only on the settings, a passage's text, and the counts that its document gave."""
    distinct, numbers = _without_copies(batch)
    found = _findings(distinct)
    return [
        [finding._replace(passage=passage) for finding in found[number]]
        for passage, number in zip(batch.passages, numbers, strict=True)
    ]


def _without_copies(batch: Batch) -> tuple[Batch, list[int]]:
    """Each text of a document once, and where each passage went. A table may repeat a cell in every row."""
    distinct, places = Batch([], [], batch.settings), dict[tuple[str, Repeats], int]()
    numbers = []
    for passage, document in zip(batch.passages, batch.documents, strict=True):
        numbers.append(places.setdefault((passage.text, document), len(places)))
        if len(places) > len(distinct.passages):
            distinct.passages.append(passage)
            distinct.documents.append(document)
    return distinct, numbers


def _findings(batch: Batch) -> list[list[Finding]]:
    annotator, contexts = _prepare(batch)
    found: list[list[Finding]] = [[] for passage in batch.passages]
    if batch.settings.new_senses:
        annotations = annotator.annotate(contexts, batch.documents)
        typos = annotations.typos
        for use in annotations.uses:
            if use.is_new_sense:
                passage, score = batch.passages[use.text], use.new_sense_score or 0.0
                word = passage.text[use.start : use.end]
                found[use.text].append(Finding(passage, use.start, use.end, None, [], score, word))
    else:
        typos = annotator.typos(contexts, batch.documents)
    for typo in typos:
        passage, phrase = batch.passages[typo.text], _phrase_to_allow(typo, contexts.tokens)
        flag = (typo.start, typo.end, typo.kind, list(typo.suggestions), typo.score)
        found[typo.text].append(Finding(passage, *flag, phrase, typo.variants))
    return [sorted(each, key=attrgetter("start", "end")) for each in found]


def _phrase_to_allow(typo: Typo, tokens: Tokens) -> str:
    """A word, or for a slip in grammar the words around it too: allowing を alone would hide far too much.

    Marks and code beside it are no part of the wording, so they are taken only if it would else be too short.
    """

    def text(first: int, last: int) -> str:
        return "".join(tokens.form(position).surface for position in range(first, last + 1))

    written = text(typo.first, typo.last)
    if typo.kind in (TypoKind.CONVERSION, TypoKind.SPELLING, TypoKind.INCONSISTENT):
        is_word = len(written) > 1 and (typo.variants is not None or not _HIRAGANA.fullmatch(written))
    else:
        is_word = len(written) > 1 and not _HIRAGANA.search("".join([written, *typo.suggestions[:1]]))
    if is_word:
        return written
    before, after = (tokens.form(position).surface for position in (typo.first - 1, typo.last + 1))
    wording = f"{before * _is_wording(before)}{written}{after * _is_wording(after)}"
    return wording if len(wording) > _LONGEST_PARTICLE else f"{before}{written}{after}"


def _is_wording(surface: str) -> bool:
    return surface != PLACEHOLDER and any(map(str.isalnum, surface))


def find_senses(batch: Batch, explain: bool) -> list[SenseRecord]:
    """In order. A compound or an expression comes before its words."""
    distinct, numbers = _without_copies(batch)
    annotator, contexts = _prepare(distinct)
    contexts = annotator.with_targets(contexts)
    found = _uses(annotator, contexts, distinct)
    words = (use.position for uses in found for use in uses if use.token_starts)
    explanations = annotator.explain(contexts, words) if explain else {}

    def record(passage: Passage, use: WordUse) -> SenseRecord:
        explanation = explanations.get(use.position) if use.token_starts else None
        return SenseRecord(passage.locate(use.start, use.end), use, explanation)

    pairs = zip(batch.passages, numbers, strict=True)
    return [record(passage, each) for passage, number in pairs for each in found[number]]


def gloss(batch: Batch) -> list[Glossed]:
    distinct, numbers = _without_copies(batch)
    annotator, contexts = _prepare(distinct)
    dictionary, found = annotator.model.dictionary, _uses(annotator, contexts, distinct)
    entries = {use.sense.entry for uses in found for use in uses if use.sense and use.sense.entry}
    listed = {
        entry.number: {
            dictionary.label(entry, number): entry.senses[number - 1] for number in entry.current_senses
        }
        for entry in map(dictionary.entry, sorted(entries))
    }
    rubies = [
        furigana(passage.text, tokens, uses, dictionary.entry)
        for passage, tokens, uses in zip(
            distinct.passages, tokens_by_text(contexts.tokens), found, strict=True
        )
    ]
    pairs = zip(batch.passages, numbers, strict=True)
    return [Glossed(passage, found[number], rubies[number], listed) for passage, number in pairs]


def _uses(annotator: Annotator, contexts: Contexts, batch: Batch) -> list[list[WordUse]]:
    """Those of each passage."""
    found: list[list[WordUse]] = [[] for passage in batch.passages]
    for use in annotator.uses(contexts, batch.documents):
        found[use.text].append(use)
    return found


def _prepare(batch: Batch) -> tuple[Annotator, Contexts]:
    settings = batch.settings
    options = Options(
        targets=settings.targets,
        new_sense_threshold=settings.new_sense_threshold,
        typo_threshold=settings.typo_threshold,
        typo_kinds=settings.typo_kinds,
        allow=settings.allow,
    )
    annotator = Annotator(load_model(settings.model_path), options)
    return annotator, annotator.contexts(tokenize(passage.text for passage in batch.passages))
