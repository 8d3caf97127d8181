"""Reads held-out documents as users do: through the component, each document one Doc."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

_LONGEST_DOC = 49_149  # In bytes of UTF-8. Sudachi refuses more.


class Piece(NamedTuple):
    """A whole text, or some paragraphs of one that is too long for the tokenizer."""

    text: int  # Which of the texts.
    offset: int  # In that text.
    doc: Doc


def pipeline(model: Path | None, split_mode: str = "C", /, **settings: Any) -> Language:
    """Mode C splits as `ja_ginza` does. Without a model, the bundled one is used."""
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": split_mode}}})
    nlp.add_pipe("newsense", config={"model_path": model and str(model), **settings})
    return nlp


def model_in(build: Path) -> Path | None:
    """None where nothing has been built, which measures the bundled model."""
    return build / "model" if (build / "model").exists() else None


def read_whole(nlp: Language, texts: Iterable[str]) -> Iterator[Piece]:
    pieces = ((piece, (number, offset)) for number, text in enumerate(texts) for offset, piece in _cut(text))
    for doc, (number, offset) in nlp.pipe(pieces, as_tuples=True):
        yield Piece(number, offset, doc)


def _cut(text: str) -> Iterator[tuple[int, str]]:
    offset = 0
    while offset < len(text):
        piece = text[offset:].encode()[:_LONGEST_DOC].decode(errors="ignore")
        if offset + len(piece) < len(text):
            piece = piece[: piece.rfind("\n") + 1] or piece
        yield offset, piece
        offset += len(piece)
