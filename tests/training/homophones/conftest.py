"""Homophone counts made by the real recipe on a corpus of templates."""

import random

import numpy as np
import pytest

from spacy_newsense.arrays import keys_of
from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon, Thesaurus, WordVectors, short_keys
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.contests import Evidence
from spacy_newsense.typos.conversion import contested
from spacy_newsense.typos.corrections import Ground, surface_of
from spacy_newsense.typos.perceptron import Perceptron
from training.data.corpus import Shard
from training.homophones import train

OPENINGS = ["", "今日は", "たぶん", "それから、", "やはり", "明日も", "ところで、"]
SENTENCES = [
    "関係者以外は入れない。",
    "日曜日以外は開いている。",
    "試験は意外と簡単だ。",
    "意外な結果になった。",
    "メールの返事が返ってくる。",
    "父が家に帰ってくる。",
    "天ぷらを揚げる。",
    "具体的な例を挙げる。",
    "小数点の位置を確かめる。",
    "少数の人が反対する。",
    "専門の医者に相談する。",
    "問を解いて線を引く。",
    "川に魚が生息する。",
    "ガイドの呼び出しを待つ。",
    "海を初めて見る。",
    "勉強を始めてみる。",
]
ENTRIES = [
    ("生息 棲息", "せいそく"),
    ("挙げる 揚げる", "あげる"),
    ("呼び出し 呼出し", "よびだし"),
    ("遺骸", "いがい"),
]
RARE = ("棲息", "呼出し")


def _jmdict():
    entries = []
    for number, (spellings, reading) in enumerate(ENTRIES):
        kanji = "".join(
            f"<k_ele><keb>{text}</keb>{'<ke_pri>ichi1</ke_pri>' * (text not in RARE)}</k_ele>"
            for text in spellings.split()
        )
        sense = "<sense><gloss>gloss</gloss></sense>"
        entries.append(
            f"<entry><ent_seq>{number}</ent_seq>{kanji}<r_ele><reb>{reading}</reb></r_ele>{sense}</entry>"
        )
    return f"<JMdict>{''.join(entries)}</JMdict>"


@pytest.fixture(scope="session")
def typo_lexicon():
    keys = np.unique(keys_of([form.norm for form in tokenize(SENTENCES).forms[1:]]))
    table = np.random.default_rng(0).normal(0, 25, (len(keys) + 1, 16)).astype(np.int8)
    table[0] = 0
    classes = np.zeros(len(table), dtype=np.uint16)
    vectors = WordVectors(
        short_keys(keys), np.arange(1, len(table), dtype=np.uint16), table, classes, classes
    )
    return Lexicon(vectors, Thesaurus.of({}))


@pytest.fixture(scope="session")
def typo_folder(tmp_path_factory, typo_lexicon):
    """Both the data folder and the build folder."""
    folder = tmp_path_factory.mktemp("typos")
    (folder / "jmdict").mkdir()
    (folder / "jmdict" / "JMdict_e.xml").write_text(_jmdict(), encoding="utf-8")
    save_part(typo_lexicon, folder / "lexicon", "lexicon")
    chance = random.Random(0)
    for number in range(3):
        texts = [chance.choice(OPENINGS) + chance.choice(SENTENCES) for _ in range(1500)]
        documents = [(f"{number}-{start}", texts[start : start + 5]) for start in range(0, len(texts), 5)]
        shard = Shard(folder / "tokens" / "general" / "templates" / f"{number:03}")
        shard.save(documents, {mode: tokenize(texts, mode) for mode in "AC"})
    train.main(folder, folder, workers=1)
    return folder


@pytest.fixture(scope="session")
def contestants(typo_folder):
    folder = typo_folder / "homophones"
    return load_part(Evidence, folder, "evidence"), load_part(Perceptron, folder, "referee")


@pytest.fixture(scope="session")
def beaten(contestants, typo_lexicon):
    """Each text that a rival beats with that rival, the strongest first."""

    def find(text, mode="C"):
        tokens = tokenize([text], mode)
        found = contested(*contestants, Contexts(tokens, typo_lexicon))
        ranked = sorted(found, key=lambda each: -each.grounds[Ground.CONTEST])
        return [(surface_of(tokens, each.first, each.last), each.text) for each in ranked]

    return find
