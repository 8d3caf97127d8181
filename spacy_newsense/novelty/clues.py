"""The clues for and against a new sense. An odd context is only one of them."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, find
from ..text.context import Contexts, Trait
from ..text.lexicon import VECTOR_LENGTH
from ..text.network import in_steps
from .encoder import DIMENSIONS, PARTNER_VIEW, TOPIC_VIEW, in_whole_numbers
from .judge import Clues
from .known import FieldUses
from .reference import MEASURES, Comparison
from .shapes import SORTS, Shape
from .surroundings import Surroundings

_LOF = ("outlier factor", "nearest partner", "near partner", "near topic", "near phrase", "mean topic")
_GENERATIVE = ("mixture", "partner", "partner's class", "spelling")
_AMOUNTS = ("any topic", "concentration of topic", "concentration of partner", "context words", "has partner")
_MEASURED = [MEASURES.index(name) for name in (*_LOF, *_GENERATIVE, *_AMOUNTS)]
_SORTS = np.array(SORTS)
_PARTS_OF_SPEECH = np.array([Trait.VERB, Trait.ADJECTIVE, Trait.TOPICAL])

# The columns of `Clues`, in groups by where they come from.
WORD_CLUES = {
    "sort": (*(str(each.name).lower() for each in SORTS), "verb", "adjective", "topical"),
    "fertility": ("fertility",),
    "frequency": ("frequency", "very frequent", "borrowed"),
    "dictionary": ("senses", "listed", "has slang", "has field", "only slang", "like first sense"),
    "vectors": ("like known",),
    "fields": ("keyness", "field misfit", "field shift"),
}
CONTEXT_CLUES = {
    "lof": ("lof", *_LOF),
    "generative": ("generative", *_GENERATIVE),
    "amounts": _AMOUNTS,
    "vectors": ("like topic", "like partner", "like paragraph", "paragraph like known"),
    "network": ("fit", "like expected", "expected like known"),
    "dictionary": (
        *("marked probability", "marked fit", "plain fit", "first probability", "first fit"),
        *("expected like first sense", "paragraph like first sense"),
    ),
    "fields": ("field topic", "field phrase", "field partner"),
    "grammar": ("before case", "after case", "after genitive", "before predicate"),
}


@dataclass(frozen=True)
class Hints:
    """What speaks for a new sense, beside the dictionary."""

    fields: FieldUses
    fertility: Ints  # (rows of word vectors,) How readily words of that meaning gain senses.
    # (the network's dimensions, DIMENSIONS) From what a context expects to the mean word vector there.
    meanings: Ints

    def clues(
        self,
        contexts: Contexts,
        positions: Ints,
        rows: Ints,
        frequencies: Ints,
        compared: Comparison,
        around: Surroundings,
    ) -> Clues:
        """`rows` are the words' own among the word vectors, and `frequencies` theirs in the prose."""
        words, fields, expectations = contexts.word[positions], self.fields, contexts.expectations
        in_field = find(fields.words, words)
        frequency = np.log1p(frequencies)
        views, centres = compared.views, compared.centres
        field_centres = fields.centres[in_field].transpose(1, 0, 2).astype(np.float32)
        vectors = contexts.lexicon.vectors.matrix[rows]
        expected = in_steps(expectations.expected[positions]).astype(np.float32)
        meanings = in_whole_numbers((expected @ self.meanings.astype(np.float32)).astype(np.float64))
        before, own, after = around.shapes.T
        paragraphs = around.paragraphs
        # A word of one sense has no vector from its glosses, and its own vector means the same.
        first_senses = np.where(around.first_senses.any(axis=1, keepdims=True), around.first_senses, vectors)
        word = [
            own[:, None] & _SORTS > 0,
            contexts.traits[positions, None] & _PARTS_OF_SPEECH > 0,
            self.fertility[rows],
            frequency,
            np.maximum(frequency - 8, 0),
            frequency == 0,
            around.of_word,
            _cosines(first_senses, vectors),
            _cosines(centres[TOPIC_VIEW], vectors[:, :DIMENSIONS]),
            fields.keyness[in_field],
            fields.misfits[in_field],
            (in_field >= 0) * (1 - _cosines(field_centres[TOPIC_VIEW], centres[TOPIC_VIEW])),
        ]
        measured = compared.measures[:, _MEASURED]
        context = [
            compared.lof,
            measured[:, : len(_LOF)],
            compared.generative,
            measured[:, len(_LOF) :],
            _cosines(views[::PARTNER_VIEW], vectors[:, :DIMENSIONS]).T,
            _cosines(paragraphs, vectors),
            _cosines(paragraphs[:, :DIMENSIONS], centres[TOPIC_VIEW]),
            expectations.fit[positions],
            _cosines(meanings, vectors[:, :DIMENSIONS]),
            _cosines(meanings, centres[TOPIC_VIEW]),
            around.of_context,
            _cosines(meanings, first_senses[:, :DIMENSIONS]),
            _cosines(paragraphs, first_senses),
            ((in_field >= 0) * _cosines(views, field_centres - centres)).T,
            after & Shape.CASE.value > 0,
            before & Shape.CASE.value > 0,
            before & Shape.GENITIVE.value > 0,
            after & Shape.CONJUGATED.value > 0,
        ]
        state = in_steps(expectations.state[positions]) // 2  # About as long as the other vectors.
        about = [views[TOPIC_VIEW], paragraphs, views[PARTNER_VIEW], meanings, state]
        return Clues(
            words,
            np.column_stack(word),
            np.concatenate([vectors, *centres[::PARTNER_VIEW]], axis=1),
            np.column_stack(context),
            np.concatenate(about, axis=1, dtype=np.float32),
            around.setting,
        )


def misfit_in(clues: Clues) -> Floats:
    return clues.context[:, 0] + clues.context[:, len(CONTEXT_CLUES["lof"])]


def _cosines(first: Floats, second: Floats) -> Floats:
    return np.vecdot(first, second) / VECTOR_LENGTH**2
