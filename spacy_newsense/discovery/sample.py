"""A bounded sample of one word's uses, which merges across the shards of a corpus.

Uses in the same phrase or the same compound share one row, so that boilerplate counts once. A word keeps
the rows with the lowest hashes: a random sample, and yet the same however the corpus is cut. Unusual uses
are sampled apart from the others, so that a rare sense of a frequent word survives.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..annotations.reading import Reading, read
from ..arrays import Bools, Floats, Ints, Keys, groups_of, keys_of, logistic, mix
from ..model import Model
from ..novelty.unlisted import unlisted_log_odds
from ..senses.encoder import LENGTH
from ..senses.keys import MOST_SENSES
from ..senses.uses import COLUMNS, WORDS, describe
from ..text.context import Contexts, Trait
from ..text.neighbours import NEIGHBOURS, neighbours_of
from ..text.windows import windows_of
from .words import NO_UNIT, FiledUses, filed_uses, spellings_of

UNUSUAL_SCORE = 0.95
ROWS_KEPT = 150  # Of a word's unusual uses, and again of its others.
CHANCE_STEPS = 255

Rows = NDArray[Any]
_HASHES = 2.0**64
_OLD_SPELLINGS = keys_of(["つ", "つて", "つた", "たつ"])


def blank_rows(model: Model, count: int = 0) -> Rows:
    fields = [
        ("unusual", np.bool_),
        ("phrase", np.uint64),  # A hash of the compound, or else of the context words.
        ("variant", np.uint32),  # A hash of the rest. The use with the lowest stands for its phrase.
        ("repeats", np.uint32),
        ("doubtful", np.bool_),  # The tokenizer may well have mistaken it for this word.
        ("normalised", np.uint64),  # The key of Sudachi's normalised form.
        ("traits", np.uint16),
        ("score", np.float32),  # Its `new_sense_score`, or NaN.
        ("log_odds", np.float32),  # That it has a sense of the kind that is searched for. NaN likewise.
        ("unlisted", np.bool_),  # It fits none of the dictionary's senses.
        ("senses", np.uint8, MOST_SENSES),  # The chance of each by its number, in CHANCE_STEPS.
        ("generative", np.float32),  # The generative model's surprise. NaN likewise.
        ("fit", np.float32),  # How well the context network finds that the word fits.
        ("vector", np.int8, model.senses.labelled.centres.shape[1]),
        ("features", np.uint16, COLUMNS),
        ("neighbours", np.uint64, NEIGHBOURS),  # The context words, or 0 for any that is not filed.
        ("document", np.uint32),
        ("depth", np.int64),  # The characters of the document before the passage.
        ("passage", np.int64),
        ("start", np.uint16),
        ("end", np.uint16),
    ]
    return np.zeros(count, fields)


@dataclass(frozen=True, slots=True)
class Sample:
    entry: int  # JMdict's number, or 0.
    is_known: bool  # It has an entry, or the user has trained the model on it.
    spellings: Counter[str]  # The counts are all exact.
    unusual_uses: int
    rows: Rows  # Sorted by `unusual` and `phrase`.

    @property
    def uses(self) -> int:
        return self.spellings.total()

    @property
    def normalised(self) -> int:
        """The key of its commonest normalised form, by which the model counts words."""
        return Counter(self.rows["normalised"].tolist()).most_common(1)[0][0]

    @property
    def is_light(self) -> bool:
        return bool((self.rows["traits"] & Trait.TOPICAL.value == 0).mean() > 0.5)

    def merged(self, other: "Sample") -> "Sample":
        return Sample(
            self.entry,
            self.is_known or other.is_known,
            self.spellings + other.spellings,
            self.unusual_uses + other.unusual_uses,
            _trimmed(np.concatenate([self.rows, other.rows], dtype=self.rows.dtype)),
        )

    def phrases(self) -> Floats:
        """How many distinct phrases of the corpus each row stands for."""
        weights = np.ones(len(self.rows))
        for part, _ in self._parts():
            if part.sum() == ROWS_KEPT:
                # The k lowest of n uniform hashes reach about k/n of the way.
                weights[part] = _HASHES / float(self.rows["phrase"][part].max())
        return weights

    def occurrences(self) -> Ints:
        """How many of the word's uses each row stands for. They add up to `uses`."""
        counts = self.rows["repeats"].astype(np.int64)
        for part, total in self._parts():
            scaled = counts[part].cumsum() * total // max(counts[part].sum(), 1)
            counts[part] = np.diff(scaled, prepend=0)
        return counts

    def weights(self, documents: Ints) -> Floats:
        """Each row's part in the evidence. A document's n phrases count as the root of n."""
        phrases = self.phrases() * ~self.rows["doubtful"]
        in_document = np.bincount(documents, phrases)[documents]
        return phrases / np.sqrt(np.maximum(in_document, 1))

    def _parts(self) -> list[tuple[Bools, int]]:
        unusual = self.rows["unusual"]
        return [(unusual, self.unusual_uses), (~unusual, self.uses - self.unusual_uses)]


