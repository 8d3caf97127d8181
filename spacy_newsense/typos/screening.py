"""Which corrections are worth the network's time. Reading them again is most of the checker's work."""

import re
from collections.abc import Sequence
from itertools import compress, islice

import numpy as np

from ..arrays import Bools
from ..text.context import Contexts, Trait
from ..text.kana import HIRAGANA, KATAKANA
from .corrections import Correction, Source, difference, surface_of
from .features import errors_around
from .ngrams import Counted, Ngrams
from .rereading import Rereading
from .sites import Site

_MARGIN = 2  # Tokens. The counts see no further.
_LAUGHTER = ("w", "ｗ")  # At the end of a phrase it is no stray key.
_DIGITS = frozenset("〇一二三四五六七八九十百千万億")
# Tokens as marks: < opens a quotation, > closes one, | is a boundary, and * is the token in doubt.
_MARKS = {
    "": "|",
    **dict.fromkeys("「『“‘〝", "<"),
    **dict.fromkeys("」』”’〟〞", ">"),
    **dict.fromkeys("\"'", "><"),
}
_QUOTED = re.compile(r"<(-*\*-*)>")
_LONGEST_QUOTED = 3  # Tokens.
# A correction's promise is a rough sum of what is cheap to know. These weights only decide what is judged.
_COUNTS_WEIGHT, _HOMOPHONE_WEIGHT = 0.3, 0.65
_HEAD_STARTS = {
    Source.HOMOPHONE: -1.7,
    Source.COUNTS: -2.0,
    Source.LOANWORD: 1.5,
    Source.DOUBLED: 2.0,
    Source.ROMAJI: 2.5,
    Source.LOOK_ALIKE: 7.0,
    Source.MISSPELT: 12.0,
}
_FOR_A_GUESS = -2.5
_LIKELY_GAIN = 15.0
_LEAST_PROMISE, _MOST_BEHIND, _MOST_CORRECTIONS = 2.0, 4.0, 3


def worth_reading(contexts: Contexts, corrections: Sequence[Correction]) -> list[Correction]:
    """Without those that the counts could hardly make promising, and those that are not open to doubt."""
    if not corrections:
        return []
    promise = errors_around(contexts, corrections).max(axis=1) + list(map(_head_start, corrections))
    hopeful = compress(corrections, promise + _COUNTS_WEIGHT * _LIKELY_GAIN > _LEAST_PROMISE)
    return [each for each in hopeful if _is_open_to_doubt(contexts, each)]


def _is_open_to_doubt(contexts: Contexts, correction: Correction) -> bool:
    """Nothing in a sentence tells which number was meant, and a short quotation may be about its spelling."""
    tokens, first, last = contexts.tokens, correction.first, correction.last
    _, old, new = difference(surface_of(tokens, first, last), correction.text)
    if _DIGITS.issuperset(old + new) and contexts.has(Trait.NUMBER)[first : last + 1].any():
        return False
    if old in _LAUGHTER and not HIRAGANA.match(tokens.form(last + 1).surface):
        return False
    start = max(first - _LONGEST_QUOTED, 0)
    near = tokens.form_ids[start : first + _LONGEST_QUOTED + 1].tolist()
    marks = [_MARKS.get(tokens.forms[each].surface, "-") for each in near]
    marks[first - start] = "*"
    return all(len(inside) > _LONGEST_QUOTED for inside in _QUOTED.findall("".join(marks)))


def promising(contexts: Contexts, sites: Sequence[Site], ngrams: Ngrams) -> list[Site]:
    """With only the few corrections that leave known words, and that the counts do not speak against."""
    again = Rereading(contexts, sites, ngrams, _MARGIN)
    corrections = [each for site in sites for each in site.corrections]
    promise = errors_around(contexts, corrections).max(axis=1) + _COUNTS_WEIGHT * again.gain(
        again.chances.log
    )
    promise = np.where(
        _leaves_known_words(again, ngrams), promise + list(map(_head_start, corrections)), -np.inf
    )
    rows, kept = zip(promise.tolist(), corrections, strict=True), []
    for site in sites:
        own = sorted(islice(rows, len(site.corrections)), key=lambda row: -row[0])[:_MOST_CORRECTIONS]
        least = max(own[0][0] - _MOST_BEHIND, _LEAST_PROMISE)
        if best := [correction for value, correction in own if value > least]:
            kept.append(Site.of(best))
    return kept


def _head_start(correction: Correction) -> float:
    """What its best source adds to the network's log odds of an error."""
    starts = [_FOR_A_GUESS]
    for source, strength in correction.sources.items():
        if source is Source.EDIT:
            starts.append(strength)
        elif source in _HEAD_STARTS:
            starts.append(_HEAD_STARTS[source] + _HOMOPHONE_WEIGHT * strength * (source is Source.HOMOPHONE))
    return max(starts)


def _leaves_known_words(again: Rereading, ngrams: Ngrams) -> Bools:
    """Whether the corpora or JMdict have each token that a correction writes.

    The tokenizer can split any katakana into short words, so those must be known together.
    """
    tokens, chances = again.contexts.tokens, again.chances
    is_known = (chances.alone > 0) | ngrams.has(Counted.ENTRY, again.surfaces.key)
    sizes = [len(form.surface) * bool(KATAKANA.fullmatch(form.surface)) for form in tokens.forms]
    own = np.array(sizes)[tokens.form_ids]
    shorter = np.minimum(own, np.roll(own, 1))
    is_fragment = (shorter > 0) & (shorter < 3) & (chances.pair == 0)
    is_known &= ~is_fragment & ~np.roll(is_fragment, -1)
    changed = again.corrected.changed
    # Taking out whole tokens writes nothing.
    writes_nothing = np.array([not edit.new for edit in again.edits]) & (changed[:, 0] < changed[:, 2])
    return is_known[changed].all(axis=1) | (writes_nothing & ~is_fragment[changed[:, 2]])
