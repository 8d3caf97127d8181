"""What a model knows, in general and of one word, as plain values."""

from typing import Any

import numpy as np

from ..arrays import find, key_of, keys_of
from ..errors import InputError
from ..model import Model
from ..store.folder import FORMAT
from ..text.lexicon import Lexicon
from ..text.phrases import plain
from ..text.tokenizer import norm_of

_MOST_NEIGHBOURS = 15


def model_facts(model: Model) -> dict[str, Any]:
    domains = [domain for domain in model.domains if domain.alpha is not None]
    return {
        "format": FORMAT,
        "words_with_senses": len(model.senses),
        "senses": len(model.senses.labels),
        "words_with_scores": len(model.novelty.known.words),
        "thesaurus_words": len(model.lexicon.thesaurus.words),
        "alpha": model.background.alpha,
        "typo_threshold": model.typos.threshold,
        "corpora": [{"words": len(domain.known.words), "alpha": domain.alpha} for domain in domains],
        "taught": [
            fact for word in (model.taught.names if model.taught else []) for fact in _taught(model, word)
        ],
        "sources": model.card.sources,
        "versions": model.card.versions,
    }


def word_facts(model: Model, written: str) -> dict[str, Any]:
    word = norm_of(written)
    if model.taught and plain(written) in model.taught.names:
        word = plain(written)
    senses = [
        {"sense": model.senses.labels[sense], "gloss": model.senses.glosses[sense]}
        for sense in model.senses.senses_of(word)
    ]
    scorers = [model.novelty.general(model.lexicon), *model.domain_references]
    facts = {
        "word": word,
        "senses": senses,
        "taught": _taught(model, word),
        "uses": sum(int(each.known.uses_of(keys_of([word]))[0]) for each in scorers),
        "neighbours": _neighbours(scorers[-1].lexicon, word),
    }
    if not (senses or facts["taught"] or facts["uses"] or facts["neighbours"]):
        raise InputError(f"The model does not know {written!r}. Give one word, in its dictionary form.")
    return facts


def _taught(model: Model, word: str) -> list[dict[str, Any]]:
    taught = model.taught
    if taught is None or (place := int(find(taught.words, keys_of([word]))[0])) < 0:
        return []
    return [
        {"word": word, "sense": taught.labels[sense], "examples": int((taught.example_senses == sense).sum())}
        for sense in range(taught.starts[place], taught.starts[place + 1])
    ]


def _neighbours(lexicon: Lexicon, word: str) -> list[str]:
    """The other words of its thesaurus class, those with the most similar vectors first."""
    thesaurus, vectors, key = lexicon.thesaurus, lexicon.vectors, keys_of([word])
    members = np.flatnonzero(
        (thesaurus.classes == thesaurus.classes_of(key)) & (thesaurus.keys != key_of(word))
    )
    similarity = (
        vectors.matrix[vectors.rows_of(thesaurus.keys[members])] @ vectors.matrix[vectors.rows_of(key)[0]]
    )
    return [
        thesaurus.words[member]
        for member in members[np.argsort(-similarity, kind="stable")[:_MOST_NEIGHBOURS]]
    ]
