"""Step `typos`: teaches the judge, on the tuning half of the text that nothing else has learnt from."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from math import log
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.errors import InputError
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.kana import KANJI
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network
from spacy_newsense.typos.contests import Evidence
from spacy_newsense.typos.edit_head import EditHead
from spacy_newsense.typos.judge import TypoModel
from spacy_newsense.typos.misspellings import Misspellings
from spacy_newsense.typos.ngrams import KeyFilter
from spacy_newsense.typos.perceptron import Perceptron
from spacy_newsense.typos.repeats import Repeats
from spacy_newsense.typos.spellings import Spellings

from ..network.errors import ErrorMaker
from .broken_words import Breaker
from .cases import Case, Reader
from .judge import learn_judge
from .lists import FOLDER, load_form_counts, load_phrases
from .mistakes import KnownError, artificial_errors, real_errors, textbook_errors
from .prose import Paragraph, paragraphs_in, read_verdicts

THRESHOLD = 0.45
_ARTIFICIAL_ERRORS = 12_000
_BROKEN_SHARE = 0.15  # Misspelt words and phrases, beside those.
_RARE_USES = 60
_LONGEST_CORRUPTED = 160  # Characters.
_MOST_CLEAN_CHARACTERS = 110_000  # Of each set. Their genres are the corpora's, so they teach less.
# Beside an artificial error. The corpora hold the corrected sentences of some real ones, so those are easier.
_REAL_WEIGHT, _REAL_IN_CORPORA_WEIGHT = 12.0, 6.0
_PROSE_WEIGHT, _TERM_WEIGHT = 4.0, 40.0
# A score is the chance of an error in text with this many a character.
_ERROR_RATE = 1 / 2500
VERDICTS = Path(__file__).with_name("verdicts.tsv")
_TEXTBOOK = Path(__file__).with_name("textbook_errors.txt")
_TERMS = Path(__file__).with_name("right_terms.txt")


def main(
    data: Path,
    build: Path,
    threshold: Annotated[float, typer.Option(min=0, max=1, help="The model's default.")] = THRESHOLD,
    seed: int = 0,
) -> None:
    reader, prose = reader_of(build, threshold), tuning_prose(data)
    errors = [*tuning_errors(data), *made_errors(prose, reader, build, seed)]
    # The number of threads would change the last bits of each step, and with them the model.
    with threadpool_limits(1):
        of_prose = list(reader.cases([each.text for each in prose], [each.repeats for each in prose]))
        judge = judge_of(prose, of_prose, errors, list(reader.cases_at(errors)), seed)
    shutil.rmtree(build / "typos", ignore_errors=True)
    save_part(replace(reader.typos, judge=judge), build / "typos", "typos")


def reader_of(build: Path, threshold: float = THRESHOLD) -> Reader:
    typos = TypoModel(
        load_part(Evidence, build / "homophones", "evidence"),
        load_part(Perceptron, build / "homophones", "referee"),
        load_part(EditHead, build / "network", "edits"),
        load_part(Spellings, build / FOLDER, "spellings"),
        load_part(Misspellings, build / FOLDER, "misspellings"),
        load_part(KeyFilter, build / FOLDER, "seen"),
        Perceptron(()),
        threshold,
    )
    return Reader(
        typos,
        load_part(Lexicon, build / "lexicon", "lexicon"),
        load_part(Network, build / "network", "network"),
    )


def tuning_prose(data: Path) -> list[Paragraph]:
    """A data folder with no evaluation text, such as the sample, lends its corpora."""
    prose = [
        *paragraphs_in(data, "evaluation/unseen/*.jsonl*", "tuning"),
        *paragraphs_in(data, "evaluation/clean/*.jsonl*", "tuning", _MOST_CLEAN_CHARACTERS),
    ]
    prose = prose or list(paragraphs_in(data, "corpora/*/*.jsonl*", None, _MOST_CLEAN_CHARACTERS))
    lines = (line for line in _TERMS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return prose + [Paragraph(_TERMS.stem, line, 0, line, Repeats.of([line])) for line in lines]


def tuning_errors(data: Path) -> list[KnownError]:
    """One blog gave both real errors and unseen text, whose reported half must stay unseen."""
    reported = "\n".join(each.text for each in paragraphs_in(data, "evaluation/unseen/*.jsonl*", "reported"))
    real = (
        each
        for each in real_errors(data, "tuning")
        if each.wrong not in reported and each.right not in reported
    )
    return [*real, *textbook_errors(_TEXTBOOK)]


def made_errors(prose: Sequence[Paragraph], reader: Reader, build: Path, seed: int) -> list[KnownError]:
    counts = load_form_counts(build)
    maker = ErrorMaker(counts)
    maker.random.seed(seed)
    texts = [each.text for each in prose if len(each.text) <= _LONGEST_CORRUPTED]
    chosen = Random(seed).choices(texts, list(map(len, texts)), k=min(_ARTIFICIAL_ERRORS, 4 * len(texts)))
    misspellings = reader.typos.misspellings
    breaker = Breaker(misspellings, counts, load_phrases(build), Random(seed))
    made = [*artificial_errors(chosen, maker), *breaker.errors(texts, int(_BROKEN_SHARE * len(chosen)))]
    # An input method seldom offers a rare word first. Where one stands, it is rather a field's term.
    common = {form.surface for form, count in counts.items() if count >= _RARE_USES}
    rare = {form.surface for form in counts if len(form.surface) > 1 and "普通名詞" in form.tag} - common
    terms = {word for word in rare if KANJI.fullmatch(word)}
    return [each for each in made if each.wrong[each.start : each.end] not in terms] or made


def judge_of(
    prose: Sequence[Paragraph],
    of_prose: Sequence[Case],
    errors: Sequence[KnownError],
    of_errors: Sequence[Case],
    seed: int,
) -> Perceptron:
    if not of_errors:
        raise InputError("The corpora are too small to learn typos from: no artificial error was noticed.")
    verdicts = read_verdicts(VERDICTS)
    cases = []
    for case in of_prose:
        # Edited text has real errors too, and the judge must not learn that they are right.
        is_error = any(verdicts.of(prose[case.text], start, end) for start, end, _ in case.edits)
        mends = case.doubts < 0 if is_error else None
        weight = _TERM_WEIGHT if prose[case.text].source == _TERMS.stem else _PROSE_WEIGHT
        cases.append(case._replace(mends=mends, weight=_REAL_WEIGHT if is_error else weight))
    weights = [_weight_of(each) for each in errors]
    cases += [case._replace(weight=weights[case.text]) for case in of_errors]
    rate = sum(weights) / (_PROSE_WEIGHT * sum(len(each.text) for each in prose))
    return learn_judge(cases, log(_ERROR_RATE / rate), seed)


def _weight_of(error: KnownError) -> float:
    return 1.0 if not error.source else _REAL_IN_CORPORA_WEIGHT if error.is_in_corpora else _REAL_WEIGHT


if __name__ == "__main__":
    typer.run(main)
