"""Step `labelled-uses`: describes the written sentences, Tatoeba's tags and the labelled real uses."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import typer

from spacy_newsense.arrays import key_of
from spacy_newsense.entries.units import selected
from spacy_newsense.senses.keys import entry_of
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.tokenizer import tokenize

from ..dictionary.built import load_dictionary, load_entries
from ..entries.index import split_of
from ..evaluation.sense_cases import SENSE_SETS, read_sense_cases
from .labels.label import Label, SenseNames
from .labels.model_tags import model_tags
from .labels.tatoeba import human_tags, linked_examples
from .labels.written import written_senses
from .sample import MOST_LABELS, Reader, Sample

_MOST_TAGS = 40  # Of a sense. Tatoeba's sentences are alike, and a few senses have thousands.
_HELD_OUT = 12  # One real use in so many is not learnt from, but weighs the evidence.
_TEXTS_AT_ONCE = 10_000
_MARGIN = 120  # Characters on each side of a real use. No feature reaches further.


def main(data: Path, build: Path, seed: int = 0) -> None:
    reader, dictionary = Reader.of(build), load_dictionary(build)
    names = SenseNames(dictionary)
    tags = [*human_tags(data, build, dictionary, load_entries(build)), *linked_examples(data, build)]
    real = list(model_tags(data, names))
    sets = {
        "written": [label for sense in written_senses(names) for label in sense.labels],
        "tatoeba": list(_capped([each for each in tags if split_of(each.text) != "reported"], seed)),
        "real": [label for label in real if key_of(label.text) % _HELD_OUT],
        "held_out": [label for label in real if not key_of(label.text) % _HELD_OUT],
        "tuning": list(tuning_labels(data, names, "*_tuning")),
    }
    for name, labels in sets.items():
        sample = described(reader, labels)
        save_part(sample, build / "labelled_uses", name)
        print(f"Described {len(sample):,} of {len(labels):,} {name} uses.")


def load_labelled(build: Path, *sets: str) -> Sample:
    """By default all that the encoder learns from, the most worth keeping first."""
    names = sets or ("written", "real", "tatoeba")
    return Sample.joined([load_part(Sample, build / "labelled_uses", name) for name in names])


def tuning_labels(data: Path, names: SenseNames, pattern: str) -> Iterator[Label]:
    for path in sorted(SENSE_SETS.glob(f"{pattern}.tsv")):
        for case in read_sense_cases(data, path):
            if keys := names.keys_of(case.senses):
                yield Label(case.paragraph, case.start, case.end, keys)


def described(reader: Reader, labels: Iterable[Label]) -> Sample:
    """A label is left out where the text has no unit there that can be its entry."""
    cut = map(near_its_word, labels)
    samples = [_described(reader, list(islice(cut, _TEXTS_AT_ONCE)))]
    while batch := list(islice(cut, _TEXTS_AT_ONCE)):
        samples.append(_described(reader, batch))
    return Sample.joined(samples)


def _described(reader: Reader, labels: list[Label]) -> Sample:
    texts = {text: number for number, text in enumerate(dict.fromkeys(label.text for label in labels))}
    contexts, units = reader.read(tokenize(texts))
    owners = units.candidates.unit
    columns = (contexts.tokens.text_of(units.first)[owners], units.candidates.entry, owners)
    by_entry: dict[tuple[int, int], list[int]] = {}
    for text, entry, unit in zip(*(each.tolist() for each in columns), strict=True):
        by_entry.setdefault((text, entry), []).append(unit)
    chosen, rows = [], []
    for text, start, end, senses in labels:
        fitting = (unit for key in senses for unit in by_entry.get((texts[text], entry_of(key)), ()))
        found = next((unit for unit in fitting if units.start[unit] < end and units.end[unit] > start), None)
        if found is not None:
            chosen.append(found)
            rows.append((*senses, *[0] * MOST_LABELS)[:MOST_LABELS])
    keys = np.array(rows, dtype=np.int32).reshape(-1, MOST_LABELS)
    return Sample.of(contexts, selected(units, np.array(chosen, dtype=int)), keys)


def near_its_word(label: Label) -> Label:
    first = max(label.start - _MARGIN, 0)
    return Label(
        label.text[first : label.end + _MARGIN], label.start - first, label.end - first, label.senses
    )


def _capped(labels: list[Label], seed: int) -> Iterator[Label]:
    distinct = list({(label.text, entry_of(label.senses[0])): label for label in labels}.values())
    Random(seed).shuffle(distinct)
    counts: Counter[int] = Counter()
    for label in sorted(distinct, key=lambda label: len(label.text) < 12):
        counts[label.senses[0]] += 1
        if counts[label.senses[0]] <= _MOST_TAGS:
            yield label


if __name__ == "__main__":
    typer.run(main)
