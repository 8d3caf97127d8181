"""Step `uses`: a sample of each word's uses in ordinary prose and in the fields, and their encoder."""

from pathlib import Path

import typer
from rich.progress import track
from threadpoolctl import threadpool_limits

from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon

from .encoder import learn_encoder
from .prose import Source, field_sources, ordinary_sources
from .samples import Sample

_LEAST_USES = 10
_MOST_FIELD_USES = 100
_MOST_ENCODED_USES = 600  # Of one word, for learning the encoder.


def main(build: Path, seed: int = 0) -> None:
    lexicon, folder = load_part(Lexicon, build / "lexicon", "lexicon"), build / "uses"
    ordinary = _sample_of(ordinary_sources(build), lexicon)
    # A small corpus still gives a model, of its commonest words.
    least_uses = min(_LEAST_USES, max(len(ordinary.words) // 2000, 2))
    ordinary = ordinary.frequent(least_uses)
    save_part(ordinary, folder, "ordinary")
    sources = field_sources(build)
    fields = _sample_of(sources, lexicon) if sources else ordinary.at_most(0)
    save_part(fields.frequent(least_uses).at_most(_MOST_FIELD_USES), folder, "fields")
    encoded = ordinary.frequent(2 * least_uses).at_most(_MOST_ENCODED_USES)
    save_part(learn_encoder(lexicon, encoded, seed), folder, "encoder")
    print(f"Sampled {len(ordinary.words):,} uses, and learnt the encoder from {len(encoded.words):,}.")


def _sample_of(sources: list[Source], lexicon: Lexicon) -> Sample:
    return Sample.merge(
        Sample.of(contexts, contexts.targets, source.weight)
        for source in track(sources, "Sampling uses")
        for contexts in (Contexts(tokens, lexicon) for tokens in source.learnt())
    )


if __name__ == "__main__":
    # The number of threads would change the last bits of each step, and with them the model.
    with threadpool_limits(1):
        typer.run(main)
