"""Step `network`: trains the context network, from nothing or from a stored one."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import torch
import typer

from spacy_newsense.errors import InputError
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import Lexicon

from ..data.corpus import shards_in
from .export import layers_of
from .layers import TOWER_OFFSETS, Layers, Shape
from .rare_words import RareWords
from .rounds import RoundMaker, TrainingText
from .run import Run, Schedule
from .stored import Progress, StoredNetwork, digest_of
from .validation import Validation

_SHAPE = Shape()
_MOST_PASSES = 8  # Over the text. More would only teach a small corpus by heart.


def main(
    data: Path,
    build: Path,
    start: Annotated[str, typer.Option(help="A stored network or a model to go on from.")] = "",
    rounds: Annotated[
        int, typer.Option(min=1, help="With the start's own. Each reads 10,000 paragraphs.")
    ] = 200,
    cooling: Annotated[
        int, typer.Option(min=0, help="The last rounds, in which the learning rate falls.")
    ] = 70,
    width: Annotated[int, typer.Option(min=1)] = _SHAPE.width,
    hidden: Annotated[int, typer.Option(min=1)] = _SHAPE.hidden,
    tower_blocks: Annotated[int, typer.Option(min=1, max=len(TOWER_OFFSETS))] = _SHAPE.tower_blocks,
    top_blocks: Annotated[int, typer.Option(min=1)] = _SHAPE.top_blocks,
    seed: int = 0,
) -> None:
    torch.manual_seed(seed)
    shape = Shape(width, hidden, tower_blocks, top_blocks)
    stored = StoredNetwork.load(Path(start)) if start else None
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon", mapped=False)
    grown = _grown(stored, lexicon, shape, rounds) if stored else None
    text, validation = TrainingText.of(shards_in(build)), Validation.read(data, "tuning")
    if stored and grown:
        vocabulary, alphabet, progress = stored.network.vocabulary, stored.edits.alphabet, stored.progress
        layers = grown
        if validation:
            print(f"The start finds: {validation.summary(stored.network, lexicon)}.", flush=True)
    else:
        vocabulary, alphabet, progress = text.vocabulary(), text.alphabet(), Progress()
        layers = Layers(shape, len(vocabulary), len(alphabet), lexicon.vectors.table.shape[1])
    maker = RoundMaker(text, RareWords.read(data), lexicon, vocabulary, alphabet, seed)
    rounds = min(rounds, progress.rounds + _MOST_PASSES * len(text.bounds) // maker.paragraphs)
    run = Run(build, layers, maker, replace(progress), validation)
    if not run.train(Schedule(rounds, cooling)):
        raise SystemExit("Stopped. The same command goes on from here.")
    run.store(build / "network")
    save_part(progress, build / "network", "start")
    # A later run may have other code. To go on from this one, it names the network as its start.
    run.checkpoint.unlink()


def _grown(start: StoredNetwork, lexicon: Lexicon, shape: Shape, rounds: int) -> Layers:
    """Refuses a start that does not fit, before the corpora are read."""
    if start.vectors != digest_of(lexicon.vectors):
        raise InputError(
            "The start was trained with other word vectors than the step `thesaurus` has made. "
            "Install the release of ja-ginza that it was trained with, or train without a start."
        )
    if rounds < start.progress.rounds:
        raise InputError(
            f"The start has had {start.progress.rounds} rounds, which count towards `rounds`. "
            f"Give more than that, not {rounds}."
        )
    return layers_of(start.network, start.edits).grown(shape)


if __name__ == "__main__":
    typer.run(main)
