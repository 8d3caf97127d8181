"""Non-words and broken set phrases: JMdict's spellings with one kanji swapped for another of its sound."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Ints, Keys, expand_ranges, keys_of, mix, places_in
from ..text.context import Contexts, Trait
from ..text.kana import HIRAGANA
from ..text.lexicon import short_keys
from ..text.tokens import Tokens
from .corrections import Correction, Ground, adjoins, surface_of
from .ngrams import KeyFilter, pair_keys, surface_keys

LONGEST_STEM = 8
FIRST_KANJI, KANJI_COUNT = 0x4E00, 0x5200
_REPEAT_MARK = ord("々")
_MULTIPLIERS = keys_of([f"letter {place}" for place in range(LONGEST_STEM)]) | np.uint64(1)
# Each length of a stem, with each place in it.
_LASTS, _BLANKS = (each[1:] for each in np.tril_indices(LONGEST_STEM))
_KNOWN_BAND = 3
_LONG_STEM = 4
LONG_PHRASE = 2 + _LONG_STEM / 2  # The least strength of an idiom or a common word with a long stem.
_PLAIN_BELOW = -2.0  # Of the log odds of an error.
_STARTS_AT_ONCE = 8192


def blanked_keys(sums: Keys, letters: Ints, places: Ints, sounds: Ints) -> Ints:
    """Of stems in which the letter at one place is known only by its sound."""
    return short_keys(mix(sums - letters.astype(np.uint64) * _MULTIPLIERS[places], places, sounds, 0))


def running_sums(letters: Ints) -> Keys:
    """A key for each beginning of each row of code points. Shape (n, LONGEST_STEM), both."""
    return (letters.astype(np.uint64) * _MULTIPLIERS).cumsum(axis=1)


def is_kanji(letters: Ints) -> Bools:
    return (letters >= FIRST_KANJI) & (letters < FIRST_KANJI + KANJI_COUNT)


@dataclass(frozen=True)
class Misspellings:
    """A *stem* is a spelling from its first kanji to its last, so that inflection does not matter."""

    irregular: dict[str, str]  # JMdict's own misspellings, and the right form of each.
    sounds: Ints  # (KANJI_COUNT, 2) The numbers of each kanji's commonest readings, or 0.
    keys: Ints  # Sorted `blanked_keys`.
    letters: Ints  # Beside `keys`: the code point that belongs in the blank.
    strengths: Ints  # Beside `keys`: higher for a common word or an idiom.

    def corrections(self, contexts: Contexts, seen: KeyFilter) -> list[Correction]:
        tokens = contexts.tokens
        surfaces = [form.surface or "\n" for form in tokens.forms]
        found = list(self._listed(tokens))
        text = "".join(map(surfaces.__getitem__, tokens.form_ids.tolist())) + "\n" * LONGEST_STEM
        letters = np.frombuffer(text.encode("utf-32-le", "replace"), dtype="<i4")
        sizes = np.array(list(map(len, surfaces)))[tokens.form_ids]
        ends = sizes.cumsum()
        starts = ends - sizes
        # A stem ends with a token, or where a token goes on in kana.
        is_han = is_kanji(letters) | (letters == _REPEAT_MARK)
        can_end = np.append(~is_han[1:], True)
        can_end[ends - 1] = True
        can_end &= is_han
        positions = np.flatnonzero(
            is_kanji(letters[starts]) & ~contexts.has(Trait.NUMBER) | (letters[starts] == ord("一"))
        )
        # Only a stem that goes beyond a known word can be broken.
        known_sizes = sizes * (contexts.expectations.band >= _KNOWN_BAND)
        for chunk in range(0, len(positions), _STARTS_AT_ONCE):
            firsts = positions[chunk : chunk + _STARTS_AT_ONCE]
            places = starts[firsts, None] + np.arange(LONGEST_STEM)
            lasts = can_end[places] & (np.arange(LONGEST_STEM) >= known_sizes[firsts, None])
            for row, last, blank, number in self._matches(letters[places], lasts):
                first = int(firsts[row])
                stem = text[starts[first] : starts[first] + last + 1]
                until, at = ends.searchsorted(starts[first] + np.array([last, blank]), "right").tolist()
                letter = chr(self.letters[number])
                # The keys are short, and now and then match by chance.
                [is_real] = seen.has(surface_keys([stem[:blank] + letter + stem[blank + 1 :]]))
                if is_real and not _is_attested(contexts, stem, first, until, seen):
                    # A word that the tokenizer split is shown whole.
                    left, right = (first, until) if len(stem) == 2 else (at, at)
                    cut = int(starts[first] + blank - starts[left])
                    written = surface_of(tokens, left, right)
                    meant = written[:cut] + letter + written[cut + 1 :]
                    strength = self.strengths[number] + min(len(stem), _LONG_STEM) / 2
                    found.append(Correction(left, right, meant, {Ground.SET_PHRASE: strength}))
        return found

    def _listed(self, tokens: Tokens) -> Iterator[Correction]:
        """The tokenizer splits many a misspelling, so runs of tokens are looked up too."""
        may_begin = np.array([form.surface in self._beginnings for form in tokens.forms])
        for first in np.flatnonzero(may_begin[tokens.form_ids]).tolist():
            last, text = first, tokens.form(first).surface
            while text in self._beginnings:
                if text in self.irregular:
                    yield Correction(first, last, self.irregular[text], {Ground.IRREGULAR: 1.0})
                if not adjoins(tokens, last):
                    break
                last += 1
                text += tokens.form(last).surface

    @cached_property
    def _beginnings(self) -> frozenset[str]:
        # One kana begins too much, and is a particle far more often.
        cuts = (text[:end] for text in self.irregular for end in range(1, len(text) + 1))
        return frozenset(text for text in cuts if len(text) > 1 or not HIRAGANA.match(text))

    def _matches(self, letters: Ints, lasts: Bools) -> list[list[int]]:
        """The row, the stem's last place, the blank's place and the index in `keys` of each match."""
        rows, pairs = (lasts[:, _LASTS] & is_kanji(letters)[:, _BLANKS]).nonzero()
        last, blank = _LASTS[pairs], _BLANKS[pairs]
        written = letters[rows, blank]
        sounds = self.sounds[written - FIRST_KANJI]
        sums = running_sums(letters)[rows, last]
        keys = blanked_keys(sums.repeat(2), written.repeat(2), blank.repeat(2), sounds.ravel())
        starts = places_in(self.keys, keys)
        hits = np.flatnonzero(self.keys.take(starts, mode="clip") == keys)
        if not len(hits):
            return []
        which, numbers = expand_ranges(starts[hits], self.keys.searchsorted(keys[hits], "right"))
        which = hits[which] // 2
        matches = np.column_stack([rows[which], last[which], blank[which], numbers])
        # A stem that matches itself is right, whatever else it resembles.
        stems = rows[which] * LONGEST_STEM + last[which]
        return matches[~np.isin(stems, stems[self.letters[numbers] == written[which]])].tolist()


def _is_attested(contexts: Contexts, stem: str, first: int, last: int, seen: KeyFilter) -> bool:
    tokens = contexts.tokens
    if not all(adjoins(tokens, position) for position in range(first, last)):
        return True
    keys = surface_keys([stem, tokens.form(first).surface, tokens.form(last).surface])
    in_dictionary, in_corpora = seen.has(np.concatenate([keys[:1], pair_keys(keys[1:2], keys[2:])]))
    # The corpora have common misspellings too, so they vouch only for what the network finds plain.
    is_plain = contexts.expectations.error[first : last + 1].max() < _PLAIN_BELOW
    return bool(in_dictionary or (in_corpora and is_plain and len(stem) <= 3 and last == first + 1))
