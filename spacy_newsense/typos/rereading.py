"""Tokenizes the text around each site again, as written and as each correction would leave it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..text.context import Contexts
from ..text.tokenizer import tokenize
from ..text.tokens import BOUNDARY_ID, Tokens
from .corrections import difference, surface_of
from .ngrams import Chances, Ngrams
from .sites import Site
from .strings import Strings, surfaces_of

LARGEST_GAIN = 25.0


class Edit(NamedTuple):
    """What a correction changes, between the text on either side."""

    before: str
    old: str
    new: str
    after: str


class Version(NamedTuple):
    """The text before a correction, or after it. Every field has one value or row a correction."""

    text: Ints  # Its index in the rereading.
    changed: Ints  # (corrections, 3) Positions of the tokens that the edit touches. The last may recur.


class Rereading:
    def __init__(self, contexts: Contexts, sites: Sequence[Site], ngrams: Ngrams, margin: int) -> None:
        """`margin` is the number of tokens that are read on each side of a site."""
        tokens, texts, pairs = contexts.tokens, list[str](), []
        self.edits: list[Edit] = []
        for site in sites:
            before = _joined(_margin(tokens, range(site.first - 1, site.first - 1 - margin, -1))[::-1])
            after = _joined(_margin(tokens, range(site.last + 1, site.last + 1 + margin)))
            written, own = surface_of(tokens, site.first, site.last), len(texts)
            texts.append(before + written + after)
            for correction in site.corrections:
                result = site.result(tokens, correction)
                start, old, new = difference(written, result)
                self.edits.append(
                    Edit(before + written[:start], old, new, written[start + len(old) :] + after)
                )
                pairs.append((own, len(texts)))
                texts.append(before + result + after)
        self._ngrams = ngrams
        self.contexts = Contexts(again := tokenize(texts), contexts.lexicon, contexts.network)
        self._firsts = np.append(0, again.text_ends[:-1]) + 1
        self._room = max(map(len, texts)) + 1
        starts, old_sizes, new_sizes = np.array([list(map(len, edit[:3])) for edit in self.edits]).T
        as_written, as_corrected = np.array(pairs).T
        self.written = self._version(as_written, starts, old_sizes)
        self.corrected = self._version(as_corrected, starts, new_sizes)

    @cached_property
    def surfaces(self) -> Strings:
        return surfaces_of(self.contexts.tokens)

    @cached_property
    def chances(self) -> Chances:
        return self._ngrams.chances(self.surfaces)

    def totals(self, values: Floats | Bools | Ints) -> np.ndarray:
        """Of each text's values, with the boundary at its end."""
        return np.add.reduceat(
            values.astype(np.float64) if values.dtype.kind in "bf" else values, self._firsts
        )

    def gain(self, values: Floats | Bools) -> Floats:
        """By how much each correction raises the sum of a value of each position."""
        totals = self.totals(values)
        return (
            (totals[self.corrected.text] - totals[self.written.text])
            .clip(-LARGEST_GAIN, LARGEST_GAIN)
            .round(4)
        )

    def _version(self, texts: Ints, starts: Ints, sizes: Ints) -> Version:
        """An edit of no size touches the characters on both its sides."""
        tokens = self.contexts.tokens
        offsets = np.where(tokens.form_ids == BOUNDARY_ID, self._room - 1, tokens.starts)
        places = tokens.text_of(np.arange(len(tokens))) * self._room + offsets
        places[0] = -1
        first, last = (
            np.maximum(places.searchsorted(texts * self._room + each, "right") - 1, self._firsts[texts])
            for each in (starts - (sizes == 0), starts + np.maximum(sizes - 1, 0))
        )
        return Version(texts, np.column_stack([first, np.minimum(first + 1, last), last]))


def _margin(tokens: Tokens, positions: range) -> list[str]:
    surfaces = []
    for position in positions:
        if (form_id := tokens.form_ids[position]) == BOUNDARY_ID:
            break
        surfaces.append(tokens.forms[form_id].surface)
    return surfaces


def _joined(surfaces: list[str]) -> str:
    """Only Latin words keep a space, so a word that a line break has split is whole again."""
    return "".join([f"{each} " if each.isascii() and each.isalpha() else each for each in surfaces])
