"""What the context network sees of a text, in the same way for training and for use."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints, Keys, as_bytes, find, remembered_key_of
from .lexicon import VECTOR_LENGTH, WordVectors, short_keys
from .tokens import BOUNDARY, Form

FACTS = ("surface", "word", "tag", "first", "second", "last", "last but one", "shape")
BANDS = 20  # Each is twice as frequent as the one before.
TOPIC_REACH = 24
OFFSETS = np.array([-5, -2, -1, 1, 2, 5])  # Of the neighbours that the layers join to a token.
VECTOR_SCALE = 11 / VECTOR_LENGTH

_JAPANESE_MARKS = str.maketrans("，．", "、。")
_LATIN = re.compile("[ -~]*[A-Za-z][ -~]*")
_DIGITS = re.compile("[0-9][0-9,.]*")
_SCRIPTS = [(re.compile(each), name) for each, name in (("[ぁ-ゟ]", "h"), ("[ァ-ヿ]", "k"), ("[々-鿿]", "c"))]


def plain_surface(surface: str) -> str:
    """All Latin words are one, as is the stand-in for code. A lone small letter may be a stray key."""
    text = unicodedata.normalize("NFKC", surface.translate(_JAPANESE_MARKS))
    if _LATIN.fullmatch(text):
        return "s" if len(text) == 1 and text.islower() else "X"
    return _DIGITS.sub("0", text)


@lru_cache(maxsize=100_000)
def _fact_keys(form: Form) -> bytes:
    if form == BOUNDARY:
        return bytes(8 * len(FACTS))
    surface = plain_surface(form.surface)
    is_foreign = surface.isascii()
    word = surface if is_foreign or not surface.isalnum() else form.norm
    scripts = _script_of(surface[:1]) + _script_of(surface[-1:])
    shape = f"{scripts} {min(len(surface), 9)} {is_foreign or form.lemma == form.norm}"
    tag = "" if surface in ("X", "s") else form.tag
    values = (surface, word, tag, surface[:1], surface[1:2], surface[-1:], surface[-2:-1], shape)
    return as_bytes(*[remembered_key_of(f"{n} {value}") for n, value in enumerate(values)])


@lru_cache(maxsize=10_000)
def _script_of(character: str) -> str:
    return next((name for pattern, name in _SCRIPTS if pattern.match(character)), character)


def fact_keys(forms: Sequence[Form]) -> Keys:
    """Shape (forms, FACTS)."""
    return np.frombuffer(b"".join(map(_fact_keys, forms)), dtype=np.uint64).reshape(-1, len(FACTS))


@dataclass(frozen=True)
class Vocabulary:
    """Numbers the rows of the embedding: a row of zeros, the facts, and then the bands of frequency."""

    facts: Keys  # Sorted.
    surfaces: Ints  # The sorted `short_keys` of all but the rarest surfaces.
    bands: Ints  # Beside `surfaces`, from 1.

    def __len__(self) -> int:
        return 1 + len(self.facts) + 2 * BANDS

    def bands_of(self, keys: Keys) -> Ints:
        """Takes `fact_keys`. A surface that the corpora hardly have is in band 0."""
        places = find(self.surfaces, short_keys(keys[:, 0]))
        return np.where(places >= 0, self.bands[places], 0)

    def rows_of(self, keys: Keys, vector_rows: Ints) -> Ints:
        """Shape (forms, FACTS) -> (forms, FACTS + 1). A boundary gets only zeros."""
        band = 1 + len(self.facts) + self.bands_of(keys).astype(np.int64) + BANDS * (vector_rows > 0)
        return np.column_stack([find(self.facts, keys) + 1, band * (keys[:, 0] != 0)])


def vector_rows_of(forms: Sequence[Form], words: Keys, vectors: WordVectors) -> Ints:
    """Each form's row of word vectors. Latin words and numbers have none, since they all count as one."""
    return vectors.rows_of(words) * np.array([not form.surface.isascii() for form in forms], dtype=bool)


def paragraphs_of(is_boundary: Ints) -> Ints:
    """A number for each position that only its paragraph shares. Each boundary has its own."""
    return 2 * is_boundary.cumsum() - is_boundary


def topics_of(vectors: WordVectors, topical_rows: Ints, paragraphs: Ints) -> Floats:
    """The vectors of the content words near each position, summed without its own. Shape (n, dimensions)."""
    chosen = topical_rows.nonzero()[0]
    sums = np.zeros((len(chosen) + 1, vectors.table.shape[1]), dtype=np.int32)
    np.cumsum(vectors.table[topical_rows[chosen]], axis=0, out=sums[1:])
    own = np.arange(len(paragraphs))
    first = chosen.searchsorted(np.maximum(own - TOPIC_REACH, paragraphs.searchsorted(paragraphs)))
    end = chosen.searchsorted(np.minimum(own + TOPIC_REACH + 1, paragraphs.searchsorted(paragraphs, "right")))
    topics = (sums[end] - sums[first] - vectors.table[topical_rows]).astype(np.float32)
    topics *= (8 / VECTOR_LENGTH / np.sqrt(end - first - (topical_rows > 0) + 2)).astype(np.float32)[:, None]
    return topics
