"""Tatoeba's indexed words as tokens, the human sense tags among them, and the "Senses" protocol."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from spacy_newsense.arrays import Bools, Ints, groups_of, key_of, keys_of
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Form, Tokens

from ..data.files import find_file
from ..data.jmdict import Entry, read_jmdict
from ..data.tatoeba import ENGLISH, INDEX, JAPANESE, IndexedSentence, IndexWord, read_indexed
from .dictionary import Dictionary, SenseId

RENUMBERED = Path(__file__).parent / "labels" / "renumbered.tsv"
FOLDS = 5
HELD_OUT_PARTS = 10


@dataclass(frozen=True)
class IndexedUses:
    """Every indexed word that is one token, tagged or not. Each sentence is one text."""

    forms: list[list[str]]
    form_ids: Ints
    starts: Ints
    text_ends: Ints
    translations: list[str]  # By text.
    text_groups: Ints  # By text. Near-duplicate sentences share a group.
    positions: Ints  # (usages,)
    entries: Ints  # (usages,) JMdict's numbers.
    numbers: Ints  # (usages,) The sense tag with stale numbers mended, or 0.
    labels: list[str]  # Of the usages that have a tag.

    def tokens(self) -> Tokens:
        return Tokens(list(map(Form._make, self.forms)), self.form_ids, self.starts, self.text_ends)


@dataclass(frozen=True)
class TaggedUsages:
    """Content words whose sense the Tanaka Corpus's maintainers tagged."""

    tokens: Tokens
    positions: Ints
    words: list[str]  # Sudachi's normalised forms.
    senses: list[str]
    groups: Ints  # Near-duplicate sentences share a group.

    def by_word(self) -> dict[str, Ints]:
        """The indices of each word's usages."""
        return dict(sorted((self.words[each[0]], each) for each in groups_of(keys_of(self.words))))


@dataclass(frozen=True)
class WordFolds:
    word: str
    usages: Ints  # Indices into TaggedUsages.
    folds: Ints  # The fold in which each usage is tested.
    fold_of_group: Ints  # For holding out the untagged uses in the same sentences too.


def is_held_out(groups: Ints) -> Bools:
    """A tenth of the groups of near-duplicates, which the sense model never sees."""
    return groups % HELD_OUT_PARTS == 0


def held_out_tags(data: Path, build: Path) -> Iterator[tuple[str, int, Form, SenseId]]:
    """The human tags of content words in the held-out sentences, each after its text and offset."""
    indexed = indexed_uses(data, build)
    tokens = indexed.tokens()
    texts = tokens.text_of(indexed.positions)
    for use in np.flatnonzero(is_held_out(indexed.text_groups)[texts] & (indexed.numbers > 0)).tolist():
        position, text = int(indexed.positions[use]), int(texts[use])
        form = tokens.form(position)
        if traits_of(form) & (Trait.CONTENT | Trait.NAME) == Trait.CONTENT:
            first = tokens.text_ends[text - 1] + 1 if text else 1
            surfaces = [tokens.form(each).surface for each in range(first, tokens.text_ends[text])]
            sense = SenseId(int(indexed.entries[use]), int(indexed.numbers[use]))
            yield "".join(surfaces), len("".join(surfaces[: position - first])), form, sense


def human_tagged(data: Path, build: Path) -> TaggedUsages:
    indexed = indexed_uses(data, build)
    tokens = indexed.tokens()
    traits = np.array([traits_of(form) for form in tokens.forms])
    positions = indexed.positions[indexed.numbers > 0]
    kept = np.flatnonzero(traits[tokens.form_ids[positions]] & (Trait.CONTENT | Trait.NAME) == Trait.CONTENT)
    positions = positions[kept]
    words = [tokens.form(position).norm for position in positions]
    senses = [indexed.labels[each] for each in kept]
    return TaggedUsages(tokens, positions, words, senses, indexed.text_groups[tokens.text_of(positions)])


def sense_protocol(
    tagged: TaggedUsages, *, seed: int = 0, least_tags: int = 15, most_usages: int = 200
) -> list[WordFolds]:
    """Words with two senses of `least_tags` tags, a sample of the usages of such senses, and their folds.

    A group of near-duplicates has the same fold for every word.
    """
    random = np.random.default_rng(seed)
    fold_of_group = random.permutation(len(tagged.tokens.text_ends)) % FOLDS
    chosen = []
    for word, usages in tagged.by_word().items():
        counts = Counter(tagged.senses[each] for each in usages)
        if sum(count >= least_tags for count in counts.values()) >= 2:
            usages = usages[[counts[tagged.senses[each]] >= least_tags for each in usages]]
            usages = np.sort(random.permutation(usages)[:most_usages])
            if len({tagged.senses[each] for each in usages}) >= 2:
                chosen.append(WordFolds(word, usages, fold_of_group[tagged.groups[usages]], fold_of_group))
    return chosen


