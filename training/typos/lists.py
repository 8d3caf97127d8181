"""Step `typo-lists`: all that the typo checker learns from the corpora and dictionaries, with no network."""

import json
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import typer
from rich.progress import track

from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.tokens import Form

from ..data.corpus import shards_in
from ..data.jmnedict import Name, read_names
from ..dictionary.built import load_entries
from .ngrams import NgramCounter
from .spellings import spellings_of

FOLDER = "typo_lists"
_LEAST_SAVED_USES = 3
_LONGEST_NAME = 8  # Characters. A longer one is hardly ever mistaken for another word.
_IRREGULAR = frozenset(["iK", "sK", "ik", "sk"])
_GIVEN_NAMES = frozenset("gfm")
# Whole names of people and the names of small places are most of JMnedict, and are seldom written.
_SELDOM_WRITTEN = frozenset(["h", "p", "u", "st"])


def main(data: Path, build: Path) -> None:
    counter = NgramCounter(load_part(Lexicon, build / "lexicon", "lexicon"))
    for shard in track(shards_in(build), "Counting runs of tokens"):
        counter.read(shard)
    entries, counts, folder = list(load_entries(build).values()), counter.forms, build / FOLDER
    ngrams = counter.packed(wordings(entries), right_spellings(entries), written_names(read_names(data)))
    shutil.rmtree(folder, ignore_errors=True)
    save_part(ngrams, folder, "ngrams")
    save_part(spellings_of(counts, entries), folder, "spellings")
    least = min(_LEAST_SAVED_USES, 1 + counts.total() // 1_000_000)
    rows = [[*form, count] for form, count in counts.items() if count >= least]
    (folder / "forms.json").write_text(json.dumps(rows, ensure_ascii=False), encoding="utf-8")


def right_spellings(entries: Iterable[Entry]) -> Iterator[str]:
    """With the readings of the words that people also write in kana."""
    for entry in entries:
        is_in_kana = not entry.spellings or any("uk" in sense.misc for sense in entry.senses)
        readings = [each for each in entry.readings if is_in_kana or each.priorities]
        yield from (each.text for each in (*entry.spellings, *readings) if _IRREGULAR.isdisjoint(each.notes))


def wordings(entries: Iterable[Entry]) -> Iterator[str]:
    """JMdict's compounds and expressions, many of which the corpora lack."""
    for entry in entries:
        yield from (each.text for each in entry.spellings[:1] if each.is_usual and len(each.text) > 2)


def written_names(names: Iterable[Name]) -> Iterator[str]:
    """A given name may be written in hiragana too."""
    for name in names:
        is_short_or_foreign = len(name.text) == 2 or not name.reading
        if 1 < len(name.text) <= _LONGEST_NAME and (is_short_or_foreign or set(name.kinds) - _SELDOM_WRITTEN):
            yield name.text
        if name.reading and not _GIVEN_NAMES.isdisjoint(name.kinds):
            yield name.reading


def load_form_counts(build: Path) -> Counter[Form]:
    rows = json.loads((build / FOLDER / "forms.json").read_text(encoding="utf-8"))
    return Counter({Form(*row[:-1]): row[-1] for row in rows})


if __name__ == "__main__":
    typer.run(main)
