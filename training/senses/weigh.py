"""Weighs the sources of evidence against one another, on the tuning sets."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from pathlib import Path

import numpy as np

from spacy_newsense.arrays import Bools, Ints, keys_of
from spacy_newsense.senses.classifier import NETWORK_STEP, SenseModel
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import VECTOR_LENGTH, Lexicon, WordVectors
from spacy_newsense.text.network import Network
from spacy_newsense.text.tokenizer import tokenize

from ..evaluation.sense_cases import SENSE_SETS, SenseCase, read_sense_cases
from .material import Material
from .ranker import Questions, fit_ranker

# What a use of each tuning set weighs. Random uses alone hold too few minor senses to value the context.
TUNING_SETS = {"random": 1.0, "software": 0.5, "law": 0.5, "balanced": 2.0}
_START, _SPREAD = [1.0, 1.0, 0.2, 1.0], 0.3
_RIDGE = 3.0


class Kind(IntEnum):
    """Without tags in raw text, a word's priors and own weights are less sure, above all a noun's."""

    OTHER = 0
    NOUN = 1
    TAGGED = 2


def kinds_of(material: Material) -> Ints:
    """In the order of the inventory."""
    tagged = {material.pool.form(position).norm for position in material.model_tags} | material.cues.keys()
    kinds = [
        Kind.TAGGED if norm in tagged else Kind.NOUN if word.forms[0].tag.startswith("名詞") else Kind.OTHER
        for norm, word in material.words.items()
    ]
    return np.array(kinds, dtype=np.int8)[np.argsort(keys_of(list(material.words)))]


def tuning_sets(data: Path) -> dict[str, list[SenseCase]]:
    return {name: read_sense_cases(data, SENSE_SETS / f"{name}_tuning.tsv") for name in TUNING_SETS}


def weigh(model: SenseModel, material: Material, sets: dict[str, list[SenseCase]]) -> SenseModel:
    cases = [case for each in sets.values() for case in each]
    weights = np.repeat([TUNING_SETS[name] for name in sets], [len(each) for each in sets.values()])
    uses, slots, words, parts = model.logits(*locate(cases, material.lexicon, material.network))
    right = are_right(model, cases, uses, model.inventory.senses[slots])
    answerable = np.bincount(uses, right, len(cases)) > 0
    kept = answerable[uses]
    start = np.tile(_START, len(Kind))
    by_kind = np.eye(len(Kind))[model.weighing.kinds[words], :, None] * parts[:, None, :]
    columns = by_kind.reshape(len(parts), len(start))
    questions = Questions((answerable.cumsum() - 1)[uses[kept]], right[kept], weights[answerable])
    gains, _ = fit_ranker(columns[kept], questions, start, _SPREAD)
    return replace(model, weighing=replace(model.weighing, gains=gains.reshape(len(Kind), -1).round(3)))


def network_map(network: Network, vectors: WordVectors) -> Ints:
    """A sense has no place in the network's space. It gets that of a word with the sense's vector."""
    inputs = vectors.matrix[vectors.rows_of(keys_of(network.words))].astype(float) / VECTOR_LENGTH
    outputs = network.word_vectors - network.word_vectors.mean(axis=0)
    slopes = np.linalg.solve(inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1]), inputs.T @ outputs)
    return np.rint(slopes.T / (VECTOR_LENGTH * NETWORK_STEP)).astype(np.int32)


def locate(cases: Sequence[SenseCase], lexicon: Lexicon, network: Network) -> tuple[Contexts, Ints]:
    tokens = tokenize(case.paragraph for case in cases)
    positions = [tokens.overlapping(text, case.start, case.end)[0] for text, case in enumerate(cases)]
    return Contexts(tokens, lexicon, network), np.array(positions, dtype=int)


def right_answers(
    model: SenseModel, cases: Sequence[SenseCase], contexts: Contexts, positions: Ints
) -> Bools:
    senses, _ = model.predict(contexts, positions)
    return are_right(model, cases, np.arange(len(cases)), senses) & (senses >= 0)


def are_right(model: SenseModel, cases: Sequence[SenseCase], uses: Ints, senses: Ints) -> Bools:
    pairs = zip(uses.tolist(), senses.tolist(), strict=True)
    return np.array([model.labels[sense] in cases[use].senses for use, sense in pairs], dtype=bool)
