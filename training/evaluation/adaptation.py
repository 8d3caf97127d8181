"""Evaluates `newsense train`: fewer flags after learning a source, and senses taught by five labels."""

from collections.abc import Iterator
from pathlib import Path

import typer

from spacy_newsense.store.folder import load_model

from ..data.sources import Source, sources
from ..senses.labels.label import SenseNames
from ..senses.labels.model_tags import model_tags
from .five_labels import from_doubtful_uses, from_typical_uses
from .reading import model_in, pipeline, read_whole, trained
from .results import table, write_results
from .sense_cases import sense_sets
from .senses import SETS

_FIELDS, _CONTROL = ("lecture_notes", "blog_ezoe"), "novel"
_LEARNT, _TESTED = 300_000, 100_000  # Characters.


def main(data: Path, build: Path, seed: int = 0, tuning: bool = False, corpus: bool = True) -> None:
    """With --no-corpus, only the labels are evaluated, which is far quicker."""
    base = model_in(build)
    cases = [case for each in sense_sets(data, SETS, tuning=tuning).values() for case in each]
    typical = sense_sets(data, ["teaching"], tuning=tuning).get("teaching", [])
    doubtful = model_tags(data, SenseNames(load_model(base).dictionary))
    labels = {
        "typical uses, listed sense": from_typical_uses(base, typical, seed, hidden=False),
        "typical uses, hidden sense": from_typical_uses(base, typical, seed, hidden=True),
        "doubtful uses, listed sense": from_doubtful_uses(base, doubtful, cases, seed),
    }
    header = list(dict.fromkeys(name for each in labels.values() for name in each))
    taught = ([name, *map(each.get, header)] for name, each in labels.items())
    tables = [table("A word's minor sense, taught by five real uses", ["Labels", *header], taught)]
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


if __name__ == "__main__":
    typer.run(main)
