"""Step `novelty`: the known uses of every frequent word, from general prose and Tatoeba."""

from pathlib import Path

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.novelty.encoder import Views
from spacy_newsense.novelty.learning import learn_known_uses
from spacy_newsense.novelty.samples import Sample
from spacy_newsense.novelty.score import NoveltyModel, Weights
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import Lexicon

from .encoder import learn_encoder
from .idioms import read_idioms
from .ordinary_prose import Prose, ordinary_prose
from .weights import HeldOut, learn_weights


def main(data: Path, build: Path, least_uses: int = 20, epochs: int = 2, seed: int = 0) -> None:
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
    idioms = read_idioms(data, lexicon)
    random = np.random.default_rng(seed)
    held_out = []

    def sample_of(prose: Prose) -> Sample:
        held_out.append(HeldOut.of(prose.contexts, prose.held_out, idioms, random))
        return Sample.of(prose.contexts, prose.learnt, prose.weight)

    sample = Sample.merge(map(sample_of, ordinary_prose(build, lexicon, "Sampling uses")))
    # A small corpus still gives a model, of its commonest words.
    least_uses = min(least_uses, max(len(sample.words) // 2000, 3))
    encoder = learn_encoder(lexicon, sample.frequent(2 * least_uses), epochs=epochs, seed=seed)
    known = learn_known_uses(lexicon, Views(encoder, lexicon), sample, least_uses=least_uses)
    unweighted = NoveltyModel(known, encoder, Weights(np.zeros(1), np.zeros(1), 0.0, np.zeros(1)), idioms)
    ordinary = HeldOut.join(held_out)
    save_part(ordinary, build / "novelty", "held_out")
    save_part(learn_weights(unweighted, lexicon, ordinary, seed), build / "novelty", "novelty")
    print(f"Learnt {len(known.words):,} words from {len(sample.words):,} uses.")


if __name__ == "__main__":
    # The number of threads would change the last bits of each step, and with them the model.
    with threadpool_limits(1):
        typer.run(main)
