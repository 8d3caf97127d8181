"""Our scorer on the hidden-sense protocol, where an episode's labelled uses are the word's known ones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from spacy_newsense.arrays import Floats, Ints, expand_ranges
from spacy_newsense.counts import Tally
from spacy_newsense.expressions import covered
from spacy_newsense.model import Model
from spacy_newsense.novelty.precedents import Precedents
from spacy_newsense.novelty.reference import Comparer
from spacy_newsense.novelty.surroundings import Surroundings
from spacy_newsense.novelty.uses import describe_uses
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokens import Tokens

from ..novelty.known_uses import known_uses_beside
from ..novelty.samples import Sample
from ..senses.tagged import TaggedUsages
from .episodes import Episode


def default_method(episodes: Sequence[Episode], tagged: TaggedUsages, model: Model) -> Floats:
    """The judge's log-odds of each test use, and the two models' misfit. Shape (2, test uses)."""
    by_word, senses, values = tagged.by_word(), np.array(tagged.senses), []
    for word, of_word in groupby(episodes, key=lambda episode: episode.word):
        own = np.sort(by_word[word])
        tokens, positions = _texts_holding(tagged.tokens, tagged.positions[own])
        scorer = WordScorer(model, model.contexts(tokens), positions)
        values += [
            scorer.given(own.searchsorted(each.training), senses[each.training], own.searchsorted(each.test))
            for each in of_word
        ]
    return np.hstack(values)


class WordScorer:
    """Scores some uses of one word, as if others were all that the model had seen of it."""

    def __init__(self, model: Model, contexts: Contexts, positions: Ints) -> None:
        self._model, self._contexts, self._positions = model, contexts, positions
        self._judge = replace(model.novelty.judge, precedents=Precedents.none())
        # The sense model's probabilities were learnt from these very uses, the hidden ones among them.
        choices = model.senses.choices(contexts, positions)
        odds = np.exp(choices.fits)
        choices = choices._replace(probabilities=odds / np.bincount(choices.uses, odds)[choices.uses])
        in_expression = covered(model.expressions.find(contexts), len(contexts.tokens))
        self._around = Surroundings.of(contexts, positions, model.senses, choices, in_expression)
        self._uses = describe_uses(contexts, positions)

    def given(self, labelled: Ints, senses: Sequence[str] | Ints, test: Ints) -> Floats:
        """`labelled` and `test` index the positions."""
        novelty, contexts = self._model.novelty, self._contexts
        views, words = novelty.reference.comparer(contexts.lexicon).views, np.ones(len(labelled), np.uint64)
        sample = Sample(
            words, np.arange(len(words)), self._uses[labelled], np.zeros(len(words), int), Tally.of(words)
        )
        numbers = np.unique(senses, return_inverse=True)[1]
        known = known_uses_beside(novelty.known, contexts.lexicon, views, sample, numbers)
        comparer = Comparer(replace(novelty.reference, known=known), views, contexts.lexicon)
        compared = comparer.compare(np.zeros_like(test), self._uses[test])
        around, frequencies = self._around.select(test), np.full(len(test), len(labelled))
        clues = novelty.hints.clues(contexts, self._positions[test], frequencies, compared, around)
        log_odds = self._judge.log_odds(self._judge.weigh(clues), clues.words, np.arange(len(test)))
        return np.array([log_odds, compared.misfit])


def _texts_holding(tokens: Tokens, positions: Ints) -> tuple[Tokens, Ints]:
    """The texts of some positions, and those positions renumbered for them."""
    texts = np.unique(tokens.text_of(positions))
    ends = tokens.text_ends[texts]
    kept = np.append(0, expand_ranges(np.append(0, tokens.text_ends)[texts] + 1, ends + 1)[1])
    used, form_ids = np.unique(tokens.form_ids[kept], return_inverse=True)
    forms = [tokens.forms[form_id] for form_id in used]
    return Tokens(forms, form_ids, tokens.starts[kept], kept.searchsorted(ends)), kept.searchsorted(positions)
