"""Step `typos`: fits the judge for the network in the build folder, on text that nothing else has learnt."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from math import log
from operator import attrgetter
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.errors import InputError
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network
from spacy_newsense.typos.edit_head import EditHead
from spacy_newsense.typos.judge import TypoModel
from spacy_newsense.typos.ngrams import Ngrams
from spacy_newsense.typos.perceptron import Perceptron, Ramps
from spacy_newsense.typos.spellings import Spellings

from .cases import Case, Reader, labelled, prose_weights, weight_of
from .confusions import Slips
from .judge import Settings, fit_judge
from .lists import FOLDER, load_form_counts
from .mistakes import Mistake, artificial_mistakes, real_mistakes, written_mistakes
from .prose import Paragraph, Verdicts, tuning_prose

# The lowest at which `tune-typos` finds 65% of the flags real, and in no source more than one false flag in
# 10,000 characters.
THRESHOLD = 0.6
_ERROR_RATE = 1 / 2500  # A score is the chance of an error in text with this many a character.


class Lessons(NamedTuple):
    typos: TypoModel  # All but its judge.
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
    # The number of threads would change the last bits of each step, and with them the model.
    with threadpool_limits(1):
        lessons = lessons_of(data, build, seed)
        judge = fit_judge(lessons.in_prose + lessons.at_mistakes, lessons.prior, Settings(), seed)
    shutil.rmtree(build / "typos", ignore_errors=True)
    save_part(replace(lessons.typos, judge=judge, threshold=threshold), build / "typos", "typos")


def _reader_of(build: Path, slips: Slips) -> Reader:
    typos = TypoModel(
        load_part(EditHead, build / "network", "edits"),
        load_part(Ngrams, build / FOLDER, "ngrams"),
        load_part(Spellings, build / FOLDER, "spellings"),
        slips.confusions(),
        Perceptron(Ramps(*np.zeros((3, 0), dtype=np.int16)), ()),
        THRESHOLD,
    )
    lexicon, network = (
        load_part(Lexicon, build / "lexicon", "lexicon"),
        load_part(Network, build / "network", "network"),
    )
    return Reader(typos, lexicon, network, slips)


def lessons_of(data: Path, build: Path, seed: int) -> Lessons:
    prose, verdicts = tuning_prose(data), Verdicts()
    known = [*real_mistakes(data), *written_mistakes()]
    reader = _reader_of(build, Slips(known, prose, verdicts))
    # The reader takes one author's texts together.
    mistakes = sorted(
        [*known, *artificial_mistakes(prose, load_form_counts(build), seed)], key=attrgetter("source")
    )
    at_mistakes = list(reader.at_mistakes(mistakes))
    if not at_mistakes:
        raise InputError("The corpora are too small to learn typos from: no artificial error was noticed.")
    in_prose = list(labelled(list(reader.cases(prose)), prose, verdicts))
    return Lessons(reader.typos, prose, in_prose, mistakes, at_mistakes)


if __name__ == "__main__":
    typer.run(main)