def indexed_uses(data: Path, build: Path, dictionary: Dictionary | None = None) -> IndexedUses:
    """Cached under a digest of all that it is made from."""
    sources = [find_file(data, pattern) for pattern in (INDEX, JAPANESE, ENGLISH, "jmdict/JMdict*")]
    stamps = json.dumps([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in sources])
    digest = blake2b(stamps.encode() + RENUMBERED.read_bytes(), digest_size=6).hexdigest()
    folder = build / "tagged" / digest
    if not folder.exists():
        usages = _align(list(read_indexed(data)), dictionary or Dictionary(read_jmdict(data)))
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as temporary:
            save_part(usages, Path(temporary) / digest, "indexed")
            if not folder.exists():
                (Path(temporary) / digest).rename(folder)
    return load_part(IndexedUses, folder, "indexed")


def _align(sentences: list[IndexedSentence], dictionary: Dictionary) -> IndexedUses:
    tokens = tokenize(sentence.text for sentence in sentences)
    renumbered = _read_renumbered(dictionary)
    starts, form_ids = tokens.starts.tolist(), tokens.form_ids.tolist()
    entry_of: dict[tuple[str, str, int, int], Entry | None] = {}
    rows, labels = [], []
    first = 1
    for sentence, last in zip(sentences, tokens.text_ends.tolist(), strict=True):
        position_at = dict(zip(starts[first:last], range(first, last), strict=True))
        first = last + 1
        for word in sentence.words:
            if (position := position_at.get(word.start)) is None:
                continue
            key = (word.headword, word.reading, word.entry, form_ids[position])
            if key not in entry_of:
                entry_of[key] = _entry_of(word, tokens.forms[form_ids[position]], dictionary)
            if (entry := entry_of[key]) is None:
                continue
            sense = SenseId(entry.number, word.sense if word.sense <= len(entry.senses) else 0)
            sense = renumbered.get(sense, sense)
            rows.append((position, *sense))
            if sense.number:
                labels.append(dictionary.label(sense))
    positions, entries, numbers = np.array(rows, dtype=np.int32).reshape(-1, 3).T
    return IndexedUses(
        [list(form) for form in tokens.forms],
        tokens.form_ids,
        tokens.starts,
        tokens.text_ends,
        [sentence.translation for sentence in sentences],
        _near_duplicates(tokens, [sentence.translation for sentence in sentences]),
        positions,
        entries,
        numbers,
        labels,
    )


def _entry_of(word: IndexWord, form: Form, dictionary: Dictionary) -> Entry | None:
    """The entry that the index names, provided that the token is that word and not just its start."""
    entries = [
        entry
        for entry in dictionary.written(word.headword)
        if word.entry in (0, entry.number) and word.reading in ("", *(each.text for each in entry.readings))
    ]
    entry = min(entries, key=lambda each: _rank(each, word), default=None)
    return entry if entry in dictionary.written(form.lemma) + dictionary.written(form.norm) else None


def _rank(entry: Entry, word: IndexWord) -> tuple[bool, ...]:
    head = (entry.spellings or entry.readings)[0]
    other_reading = word.reading not in ("", entry.readings[0].text)
    return head.text != word.headword, other_reading, word.sense > len(entry.senses), not head.priorities


def _read_renumbered(dictionary: Dictionary) -> dict[SenseId, SenseId]:
    """A row holds only while the dictionary still has the same gloss at the stale number."""
    renumbered = {}
    for line in RENUMBERED.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, number, found, meant = line.split("\t")
            stale = dictionary.glossed(name, found, int(number))
            if stale and stale.number == int(number):
                renumbered[stale] = dictionary.glossed(name, meant) or SenseId(stale.entry, 0)
    return renumbered


def _near_duplicates(tokens: Tokens, translations: list[str]) -> Ints:
    """Joins sentences that have the same translation, or the same content words apart from names."""
    words = keys_of([form.norm for form in tokens.forms])
    words[[traits_of(form) & (Trait.CONTENT | Trait.NAME) != Trait.CONTENT for form in tokens.forms]] = 0
    sums = np.diff(np.cumsum(words[tokens.form_ids])[tokens.text_ends], prepend=np.uint64(0))
    alike = defaultdict(list)
    for text, (total, translation) in enumerate(zip(sums.tolist(), translations, strict=True)):
        for key in filter(None, (total, key_of(translation))):
            alike[key].append(text)
    links = np.array([(texts[0], text) for texts in alike.values() for text in texts]).reshape(-1, 2)
    graph = coo_array((np.ones(len(links)), links.T), shape=(len(translations),) * 2)
    return connected_components(graph, directed=False)[1]
