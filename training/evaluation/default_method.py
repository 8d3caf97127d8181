"""Our scorer on the hidden-sense protocol, where an episode's labelled uses are the word's known ones."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from spacy_newsense.arrays import Floats, Ints, expand_ranges
from spacy_newsense.model import Model
from spacy_newsense.novelty.features import Marked, NoveltyFeatures, outlier_of, word_of
from spacy_newsense.novelty.setting import setting_of
from spacy_newsense.novelty.shapes import shapes_of
from spacy_newsense.senses.classifier import Choices
from spacy_newsense.senses.inventory import Options
from spacy_newsense.senses.labelled import LabelledUses
from spacy_newsense.senses.uses import describe
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokens import Tokens

from .episodes import Episode
from .tagged import TaggedUsages


def episode_features(episodes: Sequence[Episode], tagged: TaggedUsages, model: Model) -> Floats:
    """The judge's features of each test use."""
    by_word, senses, rows = tagged.by_word(), np.array(tagged.senses), []
    for word, of_word in groupby(episodes, key=lambda episode: episode.word):
        own = np.sort(by_word[word])
        tokens, positions = _texts_holding(tagged.tokens, tagged.positions[own])
        uses = WordUses(model, model.contexts(tokens), positions)
        rows += [
            uses.given(own.searchsorted(each.training), senses[each.training], own.searchsorted(each.test))
            for each in of_word
        ]
    return np.concatenate(rows)


class WordUses:
    """Some uses of one word, to be scored as if others were all that the model had seen of it."""

    def __init__(self, model: Model, contexts: Contexts, positions: Ints) -> None:
        self._model, self._contexts, self._positions = model, contexts, positions
        uses = describe(contexts, positions, positions, positions)
        self._vectors, self._features = (
            model.senses.encoder.encode(uses, model.lexicon.vectors),
            uses.features,
        )
        self._shapes = shapes_of(contexts.tokens)

    def given(self, labelled: Ints, senses: Sequence[str] | Ints, test: Ints) -> Floats:
        """`labelled` and `test` index the positions. The word has no glosses and no marked sense."""
        _, numbers, counts = np.unique(senses, return_inverse=True, return_counts=True)
        no_glosses = np.zeros((len(counts), self._vectors.shape[1]))
        known = LabelledUses.learn(numbers, self._vectors[labelled], self._features[labelled], no_glosses)
        uses, chosen = np.divmod(np.arange(len(test) * len(counts)), len(counts))
        zeros, rates = np.zeros(len(uses)), self._model.senses.rates
        options = Options(uses, chosen, zeros, zeros, np.log(counts / counts.sum())[chosen])
        comparison = known.compare(self._vectors[test[uses]], self._features[test[uses]], chosen, rates)
        choices, positions = Choices(options, comparison, zeros, np.zeros(len(test))), self._positions[test]
        return NoveltyFeatures(
            outlier_of(choices, zeros == 0, self._model.novelty.k),
            Marked._make(np.zeros((len(Marked._fields), len(test)))),
            word_of(self._contexts, self._shapes, positions),
            setting_of(self._contexts, self._shapes, positions, positions, np.zeros(len(test), dtype=bool)),
        ).matrix()


def _texts_holding(tokens: Tokens, positions: Ints) -> tuple[Tokens, Ints]:
    """The texts of some positions, and those positions renumbered for them."""
    texts = np.unique(tokens.text_of(positions))
    ends = tokens.text_ends[texts]
    kept = np.append(0, expand_ranges(np.append(0, tokens.text_ends)[texts] + 1, ends + 1)[1])
    used, form_ids = np.unique(tokens.form_ids[kept], return_inverse=True)
    forms = [tokens.forms[form_id] for form_id in used]
    return Tokens(forms, form_ids, tokens.starts[kept], kept.searchsorted(ends)), kept.searchsorted(positions)
