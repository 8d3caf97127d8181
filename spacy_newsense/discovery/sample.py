"""A bounded sample of one word's uses, which merges across the shards of a corpus.

Uses in the same phrase or the same compound share one row, so that boilerplate counts once. A word keeps
the rows with the lowest hashes: a random sample, and yet the same however the corpus is cut. Unusual uses
are sampled apart from the others, so that a rare sense of a frequent word survives.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints, Keys, groups_of, keys_of, logistic, mix
from ..novelty.judge import Scores
from ..text.context import Contexts, Trait
from ..text.neighbours import NEIGHBOURS, neighbours_of
from ..text.network import in_steps

UNUSUAL_SCORE = 0.95
ROWS_KEPT = 150  # Of a word's unusual uses, and again of its others.
EXPECTED_DIMENSIONS = 96

Rows = NDArray[Any]
_ROW = np.dtype(
    [
        ("unusual", np.bool_),
        ("phrase", np.uint64),  # A hash of the compound, or else of the context words.
        ("variant", np.uint32),  # A hash of the rest. The use with the lowest stands for its phrase.
        ("repeats", np.uint32),
        ("doubtful", np.bool_),  # The tokenizer may well have mistaken it for this word.
        ("score", np.float32),  # NaN where the model gives none.
        ("log_odds", np.float32),  # That it has a new sense. NaN likewise.
        ("misfit", np.float32),  # The log odds that the context is another word's. NaN likewise.
        ("fit", np.float32),  # How well the context network finds that the word fits.
        ("context", np.uint16, NEIGHBOURS),  # Rows of word vectors.
        ("expected", np.int8, EXPECTED_DIMENSIONS),  # What the context network expects there.
        ("document", np.uint32),
        ("depth", np.int64),  # The characters of the document before the passage.
        ("passage", np.int64),
        ("start", np.uint16),
        ("end", np.uint16),
    ]
)
_HASHES = 2.0**64
_OLD_SPELLINGS = keys_of(["つ", "つて", "つた", "たつ"])


@dataclass(frozen=True, slots=True)
class Sample:
    uses: int  # Both counts are exact.
    unusual_uses: int
    rows: Rows  # Sorted by `unusual` and `phrase`.

    def merged(self, other: "Sample") -> "Sample":
        rows = _trimmed(np.concatenate([self.rows, other.rows], dtype=_ROW))
        return Sample(self.uses + other.uses, self.unusual_uses + other.unusual_uses, rows)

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


NO_USES = Sample(0, 0, np.zeros(0, _ROW))


def chances_of(rows: Rows, support: float = 0.0) -> Floats:
    """That each use has a new sense, with `support` added to its log-odds. 0 where it has no score."""
    return np.nan_to_num(logistic(rows["log_odds"].astype(np.float64) + support))


def samples_of(contexts: Contexts, positions: Ints, scores: Scores) -> dict[str, Sample]:
    """By normalised form. A row's `passage` is the number of its text."""
    tokens = contexts.tokens
    lengths = np.array([len(form.surface) for form in tokens.forms])[tokens.form_ids]
    rows = np.zeros(len(positions), _ROW)
    rows["score"], rows["log_odds"] = scores.score, scores.log_odds
    rows["misfit"] = scores.generative
    rows["unusual"] = scores.score >= UNUSUAL_SCORE
    rows["doubtful"] = _doubtful(contexts, positions, lengths)
    rows["context"] = contexts.row[neighbours_of(contexts, positions)]
    rows["fit"] = contexts.expectations.fit[positions]
    rows["expected"] = in_steps(contexts.expectations.expected[positions])
    context = mix(contexts.word[positions], *rows["context"].T, 0)
    rows["phrase"] = _phrases(contexts, positions, context)
    variant = mix(context, contexts.surface[positions], rows["score"].view(np.uint32), 0)
    rows["variant"] = variant >> np.uint64(32)
    rows["repeats"] = 1
    rows["passage"] = tokens.text_of(positions)
    rows["start"] = tokens.starts[positions]
    rows["end"] = tokens.starts[positions] + lengths[positions]
    return {
        tokens.form(positions[own[0]]).norm: Sample(
            len(own), int(rows["unusual"][own].sum()), _trimmed(rows[own])
        )
        for own in groups_of(contexts.word[positions])
    }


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


def _phrases(contexts: Contexts, positions: Ints, context: Keys) -> Keys:
    nominal = contexts.has(Trait.NOUN | Trait.AFFIX) & contexts.has(Trait.JAPANESE)
    # All numbers count as one word.
    part = np.where(contexts.has(Trait.NUMBER), contexts.tag, np.where(nominal, contexts.word, 0))
    before, after = part[contexts.beside(positions, -1)], part[contexts.beside(positions, 1)]
    in_compound = nominal[positions] & ((before > 0) | (after > 0))
    return np.where(in_compound, mix(contexts.word[positions], before, after, 0), context)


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
