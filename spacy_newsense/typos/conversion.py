"""Wrong conversions: a word that suits the context better and sounds the same (意外, 以外) or nearly."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Keys, find
from ..text.context import Contexts, Trait
from ..text.kana import KANJI, KATAKANA, to_katakana
from ..text.tokens import Form
from .corrections import Correction, Source, is_unbroken, surface_of
from .ngrams import COLLOCATION_REACH, Ngrams, collocating
from .spellings import Spellings, index_keys
from .strings import Strings, lemmas_of, surfaces_of

_LEAST_ERROR = -5.0  # The network's log odds, below which no homophone is tried.
# A word's gain, with the network's log odds of an error counted so many times, must pass the least.
_ERROR_WEIGHT, _LEAST_PROMISE, _LEAST_NEAR_PROMISE = 1.3, 1.0, 9.0
_SPANS = ((0, 0), (0, 1), (-1, 0), (0, 2))  # Around a suspect token.
_SAME_READING, _SHARED_LETTERS = 3.0, 6.0  # Beside a gain, to rank the words of a suspect token.
_MOST_WEIGHED, _MOST_PROPOSED = 16, 4
_SPANS_AT_ONCE = 4096


class Converter:
    def __init__(self, contexts: Contexts, spellings: Spellings, ngrams: Ngrams) -> None:
        self._contexts, self._spellings, self._ngrams = contexts, spellings, ngrams

    @cached_property
    def _surfaces(self) -> Strings:
        return surfaces_of(self._contexts.tokens)

    @cached_property
    def _lemmas(self) -> Keys:
        return lemmas_of(self._contexts.tokens).key * collocating(self._contexts)

    def homophones(self) -> Iterator[Correction]:
        """For each token with kanji, alone and joined to the next: an input method may split a word."""
        contexts, tokens, spellings = self._contexts, self._contexts.tokens, self._spellings
        is_open = contexts.has(Trait.JAPANESE) & ~contexts.has(Trait.NAME)
        errors = contexts.expectations.error
        is_doubted, has_kanji = errors > _LEAST_ERROR, contexts.has(Trait.KANJI)
        alone = np.flatnonzero(has_kanji & is_open & is_doubted & ~contexts.has(Trait.NUMBER))
        begins = has_kanji[:-1] | (has_kanji[1:] & contexts.has(Trait.AFFIX)[:-1])
        paired = np.flatnonzero(begins & is_open[:-1] & is_open[1:] & (is_doubted[:-1] | is_doubted[1:]))
        firsts, lasts = np.concatenate([alone, paired]), np.concatenate([alone, paired + 1])
        if not len(firsts):
            return
        readings = Strings.of(list(map(reading_of, tokens.forms))).at(tokens.form_ids)
        surface, reading = (
            index_keys(each.at(firsts).then(each.at(lasts).only(firsts < lasts)).key)
            for each in (self._surfaces, readings)
        )
        has_own = (find(spellings.homophones.keys, surface) >= 0) | (
            find(spellings.only_variants, surface) >= 0
        )
        keys = np.where(has_own, surface, reading)
        for start in range(0, len(keys), _SPANS_AT_ONCE):
            spans, words = spellings.homophones.find(keys[start : start + _SPANS_AT_ONCE])
            is_other = index_keys(spellings.strings.key[words]) != surface[start + spans]
            spans, words = spans[is_other], words[is_other]
            if not len(spans):
                continue
            first, last = firsts[start + spans], lasts[start + spans]
            gains = self._gains(first, last, spans, words)
            promise = gains + _ERROR_WEIGHT * np.maximum(errors[first], errors[last])
            for row in np.flatnonzero((gains > 0) & (promise > _LEAST_PROMISE)).tolist():
                span, text = (int(first[row]), int(last[row])), spellings.texts[words[row]]
                if is_unbroken(tokens, *span) and not is_same_kanji(surface_of(tokens, *span), text):
                    yield Correction(*span, text, {Source.HOMOPHONE: float(gains[row])})

    def near_sounds(self, suspects: dict[int, float]) -> Iterator[Correction]:
        """For the tokens that the network would replace with another word, in any script.

        `suspects` has the log chance of that by position.
        """
        tokens, spellings = self._contexts.tokens, self._spellings
        spans, readings = [], []
        for position in suspects:
            for first, last in ((position + start, position + end) for start, end in _SPANS):
                if is_unbroken(tokens, first, last) and surface_of(tokens, first, last).isalpha():
                    reading = "".join(reading_of(tokens.form(each)) for each in range(first, last + 1))
                    if KATAKANA.fullmatch(reading):
                        spans.append((position, first, last))
                        readings.append(reading)
        if not spans:
            return
        owners, words = spellings.near(readings)
        positions, firsts, lasts = np.array(spans)[owners].T
        gains = self._gains(firsts, lasts, owners, words)
        is_same = spellings.readings[words] == index_keys(Strings.of(readings).key)[owners]
        ranks = gains + _SAME_READING * is_same
        ranked: dict[int, list[tuple[float, Correction]]] = {}
        order = np.argsort(-ranks, kind="stable")
        promise = gains + _ERROR_WEIGHT * self._contexts.expectations.error[positions]
        is_kept = (gains > 0) & (promise > np.where(is_same, _LEAST_PROMISE, _LEAST_NEAR_PROMISE))
        for row in order[is_kept[order]].tolist():
            own = ranked.setdefault(int(positions[row]), [])
            if len(own) < _MOST_WEIGHED:
                first, last, text = int(firsts[row]), int(lasts[row]), spellings.texts[words[row]]
                written, source = surface_of(tokens, first, last), Source.NEAR_SOUND
                if is_same[row]:
                    source = Source.HOMOPHONE
                shared = len({*written} & {*text}) / max(len(written), len(text))
                if text != written:
                    correction = Correction(
                        first,
                        last,
                        text,
                        {source: float(gains[row]), Source.RECONVERTED: suspects[positions[row]]},
                    )
                    own.append((ranks[row] + _SHARED_LETTERS * shared, correction))
        for own in ranked.values():
            yield from (each for _, each in sorted(own, key=lambda each: -each[0])[:_MOST_PROPOSED])

    def _gains(self, first: Ints, last: Ints, spans: Ints, words: Ints) -> Floats:
        """How much likelier the counts find each word than its span, which has up to three tokens."""
        contexts, spellings, ngrams = self._contexts, self._spellings, self._ngrams
        _, rows, span_of = np.unique(spans, return_index=True, return_inverse=True)
        first, last = first[rows], last[rows]
        # Two tokens on each side, and room for the longest span.
        places = np.minimum(first + np.arange(-2, 5)[:, None], len(contexts.tokens) - 1).clip(0)
        is_counted = (np.arange(5)[:, None] <= last - first + 1) | (
            (np.arange(5)[:, None] == last - first + 2) & (contexts.word[last + 1] != 0)
        )
        written = (ngrams.chances(self._surfaces.at(places)).log[2:] * is_counted).sum(axis=0)
        after = np.minimum(last + np.arange(3)[:, None], len(contexts.tokens) - 1)
        window = self._surfaces.at(np.vstack([places[:2], after])[:, span_of])
        window.key[2], window.scale[2] = spellings.strings.at(words)
        meant = ngrams.chances(window).log
        gains = meant[2] + meant[3] + meant[4] * (contexts.word[last + 1] != 0)[span_of] - written[span_of]

        among, reach = self._lemmas != 0, COLLOCATION_REACH
        left, right = contexts.around(first, among, reach), contexts.around(last, among, reach)
        neighbours = self._lemmas[np.hstack([left[:, :reach], right[:, reach:]])]
        # The written words come after the others, since one look-up is quicker than two.
        lemmas = np.concatenate([spellings.lemma_keys[words], self._lemmas[first]])
        suits = ngrams.association(lemmas, np.concatenate([neighbours[span_of], neighbours]))
        return (gains + suits[: len(words)] - suits[len(words) :][span_of]).round(4)


def reading_of(form: Form) -> str:
    return form.reading if KANJI.search(form.surface) else to_katakana(form.surface)


def is_same_kanji(one: str, other: str) -> bool:
    """Or some of them. Kanji in place of kana, or the reverse, is a matter of style: 子供, 子ども."""
    ones, others = ({*"".join(KANJI.findall(each))} for each in (one, other))
    return ones <= others or others <= ones
