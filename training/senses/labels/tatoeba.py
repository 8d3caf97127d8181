"""The sense tags that the Tanaka Corpus's maintainers gave, and JMdict's own links to its sentences."""

from collections.abc import Iterator
from pathlib import Path

from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.dictionary.packed import PackedDictionary
from spacy_newsense.senses.keys import sense_key

from ...data.files import read_text
from ...data.jmdict import PUBLISHED, REBUILT
from ...data.tatoeba import read_indexed
from ...dictionary.built import load_sense_numbers
from ...entries.index import Headwords
from .label import Label, SenseNames

RENUMBERED = Path(__file__).parent / "renumbered.tsv"


def human_tags(
    data: Path, build: Path, dictionary: PackedDictionary, entries: dict[int, Entry]
) -> Iterator[Label]:
    """Also those of the sentences that are held out, which `entries.index.split_of` tells."""
    headwords, numbers = Headwords(entries.values()), load_sense_numbers(build, PUBLISHED)
    mended = _renumbered(dictionary)
    for sentence in read_indexed(data):
        for word in sentence.words:
            listed = (each for each in headwords.entries_of(word) if each in entries) if word.sense else ()
            entry = next((each for each in listed if word.sense <= len(entries[each].senses)), 0)
            if entry and (number := numbers.stable(entry, word.sense)):
                key = sense_key(entry, number)
                # In a later JMdict the tag's number is no longer that of the stale sense.
                if number == word.sense or entries[entry].senses[word.sense - 1].is_dropped:
                    key = mended.get(sense_key(entry, word.sense), key)
                if key:
                    yield Label(sentence.text, word.start, word.end, (key,))


def linked_examples(data: Path, build: Path) -> Iterator[Label]:
    """They do not say where the word stands."""
    for path in data.glob(f"{REBUILT}/examples.tsv*"):
        numbers = load_sense_numbers(build, REBUILT)
        for line in read_text(path).split("\n"):
            cells = line.split("\t")
            if cells[0].isdecimal() and (number := numbers.stable(int(cells[0]), int(cells[3]))):
                yield Label(cells[5], 0, len(cells[5]), (sense_key(int(cells[0]), number),))


def _renumbered(dictionary: PackedDictionary) -> dict[int, int]:
    names, mended = SenseNames(dictionary), {}
    for line in RENUMBERED.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            stale, meant = line.split("\t")
            if entry := dictionary.named(stale):
                key = sense_key(entry.number, int(stale.rpartition("#")[2]))
                mended[key] = 0 if meant == "-" else names.key_of(meant)
    return mended
