"""Keys of strings that can be joined, so that a run of tokens has one key however it was split."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Keys
from ..text.network_inputs import plain_surface
from ..text.tokens import Tokens

_BASE = np.uint64(0xD1342543DE82EF95)


class Strings(NamedTuple):
    """Polynomial hashes. Both fields have the same shape."""

    key: Keys
    scale: Keys  # The base to the power of the length.

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Strings":
        sizes = np.fromiter(map(len, texts), np.int64, len(texts))
        letters = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), dtype="<u4")
        powers = np.full(sizes.max(initial=0) + 1, _BASE)
        powers[0] = 1
        powers, ends = powers.cumprod(), sizes.cumsum()
        sums = np.zeros(len(letters) + 1, dtype=np.uint64)
        np.cumsum(letters * powers[ends.repeat(sizes) - np.arange(1, len(sums))], out=sums[1:])
        return cls(sums[ends] - sums[ends - sizes], powers[sizes])

    def then(self, other: "Strings") -> "Strings":
        return Strings(self.key * other.scale + other.key, self.scale * other.scale)

    def at(self, index: Any) -> "Strings":
        return Strings(self.key[index], self.scale[index])

    def only(self, kept: Any) -> "Strings":
        """With the empty string in place of the others."""
        return Strings(self.key * kept, np.where(kept, self.scale, np.uint64(1)))


@lru_cache(maxsize=100_000)
def _plain(text: str) -> str:
    return plain_surface(text) or "\n"


def plain_strings(texts: Sequence[str]) -> Strings:
    """As the counts know them: all Latin words are one, as are all numbers, and a boundary is a line end."""
    return Strings.of(list(map(_plain, texts)))


def surfaces_of(tokens: Tokens) -> Strings:
    return plain_strings([form.surface for form in tokens.forms]).at(tokens.form_ids)


def lemmas_of(tokens: Tokens) -> Strings:
    return plain_strings([form.lemma for form in tokens.forms]).at(tokens.form_ids)
