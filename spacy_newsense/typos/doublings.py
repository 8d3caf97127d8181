"""Words written two or three times in a row, as an edit often leaves them: 処理を処理を止める."""

from collections.abc import Iterator

import numpy as np

from ..text.context import Contexts, Trait
from .corrections import Correction, Source, is_unbroken, surface_of

LONGEST_DOUBLING = 3  # Tokens.


def undoubled(contexts: Contexts) -> Iterator[Correction]:
    tokens = contexts.tokens
    # The second copy may get another tag, so forms are compared by surface.
    numbers: dict[str, int] = {}
    surfaces = np.array([numbers.setdefault(form.surface, len(numbers)) for form in tokens.forms])
    row = surfaces[tokens.form_ids]
    is_word = contexts.has(Trait.JAPANESE) & ~contexts.has(Trait.NUMBER | Trait.SYMBOL)
    for size in range(1, min(LONGEST_DOUBLING, len(row) // 2) + 1):
        recurs = (row[:-size] == row[size:]) & is_word[size:]
        if recurs.sum() < size:
            continue
        for first in np.flatnonzero(np.convolve(recurs, np.ones(size), "valid") == size).tolist():
            last, text = first + 2 * size - 1, surface_of(tokens, first, first + size - 1)
            # With a third copy left, the judge would see a text that is still wrong.
            if recurs[last + 1 - size : last + 1].sum() == size:
                last += size
            if len(text) > 1 and is_unbroken(tokens, first, last):
                yield Correction(first, last, text, {Source.DOUBLED: float(size)})
