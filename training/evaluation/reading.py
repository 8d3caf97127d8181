"""Reads held-out documents as users do: through the component, each document one Doc."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_newsense import train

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


@contextmanager
def trained(
    base: Path | None, kind: Literal["corpus", "labels"], records: Iterable[dict[str, Any]], seed: int
) -> Iterator[Path]:
    """The folder that `newsense train` makes from a file of JSON Lines."""
    with TemporaryDirectory() as temporary:
        file, folder = Path(temporary, "given.jsonl"), Path(temporary, "model")
        file.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        given: dict[str, Any] = {kind: file}
        train(folder, **given, model_path=base, workers=1, seed=seed)
        yield folder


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
