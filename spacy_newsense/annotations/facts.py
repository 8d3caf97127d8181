"""What a model knows, in general and of one word, as plain values."""

from collections import Counter
from itertools import starmap
from typing import Any

import numpy as np

from ..arrays import key_of, keys_of
from ..dictionary.search import search
from ..errors import InputError
from ..messages import _
from ..model import Model
from ..senses.keys import entry_of, is_listed, number_of
from ..store.manifest import FORMAT
from ..text.phrases import plain
from ..text.tokenizer import norm_of, tokenize
from .reading import read

_MOST_NEIGHBOURS = 15


def model_facts(model: Model) -> dict[str, Any]:
    corpus, additions, keys = model.corpus, model.additions, model.senses.inventory.keys
    added = {"The user's corpus": corpus, "The user's labels": additions.examples}
    return {
        "format": FORMAT,
        "words_with_senses": len(np.unique(entry_of(keys))),
        "senses": int(is_listed(keys).sum()),
        "words_with_scores": len(np.unique(entry_of(keys[model.senses.inventory.described > 0]))),
        "thesaurus_words": len(model.lexicon.thesaurus.keys),
        "alpha": model.background.alpha,
        "typo_threshold": model.typos.threshold,
        "corpora": [{"words": len(corpus.words), "alpha": corpus.alpha}] if corpus else [],
        "taught": _taught(model),
        "sources": [*dict.fromkeys(model.card.sources + additions.sources), *filter(added.get, added)],
        "versions": model.card.versions,
        "settings": model.card.settings,
        "digests": model.card.digests,
        "added_with": additions.versions,
    }


def word_facts(model: Model, written: str) -> dict[str, Any]:
    taught = _taught(model)
    taught_words = {each["word"] for each in taught}
    word = plain(written) if plain(written) in taught_words else norm_of(written)
    contexts = model.contexts(tokenize([word]))
    reading = read(model, contexts)
    is_whole = reading.is_entry & (reading.units.start == 0) & (reading.units.end == len(word))
    options = reading.choices.options
    keys = model.senses.inventory.keys[options.sense[is_whole[options.use]]]
    numbers = [(entry_of(key), number_of(key)) for key in keys.tolist() if number_of(key)]
    # What the tokenizer does not read as one entry is found as `lookup` finds it.
    if not (numbers or word in taught_words) and (entries := search(model.dictionary, written)):
        numbers = [(entry.number, number) for entry in entries for number in entry.current_senses]
        word = norm_of(entries[0].headword(1).text)
    senses = [
        {"sense": each.name, "gloss": each.gloss} for each in starmap(model.dictionary.described, numbers)
    ]
    facts = {
        "word": word,
        "senses": senses,
        "taught": [each for each in taught if each["word"] == word],
        "uses": sum(
            int(each.uses_of(keys_of([word]))[0]) for each in (model.background, model.corpus) if each
        ),
        "neighbours": _neighbours(model, word),
    }
    if not (senses or facts["taught"] or facts["uses"] or facts["neighbours"]):
        message = _("The model does not know {word}. Give one word, in its dictionary form.")
        raise InputError(message.format(word=repr(written)))
    return facts


def _taught(model: Model) -> list[dict[str, Any]]:
    examples = model.additions.examples
    counts = Counter(zip(examples.words, examples.labels, strict=True) if examples else ())
    return [{"word": word, "sense": sense, "examples": n} for (word, sense), n in sorted(counts.items())]


def _neighbours(model: Model, word: str) -> list[str]:
    """The other words of its thesaurus class, those with the most similar vectors first."""
    thesaurus = model.corpus.thesaurus if model.corpus else model.lexicon.thesaurus
    vectors, key = model.lexicon.vectors, keys_of([word])
    members = np.flatnonzero((thesaurus.classes == thesaurus.classes_of(key)) & (thesaurus.keys != key))
    similarity = (
        vectors.matrix[vectors.rows_of(thesaurus.keys[members])] @ vectors.matrix[vectors.rows_of(key)[0]]
    )
    general = {key_of(each): each for each in model.background.words} if model.corpus else {}
    names = (
        thesaurus.words[member] or general.get(int(thesaurus.keys[member]), "")
        for member in members[np.argsort(-similarity, kind="stable")]
    )
    return list(filter(None, names))[:_MOST_NEIGHBOURS]
