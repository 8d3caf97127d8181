"""What a model keeps of a corpus, and what it must not."""

from operator import attrgetter

import numpy as np
import pytest

from spacy_newsense import train
from spacy_newsense.adaptation.copies import without_copies
from spacy_newsense.arrays import key_of, keys_of
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.corpus_statistics import Relation, is_code
from spacy_newsense.text.tokenizer import tokenize

SAME = ["関数が例外を投げる。", "処理の途中で例外を投げる。", "接続が切れると例外を投げる。"]


@pytest.fixture
def learn(quick_base, tmp_path):
    """Trains on files, given by name and content, and returns the model's folder."""

    def learn(model, **files):
        folder = tmp_path / f"corpus-{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        for name, content in files.items():
            (folder / name.replace("_", ".")).write_text("\n\n".join(content), encoding="utf-8")
        out = tmp_path / model
        train(out, corpus=folder, model_path=None if out.exists() else quick_base)
        return out

    return learn


def stored(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_counts_are_of_several_different_sentences(learn):
    model = load_model(learn("model", a_txt=[*SAME, "関数は値を返す。"]))
    corpus, pairs = model.corpus, model.corpus.pairs
    words = {key_of(word): word for word in ("例外", "投げる")}
    assert (set(corpus.words.tolist()), corpus.uses.tolist()) == (set(words), [3, 3])
    rows = zip(*(column.tolist() for column in vars(pairs).values()), strict=True)
    assert {(words[word], words[other], relation, count) for word, other, relation, count in rows} == {
        (*pair, relation, 3)
        for pair, side in [(("例外", "投げる"), Relation.RIGHT), (("投げる", "例外"), Relation.LEFT)]
        for relation in (Relation.NEAR, Relation.PARTNER, side)
    }
    contexts = model.contexts(tokenize(["関数が例外を投げる", "石を投げる"]))
    assert corpus.phrase_counts(contexts)[1:6].tolist() == [[0] * 3, [0] * 3, [3, 3, 3], [4, 3, 0], [3, 0, 0]]
    alike, unlike = corpus.familiarity(contexts, (contexts.word == key_of("投げる")).nonzero()[0])
    assert alike > 0.8 and unlike < 0.1


def test_a_term_that_never_repeats_a_neighbour_is_still_learnt(users_model, nlp, pipeline, word):
    """The examples' manual has 走る in four sentences, of a worker, a job, a script and a check."""
    adapted, jargon, other = pipeline(model_path=users_model), "設定の処理が[走る]。", "会場に衝撃が[走る]。"
    assert not load_model(users_model).corpus.pairs.places_of(keys_of(["走る"]))[1].size
    assert word(adapted, jargon)._.new_sense_score < min(0.99, word(nlp, jargon)._.new_sense_score - 0.01)
    assert word(adapted, other)._.new_sense_score == word(nlp, other)._.new_sense_score


def test_no_code_number_or_path_changes_the_model(learn):
    def corpus(password, number):
        return [
            f"{verb}ときは{password}を入力し、{number}に電話する。"
            for verb in "困る 迷う 急ぐ 戻る 入る 出る".split()
        ]

    first = learn("first", secret_txt=corpus("hunterzwei", "09012345678"))
    second = learn("second", other_txt=corpus("qzxvbnmk", "0311112222"))
    assert load_model(first).corpus.uses_of(keys_of(["入力"]))[0] == 6
    assert stored(first) == stored(second)


def test_a_word_of_one_sentence_leaves_no_trace(learn):
    def corpus(name):
        return [*SAME, "、".join([name] * 6) + "が休む。"]

    first, second = (load_model(learn(name, a_txt=corpus(name))).corpus for name in ("鶺鴒", "蟋蟀"))
    assert not any(first.thesaurus.words) and key_of("鶺鴒") not in first.thesaurus.keys
    for part in ("words", "uses", "pairs.neighbours", "phrases.entries"):
        of = attrgetter(part)
        assert np.array_equal(of(first), of(second))


@pytest.mark.parametrize("text", ["abc", "Ｐａｓｓ", "3日", "①", "пароль", "〇九〇一", "Tシャツ"])
def test_codes(text):
    assert is_code(text)


@pytest.mark.parametrize("text", ["人々", "ﾃﾞｰﾀ", "一つ", "十二", "、", "𠮟る"])
def test_words_are_no_codes(text):
    assert not is_code(text)


def test_copies_count_once_so_their_typo_is_not_learnt(learn, pipeline):
    page = [*SAME, "関係者意外は立ち入り禁止です。"]
    once = learn("once", page_md=page)
    twice = learn("twice", page_md=page, page_html=[f"<p><b>{each[:2]}</b>{each[2:]}</p>" for each in page])
    assert stored(twice) == stored(once)
    doc = pipeline(model_path=twice)(page[-1])
    assert [span.text for span in doc.spans["typos"]] == ["意外"]


def test_copies_may_differ_in_all_but_their_japanese():
    paragraphs = [
        "注文 12 を送った。すぐ届く！",
        "注文３４を、送った．明日届く。",
        "ｽｸﾞ届く",
        "スグ届く",
        "Hello.",
    ]
    assert list(without_copies(paragraphs)) == ["注文 12 を送った。すぐ届く！", "明日届く。", "ｽｸﾞ届く"]


def test_a_corpus_teaches_its_terms_and_no_slip(learn, nlp, pipeline):
    term = "ボタソを使う。"
    slips = [
        "関係者意外は立ち入り禁止です。",
        "通知は無効なっています。",
        "設定をを保存します。",
        "名前を入カします。",
        "コンテツを使う。",
        "全国の選手が一同に会した。",
    ]
    places = "倉庫 屋上 工場 楽屋 厨房 病棟 教室 本社 港 駅 庭 寮 森 島 店 町".split()
    folder = learn("model", a_txt=[f"{place}では、{each}" for place in places for each in [term, *slips]])
    before, after = (
        [len(doc.spans["typos"]) for doc in each.pipe([term, *slips])]
        for each in (nlp, pipeline(model_path=folder))
    )
    assert (before, after) == ([1] * 7, [0] + [1] * 6)


def test_training_on_adds_a_corpus_and_the_same_text_counts_once(learn):
    before = stored(learn("model", a_txt=SAME))
    assert stored(learn("model", a_txt=SAME)) == before
    corpus = load_model(learn("model", a_txt=[each.replace("例外", "警告") for each in SAME])).corpus
    assert corpus.uses_of(keys_of(["例外", "警告", "投げる"])).tolist() == [3, 3, 3]
    assert {*keys_of(["例外", "警告"])} == {*corpus.pairs.neighbours[corpus.pairs.words == key_of("投げる")]}
