"""What each way of ranking says of a word."""

from typing import NamedTuple

from ..arrays import Bools


class Verdict(NamedTuple):
    score: float
    known: bool
    flagged: Bools | None = None  # The rows of the word's sample to group, if the ranking chooses them.


def best_first(verdicts: dict[str, Verdict]) -> tuple[list[str], list[str]]:
    """The known words and the new words."""
    ranked = sorted(verdicts, key=lambda word: (-round(verdicts[word].score, 6), word))
    known = [word for word in ranked if verdicts[word].known]
    return known, [word for word in ranked if not verdicts[word].known]
