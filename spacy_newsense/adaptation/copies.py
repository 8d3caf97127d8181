"""Drops what a corpus has already said, so that a page in two formats, or boilerplate, counts once."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from ..arrays import key_of

_SENTENCE = re.compile(r"[^。．！？!?]+[。．！？!?]*")
# Copies differ in their markup, spaces and punctuation, and a template's fillings in their codes and numbers.
_NOT_JAPANESE = re.compile("[^ぁ-ゖァ-ヺ々\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")


def without_copies(paragraphs: Iterable[str]) -> Iterator[str]:
    """Each paragraph's Japanese sentences that came nowhere before, if it has any."""
    seen = {key_of("")}
    for paragraph in paragraphs:
        fresh = []
        for sentence in _SENTENCE.findall(paragraph):
            key = key_of(_NOT_JAPANESE.sub("", unicodedata.normalize("NFKC", sentence)))
            if key not in seen:
                seen.add(key)
                fresh.append(sentence)
        if fresh:
            yield "".join(fresh)
