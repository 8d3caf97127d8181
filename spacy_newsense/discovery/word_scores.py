"""What each way of ranking says of a word."""

from typing import NamedTuple

from ..arrays import Bools


class WordScore(NamedTuple):
    score: float
    known: bool
    flagged: Bools | None = None  # The rows of the word's sample to group, if the ranking chooses them.


def best_first(scores: dict[int, WordScore]) -> tuple[list[int], list[int]]:
    """The known words and the new words."""
    ranked = sorted(scores, key=lambda word: (-round(scores[word].score, 6), word))
    known = [word for word in ranked if scores[word].known]
    return known, [word for word in ranked if not scores[word].known]
