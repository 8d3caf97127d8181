"""The word pairs of JMdict's idioms."""

from pathlib import Path

import numpy as np

from spacy_newsense.arrays import Keys
from spacy_newsense.novelty.set_phrases import content_pairs
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.tokenizer import tokenize

from ..data.jmdict import Sense, read_jmdict

_SLANG = {"sl", "m-sl", "net-sl", "col", "vulg"}


def read_idioms(data: Path, lexicon: Lexicon) -> Keys:
    """Slang and jargon are left out: that JMdict lists them does not make them ordinary."""
    phrases = [
        (entry.spellings or entry.readings)[0].text
        for entry in read_jmdict(data)
        if any(map(_is_ordinary_idiom, entry.senses))
    ]
    contexts = Contexts(tokenize(phrases), lexicon)
    pairs = content_pairs(contexts, np.flatnonzero(contexts.has(Trait.CONTENT)))
    return np.unique(pairs[pairs > 0])


def _is_ordinary_idiom(sense: Sense) -> bool:
    return "exp" in sense.pos and not sense.fields and _SLANG.isdisjoint(sense.misc)
