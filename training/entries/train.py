"""Step `entries`: the table of JMdict's texts, and the models that choose among its matches."""

import gc
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from spacy_newsense.arrays import Bools, Ints, expand_ranges, is_new
from spacy_newsense.entries import EntryFinder
from spacy_newsense.entries.features import ENTRY_FEATURES, UNIT_FEATURES, WEIGHT_BITS, WEIGHT_SCALE, facts_of
from spacy_newsense.entries.idioms import IdiomFeatures, Idioms
from spacy_newsense.entries.matching import Matches, chosen, matches_in
from spacy_newsense.entries.morphemes import Morphemes
from spacy_newsense.entries.table import EntryTable
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import Lexicon, WordVectors
from spacy_newsense.text.tokenizer import tokenize

from ..dictionary.built import load_entries
from .figures import concrete_direction, figures_of_speech
from .index import Sentence, indexed_sentences, split_of
from .kinds import usual_forms
from .labelling import Indexed, Label, best_of_longer
from .labels import idiom_sentences
from .table import compile_table

# Inverse strengths of regularisation, chosen on the tuning tenth of Tatoeba.
ENTRY_C, UNIT_C, IDIOM_C = 0.3, 0.3, 1.0
_MOST_USES = 300  # Of one text. More uses of は teach nothing, and would drown the rare words.


def main(data: Path, build: Path, seed: int = 0) -> None:
    entries = list(load_entries(build).values())
    headwords = usual_forms(entries, "C")
    vectors = load_part(Lexicon, build / "lexicon", "lexicon").vectors
    sentences = [each for each in indexed_sentences(data, entries) if split_of(each.text) == "training"]
    figures = dict(figures_of_speech(entries, headwords, vectors))
    finder = learn(compile_table(entries, headwords), sentences, figures, vectors, seed)
    save_part(finder, build / "entries", "entries")
    print(f"Learnt to find {len(entries):,} entries from {len(sentences):,} sentences.")


def learn(
    table: EntryTable, sentences: list[Sentence], figures: dict[int, int], vectors: WordVectors, seed: int = 0
) -> EntryFinder:
    """`figures` has the literal senses of each idiom, by its index."""
    indexed = Indexed(sentences, table)
    idioms = Idioms(
        entries=np.array(list(figures), dtype=np.int32),
        literal_senses=np.array(list(figures.values()), dtype=np.uint64),
        index_odds=np.zeros(len(figures)),
        index_uses=np.zeros(len(figures)),
        concrete=concrete_direction(vectors),
        weights=np.zeros(len(IdiomFeatures._fields)),
        bias=1.0,
    )
    entry_weights = _entry_weights(indexed, table, seed)
    finder = EntryFinder(table, entry_weights, np.zeros_like(entry_weights), idioms)
    ranked, _ = finder.ranked(indexed.matches, indexed.text)
    best = chosen(ranked, best_of_longer(ranked))
    uses = np.bincount(ranked.entry[indexed.is_right(ranked)], minlength=len(table.numbers))
    labels, verdicts = indexed.unit_labels(best, uses), indexed.verdicts(best)
    is_unit = np.select([verdicts == "no", verdicts != ""], [Label.NO, Label.YES], labels)
    known = is_unit != Label.UNKNOWN
    places = UNIT_FEATURES.places(facts_of(chosen(best, known), indexed.text, table))
    return replace(
        finder,
        unit_weights=_fitted(_rows(places), is_unit[known] == Label.YES, UNIT_C),
        idioms=_idioms(idioms, table, indexed.text, best, labels, verdicts, vectors),
    )


def _entry_weights(indexed: Indexed, table: EntryTable, seed: int) -> Ints:
    """From pairs of the right entry and a rival, whose log odds are the difference of their scores."""
    matches = indexed.matches
    is_right = indexed.is_right(matches) | indexed.is_right_ending()
    starts = is_new(matches.first, matches.last)
    span, bounds = starts.cumsum() - 1, np.append(starts.nonzero()[0], len(starts))
    right = is_right.nonzero()[0]
    _, text, uses = np.unique(matches.text[right], return_inverse=True, return_counts=True)
    right = right[np.random.default_rng(seed).random(len(right)) * uses[text] < _MOST_USES]
    owners, rivals = expand_ranges(bounds[span[right]], bounds[span[right] + 1])
    pairs = right[owners[~is_right[rivals]]], rivals[~is_right[rivals]]
    first, second = (
        _rows(ENTRY_FEATURES.places(facts_of(chosen(matches, each), indexed.text, table))) for each in pairs
    )
    # Every other pair is turned round, since the learner wants two classes.
    is_kept = np.arange(len(pairs[0])) % 2 == 0
    return _fitted(sparse.diags(np.where(is_kept, 1.0, -1.0)) @ (first - second), is_kept, ENTRY_C)


def _rows(places: Ints) -> sparse.csr_matrix:
    features, count = places.shape
    starts = np.arange(count + 1) * features
    return sparse.csr_matrix((np.ones(places.size), places.T.ravel(), starts), shape=(count, 2**WEIGHT_BITS))


def _fitted(rows: sparse.csr_matrix, answers: Bools, c: float) -> Ints:
    weights = np.zeros(2**WEIGHT_BITS)
    if answers.any() and not answers.all():
        used = np.unique(rows.indices)
        model = LogisticRegression(
            C=c, fit_intercept=False, solver="liblinear", dual=True, tol=0.1, random_state=0
        )
        weights[used] = model.fit(rows[:, used], answers).coef_[0]
    return np.rint(weights * WEIGHT_SCALE).clip(-127, 127).astype(np.int8)


def _idioms(
    idioms: Idioms,
    table: EntryTable,
    text: Morphemes,
    best: Matches,
    labels: Ints,
    verdicts: NDArray[np.str_],
    vectors: WordVectors,
) -> Idioms:
    """The index tells how often each is the idiom, and our labels what a literal use looks like."""
    is_idiom = np.isin(best.entry, idioms.entries)
    yes, no = (
        np.bincount(best.entry[is_idiom & (best.departure == 0) & is_so], minlength=len(table.numbers))[
            idioms.entries
        ]
        for is_so in (labels == Label.YES, labels != Label.YES)
    )
    # The index also links a literal use to an entry that has that sense.
    is_telling = idioms.literal_senses == 0
    odds, uses = (np.log(each).round(3) * is_telling for each in ((yes + 1) / (no + 1), yes + 1))
    idioms = replace(idioms, index_odds=odds, index_uses=uses)
    judged = is_idiom & np.isin(verdicts, ["yes", "literal"])
    sentences = idiom_sentences()
    tokens = tokenize(sentences)
    written = Morphemes(tokens)
    uses = matches_in(written, table)
    uses = chosen(uses, np.isin(uses.entry, idioms.entries) & (uses.first < uses.last))
    is_figure = np.array(list(sentences.values()))[tokens.text_of(written.position[uses.first])]
    answers = np.concatenate([verdicts[judged] == "yes", is_figure])
    if answers.all() or not answers.any():
        return idioms
    features = np.hstack(
        [idioms.features(chosen(best, judged), text, vectors), idioms.features(uses, written, vectors)]
    ).T
    scales = np.maximum(features.std(axis=0), 1e-6)
    model = LogisticRegression(C=IDIOM_C).fit(features / scales, answers)
    return replace(
        idioms, weights=(model.coef_[0] / scales).round(4), bias=round(float(model.intercept_[0]), 4)
    )


if __name__ == "__main__":
    gc.disable()  # Millions of tuples are made, and none is garbage.
    typer.run(main)
