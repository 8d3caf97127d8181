"""Step `novelty`: fits the judge of new senses, and calibrates its score."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import Floats
from spacy_newsense.model import Card, Model
from spacy_newsense.novelty.features import NAMES
from spacy_newsense.novelty.judge import NoveltyModel
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.thesaurus.background import Background

from ..dictionary.built import load_dictionary
from ..senses.labelled_uses import load_labelled
from ..senses.sample import Encoded, Reader
from .examples import Examples, Scored, hidden_sense_examples, scored_uses, written_examples
from .judge import fit_judge
from .labels import Paragraph, Place, read_sentences, read_verdicts, tuning_text

# Every use that any version of the judge ranked high has a verdict, so the rest are nearly all ordinary.
UNJUDGED_WEIGHT = 0.5
WRITTEN_WEIGHT = 0.1
# Flags that were judged real are mostly what the judge finds already. What reading found is what it misses.
MARKED_WEIGHT = 3
_ONE_IN = 4  # Of the unjudged uses is enough.
_QUANTILES = 1 - np.geomspace(1, 2e-5, 200)


@threadpool_limits.wrap(1)
def main(data: Path, build: Path, k: int = 5) -> None:
    model, verdicts = unjudging_model(build, k), read_verdicts()
    sources = [
        (each, scored_uses(model, [paragraph.text for paragraph in each])) for each in tuning_text(data)
    ]
    running = [examples_of(paragraphs, uses, verdicts) for paragraphs, uses in sources]
    written = written_examples(model, read_sentences())
    tuning = Encoded.of(
        load_labelled(build, "held_out", "tuning"), model.senses.encoder, model.lexicon.vectors
    )
    novelty = fitted(model.novelty, running, written, hidden_sense_examples(model, tuning))
    save_part(novelty, build / "novelty", "novelty")
    print(f"Learnt from {sum(each.is_new.sum() for each in [*running, written]):,} new uses.")


def unjudging_model(build: Path, k: int) -> Model:
    """Enough of a model to give the judge's features."""
    blank = NoveltyModel(k, np.zeros((2, len(NAMES))), np.zeros(2), np.array([-1.0, 1]), np.array([0.0, 1]))
    reader = Reader.of(build)
    return Model(
        card=Card([], "", {}),
        lexicon=reader.lexicon,
        network=reader.network,
        background=load_part(Background, build / "background", "background"),
        dictionary=load_dictionary(build),
        entries=reader.finder,
        senses=load_part(SenseModel, build / "senses", "senses"),
        novelty=blank,
        typos=cast(Any, None),
    )


def verdicts_on(paragraphs: Sequence[Paragraph], uses: Scored, verdicts: dict[Place, str]) -> np.ndarray:
    places = zip(uses.text.tolist(), uses.start.tolist(), strict=True)
    return np.array([verdicts.get((*paragraphs[text][:3], start), "") for text, start in places], dtype=str)


def examples_of(paragraphs: Sequence[Paragraph], uses: Scored, verdicts: dict[Place, str]) -> Examples:
    """A doubtful flag counts as a wrong one, at half the weight."""
    given = verdicts_on(paragraphs, uses, verdicts)
    is_drawn = np.arange(len(given)) % _ONE_IN == 0
    weights = np.select(
        [given == "", given == "doubtful", given == "marked"],
        [is_drawn * UNJUDGED_WEIGHT * _ONE_IN, 0.5, MARKED_WEIGHT],
        1,
    )
    return Examples(uses.features, np.isin(given, ["new", "marked"]), weights)


def fitted(blank: NoveltyModel, running: list[Examples], written: Examples, hidden: Examples) -> NoveltyModel:
    """Without running text, as in the sample, the written sentences stand in for it."""
    parts = [*running, written._replace(weights=written.weights * (WRITTEN_WEIGHT if running else 1))]
    judged = Examples(*map(np.concatenate, zip(*parts, strict=True)))
    weights, intercepts = fit_judge(Examples._make(each[judged.weights > 0] for each in judged), hidden)
    novelty = replace(blank, weights=weights, intercepts=intercepts)
    ordinary = [novelty.log_odds(each.features[~each.is_new]) for each in running or [written]]
    return replace(novelty, quantiles=_quantiles(ordinary), shares=np.append(_QUANTILES, 1))


def _quantiles(sources: list[Floats]) -> Floats:
    """Each source weighs the same. The last lies beyond any use, so the surest flags keep their order."""
    weights = np.concatenate([np.full(len(each), 1 / max(len(each), 1)) for each in sources])
    found = np.quantile(np.concatenate(sources), _QUANTILES, weights=weights, method="inverted_cdf")
    return np.append(found, found[-1] + 10) + np.arange(len(found) + 1) * 1e-6


if __name__ == "__main__":
    typer.run(main)
