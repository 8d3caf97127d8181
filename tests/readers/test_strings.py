"""gettext catalogues, JSON, subtitles and mail."""

import json

import pytest

CATALOGUE = r"""# 意外
msgid ""
msgstr "Last-Translator: 意外\nLanguage: ja\n"

#. 意外
msgctxt "意外"
msgid "Members only"
msgstr ""
"会員意"
  "外は\"不可\"。\n次の行"

# newsense-disable-next-line
#, fuzzy
msgid "a"
msgid_plural "b"
msgstr[0] ""
"意外"
msgid "原文の意外"
msgstr "Original"

#~ msgstr "意外"
"""


def test_a_catalogue(texts, places):
    assert texts("a.po", CATALOGUE) == ['会員意外は"不可"。', "次の行", "意外", "原文の意外"]
    assert places("a.po", CATALOGUE) == [(9, 4), (18, 11)]


def test_a_chinese_catalogue_is_not_japanese(texts):
    assert texts("a.po", 'msgid ""\nmsgstr "Language: zh_CN\\n"\nmsgid "File"\nmsgstr "文件"') == []


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("%sと%(name)sと%1$dと%.2fと%1を", "XとXとXとXとXを"),
        ("{name}と{0:>3}と{{ a }}と${b}と%{c}を", "XとXとXとXとXを"),
        ("5%%を保存(&S)", "5%を保存"),
        ('<a href="%s">設定</a>の<code>例</code>と<file>を', "設定のXとXを"),
        (":func:`f` は **必ず** 値 ``例`` を返す", "Xは必ず値Xを返す"),
    ],
)
def test_the_markup_of_a_message(texts, message, expected):
    literal = json.dumps(message, ensure_ascii=False)
    assert texts("a.po", f'msgid "a"\nmsgstr {literal}') == [expected]
    assert texts("a.json", json.dumps({"鍵": [message]})) == [expected]


@pytest.mark.parametrize("name", ["a.po", "a.json"])
def test_a_missing_quote_is_read_past_or_named(problem, name):
    read, error = problem(name, 'msgid "a"\nmsgstr "前半\n後半"')
    assert read == ["前半"]
    assert error == f"{name}: line 3: text outside a quoted message was not read"


def test_escaped_json_has_its_places(places):
    assert places("a.json", '{\n  // 意外\n  "a": "\\u3042\\u610f\\u5916"\n}') == [(3, 15)]


def cues(*payloads):
    return "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{each}\n\n" for n, each in enumerate(payloads, 1)
    )


@pytest.mark.parametrize("name", ["a.srt", "a.vtt"])
@pytest.mark.parametrize(
    ("payloads", "expected"),
    [
        (["{\\an8}<i>会員</i>\n以外は入れない"], ["会員以外は入れない"]),
        (["雨だ\n傘を持とう", "出発"], ["雨だ", "傘を持とう", "出発"]),
        (["明日の会議は", "延期して→", "来週にする"], ["明日の会議は延期して来週にする"]),
        (["- 名前は\n- 山田"], ["名前は", "山田"]),
        (["（山田）名前は\n田中：秘密"], ["山田", "名前は", "田中", "秘密"]),
        (["<v 山田>名前は</v> <v 田中><c.red>秘</c><00:00:01.500>密"], ["名前は", "秘密"]),
        (["<ruby>値<rt>あたい</rt></ruby>&amp;型"], ["値&型"]),
        (["今日は", "今日は", "今日は\n晴<00:00:03.500><c>天</c>", "晴天\n続き"], ["今日は晴天続き"]),
        (["出発", "出発"], ["出発", "出発"]),
        (["前\n\n迷子の行"], ["前", "迷子の行"]),
    ],
)
def test_subtitles(texts, name, payloads, expected):
    assert texts(name, cues(*payloads)) == expected


def test_subtitles_that_are_out_of_shape_lose_no_text(texts):
    timing = "00:00:01,000 --> 00:00:02,000"
    assert texts("a.srt", f"雨だ\n{timing} 晴れだ\n\nNOTE 雪だ") == ["雨だ", "晴れだ", "NOTE 雪だ"]
    assert texts("a.vtt", f"{timing} region:右 align:start\n雨だ") == ["雨だ"]


def test_only_the_cues_of_webvtt_are_read(places):
    timing = "00:01.000 --> 00:02.000"
    saved = (
        f"WEBVTT 意外\n\nNOTE 意外\n意外\n\nSTYLE\n/* 意外 */\n\n意外\n{timing}\n会員意外\n\n"
        f"NOTE newsense-disable-next-line\n\n{timing}\n意外\n意外\n\n{timing}\n意外"
    )
    assert places("a.vtt", saved) == [(11, 3), (20, 1)]


def test_a_plain_mail_is_read(places):
    assert places("a.eml", "Content-Transfer-Encoding: 7bit\n\n会員意外は".encode("iso2022_jp")) == [(3, 3)]
