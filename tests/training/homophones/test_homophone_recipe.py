from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from spacy_newsense.arrays import keys_of
from spacy_newsense.counts import tally_once
from spacy_newsense.errors import InputError
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.clues import CLUES, clues_of, surroundings_of
from spacy_newsense.typos.spans import letters_of, spans_of
from spacy_newsense.typos.word_fit import Scenes
from training.data.corpus import Shard
from training.data.jmdict import Entry, Spelling
from training.homophones.fit_learner import FitLearner
from training.homophones.inventory import Inventory, count_forms
from training.homophones.train import split_shards


def entry(number, reading, *spellings):
    """A spelling is common with a leading `*`, and irregular with a leading `!`."""
    kanji = [
        Spelling(text.lstrip("*!"), ("ichi1",) * text.startswith("*"), ("iK",) * text.startswith("!"))
        for text in spellings
    ]
    return Entry(number, tuple(kanji), (Spelling(reading, kanji[0].priorities),), ())


@pytest.mark.parametrize(
    ("written", "rivals"),
    [
        ("棲息", []),  # A variant with a rare kanji.
        ("充分", []),  # A variant in use.
        ("才", []),  # The same norm.
        ("子ども", []),
        ("必用", ["必要"]),  # Listed, but nobody writes it.
        ("少数点", ["小数点"]),
        ("挙げる", ["揚げる"]),
        ("下図", ["数"]),  # A reading that only the dictionary knows.
    ],
)
def test_which_spellings_are_rivals(written, rivals):
    words = "生息 十分に 充分に 35歳 35才 子供 子ども 必要 用 小数点 例を挙げる 芋を揚げる 数が".split()
    forms = Counter(dict.fromkeys(count_forms(tokenize(words)), 500))
    entries = [
        entry(1, "せいそく", "*生息", "棲息"),
        entry(2, "じゅうぶん", "*十分", "充分"),
        entry(3, "ひつよう", "*必要", "必用"),
        entry(4, "しょうすうてん", "*小数点", "!少数点"),
        entry(5, "あげる", "*挙げる", "*揚げる"),
        entry(6, "かず", "下図"),
        entry(7, "かず", "*数"),
    ]
    assert [link.rival.form.surface for link in Inventory(forms, entries).links[written]] == rivals


def test_two_tokens_joined_have_the_keys_of_their_compound(typo_lexicon):
    def spans(mode):
        tokens = tokenize(["運転手"], mode)
        return spans_of(Contexts(tokens, typo_lexicon), letters_of(tokens.forms))

    whole, split = spans("C"), spans("A")
    assert (split.first[-1], split.last[-1]) == (1, 2)
    for field in ("surface", "norm", "reading", "kanji"):
        assert getattr(split, field)[-1] == getattr(whole, field)[0]


def test_character_clues_ignore_tokens_latin_words_and_other_sentences(typo_lexicon):
    def clue(text, name, mode="C"):
        tokens = tokenize([text], mode)
        contexts, letters = Contexts(tokens, typo_lexicon), letters_of(tokens.forms)
        spans = spans_of(contexts, letters)
        spans = spans.take(np.flatnonzero(tokens.starts[spans.first] == text.index("以外"))[:1])
        return clues_of(contexts, letters, surroundings_of(contexts, spans))[0, CLUES.index(name)]

    assert clue("運転手以外", "left 3") == clue("運転手以外", "left 3", "A") != clue("自転車以外", "left 3")
    assert clue("のfoo以外", "left 2") == clue("のQuux以外", "left 2") != clue("の12以外", "left 2")
    assert clue("晴れだ。以外", "left 3") == clue("以外", "left 3")


def test_a_key_counts_once_in_a_document():
    keys = keys_of(["a", "a", "a", "b", ""])
    tally = tally_once(keys[:, None], np.array([0, 0, 1, 1, 1]), weight=2)
    assert tally.lookup(keys[2:]).tolist() == [4, 2, 0]


def test_the_networks_gradients_match_finite_differences(typo_lexicon):
    random = np.random.default_rng(0)
    learner = FitLearner(typo_lexicon.vectors, np.arange(1, 7), seed=0)
    learner.dense = [each.astype(np.float64) for each in learner.dense]
    inputs, words = random.normal(0, 0.1, (6, Scenes.width(typo_lexicon.vectors))), np.arange(6)
    loss, slopes, _ = learner.slopes(inputs, words)
    for value, slope in zip(learner.dense, slopes, strict=True):
        step = random.normal(0, 1e-7, value.shape)
        value += step
        assert learner.slopes(inputs, words)[0] - loss == pytest.approx((slope * step).sum(), rel=1e-2)
        value -= step


def test_held_out_shards_and_left_out_domains():
    sizes = {"general/large": 20, "general/small": 1, "law/statutes": 4}
    shards = [Shard(Path(source, f"{number:03}")) for source, size in sizes.items() for number in range(size)]
    counted, held_out = split_shards(shards, "law", 1)
    assert held_out == [shards[2], shards[12], shards[20]]
    assert sorted(counted + held_out, key=shards.index) == shards[:21]
    assert sum(map(len, split_shards(shards, None, 0.25))) == 5 + 1 + 1
    with pytest.raises(InputError, match="medicine"):
        split_shards(shards, "medicine", 1)