def vectors_of(rows: Rows) -> Floats:
    """Each about 1 long."""
    return rows["vector"] / LENGTH


def chances_of(rows: Rows, added: float = 0.0) -> Floats:
    """That each use has a new sense, with something `added` to its log odds. 0 where it has no score."""
    return np.nan_to_num(logistic(rows["log_odds"].astype(np.float64) + added))


def samples_of(model: Model, whole: Contexts, *, unlisted: bool) -> dict[int, Sample]:
    """By word. A row's `passage` is the number of its text."""
    parts, samples = [], {}
    spellings: dict[int, Counter[str]] = defaultdict(Counter)
    for window in windows_of(whole):
        contexts = whole.only(window.positions)
        reading = read(model, contexts)
        uses = filed_uses(contexts, reading, model.senses.inventory, window.is_own)
        rows = blank_rows(model, len(uses.head))
        _fill_in_description(rows, model, contexts, reading, uses)
        _fill_in_scores(rows, model, reading, uses, unlisted=unlisted)
        _fill_in_place(rows, contexts, uses)
        for word, spelling, count in spellings_of(contexts, uses):
            spellings[word][spelling] += count
        parts.append((rows, uses.word, uses.entry, uses.unit))
    rows, words, entries, units = map(np.concatenate, zip(*parts, strict=True))
    for own in groups_of(words):
        word, entry = int(words[own[0]]), int(entries[own[0]])
        is_known, unusual = bool(units[own].max() != NO_UNIT), int(rows["unusual"][own].sum())
        samples[word] = Sample(entry, is_known, spellings[word], unusual, _trimmed(rows[own]))
    return samples


def _fill_in_description(
    rows: Rows, model: Model, contexts: Contexts, reading: Reading, uses: FiledUses
) -> None:
    is_read = uses.unit != NO_UNIT
    units, unread = uses.unit[is_read], uses.head[~is_read]
    rows["features"][is_read], rows["vector"][is_read] = reading.uses.features[units], reading.vectors[units]
    others = describe(contexts, unread, unread, unread)
    rows["features"][~is_read] = others.features
    rows["vector"][~is_read] = model.senses.encoder.encode(others, model.lexicon.vectors)
    words = np.zeros(len(contexts.tokens), dtype=np.uint64)
    words[uses.head] = uses.word
    rows["neighbours"] = words[neighbours_of(contexts, uses.head)]
    rows["normalised"], rows["traits"] = contexts.word[uses.head], contexts.traits[uses.head]
    rows["fit"] = contexts.expectations.fit[uses.head]


