"""Step `typos`: fits the judge for the network in the build folder, on text that nothing else has learnt."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from math import log
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.errors import InputError
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network
from spacy_newsense.typos.edit_head import EditHead
from spacy_newsense.typos.judge import TypoModel
from spacy_newsense.typos.ngrams import Ngrams
from spacy_newsense.typos.perceptron import Perceptron
from spacy_newsense.typos.spellings import Spellings

from .cases import Case, Reader, labelled, prose_weights, weight_of
from .judge import Settings, fit_judge
from .lists import FOLDER, load_form_counts
from .mistakes import Mistake, artificial_mistakes, real_mistakes, written_mistakes
from .prose import Paragraph, Verdicts, tuning_prose

# The lowest at which `tune-typos` finds 65% of the flags real, and in no source more than one false flag in
# 10,000 characters.
THRESHOLD = 0.7
_ERROR_RATE = 1 / 2500  # A score is the chance of an error in text with this many a character.


class Lessons(NamedTuple):
    prose: Sequence[Paragraph]
    in_prose: list[Case]
    mistakes: Sequence[Mistake]
    at_mistakes: list[Case]

    @property
    def prior(self) -> float:
        rate = sum(map(weight_of, self.mistakes)) / prose_weights(self.prose)[1]
        return log(_ERROR_RATE / rate)


def main(
    data: Path,
    build: Path,
    threshold: Annotated[float, typer.Option(min=0, max=1, help="The model's default.")] = THRESHOLD,
    seed: int = 0,
) -> None:
    reader = reader_of(build)
    # The number of threads would change the last bits of each step, and with them the model.
    with threadpool_limits(1):
        lessons = lessons_of(data, build, reader, seed)
        judge = fit_judge(lessons.in_prose + lessons.at_mistakes, lessons.prior, Settings(), seed)
    shutil.rmtree(build / "typos", ignore_errors=True)
    save_part(replace(reader.typos, judge=judge, threshold=threshold), build / "typos", "typos")


def reader_of(build: Path) -> Reader:
    typos = TypoModel(
        load_part(EditHead, build / "network", "edits"),
        load_part(Ngrams, build / FOLDER, "ngrams"),
        load_part(Spellings, build / FOLDER, "spellings"),
        Perceptron(()),
        THRESHOLD,
    )
    lexicon, network = (
        load_part(Lexicon, build / "lexicon", "lexicon"),
        load_part(Network, build / "network", "network"),
    )
    return Reader(typos, lexicon, network)


def lessons_of(data: Path, build: Path, reader: Reader, seed: int) -> Lessons:
    prose, counts = tuning_prose(data), load_form_counts(build)
    mistakes = [*real_mistakes(data), *written_mistakes(), *artificial_mistakes(prose, counts, seed)]
    at_mistakes = list(reader.at_mistakes(mistakes))
    if not at_mistakes:
        raise InputError("The corpora are too small to learn typos from: no artificial error was noticed.")
    return Lessons(prose, list(labelled(reader.in_prose(prose), prose, Verdicts())), mistakes, at_mistakes)


if __name__ == "__main__":
    typer.run(main)
