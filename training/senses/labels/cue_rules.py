"""Model-written shares and cues for the senses of common words, and what they say of a usage.

A row of `cues/*.tsv` holds a normalised form, a sense, its first gloss, its share in percent of the uses
that show no cue, and cues with spaces between them:

    被害         this word, or one with a similar vector, stands near
    て_ない      a regular expression on the text, where _ is the word, 0 a number and ~ a short gap
    N_  _N  V_   a noun, or a verb or adjective, directly before or after
    =挙げる      the token's lemma, its reading, or a level of its tag
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Floats, Ints, keys_of
from spacy_newsense.senses.features import CONTENT, PLACES
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.lexicon import VECTOR_LENGTH
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Form

from ..dictionary import Dictionary, SenseId

FOLDER = Path(__file__).parent / "cues"

# Strengths are logits. A cue must be able to outweigh a share of 0.
_FORM, _PHRASE, _WORD, _NEIGHBOUR = 6.0, 6.0, 10.0, 5.0
_MOST_FOR_RARITY = 5.0  # Of two phrases that match, the one that matches fewer uses is the more specific.
_BY_DISTANCE = np.array([1.0, 0.65, 0.4, 0.25, 0.85, 0.5, 0.3, 0.25])  # L1 to L4, and R1 to R4.
_LEAST_SHARE, _UNLISTED_SHARE = 0.8, 0.4
_NEIGHBOURS = {
    "N_": ("-1", ("名詞", "接尾辞-名詞的")),
    "_N": ("+1", ("名詞",)),
    "V_": ("-1", ("動詞", "形容詞", "助動詞")),
}
_TEXT_REACH = 7
_GAP = r"[^。、_\n]{0,6}?"


class SenseCues(NamedTuple):
    sense: SenseId
    share: float
    cues: list[str]


def read_cues(dictionary: Dictionary, folder: Path = FOLDER) -> dict[str, list[SenseCues]]:
    """By word. Rows whose sense this release of the dictionary lacks are left out."""
    by_word = defaultdict(list)
    for path in sorted(folder.glob("*.tsv")):
        for line in path.read_text(encoding="utf-8").splitlines():
            word, label, gloss, share, *cues = line.split("\t")
            name, _, number = label.rpartition("#")
            if sense := dictionary.glossed(name, gloss, int(number)):
                by_word[word].append(SenseCues(sense, float(share), " ".join(cues).split()))
    return dict(by_word)


def cued_priors(rows: list[SenseCues], senses: list[SenseId], forms: Sequence[Form], fit: Floats) -> Floats:
    """Logits of shape (forms, senses), in which the shares replace the dictionary's own hints."""
    logits = np.minimum(fit - fit.max(axis=1, keepdims=True), 0) + np.log(_UNLISTED_SHARE)
    for row in (row for row in rows if row.sense in senses):
        column = senses.index(row.sense)
        wanted = {cue[1:] for cue in row.cues if cue.startswith("=")}
        named = [not wanted.isdisjoint((form.lemma, form.reading, *form.tag.split("-"))) for form in forms]
        # A share already allows for the word's usual form, so only a worse fit than that one's counts.
        worse = np.minimum(fit[:, column] - fit[0, column], 0)
        logits[:, column] = np.log(max(row.share, _LEAST_SHARE)) + np.where(named, _FORM, worse)
    return logits


def cue_hints(rows: list[SenseCues], senses: list[SenseId], contexts: Contexts, places: Ints) -> Floats:
    """The strongest cue for each sense, as logits of shape (usages, senses)."""
    hints = np.zeros((len(places), len(senses)))
    text, line_ends = _as_lines(contexts, places[:, 0])
    for row in (row for row in rows if row.sense in senses):
        hint = hints[:, senses.index(row.sense)]
        if words := [cue for cue in row.cues if "_" not in cue and not cue.startswith("=")]:
            np.maximum(hint, _word_hints(words, contexts, places[:, CONTENT]), out=hint)
        for cue in row.cues:
            if cue in _NEIGHBOURS:
                place, tags = _NEIGHBOURS[cue]
                fits = np.array([form.tag.startswith(tags) for form in contexts.tokens.forms])
                beside = contexts.tokens.form_ids[places[:, PLACES.index(place)]]
                np.maximum(hint, _NEIGHBOUR * fits[beside], out=hint)
            elif "_" in cue:
                starts = [each.start() for each in re.finditer(cue.replace("~", _GAP), text)]
                shown = line_ends.searchsorted(starts, side="right")
                rarity = min(1.5 * np.log(len(places) / max(len(shown), 1)), _MOST_FOR_RARITY)
                hint[shown] = np.maximum(hint[shown], _PHRASE + rarity)
    return hints


def _as_lines(contexts: Contexts, positions: Ints) -> tuple[str, Ints]:
    """One line for each usage, in the notation of the phrases, and the offset after each line."""
    tokens = contexts.tokens
    surfaces = np.array([form.surface.replace("_", "-") or "。" for form in tokens.forms], dtype=object)
    window = positions[:, None] + np.arange(-_TEXT_REACH, _TEXT_REACH + 1)
    pieces = surfaces[tokens.form_ids.take(window, mode="clip")]
    pieces[contexts.has(Trait.NUMBER).take(window, mode="clip")] = "0"
    pieces[:, _TEXT_REACH] = "_"
    lines = ["".join(row) + "\n" for row in pieces.tolist()]
    return "".join(lines), np.cumsum([len(line) for line in lines])


def _word_hints(words: list[str], contexts: Contexts, near: Ints) -> Floats:
    tokens = tokenize(words)
    # A cue that Sudachi splits stands for its first token.
    keys = keys_of([tokens.form(first + 1).norm for first in (0, *tokens.text_ends[:-1])])
    vectors = contexts.lexicon.vectors
    rows, inverse = np.unique(contexts.row[near], return_inverse=True)
    cosines = (vectors.matrix[rows] @ vectors.matrix[vectors.rows_of(keys)].T).max(axis=1) / VECTOR_LENGTH**2
    likeness = (0.75 * ((cosines - 0.45) / 0.4).clip(0, 1))[inverse]
    return _WORD * (np.where(np.isin(contexts.word[near], keys), 1, likeness) * _BY_DISTANCE).max(axis=1)
