"""Evaluates `newsense train`: fewer flags after learning the statutes, and senses taught by five labels."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import typer

from spacy_newsense.adaptation.training import train
from spacy_newsense.annotations.annotator import Annotator
from spacy_newsense.annotations.scoring import taught_senses
from spacy_newsense.model import Additions, Model
from spacy_newsense.senses.taught import Examples
from spacy_newsense.store.folder import load_model, save_model
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.conversion import TypoModel

from ..senses.tagged import human_tagged
from ..typos import train as train_typos
from .clean_sets import clean_sets
from .results import table, write_results

_ROWS = 5
_LEAST_TAGS = 15
_RARE_SHARE = 0.15


def main(data: Path, build: Path, share: float = 0.25, seed: int = 0) -> None:
    """The base's typo model is trained anew, on `share` of the other corpora and none of the statutes."""
    model = load_model(build / "model")
    labels = from_five_labels(model, data, build, seed)
    figures: dict[str, Any] = {"labels": labels}
    tables = [
        table("A word's minor sense, taught by five of Tatoeba's tags", list(labels), [list(labels.values())])
    ]
    if held_out := clean_sets(data).get("law"):
        with TemporaryDirectory(dir=build) as temporary:
            folder = Path(temporary)
            for name in ("tokens", "lexicon"):
                (folder / name).symlink_to((build / name).resolve())
            train_typos.main(data, folder, without="law", share=share, seed=seed)
            base = replace(model, typos=load_part(TypoModel, folder / "typos", "typos"))
            save_model(base, folder / "base")
            adapted = train(
                folder / "adapted", corpus=data / "corpora" / "law", model_path=folder / "base", seed=seed
            )
            flags = {"before": flags_on(base, held_out), "after": flags_on(adapted, held_out)}
        figures["statutes"] = flags | {"alpha": adapted.corpus and adapted.corpus.alpha}
        rows = ([name, *each.values()] for name, each in flags.items())
        tables.append(table("Flags on held-out statutes", ["Training", *flags["after"]], rows))
    write_results(build, "adaptation", figures, tables)


def flags_on(model: Model, texts: list[str]) -> dict[str, int]:
    annotator, contexts = Annotator(model), Contexts(tokenize(texts), model.lexicon)
    return {
        "new senses": sum(use.is_new_sense for use in annotator.annotate(contexts).uses),
        "typos": len(annotator.typos(contexts)),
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
