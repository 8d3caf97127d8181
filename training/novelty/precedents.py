"""Gives the judge the labelled uses to remember, and learns what a likeness to them is worth.

This comes after the rest of the judge, which must not lean on them: most words have none.
"""

from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from spacy_newsense.arrays import Floats, Keys
from spacy_newsense.novelty.judge import Judge, in_steps
from spacy_newsense.novelty.precedents import WIDTH, Precedents

from .examples import Examples, Origin, Verdict

# The judged flags come from a few sources, and resemble each other more than a user's text will.
_TRUST = 0.65
_INVERSE_PENALTY = 3.0


def with_precedents(judge: Judge, examples: Examples, log_odds: Floats) -> Judge:
    is_flag = (examples.origins == Origin.UNSEEN) & (examples.verdicts != Verdict.NONE)
    flags, labelled = examples.select(is_flag), examples.select(examples.verdicts != Verdict.NONE)
    is_new = flags.verdicts == Verdict.NEW
    if is_new.all() or not is_new.any():
        return judge
    precedents, documents = _precedents_of(labelled)
    likeness = np.empty((len(is_new), 2))
    # A flag is compared only with those of other documents, as a use in a new text is.
    for document in np.unique(flags.documents):
        own, others = flags.documents == document, documents != document
        rest = Precedents(precedents.words[others], precedents.vectors[others], precedents.is_new[others])
        likeness[own] = rest.likeness(flags.words[own], flags.clues.context_vectors[own])
    inputs = np.column_stack([likeness, log_odds[is_flag]])
    slopes = LogisticRegression(C=_INVERSE_PENALTY).fit(inputs, is_new).coef_[0, :2]
    return replace(judge, precedents=precedents, precedent_slopes=in_steps(_TRUST * slopes))


def _precedents_of(labelled: Examples) -> tuple[Precedents, Keys]:
    """With the document of each."""
    sure = labelled.select(labelled.verdicts != Verdict.DOUBTFUL)
    sure = sure.select(sure.words.argsort(kind="stable"))
    vectors = np.ascontiguousarray(sure.clues.context_vectors[:, :WIDTH])
    return Precedents(sure.words, vectors, sure.verdicts == Verdict.NEW), sure.documents