def _fill_in_scores(rows: Rows, model: Model, reading: Reading, uses: FiledUses, *, unlisted: bool) -> None:
    novelty, scores = model.novelty, reading.scores
    new = np.where(reading.in_idiom, np.nan, scores.log_odds)
    beyond_listed = unlisted_log_odds(novelty, model.senses, reading.choices, reading.features, new)
    is_unlisted = uses.of_units(novelty.score_of(beyond_listed)) >= UNUSUAL_SCORE
    rows["score"], rows["generative"] = uses.of_units(scores.score), uses.of_units(scores.generative)
    rows["log_odds"] = uses.of_units(beyond_listed if unlisted else new)
    rows["unusual"] = is_unlisted if unlisted else uses.of_units(novelty.score_of(new)) >= UNUSUAL_SCORE
    rows["unlisted"] = is_unlisted | (uses.entry == 0)
    rows["senses"] = np.rint(uses.senses * CHANCE_STEPS)


def _fill_in_place(rows: Rows, contexts: Contexts, uses: FiledUses) -> None:
    tokens = contexts.tokens
    lengths = np.array([len(form.surface) for form in tokens.forms])[tokens.form_ids]
    rows["doubtful"] = _doubtful(contexts, uses.head, lengths) & (uses.first == uses.last)
    context = mix(uses.word, *rows["features"][:, WORDS].T, 0)
    rows["phrase"] = _phrases(contexts, uses, context)
    variant = mix(context, contexts.surface[uses.head], rows["score"].view(np.uint32), 0)
    rows["variant"] = variant >> np.uint64(32)
    rows["repeats"] = 1
    rows["passage"] = tokens.text_of(uses.head)
    rows["start"], rows["end"] = tokens.starts[uses.first], tokens.starts[uses.last] + lengths[uses.last]


def _doubtful(contexts: Contexts, positions: Ints, lengths: Ints) -> Bools:
    """What Sudachi makes of words that it lacks, and of the old spelling of っ (当たつて).

    That is a scrap of kana, or a lone kanji that is read as an adjective or stands beside another.
    """
    content = contexts.has(Trait.CONTENT)
    has_kanji = contexts.has(Trait.KANJI)
    scrap = ~has_kanji & (lengths <= np.where(contexts.has(Trait.HIRAGANA), 2, 1))
    lone_kanji = has_kanji & content & (lengths == 1)
    old_spelling = np.isin(contexts.surface, _OLD_SPELLINGS)
    before, after = contexts.beside(positions, -1), contexts.beside(positions, 1)
    broken = contexts.has(Trait.ADJECTIVE)[positions] | lone_kanji[before] | lone_kanji[after]
    return (
        scrap[positions]
        | (lone_kanji[positions] & broken)
        | old_spelling[after]
        | old_spelling[contexts.beside(positions, 2)]
    )


def _phrases(contexts: Contexts, uses: FiledUses, context: Keys) -> Keys:
    nominal = contexts.has(Trait.NOUN | Trait.AFFIX) & contexts.has(Trait.JAPANESE)
    # All numbers count as one word.
    part = np.where(contexts.has(Trait.NUMBER), contexts.tag, np.where(nominal, contexts.word, 0))
    before, after = part[contexts.beside(uses.first, -1)], part[contexts.beside(uses.last, 1)]
    in_compound = nominal[uses.head] & ((before > 0) | (after > 0))
    return np.where(in_compound, mix(uses.word, before, after, 0), context)


def _trimmed(rows: Rows) -> Rows:
    if len(rows) == 1:
        return rows
    order = np.lexsort((rows["variant"], rows["phrase"], rows["unusual"]))
    unusual, phrase = rows["unusual"][order], rows["phrase"][order]
    firsts = np.flatnonzero(np.append(True, (phrase[1:] != phrase[:-1]) | (unusual[1:] != unusual[:-1])))
    place_in_part = np.arange(len(firsts)) - unusual[firsts].searchsorted(unusual[firsts])
    kept = place_in_part < ROWS_KEPT
    trimmed = rows[order[firsts[kept]]]
    trimmed["repeats"] = np.add.reduceat(rows["repeats"][order], firsts)[kept]
    return trimmed
