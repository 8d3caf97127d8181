"""Step `known-uses`: supervised LOF and the generative model, and how some fields use the same words."""

from pathlib import Path

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import find
from spacy_newsense.novelty.encoder import DIMENSIONS, VIEWS, UseEncoder, Views, in_whole_numbers
from spacy_newsense.novelty.known import FieldUses
from spacy_newsense.novelty.reference import MEASURES, Reference
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network import Network

from ..data.jmdict import read_jmdict
from ..senses.dictionary import Dictionary
from .known_senses import labelled_uses, senses_of
from .known_uses import learn_known_uses, whole_words
from .misfit import measures_of, with_weights
from .prose import ordinary_sources
from .rare_words import glossed_words, stand_ins
from .samples import Sample, starts_of

_COMPARED_FIELD_USES = 40
_PRIOR_USES = 5


def main(data: Path, build: Path, seed: int = 0) -> None:
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
    network = load_part(Network, build / "network", "network")
    sense_model = load_part(SenseModel, build / "senses", "senses")
    encoder = load_part(UseEncoder, build / "uses", "encoder")
    sample, in_fields = (load_part(Sample, build / "uses", name) for name in ("ordinary", "fields"))
    sources, views = ordinary_sources(build), Views(encoder, lexicon.vectors)
    senses = senses_of(sample, labelled_uses(sources, lexicon, network, sense_model), views)
    known = learn_known_uses(lexicon, views, sample, senses)
    nothing = np.zeros(len(MEASURES))
    glossed = glossed_words(Dictionary(read_jmdict(data)), lexicon.vectors, sense_model.inventory.words)
    reference = Reference(known, encoder, glossed, stand_ins(known, sample, lexicon), nothing, nothing)
    held_out = (Contexts(source.held_out(), lexicon) for source in sources)
    reference = with_weights(reference, lexicon, held_out, seed)
    save_part(reference, build / "known_uses", "reference")
    save_part(_field_uses(reference, in_fields, lexicon), build / "known_uses", "fields")
    print(f"Learnt {len(known.words):,} words with {len(known.generative.sizes):,} senses.")


def _field_uses(reference: Reference, sample: Sample, lexicon: Lexicon) -> FieldUses:
    known, comparer = reference.known, reference.comparer(lexicon)
    sample = sample.select(find(known.words, sample.words) >= 0)
    starts = starts_of(sample.words)
    words, centres = sample.words[starts[:-1]], []
    for part in whole_words(starts):
        sums = np.add.reduceat(
            comparer.views.of(sample.uses[part]), starts_of(sample.words[part])[:-1], axis=1
        )
        centres.append(in_whole_numbers(sums).transpose(1, 0, 2))
    rates = sample.frequencies.lookup(words) / max(sample.frequencies.counts.sum(), 1)
    keyness = np.maximum(np.log(rates * known.total / (known.uses_of(words) + _PRIOR_USES)), 0)
    compared = sample.at_most(_COMPARED_FIELD_USES)
    measures = measures_of(comparer, find(known.words, compared.words), compared.uses)
    misfits, places = (measures - reference.means) @ reference.slopes, find(words, compared.words)
    excess = np.bincount(places, misfits - misfits.sum() / max(len(misfits), 1), len(words))
    return FieldUses(
        words,
        np.append(keyness, 0).astype(np.float16),
        np.append(excess / (np.bincount(places) + _PRIOR_USES), 0).astype(np.float16),
        np.concatenate([*centres, np.zeros((1, VIEWS, DIMENSIONS))]).astype(np.int8),
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        typer.run(main)
