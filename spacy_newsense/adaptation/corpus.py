"""Gathers the statistics of a user's corpus: its words, their neighbours, its phrases and its thesaurus."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import numpy as np

from ..arrays import Keys, find, keys_of
from ..counts import Tally, add_tally, tally_once
from ..errors import InputError
from ..messages import _
from ..model import Model
from ..parallel import Workers, in_parts
from ..store.folder import load_model, load_to_train
from ..text.context import Contexts, Trait
from ..text.corpus_statistics import (
    MASK,
    RELATION_COLUMNS,
    SEVERAL,
    CorpusStatistics,
    Pairs,
    are_codes,
    kept_thesaurus,
    phrase_keys,
)
from ..text.neighbours import neighbours_of
from ..text.tokenizer import tokenize
from ..text.tokens import Form, Tokens
from ..thesaurus.fusion import Bag, bags_of, fuse_with_background
from .copies import without_copies

SHARD_CHARACTERS = 300_000
# A pair is counted as one number: the word's index, the neighbour's, the relation, and a Tally's 20 bits.
_WORD_SHIFT, _NEIGHBOUR_SHIFT, _RELATION_SHIFT = 44, 24, 20
_MOST_WORDS = (1 << _WORD_SHIFT - _NEIGHBOUR_SHIFT) - 1
Progress = Callable[[str], object]


class _Counts(NamedTuple):
    bags: list[Bag]
    in_sentences: Counter[str]
    phrases: Tally


def gather(
    model: Model, base: Path | None, paragraphs: Iterable[str], workers: Workers, seed: int, tell: Progress
) -> CorpusStatistics:
    """`base` is where the workers find the model, or None if the bundled one serves."""
    in_bags: Counter[str] = Counter()
    in_sentences: Counter[str] = Counter()
    phrases = [Tally.merge([])]

    def bags() -> Iterator[Bag]:
        shards = _spooled(in_parts(without_copies(paragraphs), len, SHARD_CHARACTERS), spool, tell)
        for counts in workers.map(partial(_first_pass, base), shards):
            in_sentences.update(counts.in_sentences)
            add_tally(phrases, counts.phrases)
            for bag in counts.bags:
                in_bags.update(bag)
                yield bag
        if not in_bags:
            raise InputError(_("The corpus has no Japanese words to learn from."))
        tell(_("Building the thesaurus"))

    # Pairs are counted among the frequent words, so the text is needed twice. Standard input comes once.
    with TemporaryFile("w+", encoding="utf-8") as spool:
        settings = model.card.settings_among("classes", "domain_coverage", "general_coverage")
        thesaurus, alpha = fuse_with_background(bags(), in_bags, model.background, seed, **settings)
        frequent = [word for word, count in in_sentences.most_common(_MOST_WORDS) if count >= SEVERAL]
        keys = keys_of(frequent)
        words = np.sort(keys)
        pairs = Tally.merge(workers.map(partial(_second_pass, base, words), _replayed(spool, tell)))
    return CorpusStatistics(
        words=words,
        uses=np.array([in_sentences[word] for word in frequent], dtype=np.int32)[keys.argsort()],
        pairs=_unpacked(pairs.at_least(SEVERAL), words),
        phrases=Tally.merge(phrases).at_least(SEVERAL),
        thesaurus=kept_thesaurus(thesaurus, model.background.words, words),
        alpha=alpha,
    )


def _model_at(base: Path | None) -> Model:
    return load_model() if base is None else load_to_train(base)[0]


def _first_pass(base: Path | None, texts: list[str]) -> _Counts:
    model, tokens = _model_at(base), _masked(tokenize(texts))
    contexts, paragraphs = Contexts(tokens, model.lexicon), tokens.text_of(np.arange(len(tokens)))
    bags = bags_of(contexts)
    for bag in bags:
        del bag[MASK]
    content = (contexts.has(Trait.CONTENT) & contexts.has(Trait.JAPANESE)).nonzero()[0]
    norms = [tokens.forms[form_id].norm for form_id in tokens.form_ids[content].tolist()]
    once = dict.fromkeys(zip(norms, contexts.sentence[content].tolist(), strict=True))
    return _Counts(
        [bag for bag in bags if bag],
        Counter(word for word, sentence in once),
        tally_once(phrase_keys(contexts), paragraphs),
    )


def _masked(tokens: Tokens) -> Tokens:
    """With every code and number gone but for its tag, so that no count can depend on one."""
    pairs = zip(tokens.forms, are_codes(tokens.forms), strict=True)
    return replace(tokens, forms=[Form(MASK, MASK, MASK, form.tag, "") if it else form for form, it in pairs])


def _second_pass(base: Path | None, words: Keys, texts: list[str]) -> Tally:
    contexts = Contexts(tokenize(texts), _model_at(base).lexicon)
    # From 1, so that 0 is a word that is not counted.
    numbers = (find(words, contexts.word) + 1).astype(np.uint64)
    positions = (contexts.has(Trait.CONTENT) & (numbers > 0)).nonzero()[0]
    near = neighbours_of(contexts, positions)
    by_relation = {name: near[:, columns] for name, columns in RELATION_COLUMNS.items()}
    own = numbers[positions, None] << _WORD_SHIFT
    keys = [
        (own | numbers[others] << _NEIGHBOUR_SHIFT | relation << _RELATION_SHIFT) * (numbers[others] > 0)
        for relation, others in by_relation.items()
    ]
    return tally_once(np.hstack(keys), contexts.sentence[positions])


def _unpacked(pairs: Tally, words: Keys) -> Pairs:
    keys = pairs.keys
    return Pairs.of(
        words[(keys >> _WORD_SHIFT) - 1],
        words[(keys >> _NEIGHBOUR_SHIFT & _MOST_WORDS) - 1],
        keys % (1 << _NEIGHBOUR_SHIFT) >> _RELATION_SHIFT,
        pairs.counts,
    )


def _spooled(shards: Iterable[list[str]], spool: IO[str], tell: Progress) -> Iterator[list[str]]:
    characters = 0
    for texts in shards:
        spool.write(json.dumps(texts) + "\n")
        characters += sum(map(len, texts))
        tell(_("Reading: {count:,} characters").format(count=characters))
        yield texts


def _replayed(spool: IO[str], tell: Progress) -> Iterator[list[str]]:
    spool.seek(0)
    for number, line in enumerate(spool, 1):
        tell(_("Counting neighbours: shard {number:,}").format(number=number))
        yield json.loads(line)
