import shutil
from pathlib import Path

import numpy as np
import pytest
from training.senses.dictionary import Dictionary

from spacy_newsense.arrays import keys_of
from spacy_newsense.store.folder import load_model
from spacy_newsense.store.parts import save_part
from spacy_newsense.text.lexicon import Lexicon, Thesaurus, WordVectors, short_keys
from spacy_newsense.text.tokenizer import tokenize
from training.data.corpus import Shard, read_documents
from training.data.jmdict import Entry, Sense, Spelling
from training.data.tatoeba import read_sentences


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).parents[3] / "training" / "sample"


@pytest.fixture
def data(sample, tmp_path):
    return Path(shutil.copytree(sample, tmp_path / "data"))


@pytest.fixture(scope="session")
def lexicon(sample):
    """Random vectors for the sample's words, except that 列車 has the vector of 電車."""
    words = sorted({"電車", *(form.norm for form in tokenize(read_sentences(sample).values()).forms[1:])})
    table = np.random.default_rng(0).integers(-30, 31, (len(words) + 1, 32)).astype(np.int8)
    table[0] = 0
    table[words.index("列車") + 1] = table[words.index("電車") + 1]
    order = np.argsort(keys_of(words))
    classes = np.arange(len(table))
    return Lexicon(
        WordVectors(short_keys(keys_of(words))[order], order + 1, table, classes, classes), Thesaurus.of({})
    )


@pytest.fixture(scope="session")
def build(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")
    for name in ("lexicon", "network"):
        save_part(getattr(load_model(), name), folder / name, name)
    documents = list(read_documents(sample / "corpora/general/articles.jsonl"))
    tokens = tokenize(text for _, texts in documents for text in texts)
    Shard(folder / "tokens/general/articles/000").save(documents, {"C": tokens})
    return folder


@pytest.fixture(scope="session")
def dictionary():
    def entry(number, spellings, reading, *senses, common=True):
        priorities = ("ichi1",) * common
        written = tuple(Spelling(text, priorities) for text in spellings.split())
        return Entry(number, written, (Spelling(reading, priorities),), senses)

    return Dictionary(
        [
            entry(
                1,
                "上げる 揚げる",
                "あげる",
                Sense(("to lift",), ("v1",)),
                Sense(("to fry",), ("v1",), only_spellings=("揚げる",)),
            ),
            entry(2, "額", "がく", Sense(("picture frame",), ("n",)), Sense(("sum of money",), ("n",))),
            entry(3, "額", "ひたい", Sense(("forehead",), ("n",))),
            entry(4, "", "バス", Sense(("bass voice",), ("n",)), common=False),
            entry(5, "", "バス", Sense(("bus",), ("n",))),
            entry(6, "乗る", "のる", Sense(("to board",), ("v5r",)), Sense(("to join in",), ("v5r",))),
            entry(7, "全然", "ぜんぜん", Sense(("a whole",), ("n",)), Sense(("not at all",), ("adv",))),
            entry(8, "猫", "ねこ", Sense(("entertainer",), ("n",), ("arch",)), Sense(("cat",), ("n",))),
        ]
    )
