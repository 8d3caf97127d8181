"""Artificial errors that the network has not learnt: misspellings, broken phrases, stray letters."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise
from random import Random

from spacy_newsense.text.kana import HIRAGANA
from spacy_newsense.text.tokens import Form
from spacy_newsense.typos.misspellings import FIRST_KANJI, LONGEST_STEM, Misspellings
from spacy_newsense.typos.stray_letters import LOOK_ALIKES, ROWS, VOWELS

from .mistakes import KnownError

_KANJI = re.compile("[\u4e00-\u9fff]")
_TWO_KANJI = re.compile("(?<![\u4e00-\u9fff])[\u4e00-\u9fff]{2}(?![\u4e00-\u9fff])")
_ONE_SCRIPT = re.compile("[ァ-ヺー]{3,}|[\u4e00-\u9fff]{2}")
_KEYS = {
    kana: key + vowel
    for key, row in ROWS.items()
    for kana, vowel in zip(row, VOWELS, strict=False)
    if kana not in VOWELS
}
_MOST_OF_A_WORD = 2
_WORD_WEIGHT = 3000
_ENDINGS = ("。", "ということだ。", "とも言える。", "というわけです。", "と思った。")


class Breaker:
    def __init__(
        self, lists: Misspellings, counts: Counter[Form], phrases: frozenset[str], random: Random
    ) -> None:
        self._sounds, self._phrases, self._random = lists.sounds, phrases, random
        self._misspelt = {right: wrong for wrong, right in lists.irregular.items()}
        self._sorted_phrases = sorted(phrases)
        self._uses: Counter[str] = Counter()
        self._words: Counter[str] = Counter()
        for form, count in counts.items():
            self._words[form.surface] += count
            self._uses.update(dict.fromkeys(_KANJI.findall(form.surface), count))
        self._by_sound = defaultdict(list)
        for kanji in self._uses:
            self._by_sound[self._sound(kanji)].append(kanji)

    def errors(self, texts: Sequence[str], count: int) -> Iterator[KnownError]:
        """Of each sort in turn, and each word only a few times."""
        sorts = [*(self._listed, self._in_phrase, self._in_word) * 2, self._look_alike, self._romaji]
        yield from self._planted(texts, count // 3)
        shuffled, made = self._random.sample(texts, len(texts)), Counter[str]()
        remaining = cycle(shuffled)
        for sort in islice(cycle(sorts), count - count // 3):
            for text in islice(remaining, 50):
                options = [each for each in sort(text) if each[2] and made[each[1]] < _MOST_OF_A_WORD]
                if options:
                    start, right, wrong = self._random.choice(options)
                    made[right] += 1
                    written = text[:start] + wrong + text[start + len(right) :]
                    yield KnownError(written, text, start, start + len(wrong))
                    break

    def _planted(self, texts: Sequence[str], count: int) -> Iterator[KnownError]:
        """Most idioms are too rare for the text to have them, and the network knows them no better."""
        openings = [text[: text.index("、") + 1] for text in texts if "、" in text] or [""]
        for phrase in self._random.sample(self._sorted_phrases, min(count, len(self._sorted_phrases))):
            if wrong := self._swapped(phrase):
                before, after = self._random.choice(openings), self._random.choice(_ENDINGS)
                yield KnownError(
                    before + wrong + after, before + phrase + after, len(before), len(before + wrong)
                )

    def _listed(self, text: str) -> Iterator[tuple[int, str, str]]:
        return ((start, part, self._misspelt[part]) for start, part in _parts(text) if part in self._misspelt)

    def _in_phrase(self, text: str) -> Iterator[tuple[int, str, str]]:
        return ((start, part, self._swapped(part)) for start, part in _parts(text) if part in self._phrases)

    def _in_word(self, text: str) -> Iterator[tuple[int, str, str]]:
        return ((each.start(), each[0], self._swapped(each[0])) for each in _TWO_KANJI.finditer(text))

    def _look_alike(self, text: str) -> Iterator[tuple[int, str, str]]:
        for word in _ONE_SCRIPT.finditer(text):
            for place, letter in enumerate(word[0]):
                if letter in LOOK_ALIKES and word[0] in self._words:
                    yield word.start(), word[0], word[0][:place] + LOOK_ALIKES[letter] + word[0][place + 1 :]

    def _romaji(self, text: str) -> Iterator[tuple[int, str, str]]:
        """A kana after another loses its vowel, or its key is parted from it."""
        for start, (before, kana) in enumerate(pairwise(text)):
            if HIRAGANA.match(before) and (keys := _KEYS.get(kana)):
                yield start, before + kana, before + self._random.choice([keys[0], keys[0], keys])

    def _swapped(self, word: str) -> str:
        """With one kanji changed for another of its sound. Empty if there is none."""
        kanji = self._random.choice(list(_KANJI.finditer(word)))
        sound = self._sound(kanji[0])
        others = [each for each in self._by_sound[sound] if each != kanji[0]]
        if not (sound and others):
            return ""
        before, after = word[: kanji.start()], word[kanji.end() :]
        # An input method offers whole words, so a kanji that makes one with its neighbour is likelier.
        pairs = [
            [pair for pair in (before[-1:] + each, each + after[:1]) if len(pair) == 2] for each in others
        ]
        weights = [
            (self._uses[each] + _WORD_WEIGHT * sum(map(self._words.__getitem__, own))) ** 0.5
            for each, own in zip(others, pairs, strict=True)
        ]
        return before + self._random.choices(others, weights)[0] + after

    def _sound(self, kanji: str) -> int:
        return int(self._sounds[ord(kanji) - FIRST_KANJI, 0])


def _parts(text: str) -> Iterator[tuple[int, str]]:
    for start in range(len(text)):
        for end in range(start + 2, min(start + LONGEST_STEM, len(text)) + 1):
            yield start, text[start:end]
