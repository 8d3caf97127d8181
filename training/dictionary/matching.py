"""Tells which senses of an entry are the same in two releases of JMdict, which numbers them anew."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from spacy_newsense.arrays import Floats
from spacy_newsense.dictionary.entries import Sense

_WORD = re.compile(r"[^\W_]+")
_ASIDE = re.compile(r" ?\([^)]*\)")
_FUNCTION_WORDS = frozenset(
    {"a", "an", "the", "to", "of", "be", "e", "g", "etc", "esp", "or", "and", "s", "one", "in", "as"}
    | {"for", "with", "by", "that", "is", "used", "something", "someone", "usu", "i"}
)
_STEM_LETTERS = 5
# What agreement adds to the cosine of two senses' words. Neither reaches `_SAME` alone.
_SAME_PLACE, _SAME_POS = 0.06, 0.1
_SAME = 0.2
# The share of a dropped sense's words that a sense must hold to have taken it over.
_TAKEN_OVER = 0.4


def match_senses(earlier: Sequence[Sense], later: Sequence[Sense]) -> dict[int, int]:
    """For each earlier sense that lives on, its index among the later ones. No two share one."""
    if len(earlier) == len(later) == 1 or [each.glosses for each in earlier] == [
        each.glosses for each in later
    ]:
        return {index: index for index in range(len(later))}
    first, second = _word_vectors(earlier, later)
    scores = _unit(first) @ _unit(second).T
    scores += _SAME_POS * np.array([[_overlap(one.pos, other.pos) for other in later] for one in earlier])
    scores += _SAME_PLACE * np.array([[one.order == other.order for other in later] for one in earlier])
    # Squared, so that one clear match is not given up for two faint ones.
    rows, columns = linear_sum_assignment(np.where(scores >= _SAME, scores**2, 0), maximize=True)
    matches = {
        int(row): int(column)
        for row, column in zip(rows, columns, strict=True)
        if scores[row, column] >= _SAME
    }
    if len(earlier) == 1 and not matches:
        return {0: 0}  # A word's only sense is reworded, not removed.
    return matches


def successor(dropped: Sense, senses: Sequence[Sense]) -> int | None:
    """The index of the sense into which a dropped one was merged, if any."""
    (words,), others = _word_vectors([dropped], senses)
    shares = (others > 0) @ words / max(words.sum(), 1e-9)
    return int(shares.argmax()) if shares.max(initial=0) >= _TAKEN_OVER else None


def _word_vectors(earlier: Sequence[Sense], later: Sequence[Sense]) -> tuple[Floats, Floats]:
    """A word counts for less the more of the entry's senses have it."""
    bags = [_words(sense) for sense in (*earlier, *later)]
    words = sorted({word for bag in bags for word in bag})
    counts = np.sqrt([[bag[word] for word in words] for bag in bags])
    weighted = counts / np.sqrt(np.maximum((counts > 0).sum(axis=0), 2))
    return weighted[: len(earlier)], weighted[len(earlier) :]


def _words(sense: Sense) -> Counter[str]:
    """Stems, whole glosses and fields. The first gloss counts twice: a sense that is split follows it."""
    glosses = [gloss.lower() for gloss in (sense.glosses[0], *sense.glosses)]
    words = [word for gloss in glosses for word in _WORD.findall(gloss) if word not in _FUNCTION_WORDS]
    whole = ["=" + "".join(_WORD.findall(_ASIDE.sub("", gloss))) for gloss in glosses]
    return Counter(
        [*(word[:_STEM_LETTERS] for word in words), *whole, *(f"@{each}" for each in sense.fields)]
    )


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _overlap(first: tuple[str, ...], second: tuple[str, ...]) -> float:
    return len({*first} & {*second}) / max(len({*first, *second}), 1)
