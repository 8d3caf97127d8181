"""Learns the evidence that all senses share, and each word's priors.

The vectors need no labels: they come from the glosses, and then from the raw uses that those pick out. Labels
only tell how much each kind of evidence weighs.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from spacy_newsense.arrays import Floats, Ints, find, keys_of
from spacy_newsense.errors import InputError
from spacy_newsense.senses.evidence import GRAMMAR_STEP, MAP_STEP, USUAL_TOPIC_STEP, SharedEvidence
from spacy_newsense.senses.features import GRAMMAR_PATTERNS, Surroundings
from spacy_newsense.senses.fields import class_vectors
from spacy_newsense.senses.topics import TopicReader
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import VECTOR_LENGTH

from .candidates import Fit, Standing, standing
from .dictionary import SenseId
from .fitting import as_bytes
from .glosses import whole
from .labels.cue_rules import cued_priors
from .material import Material
from .ranker import Questions, fit_ranker
from .raw_text import RawUses, topic_reader, view_maps
from .sense_vectors import sense_vectors
from .traits import TRAITS, traits_of

NO_CHANCE = -50.0  # The logit of a sense that the spelling cannot have.
TAGS_PER_SENSE, TAG_WEIGHT = 6, 0.3  # Of Tatoeba's, so that its few commonest words do not set the weights.
MODEL_TAGS_PER_WORD = 6  # Beyond so many, a word's tags weigh by their square root.
LEAST_PATTERN_USES, GRAMMAR_SPREAD = 15, 0.35
# In self-training, the priors count as so many uses, and a sense's topic is shrunk as if it had so many more.
PRIOR_USES, TOPIC_USES = 10, 1.5
# On the logits of the priors and the context there. Otherwise all senses would get the commonest one's topic.
TIMIDITY, BOLDNESS = 0.6, 2.0

# The weights with which data without labels is left, by column.
FIT = Fit(-1.5, 0, -3, 0, -1.5, -2, -3, 1, 1, -0.6, 0.6, 0.6, -2, 0.7)
STANDING = Standing(0.5, -1.2, 0, -3, -0.5, -1.4, 0, -0.3, 0.4, 0.3)
_OF_WORD = (0.2, -0.5, 1.5, 1.2, 0, 0)  # As `_Learner.static` adds them.
_STATIC = len(FIT) + len(STANDING) + len(_OF_WORD)
_CONTEXT = (1, 1, 1, 0, 5)  # The view maps, and the usual topic.
_START = np.array([*FIT, *STANDING, *_OF_WORD, *_CONTEXT, 0, 0], dtype=float)


@dataclass(frozen=True)
class Shared:
    reader: TopicReader
    evidence: SharedEvidence  # A sense's number there is its row.
    rows: dict[SenseId, int]
    priors: dict[str, Floats]  # (forms, senses), for each word with several senses.


class _Weights(NamedTuple):
    dense: Floats
    grammar: Floats
    of_shares: Floats


def learn_shared(material: Material, seed: int) -> Shared:
    learner = _Learner(material, seed)
    learner.self_train(learner.fit())
    return learner.finish(learner.fit())


class _Learner:
    def __init__(self, material: Material, seed: int) -> None:
        self.material, random = material, np.random.default_rng(seed)
        dictionary, lexicon = material.dictionary, material.lexicon
        self.words = {norm: word for norm, word in material.words.items() if len(word.senses) > 1}
        senses = sorted({sense for word in self.words.values() for sense in word.senses})
        self.row_of = {sense: row for row, sense in enumerate(senses, 1)}
        self.rows = {
            norm: np.array([self.row_of[s] for s in word.senses]) for norm, word in self.words.items()
        }
        standings = np.reshape([standing(dictionary.entries[e], n) for e, n in senses], (-1, len(STANDING)))
        shares = {
            norm: softmax(word.fits[0] @ FIT + standings[self.rows[norm] - 1] @ STANDING)
            for norm, word in self.words.items()
        }
        vectors, lengths = sense_vectors(material, senses, shares, seed)
        self.vectors = whole(np.pad(vectors, ((1, 0), (0, 0))))
        self.units = self.vectors / np.float32(VECTOR_LENGTH)
        self.traits = np.array([[False] * TRAITS, *(traits_of(dictionary.sense(each)) for each in senses)])
        self.reader = topic_reader(material.pool, lexicon.vectors)
        self.raw = RawUses.of(material, self.words, self.reader, random)
        self.maps = view_maps(self.raw, self.reader, lexicon.vectors)

        indexed = Counter(material.indexed.entries[material.usable].tolist())
        vagueness = vectors @ whole(self.reader.mean.astype(float)) / VECTOR_LENGTH
        facts = (
            standings,
            np.log1p([indexed[each.entry] for each in senses]),
            np.log(lengths + 0.1),
            vagueness,
        )
        self.facts = np.pad(np.column_stack(facts), ((1, 0), (0, 0)))
        keys = keys_of(list(self.words))
        own = lexicon.vectors.matrix[lexicon.vectors.rows_of(keys)]
        classmates = class_vectors(lexicon.thesaurus, lexicon.vectors, self.reader)[
            lexicon.thesaurus.classes_of(keys)
        ]
        self.own = dict(zip(self.words, np.stack([own / VECTOR_LENGTH, classmates], axis=2), strict=True))
        # What self-training finds.
        self.usual = np.zeros_like(self.units)
        self.changes = {norm: np.zeros(len(rows)) for norm, rows in self.rows.items()}
        self.offsets = dict(self.changes)
        self._read_labels(random)

    def static(self, norm: str) -> Floats:
        """What speaks for each sense in any spelling. Shape (senses, columns)."""
        rows = self.rows[norm]
        return np.column_stack([self.facts[rows], self.units[rows] @ self.own[norm], self.changes[norm]])

    def prior_parts(self, norm: str, dense: Floats) -> Floats:
        """The logits of the shares, of the spelling and of all else. Shape (forms, senses, 3)."""
        word = self.words[norm]
        fit = (word.fits @ dense[: len(FIT)])[word.writing_of]
        parts = np.zeros((*fit.shape, 3))
        parts[:, :, 1], parts[:, :, 2] = fit, self.static(norm) @ dense[len(FIT) : _STATIC]
        if rows := self.material.cues.get(norm):
            parts[:, :, 0] = cued_priors(rows, word.senses, word.forms, fit)
        return parts

    def priors(self, norm: str, weights: _Weights) -> Floats:
        word = self.words[norm]
        mix = weights.of_shares if norm in self.material.cues else np.ones(3)
        logits = self.prior_parts(norm, weights.dense) @ mix + self.offsets[norm] * weights.dense[-3]
        return np.where(word.possible[word.writing_of], logits, NO_CHANCE)

    def _read_labels(self, random: np.random.Generator) -> None:
        material, indexed = self.material, self.material.indexed
        tags, counts = dict(material.model_tags), Counter[SenseId]()
        for use in random.permutation(np.flatnonzero(material.usable & (indexed.numbers > 0))).tolist():
            sense = SenseId(int(indexed.entries[use]), int(indexed.numbers[use]))
            counts[sense] += 1
            if counts[sense] <= TAGS_PER_SENSE:
                tags[int(indexed.positions[use])] = [sense]
        self.asked: list[tuple[str, int, Ints]] = []  # Each use's word, form and possible senses.
        positions, right = [], []
        for position in sorted(tags):
            form = material.pool.form(position)
            if (word := self.words.get(form.norm)) and form in word.forms:
                number = word.forms.index(form)
                columns = word.possible[word.writing_of[number]].nonzero()[0]
                hits = [word.senses[column] in tags[position] for column in columns.tolist()]
                if any(hits) and not all(hits):
                    self.asked.append((form.norm, number, columns))
                    positions.append(position)
                    right += hits
        if not positions:
            raise InputError("No use has a sense tag, so there is nothing to weigh the evidence by.")
        self.human = np.array(positions) < len(indexed.form_ids)
        uses = np.repeat(np.arange(len(positions)), [len(columns) for *_, columns in self.asked])
        tagged = Counter(each[0] for each, human in zip(self.asked, self.human, strict=True) if not human)
        crowding = np.maximum([tagged[norm] / MODEL_TAGS_PER_WORD for norm, *_ in self.asked], 1)
        self.questions = Questions(uses, np.array(right), np.where(self.human, TAG_WEIGHT, crowding**-0.5))
        self.choices = np.concatenate([self.rows[norm][columns] for norm, _, columns in self.asked])
        seen = [
            Surroundings.of(Contexts(tokens, material.lexicon), places, self.reader)
            for tokens, places in material.pool.paragraphs(np.array(positions))
        ]
        self.views = np.concatenate([each.views for each in seen]) / VECTOR_LENGTH
        self._read_grammar(np.concatenate([each.patterns[:, GRAMMAR_PATTERNS] for each in seen]))

    def _read_grammar(self, keys: Ints) -> None:
        """A column for each frequent pattern with each trait."""
        distinct, counts = np.unique(keys, return_counts=True)
        self.patterns = distinct[counts >= LEAST_PATTERN_USES]
        choices, traits = self.traits[self.choices].nonzero()
        found = find(self.patterns, keys)[self.questions.uses[choices]]
        pairs, sides = (found >= 0).nonzero()
        places = choices[pairs], found[pairs, sides] * TRAITS + traits[pairs]
        shape = len(self.choices), len(self.patterns) * TRAITS
        self.grammar = csr_array((np.ones(len(pairs), dtype=np.float32), places), shape)

    def fit(self) -> _Weights:
        uses, cues = self.questions.uses, self.material.cues
        static = {norm: self.static(norm) for norm in {each[0] for each in self.asked}}
        fits = [self.words[norm].fits[self.words[norm].writing_of[form], at] for norm, form, at in self.asked]
        facts = np.concatenate([static[norm][at] for norm, _, at in self.asked])
        flat = self.views.reshape(len(self.views), -1)
        context = np.column_stack(
            [
                *(np.vecdot((flat @ each)[uses], self.units[self.choices]) for each in self.maps),
                np.vecdot(self.views[uses, 2], self.usual[self.choices])
                + np.concatenate([self.offsets[norm][at] for norm, _, at in self.asked]),
            ]
        )
        # Taggers passed over first senses. These two columns take that up, and are then dropped.
        selection = (
            facts[:, [Standing._fields.index(name) for name in ("rank", "first")]] * self.human[uses, None]
        )
        columns = np.column_stack([np.concatenate(fits), facts, context, selection]).astype(np.float32)
        spreads = np.where(np.arange(len(_START)) < _STATIC, 0.7, 3.0)
        dense, grammar = fit_ranker(columns, self.questions, _START, spreads, self.grammar, GRAMMAR_SPREAD)

        # Then, on the model-labelled uses of words that have shares, what those are worth beside the rest.
        kept = ~self.human & np.array([norm in cues for norm, *_ in self.asked])
        asked = [each for each, is_kept in zip(self.asked, kept, strict=True) if is_kept]
        parts = {norm: self.prior_parts(norm, dense) for norm in {each[0] for each in asked}}
        rest = columns[:, _STATIC:] @ dense[_STATIC:] + self.grammar @ grammar
        priors = np.concatenate([np.empty((0, 3)), *(parts[norm][form, at] for norm, form, at in asked)])
        questions = Questions(
            (kept.cumsum() - 1)[uses[kept[uses]]], self.questions.right[kept[uses]], np.ones(len(asked))
        )
        start, spreads = np.array([1.0, 0, 0, 1]), np.array([0.3, 0.3, 0.3, 1e-3])
        of_shares, _ = fit_ranker(np.column_stack([priors, rest[kept[uses]]]), questions, start, spreads)
        return _Weights(dense, grammar, of_shares[:3])

    def _view_map(self, weights: _Weights) -> Floats:
        return np.tensordot(weights.dense[_STATIC : _STATIC + len(self.maps)], self.maps, 1).astype(
            np.float32
        )

    def self_train(self, weights: _Weights) -> None:
        """Labels each word's raw uses, and learns how common each sense is and what its topic is."""
        aims = self.units @ self._view_map(weights).T
        totals, masses, means = np.zeros_like(self.units), np.zeros(len(self.units)), {}
        for norm, (forms, stored) in self.raw.by_word.items():
            rows, views = self.rows[norm], stored / np.float32(VECTOR_LENGTH)
            priors = self.priors(norm, weights)[forms]
            scores = TIMIDITY * priors + BOLDNESS * (views.reshape(len(views), -1) @ aims[rows].T)
            expected, change = softmax(priors, axis=1).mean(axis=0) + 1e-5, self.changes[norm]
            for _ in range(4):
                chances = softmax(scores + change, axis=1)
                change = np.log((chances.sum(axis=0) / expected + PRIOR_USES) / (len(views) + PRIOR_USES))
            self.changes[norm], means[norm] = change, views[:, 2].mean(axis=0)
            totals[rows] += chances.T @ (views[:, 2] - means[norm])
            masses[rows] += chances.sum(axis=0)
        self.usual = (totals / (masses[:, None] + TOPIC_USES)).astype(np.float32)
        for norm, mean in means.items():
            usual = self.usual[self.rows[norm]]
            # With this, the product with a topic is the log of a ratio of two Gaussians.
            self.offsets[norm] = -np.vecdot(usual, mean + usual / 2)

    def finish(self, weights: _Weights) -> Shared:
        by_pattern = np.pad(weights.grammar.reshape(-1, TRAITS), ((0, 1), (0, 0)))
        evidence = SharedEvidence(
            rows=np.arange(len(self.vectors), dtype=np.int32),
            vectors=self.vectors,
            usual_topics=as_bytes(self.usual * weights.dense[-3] / (USUAL_TOPIC_STEP * VECTOR_LENGTH)),
            traits=self.traits.astype(np.int8),
            view_map=np.rint(self._view_map(weights) / (MAP_STEP * VECTOR_LENGTH**2)).astype(np.int32),
            patterns=self.patterns,
            by_pattern=as_bytes(by_pattern / GRAMMAR_STEP),
        )
        return Shared(
            self.reader, evidence, self.row_of, {norm: self.priors(norm, weights) for norm in self.words}
        )
