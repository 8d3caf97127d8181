"""The bundled model on sentences that were written for these tests."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_newsense.annotations.annotator import Annotator
from spacy_newsense.annotations.options import Options
from spacy_newsense.store.folder import load_model
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.repeats import Repeats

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
    ("内容を確認しtえください。", "内容を確認してください。", "substituted"),
    ("サーーバーを起動します。", "サーバーを起動します。", "extra"),
    ("この関数はnull返します。", "この関数はnullを返します。", "dropped"),
    ("ここで処理を処理を止めます。", "ここで処理を止めます。", "extra"),
    ("フォールバックコンテツを表示します。", "フォールバックコンテンツを表示します。", "dropped"),
    ("この関数は文字列を返すこができます。", "この関数は文字列を返すことができます。", "dropped"),
    ("会議の資料を全員にに配りました。", "会議の資料を全員に配りました。", "extra"),
    ("詳細は次の章を参照してくだしい。", "詳細は次の章を参照してください。", "substituted"),
    ("新しいアプリケーョシンを起動します。", "新しいアプリケーションを起動します。", "swapped"),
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


def test_a_term_that_a_document_repeats_is_meant_but_a_copy_is_no_repeat(typos):
    text = "新しいアプリケーョンを起動します。"
    [typo] = typos(text)
    assert typos(text, document="\n".join(f"アプリケーョンは{n}個あります。" for n in range(40)) + text) == []
    assert typos(text, document="\n".join([text] * 40)) == [typo]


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
