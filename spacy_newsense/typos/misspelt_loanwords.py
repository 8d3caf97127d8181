"""A long, common loanword with one slip that makes it no word at all: スケジュル.

The network reads any unknown katakana as a name, and finds nothing odd in it. So the judge is told what the
dictionaries say.
"""

from collections.abc import Iterable, Iterator

from ..text.tokenizer import is_listed, tokenize
from ..text.tokens import Tokens
from .corrections import Correction, Source, adjoins, difference, surface_of
from .features import HONORIFICS
from .ngrams import Counted, Ngrams
from .spellings import Spellings
from .strings import plain_strings
from .terms import Terms

_LEAST_LOG_USES = 4.0
_LONG_WORD = 6  # Characters. One fewer will do where only the mark ー is wrong.
_SHORTEST_PART = 3
_USES_OF_A_NAME = 3
_JOINS_NAMES = ("・", "＝", "=")


def misspelt(
    corrections: Iterable[Correction], tokens: Tokens, spellings: Spellings, ngrams: Ngrams, terms: Terms
) -> Iterator[Correction]:
    """Those of the proposed loanwords, once more under this source."""
    for each in corrections:
        run = surface_of(tokens, each.first, each.last)
        found = _mended_word(run, each.text, spellings.loanwords)
        if found and not _stands_as_name(tokens, each) and terms.uses(each) < _USES_OF_A_NAME:
            written, word = found
            if not (_is_known([run, written], ngrams) or _is_compound(written, word) or _is_name(word)):
                yield Correction(each.first, each.last, each.text, {Source.MISSPELT: 1.0})


def _mended_word(run: str, mended: str, known: dict[str, float]) -> tuple[str, str] | None:
    """The longest common word with the slip inside it, as written and as meant.

    Another letter in a place, or another first or last one, is how variants and coined names are made.
    """
    head, old, new = difference(run, mended)
    is_doubled = not new and run[head - 1 : head] == old
    if len(old) == len(new) == 1:
        return None
    words = [
        (run[start : end + len(old) - len(new)], mended[start:end])
        for start in range(head)
        for end in range(head + len(new) + (not is_doubled and len(old) < 2), len(mended) + 1)
        if end - start >= _LONG_WORD - (old + new == "ー")
        and known.get(mended[start:end], 0) >= _LEAST_LOG_USES
        and all(not rest or rest in known for rest in (mended[:start], mended[end:]))
    ]
    return max(words, key=lambda pair: len(pair[1]), default=None)


def _stands_as_name(tokens: Tokens, correction: Correction) -> bool:
    before, after = (tokens.form(each).surface for each in (correction.first - 1, correction.last + 1))
    has_title = after in HONORIFICS and adjoins(tokens, correction.last)
    return has_title or before in _JOINS_NAMES or after in _JOINS_NAMES


def _is_known(texts: list[str], ngrams: Ngrams) -> bool:
    keys = plain_strings(texts).key
    return any(map(is_listed, texts)) or any(
        ngrams.has(kind, keys).any() for kind in (Counted.ENTRY, Counted.NAME)
    )


def _is_compound(written: str, word: str) -> bool:
    """Of two words that Sudachi lists. Writers choose whether the first ends with ー: ユーザガイド."""
    head, old, new = difference(written, word)
    cuts = range(_SHORTEST_PART, len(written) - _SHORTEST_PART + 1)
    return any(
        is_listed(written[:cut]) and is_listed(written[cut:])
        for cut in cuts
        if old + new != "ー" or cut == head + len(old)
    )


def _is_name(word: str) -> bool:
    """A person's name has many spellings."""
    return "人名" in tokenize([word]).form(1).tag
