"""A balanced share of the raw corpora in memory, from which any word's uses can be drawn."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from spacy_newsense.arrays import Ints, groups_of
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.tokens import BOUNDARY, BOUNDARY_ID, Form, Tokens

from ..data.corpus import Shard

SHARDS_PER_SOURCE = 8
REACH = 16  # Tokens kept on each side of a use.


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

    def forms_of(self, word: str) -> list[Form]:
        """Commonest first."""
        ids, counts = np.unique(self.form_ids[self.uses.get(word, [])], return_counts=True)
        return [self.forms[each] for each in ids[np.argsort(-counts, kind="stable")]]

    def windows(self, positions: Ints) -> tuple[Tokens, Ints]:
        """The text around each position as one text of new tokens, and the positions in those."""
        window = self.form_ids.take(positions[:, None] + np.arange(-REACH, REACH + 2), mode="clip")
        window[:, -1] = BOUNDARY_ID
        used, form_ids = np.unique(np.concatenate([[BOUNDARY_ID], window.ravel()]), return_inverse=True)
        firsts = 1 + np.arange(len(positions)) * window.shape[1]
        forms = [self.forms[each] for each in used.tolist()]
        return Tokens(forms, form_ids, np.zeros_like(form_ids), firsts + window.shape[1] - 1), firsts + REACH
