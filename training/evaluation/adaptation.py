"""Evaluates `newsense train`: fewer flags after learning a source, and senses taught by five labels."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Literal

import typer

from spacy_newsense import train
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import norm_of, tokenize

from ..data.sources import Source, sources
from ..senses.labels.label import Label, SenseNames
from ..senses.labels.model_tags import model_tags
from .reading import model_in, pipeline, read_whole
from .results import table, write_results
from .sense_cases import SenseCase, sense_sets
from .senses import SETS, tokens_of

LABELS = 5
TAUGHT = "taught"
_FIELDS, _CONTROL = ("lecture_notes", "blog_ezoe"), "novel"
_LEARNT, _TESTED = 300_000, 100_000  # Characters.


def main(data: Path, build: Path, seed: int = 0, tuning: bool = False, corpus: bool = True) -> None:
    """With --no-corpus, only the labels are evaluated, which is far quicker."""
    base = model_in(build)
    cases = [case for each in sense_sets(data, SETS, tuning=tuning).values() for case in each]
    labels = from_five_labels(base, model_tags(data, SenseNames(load_model(base).dictionary)), cases, seed)
    tables = [table("A word's minor sense, taught by five real uses", list(labels), [list(labels.values())])]
    by_name = {source.name: source for source in sources(data, "tuning")}
    corpora = {
        name: after_corpus(base, by_name[name], by_name[_CONTROL], seed)
        for name in _FIELDS
        if corpus and {name, _CONTROL} <= by_name.keys()
    }
    for name, flags in corpora.items():
        rows = ([text, *each.values()] for text, each in flags.items())
        tables.append(table(f"Flags after training on {name}", ["Text", *flags["own, before"]], rows))
    write_results(build, "adaptation", {"labels": labels, "corpora": corpora}, tables)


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


def after_corpus(base: Path | None, source: Source, control: Source, seed: int) -> dict[str, dict[str, int]]:
    """Learns every other document. The rest should lose flags, and the control keep its own."""
    own, other = ([each.text for each in one.documents()] for one in (source, control))
    with trained(base, "corpus", ({"text": text} for text in _first(own[::2], _LEARNT)), seed) as adapted:
        return {
            f"{name}, {time}": _flags_on(model, list(_first(texts, _TESTED)))
            for name, texts in (("own", own[1::2]), (control.name, other))
            for time, model in (("before", base), ("after", adapted))
        }


def _first(texts: list[str], characters: int) -> Iterator[str]:
    for text in texts:
        if characters > 0:
            yield text[:characters]
        characters -= len(text)


def _flags_on(model: Path | None, texts: list[str]) -> dict[str, int]:
    docs = [piece.doc for piece in read_whole(pipeline(model), texts)]
    flags = {group: sum(len(doc.spans[group]) for doc in docs) for group in ("new_senses", "typos")}
    return {"characters": sum(map(len, texts)), **flags}


def from_five_labels(
    base: Path | None, real: Iterable[Label], cases: list[SenseCase], seed: int
) -> dict[str, float]:
    """The labels are `real` uses, under a name of the user's own. The later uses are the `cases`.

    A minor sense stands in for a new one. The model knows that sense already, so the label competes with
    the dictionary's name for it.
    """
    names, by_sense, by_word = SenseNames(load_model(base).dictionary), defaultdict(list), defaultdict(list)
    tested = {case.paragraph for case in cases}
    for label in real:
        if label.text not in tested:
            by_sense[label.senses[0]].append(label)
    for case in cases:
        if not case.in_expression:
            by_word[norm_of(case.word)].append(case)
    records, later, others, random = [], [], [], Random(seed)
    for word, own in sorted(by_word.items()):
        minor = [sense for sense, _ in Counter(case.senses[0] for case in own).most_common()[1:]]
        for sense in minor:
            labelled = list(_records(by_sense[names.key_of(sense)], word))
            if len(labelled) >= LABELS:
                records += random.sample(labelled, LABELS)
                later += [case for case in own if case.senses[0] == sense]
                others += [case for case in own if sense not in case.senses]
                break
    if not records:
        return {"words": 0}
    with trained(base, "labels", records, seed) as folder:
        gets_it = [token._.sense == TAUGHT for token in tokens_of(pipeline(folder), later + others)]
    untaught = zip(later, tokens_of(pipeline(base), later), strict=True)
    return {
        "words": len(records) // LABELS,
        "later uses": len(later),
        "reached": sum(gets_it[: len(later)]) / len(later),
        "in that sense before": sum(token._.sense in case.senses for case, token in untaught) / len(later),
        "other uses": len(others),
        "changed": sum(gets_it[len(later) :]) / max(len(others), 1),
    }


def _records(labels: list[Label], word: str) -> Iterator[dict[str, Any]]:
    """Of those whose token is the word, and not another spelling of its entry or a part of a compound."""
    tokens = tokenize(label.text for label in labels)
    for number, label in enumerate(labels):
        for position in tokens.overlapping(number, label.start, label.start + 1):
            if tokens.form(position).norm == word:
                span = {"start": int(tokens.starts[position]), "end": tokens.end(position), "label": TAUGHT}
                yield {"text": label.text, "spans": [span]}


if __name__ == "__main__":
    typer.run(main)
