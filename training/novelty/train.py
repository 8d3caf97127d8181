"""Step `novelty`: the judge of new senses, and the calibration of its score."""

from pathlib import Path

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import Floats, Ints
from spacy_newsense.expressions import Expressions
from spacy_newsense.novelty.clues import Hints
from spacy_newsense.novelty.encoder import DIMENSIONS
from spacy_newsense.novelty.judge import Judge
from spacy_newsense.novelty.known import FieldUses
from spacy_newsense.novelty.reference import Reference
from spacy_newsense.novelty.score import NoveltyModel
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network

from . import labels
from .examples import Examples, Origin, Reader, reported_words, unseen_examples, written_examples
from .fertility import learn_fertility
from .judge import learn_judge, ranks_of
from .prose import ordinary_sources

# Ever finer towards 1, where the threshold lies.
_SHARES = np.concatenate([np.linspace(0, 0.9, 90, endpoint=False), 1 - np.geomspace(0.1, 5e-5, 100)])
_BEYOND = 10  # So much higher log-odds than the last quantile's get a score of 1.
_RIDGE = 100.0


def main(data: Path, build: Path, seed: int = 0) -> None:
    reader, held_out = reader_of(build)
    examples = examples_of(reader, held_out, data)
    judge = learn_judge(examples.select(~np.isin(examples.words, reported_words(reader.lexicon))), seed)
    save_part(calibrated(reader, judge, examples), build / "novelty", "novelty")
    print(f"Learnt the judge from {np.count_nonzero(examples.verdicts):,} labelled uses.")


def reader_of(build: Path) -> tuple[Reader, list[Contexts]]:
    """With the held-out prose, which the network has then read."""
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
    network = load_part(Network, build / "network", "network")
    held_out = [Contexts(source.held_out(), lexicon, network) for source in ordinary_sources(build)]
    held_out = [contexts for contexts in held_out if len(contexts.targets)]
    reader = Reader(
        lexicon,
        network,
        load_part(SenseModel, build / "senses", "senses"),
        load_part(Expressions, build / "expressions", "expressions"),
        load_part(Reference, build / "known_uses", "reference"),
        Hints(
            load_part(FieldUses, build / "known_uses", "fields"),
            learn_fertility(lexicon.vectors, reported_words(lexicon)),
            _meanings(held_out),
        ),
    )
    return reader, held_out


def examples_of(reader: Reader, held_out: list[Contexts], data: Path) -> Examples:
    prose = [reader.examples(contexts, contexts.targets, Origin.PROSE) for contexts in held_out]
    cases = labels.read_sentences(labels.TUNING_SENTENCES)
    # People leave out the last full stop of a message, and that does not make it a heading.
    cases[::5] = [case._replace(text=case.text.rstrip("。")) for case in cases[::5]]
    written = written_examples(reader, cases)
    return Examples.join([*unseen_examples(reader, data), *prose, written])


def calibrated(reader: Reader, judge: Judge, examples: Examples) -> NoveltyModel:
    """The model whose score is the share of the held-out prose's uses that rank lower."""
    quantiles = np.quantile(ranks_of(judge, examples.select(examples.origins == Origin.PROSE)), _SHARES)
    quantiles = np.append(quantiles, quantiles[-1] + _BEYOND)
    return NoveltyModel(reader.reference, reader.hints, judge, quantiles, np.append(_SHARES, 1))


def _meanings(prose: list[Contexts]) -> Ints:
    """A ridge regression of each word's vector on what its context expects."""
    expected: Floats = np.vstack([each.expectations.expected[each.targets] for each in prose])
    vectors = np.vstack([each.lexicon.vectors.matrix[each.row[each.targets], :DIMENSIONS] for each in prose])
    squares = expected.T @ expected + _RIDGE * np.eye(expected.shape[1])
    slopes = np.linalg.solve(squares, expected.T @ vectors)
    return np.rint(slopes * 127 / max(np.abs(slopes).max(), 1e-9)).astype(np.int8)


if __name__ == "__main__":
    with threadpool_limits(1):
        typer.run(main)
