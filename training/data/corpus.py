"""The raw corpora, and their tokens cached in shards under the build folder."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from smart_open import open as open_compressed

from spacy_newsense.text.tokenizer import SplitMode
from spacy_newsense.text.tokens import Form, Tokens

Document = tuple[str, list[str]]  # An id and its paragraphs.


def read_texts(path: Path) -> Iterator[tuple[str, str]]:
    """Reads `{"id", "text"}` lines."""
    with open_compressed(path, encoding="utf-8-sig") as lines:
        for line in filter(str.strip, lines):
            document = json.loads(line)
            yield str(document["id"]), document["text"]


def read_documents(path: Path) -> Iterator[Document]:
    """A newline separates a text's paragraphs."""
    for name, text in read_texts(path):
        yield name, [paragraph for paragraph in text.split("\n") if paragraph.strip()]


@dataclass(frozen=True)
class Shard:
    """Whole documents of one source. Each paragraph is one text of its tokens."""

    folder: Path

    @property
    def domain(self) -> str:
        return self.folder.parent.parent.name

    @property
    def source(self) -> str:
        return self.folder.parent.name

    def tokens(self, mode: SplitMode = "C") -> Tokens:
        with np.load(self.folder / f"{mode}.npz") as arrays:
            forms = list(map(Form._make, json.loads(arrays["forms"].tobytes())))
            return Tokens(forms, arrays["form_ids"], arrays["starts"], arrays["text_ends"])

    def documents(self) -> list[tuple[str, int]]:
        """The id of each document and its number of paragraphs, in order."""
        return json.loads((self.folder / "documents.json").read_text(encoding="utf-8"))

    def save(self, documents: list[Document], tokens: dict[SplitMode, Tokens]) -> None:
        self.folder.mkdir(parents=True)
        sizes = [(name, len(paragraphs)) for name, paragraphs in documents]
        (self.folder / "documents.json").write_text(json.dumps(sizes), encoding="utf-8")
        for mode, each in tokens.items():
            forms = np.frombuffer(json.dumps(each.forms, ensure_ascii=False).encode(), dtype=np.uint8)
            arrays = {"form_ids": each.form_ids, "starts": each.starts, "text_ends": each.text_ends}
            np.savez(self.folder / f"{mode}.npz", forms=forms, allow_pickle=False, **arrays)


def shards_in(build: Path) -> list[Shard]:
    return [Shard(folder) for folder in sorted((build / "tokens").glob("*/*/*"))]
