"""Evaluates `newsense train`: fewer flags after learning a source, and senses taught by five labels."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typer
from spacy_newsense.annotations.scoring import taught_senses

from spacy_newsense.adaptation.training import train
from spacy_newsense.annotations.annotator import Annotator
from spacy_newsense.model import Additions, Model
from spacy_newsense.senses.taught import Examples
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize

from ..data.corpus import read_documents
from .clean_sets import half_of
from .results import table, write_results
from .tagged import human_tagged

_FIELDS, _CONTROL = ("lecture_notes", "blog_ezoe"), "novel"
_LEARNT, _TESTED = 300_000, 100_000  # Characters.
_ROWS = 5
_LEAST_TAGS = 15
_RARE_SHARE = 0.15


def main(data: Path, build: Path, model: Path | None = None, seed: int = 0) -> None:
    base_path = model or build / "model"
    base = load_model(base_path)
    labels = from_five_labels(base, data, build, seed)
    tables = [
        table("A word's minor sense, taught by five of Tatoeba's tags", list(labels), [list(labels.values())])
    ]
    sources = {path.name.partition(".")[0]: path for path in data.glob("evaluation/unseen/*.jsonl*")}
    corpora = {
        name: after_corpus(base_path, sources[name], sources[_CONTROL], seed)
        for name in _FIELDS
        if {name, _CONTROL} <= sources.keys()
    }
    for name, flags in corpora.items():
        rows = ([text, *each.values()] for text, each in flags.items())
        tables.append(table(f"Flags after training on {name}", ["Text", *flags["own, before"]], rows))
    write_results(build, "adaptation", {"labels": labels, "corpora": corpora}, tables)


def after_corpus(base: Path, source: Path, control: Path, seed: int) -> dict[str, dict[str, int]]:
    """Learns the source's tuning half. Its reported half should lose flags, and the control keep its own."""
    with TemporaryDirectory() as temporary:
        corpus = Path(temporary) / "corpus.jsonl"
        lines = (json.dumps({"text": text}) for text in paragraphs_of(source, "tuning", _LEARNT))
        corpus.write_text("\n".join(lines), encoding="utf-8")
        adapted = train(Path(temporary) / "model", corpus=corpus, model_path=base, workers=1, seed=seed)
    return {
        f"{name}, {time}": flags_on(model, paragraphs_of(path, "reported", _TESTED))
        for name, path in (("own", source), (_CONTROL, control))
        for time, model in (("before", load_model(base)), ("after", adapted))
    }


def paragraphs_of(source: Path, half: str, characters: int) -> list[str]:
    texts = [text for name, texts in read_documents(source) if half_of(name) == half for text in texts]
    return texts[: np.cumsum(list(map(len, texts))).searchsorted(characters) + 1]


def flags_on(model: Model, texts: list[str]) -> dict[str, int]:
    found = Annotator(model).annotate(model.contexts(tokenize(texts)))
    return {
        "characters": sum(map(len, texts)),
        "new senses": sum(use.is_new_sense for use in found.uses),
        "typos": len(found.typos),
    }


def from_five_labels(model: Model, data: Path, build: Path, seed: int) -> dict[str, float]:
    """Means over words. A minor sense stands in for a new one, though general prose has some of it."""
    tagged, random = human_tagged(data, build), np.random.default_rng(seed)
    contexts, all_senses = Contexts(tagged.tokens, model.lexicon), np.array(tagged.senses)
    shares = []
    for word, usages in tagged.by_word().items():
        counts = Counter(all_senses[usages])
        minor = sorted(
            sense for sense, count in counts.items() if _LEAST_TAGS <= count <= _RARE_SHARE * len(usages)
        )
        if minor:
            has_it = all_senses[usages] == random.choice(minor)
            rows = random.permutation(usages[has_it])[:_ROWS]
            tested = ~np.isin(tagged.groups[usages], tagged.groups[rows])
            examples = Examples.of(contexts, tagged.positions[rows], [word] * _ROWS, ["new"] * _ROWS)
            taught = replace(model, additions=Additions(examples=examples))
            positions = tagged.positions[usages[tested]]
            chances = taught_senses(taught, contexts, positions)
            gets_it = np.array([chances[position]["new"] >= 0.5 for position in positions.tolist()])
            shares.append([gets_it[has_it[tested]].mean(), 1 - gets_it[~has_it[tested]].mean()])
    if not shares:
        return {"words": 0}
    got, kept = np.mean(shares, axis=0)
    return {"words": len(shares), "its other uses get the label": got, "other senses do not": kept}


if __name__ == "__main__":
    typer.run(main)
