"""Sets the matches in indexed sentences beside the index."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from spacy_newsense.arrays import Bools, Ints, is_new
from spacy_newsense.entries import Kind
from spacy_newsense.entries.inflection import Ending
from spacy_newsense.entries.matching import Matches, is_listed_so, matches_in
from spacy_newsense.entries.morphemes import Morphemes, Script, WordClass
from spacy_newsense.entries.table import FIRST_READING, EntryTable, Usage
from spacy_newsense.text.tokenizer import tokenize

from .index import Sentence
from .labels import Place, verdicts

_LONGEST_SENTENCE = 2**12
_ENTRY_NUMBERS = 2**24
_KNOWN_SHARE = 0.1  # Of its matches: the indexers knew an entry that they gave as often as this.


class Label(IntEnum):
    UNKNOWN = -1
    NO = 0
    YES = 1


class Indexed:
    """Some sentences, with their morphemes and all their matches."""

    def __init__(self, sentences: list[Sentence], table: EntryTable) -> None:
        self.sentences, self._table = sentences, table
        tokens = tokenize(sentence.text for sentence in sentences)
        self.text = Morphemes(tokens)
        self.matches = matches_in(self.text, table)
        self.sentence: Ints = tokens.text_of(self.text.position)
        words = [(number, word) for number, sentence in enumerate(sentences) for word in sentence.words]
        starts, ends = np.array(
            [(word.start, word.end) for _, word in words]
        ).T + _LONGEST_SENTENCE * np.array([number for number, _ in words])
        offsets = self.sentence * _LONGEST_SENTENCE + self.text.start
        word = starts.searchsorted(offsets, "right") - 1
        # The indexed word in which each morpheme starts, or -1.
        self._word = np.where((offsets < ends[word]) & (self.text.tag != 0), word, -1)
        self._answers = [
            place * _ENTRY_NUMBERS + entry for place, (_, word) in enumerate(words) for entry in word.entries
        ]
        self._words = len(words)

    def is_right(self, matches: Matches) -> Bools:
        """Whether each match is the entry that the index gives there."""
        word = self._word[matches.first]
        is_answer = np.isin(word * _ENTRY_NUMBERS + self._table.numbers[matches.entry], self._answers)
        return is_answer & (word == self._word[matches.last])

    def is_right_ending(self) -> Bools:
        """Of all the matches. The index lists no endings, so each is the entry that is named after it."""
        matches, text = self.matches, self.text
        listed, word = self._table.listed(matches.row), self._word[matches.first]
        is_ending = (matches.first == matches.last) & (word >= 0) & (word == self._word[matches.first - 1])
        is_ending &= text.word_class[matches.first] == WordClass.FUNCTION
        is_named = is_ending & (listed["usage"] == Usage.ONLY_KANA) & (listed["form"] == FIRST_READING)
        is_surface, is_lemma = (matches.ways >> each & 1 == 1 for each in (Ending.SURFACE, Ending.LEMMA))
        # たら has an entry of its own, but the な of 静かな is だ and no particle.
        is_long = text.end[matches.first] - text.start[matches.first] > 1
        rank = is_named * np.select([is_surface & is_long, is_lemma, is_surface], [3, 2, 1], 0)
        best = np.zeros(len(text), dtype=rank.dtype)
        np.maximum.at(best, matches.first, rank)
        return (rank > 0) & (rank == best[matches.first])

    def verdicts(self, matches: Matches) -> NDArray[np.str_]:
        """Ours, or an empty string."""
        known = verdicts()
        numbers = np.array([sentence.number for sentence in self.sentences])[self.sentence[matches.first]]
        places = (
            numbers,
            self.text.start[matches.first],
            self.text.end[matches.last],
            self._table.numbers[matches.entry],
        )
        return np.array(
            [known.get(Place(*place), "") for place in zip(*(each.tolist() for each in places), strict=True)],
            dtype=np.str_,
        )

    def unit_labels(self, best: Matches, uses: Ints) -> Ints:
        """Whether spans of several morphemes are one entry. `uses` counts each entry in the index."""
        right = self.is_right(self.matches)
        answers = self.matches.first[right], self.matches.last[right]
        # Where each indexed word's own entry starts and ends, without its endings. Else the whole word.
        firsts, lasts = np.zeros(self._words + 1, dtype=np.intp), np.full(self._words + 1, len(self.text))
        firsts[self._word[answers[0]]], lasts[self._word[answers[0]]] = answers
        first_word, last_word = self._word[best.first], self._word[best.last]
        is_one_word = first_word == last_word
        is_inside = is_one_word & (best.first >= firsts[first_word]) & (best.last <= lasts[first_word])
        is_ending = is_one_word & (best.first > lasts[first_word])
        cuts = ((first_word >= 0) & (self._word[best.first - 1] == first_word)) | (
            (last_word >= 0) & (self._word[best.last + 1] == last_word) & (best.last < lasts[last_word])
        )
        listed = self._table.listed(best.row)
        is_plain = is_listed_so(best, listed)
        is_phrase = np.isin(listed["kind"], [Kind.COMPOUND, Kind.EXPRESSION]) | (listed["is_one_token"] > 0)
        is_spelt = best.script & (Script.KANJI | Script.KATAKANA).value != 0
        is_seldom_used = uses[best.entry] < _KNOWN_SHARE * np.bincount(best.entry)[best.entry]
        # The indexers passed over many compounds and expressions, and all that JMdict has added since.
        is_passed_over = is_seldom_used & is_spelt & (is_phrase | (is_plain & (listed["kind"] == Kind.WORD)))
        is_reworded = (best.departure > 0) & (listed["kind"] == Kind.EXPRESSION)
        is_auxiliary = self._table.senses[self._table.sense_ids[best.row], WordClass.FUNCTION] != 0
        labels = np.where(
            is_inside | (~cuts & ~is_one_word & (is_passed_over | is_reworded)), Label.UNKNOWN, Label.NO
        )
        # The index does not list endings, such as ている and ません.
        labels[is_ending & is_plain & is_auxiliary & (listed["usage"] == Usage.ONLY_KANA)] = Label.YES
        labels[np.isin(best.first * len(self.text) + best.last, answers[0] * len(self.text) + answers[1])] = (
            Label.YES
        )
        return labels


def best_of_longer(matches: Matches) -> Ints:
    """The first match of each span of several morphemes."""
    return (is_new(matches.first, matches.last) & (matches.first < matches.last)).nonzero()[0]
