"""Tatoeba's human sense tags as tokens, and the "Senses" protocol of the papers' tables."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from spacy_newsense.arrays import Ints, groups_of, key_of, keys_of
from spacy_newsense.senses.keys import entry_of, number_of
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Tokens

from ..data.tatoeba import read_indexed
from ..dictionary.built import load_dictionary, load_entries
from ..senses.labels.tatoeba import human_tags

FOLDS = 5


@dataclass(frozen=True)
class TaggedUsages:
    """Content words whose sense the Tanaka Corpus's maintainers tagged."""

    texts: list[str]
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


def human_tagged(data: Path, build: Path) -> TaggedUsages:
    """Those that are one token, and not just the start of their entry."""
    dictionary, entries = load_dictionary(build), load_entries(build)
    labels = list(human_tags(data, build, dictionary, entries))
    numbers = {text: number for number, text in enumerate(dict.fromkeys(label.text for label in labels))}
    tokens = tokenize(numbers)
    positions, senses = [], []
    for text, start, _, (key,) in labels:
        for position in tokens.overlapping(numbers[text], start, start + 1):
            form, entry = tokens.form(position), entries[entry_of(key)]
            is_content = traits_of(form) & (Trait.CONTENT | Trait.NAME) == Trait.CONTENT
            if is_content and tokens.starts[position] == start and {form.lemma, form.norm} & set(entry.texts):
                positions.append(position)
                senses.append(dictionary.described(entry.number, number_of(key)).name)
    translations = {each.text: each.translation for each in read_indexed(data)}
    places = np.array(positions, dtype=int)
    groups = _near_duplicates(tokens, [translations[text] for text in numbers])[tokens.text_of(places)]
    return TaggedUsages(
        list(numbers), tokens, places, [tokens.form(each).norm for each in positions], senses, groups
    )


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
                chosen.append(WordFolds(word, usages, fold_of_group[tagged.groups[usages]]))
    return chosen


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
