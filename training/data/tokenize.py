"""Step `tokenize`: the raw corpora and Tatoeba's sentences, in shards."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import typer
from rich.progress import track

from spacy_newsense.parallel import Workers, in_parts
from spacy_newsense.text.tokenizer import tokenize

from .corpus import Document, Shard, read_documents
from .tatoeba import read_sentences

SHARD_CHARACTERS = 500_000
TATOEBA_SENTENCES_PER_DOCUMENT = 20


def main(data: Path, build: Path) -> None:
    folder = build / "tokens"
    shutil.rmtree(folder, ignore_errors=True)
    jobs = (
        (Shard(folder / domain / source / f"{number:03}"), documents)
        for domain, source, all_documents in _sources(data)
        for number, documents in enumerate(in_parts(all_documents, _characters, SHARD_CHARACTERS))
    )
    characters = sum(track(Workers().map(_tokenize_shard, jobs), "Tokenizing"))
    print(f"Tokenized {characters:,} characters.")


def _sources(data: Path) -> Iterator[tuple[str, str, Iterator[Document]]]:
    for path in sorted(data.glob("corpora/*/*.jsonl*")):
        yield path.parent.name, path.name.partition(".")[0], read_documents(path)
    yield "general", "tatoeba", _tatoeba_documents(list(read_sentences(data).values()))


def _tatoeba_documents(sentences: list[str]) -> Iterator[Document]:
    for start in range(0, len(sentences), TATOEBA_SENTENCES_PER_DOCUMENT):
        yield f"tatoeba-{start}", sentences[start : start + TATOEBA_SENTENCES_PER_DOCUMENT]


def _characters(document: Document) -> int:
    return sum(map(len, document[1]))


def _tokenize_shard(job: tuple[Shard, list[Document]]) -> int:
    shard, documents = job
    texts = [text for _, paragraphs in documents for text in paragraphs]
    # The typo model also counts the parts of compounds, which only mode A shows.
    shard.save(documents, {"C": tokenize(texts, "C"), "A": tokenize(texts, "A")})
    return sum(map(len, texts))


if __name__ == "__main__":
    typer.run(main)
