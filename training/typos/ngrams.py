"""Counts the corpora's runs of tokens and collocations, and packs the commonest with the dictionaries."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from spacy_newsense.arrays import Keys
from spacy_newsense.counts import CountTable, Tally, add_tally, tally_once
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.network_inputs import plain_surface
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import BOUNDARY_ID, Form, Tokens
from spacy_newsense.typos.ngrams import (
    COLLOCATION_REACH,
    FIRST_USE,
    Counted,
    Ngrams,
    collocating,
    collocation_keys,
    run_keys,
)
from spacy_newsense.typos.strings import Strings, lemmas_of, surfaces_of

from ..data.corpus import Shard

# Large sources with dated kanji or with a narrow vocabulary. There a first use counts like any other.
_DAMPED_SOURCES = ("aozora", "economy_watchers")
# Of single tokens with pairs, of triples, and of collocations. Each takes 18 bits of the wheel.
_MOST_KEPT = (3_000_000, 5_600_000, 4_800_000)
_LOAD = 3.2
_IN_DICTIONARY = 3 * FIRST_USE
_LISTED = 1000  # The count of a dictionary's string, which is high enough for a full bucket to keep it.


class NgramCounter:
    def __init__(self, lexicon: Lexicon) -> None:
        self.forms: Counter[Form] = Counter()
        self._lexicon = lexicon
        self._tallies: list[list[Tally]] = [[] for _ in _MOST_KEPT]
        self._tokens = self._content_words = 0

    def read(self, shard: Shard) -> None:
        tokens, is_damped = shard.tokens(), shard.source in _DAMPED_SOURCES
        uses = np.ceil(np.bincount(tokens.form_ids) / (FIRST_USE if is_damped else 1)).astype(int)
        self.forms.update(dict(zip(tokens.forms[1:], uses[1:].tolist(), strict=False)))
        ends = np.cumsum([paragraphs for _, paragraphs in shard.documents()])
        documents = ends.searchsorted(tokens.text_of(np.arange(len(tokens))), "right")

        def tally(keys: Keys) -> Tally:
            first_uses = [] if is_damped else [tally_once(keys, documents, FIRST_USE - 1)]
            return Tally.merge([Tally.of(keys[keys != 0]), *first_uses])

        alone, words, pairs, triples, together = map(tally, self._keys(tokens))
        self._tokens += int(alone.counts.sum())
        self._content_words += int(words.counts.sum())
        for tallies, new in zip(
            self._tallies, (Tally.merge([alone, words, pairs]), triples, together), strict=True
        ):
            add_tally(tallies, new)

    def packed(self, wordings: Iterable[str], spellings: Iterable[str], names: Iterable[str]) -> Ngrams:
        """What a dictionary's `wordings` hold is counted as if a few documents had it."""
        kept = [
            _commonest(Tally.merge(each), most) for each, most in zip(self._tallies, _MOST_KEPT, strict=True)
        ]
        tokens = tokenize(wordings)
        # The ends of a headword are not those of a paragraph.
        is_word = tokens.form_ids != BOUNDARY_ID
        is_inner = is_word & np.roll(is_word, 1)
        inside = (is_word, is_word, is_inner, is_inner & np.roll(is_word, 2), is_word)
        keys = np.concatenate(
            [own[mask].ravel() for own, mask in zip(self._keys(tokens), inside, strict=True)]
        )
        kept.append(Tally.of(np.unique(keys[keys != 0]), _IN_DICTIONARY))
        for kind, texts in ((Counted.ENTRY, spellings), (Counted.NAME, names)):
            kept.append(Tally.of(kind.keys(Strings.of(list({*map(plain_surface, texts)})).key), _LISTED))
        table = Tally.merge(kept)
        # A small table costs little, and so may be roomy enough to drop no key.
        load = _LOAD if len(table) > min(_MOST_KEPT) else 1
        return Ngrams(CountTable.pack(table, load), self._tokens, self._content_words)

    def _keys(self, tokens: Tokens) -> list[Keys]:
        """Of tokens, content words, pairs, triples and collocations: a row a position, with 0 for none."""
        contexts = Contexts(tokens, self._lexicon)
        alone, pairs, triples = Counted.RUN.keys(run_keys(surfaces_of(tokens)))[..., None]
        is_content = collocating(contexts)
        lemmas = lemmas_of(tokens).key * is_content
        earlier = lemmas[
            contexts.around(np.arange(len(tokens)), is_content, COLLOCATION_REACH)[:, :COLLOCATION_REACH]
        ]
        together = collocation_keys(lemmas[:, None], earlier) * (earlier != 0) * is_content[:, None]
        # After a boundary there is only the pair.
        return [
            alone,
            (Counted.WORD.keys(lemmas) * is_content)[:, None],
            pairs,
            triples * (triples != pairs),
            together,
        ]


def _commonest(tally: Tally, most: int) -> Tally:
    """Of a large corpus, never what one document has only once."""
    if len(tally) > most:
        counts = tally.counts
        tally = tally.at_least(max(int(np.partition(counts, -most)[-most]) + 1, 2 * FIRST_USE))
    print(f"Kept {len(tally):,} counts, the lowest of them {tally.counts.min(initial=_LISTED)}.")
    return tally
