"""A balanced share of the raw corpora in memory, from which any word's uses can be drawn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_newsense.arrays import Ints, expand_ranges, groups_of
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.tokens import BOUNDARY, BOUNDARY_ID, Form, Tokens

from ..data.corpus import Shard

SHARDS_PER_SOURCE = 8
# Tokens kept on each side of a use: for the network, for its neighbours, and for its topic.
NETWORK_REACH, REACH, TOPIC_REACH = 10, 16, 40
_CHUNK = 400_000  # Tokens.


def balanced(shards: Iterable[Shard]) -> list[Shard]:
    """A few shards from all over each source, so that the largest sources do not set the priors."""
    by_source = defaultdict(list)
    for shard in shards:
        by_source[shard.domain, shard.source].append(shard)
    return [
        each[number]
        for each in by_source.values()
        for number in np.unique(np.linspace(0, len(each) - 1, SHARDS_PER_SOURCE).astype(int))
    ]


def can_have_sense(form: Form) -> bool:
    traits = traits_of(form)
    if traits & Trait.NUMBER.value:
        return bool(traits & Trait.KANJI.value)
    wanted = Trait.CONTENT.value | Trait.JAPANESE.value
    return traits & (wanted | Trait.NAME.value) == wanted


@dataclass(frozen=True)
class Pool:
    forms: list[Form]
    form_ids: Ints
    uses: dict[str, Ints]  # The positions of each word that can have a sense.

    @classmethod
    def of(cls, batches: Iterable[Tokens]) -> "Pool":
        """The first batch keeps its positions."""
        ids = {BOUNDARY: BOUNDARY_ID}
        form_ids = np.concatenate(
            [
                np.array([ids.setdefault(form, len(ids)) for form in each.forms], dtype=np.int32)[
                    each.form_ids
                ]
                for each in batches
            ]
        )
        words: dict[str, int] = {}
        word_of_form = [
            words.setdefault(form.norm, len(words)) if can_have_sense(form) else -1 for form in ids
        ]
        word_ids = np.array(word_of_form, dtype=np.int32)[form_ids]
        positions = np.flatnonzero(word_ids >= 0).astype(np.int32)
        names = list(words)
        groups = (positions[group] for group in groups_of(word_ids[positions]))
        return cls(list(ids), form_ids, {names[word_ids[group[0]]]: group for group in groups})

    def form(self, position: int) -> Form:
        return self.forms[self.form_ids[position]]

    def windows(self, positions: Ints, reach: int = REACH) -> tuple[Tokens, Ints]:
        """The text around each position as one text of new tokens, and the positions in those."""
        window = self.form_ids.take(positions[:, None] + np.arange(-reach, reach + 2), mode="clip")
        window[:, -1] = BOUNDARY_ID
        firsts = 1 + np.arange(len(positions)) * window.shape[1]
        return self._tokens(window.ravel(), firsts + window.shape[1] - 1), firsts + reach

    def paragraphs(self, positions: Ints) -> Iterator[tuple[Tokens, Ints]]:
        """The paragraphs of some sorted positions, a chunk at a time, and the positions in those."""
        numbers, own = np.unique(self._boundaries.searchsorted(positions), return_inverse=True)
        starts, ends = self._boundaries[numbers - 1] + 1, self._boundaries[numbers] + 1
        for chunk in groups_of((ends - starts).cumsum() // _CHUNK):
            text_ends = (ends - starts)[chunk].cumsum()
            inside = slice(*own.searchsorted([chunk[0], chunk[-1] + 1]))
            shifts = text_ends + 1 - ends[chunk]
            tokens = self._tokens(self.form_ids[expand_ranges(starts[chunk], ends[chunk])[1]], text_ends)
            yield tokens, positions[inside] + shifts[own[inside] - chunk[0]]

    @cached_property
    def _boundaries(self) -> Ints:
        return np.flatnonzero(self.form_ids == BOUNDARY_ID)

    def _tokens(self, form_ids: Ints, text_ends: Ints) -> Tokens:
        form_ids = np.concatenate([[BOUNDARY_ID], form_ids])
        is_used = np.zeros(len(self.forms), dtype=bool)
        is_used[form_ids] = True
        used = is_used.nonzero()[0]
        numbers = np.empty(len(self.forms), dtype=np.int32)
        numbers[used] = np.arange(len(used))
        forms = [self.forms[each] for each in used.tolist()]
        return Tokens(forms, numbers[form_ids], np.zeros_like(form_ids), text_ends)
