"""Our scorer on the hidden-sense protocol, where an episode's labelled uses are the word's known ones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from spacy_newsense.arrays import Floats, Ints, expand_ranges
from spacy_newsense.counts import Tally
from spacy_newsense.expressions import covered
from spacy_newsense.model import Model
from spacy_newsense.novelty.judge import Clues
from spacy_newsense.novelty.precedents import WIDTH, Precedents
from spacy_newsense.novelty.reference import Comparer, Comparison
from spacy_newsense.novelty.score import rank_of
from spacy_newsense.novelty.surroundings import Surroundings
from spacy_newsense.novelty.uses import describe_uses
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokens import Tokens

from ..novelty.known_uses import known_uses_beside
from ..novelty.samples import Sample
from ..senses.tagged import TaggedUsages
from .episodes import Episode


def default_method(episodes: Sequence[Episode], tagged: TaggedUsages, model: Model) -> Floats:
    """The rank of each test use, the two models' misfit, and each one's share. Shape (4, test uses)."""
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
        # The sense model has learnt from these very uses, the hidden ones too. So it must say "first sense".
        choices = model.senses.choices(contexts, positions)
        choices = choices._replace(probabilities=np.diff(choices.uses, prepend=-1).clip(0, 1).astype(float))
        in_expression = covered(model.expressions.find(contexts), len(contexts.tokens))
        self._around = Surroundings.of(contexts, positions, model.senses, choices, in_expression)
        self._uses = describe_uses(contexts, positions)

    def given(self, labelled: Ints, senses: Sequence[str] | Ints, test: Ints) -> Floats:
        """`labelled` and `test` index the positions. The labelled uses are the only precedents too."""
        novelty, contexts = self._model.novelty, self._contexts
        views, words = novelty.reference.comparer(contexts.lexicon).views, np.ones(len(labelled), np.uint64)
        sample = Sample(
            words, np.arange(len(words)), self._uses[labelled], np.zeros(len(words), int), Tally.of(words)
        )
        numbers = np.unique(senses, return_inverse=True)[1]
        known = known_uses_beside(novelty.known, contexts.lexicon, views, sample, numbers)
        comparer = Comparer(replace(novelty.reference, known=known), views, contexts.lexicon)
        ordinary, _ = self._clues(comparer, labelled)
        vectors = ordinary.context_vectors[:, :WIDTH]
        judge = replace(
            novelty.judge, precedents=Precedents(ordinary.words, vectors, np.zeros(len(words), bool))
        )
        clues, compared = self._clues(comparer, test)
        verdicts = judge.weigh(clues)
        log_odds = judge.log_odds(verdicts, clues.words, np.arange(len(test)))
        ranks = rank_of(log_odds, compared.misfit, verdicts.setting)
        return np.array([ranks, compared.misfit, compared.lof, compared.generative])

    def _clues(self, comparer: Comparer, chosen: Ints) -> tuple[Clues, Comparison]:
        novelty, contexts, positions = self._model.novelty, self._contexts, self._positions[chosen]
        compared = comparer.compare(np.zeros_like(chosen), self._uses[chosen])
        rows, frequencies = contexts.row[positions], novelty.known.uses_of(contexts.word[positions])
        clues = novelty.hints.clues(
            contexts, positions, rows, frequencies, compared, self._around.select(chosen)
        )
        return clues, compared


def _texts_holding(tokens: Tokens, positions: Ints) -> tuple[Tokens, Ints]:
    """The texts of some positions, and those positions renumbered for them."""
    texts = np.unique(tokens.text_of(positions))
    ends = tokens.text_ends[texts]
    kept = np.append(0, expand_ranges(np.append(0, tokens.text_ends)[texts] + 1, ends + 1)[1])
    used, form_ids = np.unique(tokens.form_ids[kept], return_inverse=True)
    forms = [tokens.forms[form_id] for form_id in used]
    return Tokens(forms, form_ids, tokens.starts[kept], kept.searchsorted(ends)), kept.searchsorted(positions)
