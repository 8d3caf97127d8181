"""The bundled model on sentences that were written for these tests."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_newsense.annotations.annotator import Annotator
from spacy_newsense.annotations.options import Options
from spacy_newsense.arrays import keys_of
from spacy_newsense.counts import Tally
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.kana import KATAKANA
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.corrections import Correction
from spacy_newsense.typos.repeats import Repeats
from spacy_newsense.typos.terms import Terms

ERRORS = [
    ("この機能は管理者意外は使えません。", "この機能は管理者以外は使えません。", "conversion"),
    (
        "彼の説明は単刀直入で、一朝一石にはまねできない。",
        "彼の説明は単刀直入で、一朝一夕にはまねできない。",
        "conversion",
    ),
    ("全国の選手が一同に会した。", "全国の選手が一堂に会した。", "conversion"),
    ("名前を入カします。", "名前を入力します。", "substituted"),
    ("サーバ一に接続します。", "サーバーに接続します。", "substituted"),
    ("新しいペ―ジを開きます。", "新しいページを開きます。", "substituted"),
    ("内容を確認しtえください。", "内容を確認してください。", "substituted"),
    ("サーーバーを起動します。", "サーバーを起動します。", "extra"),
    ("この関数はnull返します。", "この関数はnullを返します。", "dropped"),
    ("ここで処理を処理を止めます。", "ここで処理を止めます。", "extra"),
    ("フォールバックコンテツを表示します。", "フォールバックコンテンツを表示します。", "dropped"),
    ("この関数は文字列を返すこができます。", "この関数は文字列を返すことができます。", "dropped"),
    ("会議の資料を全員にに配りました。", "会議の資料を全員に配りました。", "extra"),
    ("詳細は次の章を参照してくだしい。", "詳細は次の章を参照してください。", "substituted"),
    ("新しいアプリケーョシンを起動します。", "新しいアプリケーションを起動します。", "swapped"),
    ("来月のスケジュルを確認する。", "来月のスケジュールを確認する。", "dropped"),
    ("キーボドが壊れてしまった。", "キーボードが壊れてしまった。", "dropped"),
    ("庭にチュリップを植えた。", "庭にチューリップを植えた。", "dropped"),
    ("夏はバーベキューとサイクリグを楽しむ。", "夏はバーベキューとサイクリングを楽しむ。", "dropped"),
    ("写真をプロフィーールに載せる。", "写真をプロフィールに載せる。", "extra"),
    ("来週はメンテナスンを行います。", "来週はメンテナンスを行います。", "swapped"),
]


@pytest.fixture(scope="module")
def typos():
    model = load_model()

    def find(*texts, mode="C", document=None, **options):
        annotator = Annotator(model, Options(**options))
        documents = [Repeats.of([document or text]) for text in texts]
        return annotator.typos(annotator.contexts(tokenize(texts, mode)), documents)

    return find


@pytest.mark.parametrize("mode", ["A", "C"])
@pytest.mark.parametrize(("wrong", "right", "kind"), ERRORS)
def test_the_first_suggestion_mends_each_kind(typos, wrong, right, kind, mode):
    [typo] = typos(wrong, mode=mode)
    assert (wrong[: typo.start] + typo.suggestions[0] + wrong[typo.end :], typo.kind) == (right, kind)
    assert typos(right, mode=mode) == []


@pytest.mark.parametrize(
    "text",
    [
        "コンピュータとコンピューターは同じものです。",
        "申込みは窓口で受付けています。",
        "「にに」と打つと誤りになる。",
        "値は X に入り、X が X を返します。",
        "設定を保存する\nと、画面が閉じます。",
        "インス\nトールが終わりました。",
        "えー、それってマジでやばくない？",
        "",
        "abc 123",
        "3.3.1節",
        "あ",
        "ここではイベント委譲を使います。",
        "この推定量には不偏性がある。",
        "サーバ一台を買う。",
        "民法第一一条を参照。",
        "変数はnとmです。",
        "要所要所で確認する。",
        "報告書をするすると書き上げた。",
        "ま、まさか君だったとは。",
        "それは無理だよなw",
        "彼はいつも話を盛って語る。",
        "根は地中でチェーン状につながっている。",
    ],
)
def test_variants_quotations_code_wrapped_lines_and_chat_are_left_alone(typos, text):
    assert typos(text) == []


def test_kinds_select_without_changing_the_rest(typos):
    texts = [wrong for wrong, _, _ in ERRORS]
    assert (
        typos(*texts, typo_kinds=["extra"]) == [each for each in typos(*texts) if each.kind == "extra"] != []
    )


def test_the_threshold_is_inclusive(typos):
    [typo] = typos(ERRORS[0][0])
    assert typos(ERRORS[0][0], typo_threshold=typo.score) == [typo]
    assert typos(ERRORS[0][0], typo_threshold=min(typo.score + 0.0001, 1)) == []


@pytest.mark.parametrize(
    ("term", "ending"),
    [("オーリー", "を決めてください。"), ("ののか", "は窓の外を見た。"), ("夢未市", "で売る。")],
)
def test_a_name_that_a_document_repeats_is_doubted_less_but_a_copy_is_no_repeat(typos, term, ending):
    def score(document):
        return max(
            (each.score for each in typos(term + ending, document=document, typo_threshold=0)), default=0
        )

    uses = [f"{term}{mark}{number}回出る。" for mark in "はがをの" for number in range(5)]
    assert score("\n".join([term + ending] * 40)) == score(None) > 0
    assert score("\n".join([term + ending, *uses])) < min(score(None) / 2, 0.3)


@pytest.mark.parametrize(
    "ending",
    [
        "を確認することかできます。",
        "をを保存します。",
        "は管理者意外は使えません。",
        "を入カします。",
        "が一同に会した。",
    ],
)
def test_a_slip_is_flagged_however_often_a_document_makes_it(typos, ending):
    texts = [noun + ending for noun in "名前 住所 記録 写真 地図 予定 番号 資料 日付 金額".split()]
    in_document = typos(*texts, document="\n".join(texts))
    assert in_document == typos(*texts) and len(in_document) >= 8


def test_a_corpus_of_format_1_has_no_phrases_and_still_clears_its_terms(users_model):
    model, tokens = load_model(users_model), tokenize(["走査は終わった。"])
    contexts, correction = model.contexts(tokens), Correction(1, 1, "捜査")
    corpus = replace(model.corpus, words=keys_of(["走査"]), uses=np.array([9]), phrases=Tally.merge([]))
    assert [Terms(contexts, None, each).uses(correction) for each in (None, corpus)] == [1, 9]


def test_no_suggestion_is_an_unknown_word(typos):
    names = ["フォビトゥワー", "ガルディオン", "ミュラッセ", "トルネリコ"]
    found = typos(*(f"{name}は剣を抜いた。" for name in names), typo_threshold=0)
    dictionary = load_model().dictionary
    words = [word for typo in found for text in typo.suggestions for word in KATAKANA.findall(text)]
    assert [word for word in words if word not in names and not dictionary.written(word)] == []


@pytest.mark.parametrize(
    ("text", "is_flagged"),
    [
        ("チュリップが来た。", True),
        ("チュリップさんが来た。", False),
        ("アンナ・チュリップが来た。", False),
        ("「チュリップ」が来た。", False),
        ("チュリップが来た。チュリップは笑う。チュリップの声だ。", False),
        ("ユーザガイドを読む。", False),
        ("オーストリアへ行く。", False),
    ],
)
def test_a_misspelt_loanword_is_flagged_but_not_a_name_or_a_variant(typos, text, is_flagged):
    assert bool(typos(text)) == is_flagged


def test_a_large_batch_gives_what_each_text_gives_alone(typos):
    def results(found):
        return [typo[3:] for typo in found]

    texts = [text for wrong, right, _ in ERRORS for text in (wrong, right)]
    alone = [each for text in texts for each in results(typos(text, typo_threshold=0))]
    assert results(typos(*texts * 25, typo_threshold=0)) == alone * 25


@given(
    st.lists(
        st.sampled_from(["意外", "をを", "くだ", "報導", "「", "」", "。", " ", "\n\n", "ーッ"])
        | st.text(max_size=3)
    )
)
def test_typos_are_apart_and_each_suggestion_changes_something_in_any_text(typos, pieces):
    text, end = "".join(pieces), 0
    for typo in typos(text, typo_threshold=0):
        assert end <= typo.start < typo.end <= len(text)
        assert 0 <= typo.score <= 1
        assert len(set(typo.suggestions)) == len(typo.suggestions) > 0
        assert text[typo.start : typo.end] not in typo.suggestions
        assert not any(map(str.isspace, text[typo.start : typo.end]))
        end = typo.end
