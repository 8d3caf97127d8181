from dataclasses import replace

import numpy as np
import pytest

from spacy_newsense import train
from spacy_newsense.senses.fields import FieldGains, in_field, subject_strengths
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import tokenize

NOUNS = (
    "ドライバー ポート サーバー プロセス メモリ ファイル カーネル ディレクトリ プロトコル バッファ".split()
)
VERBS = "設定する 起動する インストールする 削除する".split()


@pytest.fixture(scope="module")
def manual_model(quick_base, tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    lines = [f"{first}の{second}を{verb}。" for first in NOUNS for second in NOUNS for verb in VERBS]
    (folder / "manual.txt").write_text("\n\n".join(lines), encoding="utf-8")
    train(folder / "model", corpus=folder / "manual.txt", model_path=quick_base, workers=1)
    return folder / "model"


def probability(senses, model, word, label):
    ranked = senses.ranked(model.contexts(tokenize([word])), 1)
    return {senses.labels[sense]: chance for sense, chance in ranked}[label]


def test_a_fields_senses_win_where_the_text_says_little(nlp, pipeline, word, manual_model):
    marked, adapted = "[ドライバー]が必要です。", pipeline(model_path=manual_model)
    assert word(nlp, marked)._.sense_gloss == "driver (of a vehicle)"
    assert word(adapted, marked)._.sense == "ドライバー#4"
    assert word(adapted, "棚のねじを[ドライバー]で外した。")._.sense_gloss == "screwdriver"


def test_the_corpus_has_the_subject_of_its_words(manual_model):
    model = load_model(manual_model)
    strengths = subject_strengths(model.senses, load_model().background, model.corpus)
    assert strengths.argmax() == model.senses.subjects[model.senses.labels.index("ドライバー#4")] > 0
    assert strengths[0] == 0 and strengths.min() >= 0


def test_the_thesaurus_alone_moves_a_sense(manual_model):
    model = load_model(manual_model)

    def moved(corpus):
        gains = FieldGains(topic=0, subject=0)
        return in_field(model.senses, model.lexicon, model.background, corpus, gains)

    before = probability(model.senses, model, "ドライバー", "ドライバー#4")
    assert probability(moved(model.corpus), model, "ドライバー", "ドライバー#4") > before + 0.02
    assert not np.any(moved(replace(model.corpus, thesaurus=model.lexicon.thesaurus)).shifts)
