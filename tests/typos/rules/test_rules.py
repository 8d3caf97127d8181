"""The rules alone, without a model."""

import re

import pytest

from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.kinds import DEFAULT_KINDS, TypoKind
from spacy_newsense.typos.repeats import Repeats
from spacy_newsense.typos.rules.finder import with_rules
from spacy_newsense.typos.rules.table import FOLDER, Table, parse, table
from spacy_newsense.typos.rules.writing import Writing
from spacy_newsense.typos.typo import Typo, Variants

MARKED = re.compile("⟦(.*?)→(.*?)⟧")


def flags(*paragraphs, kinds=None):
    return with_rules([], tokenize(paragraphs), [Repeats.of(paragraphs)] * len(paragraphs), kinds)


@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        ("spelling", "毎月三冊⟦づつ→ずつ⟧読む。"),
        ("spelling", "春が⟦近ず→近づ⟧いてきた。"),
        ("spelling", "打ち合わせは予想⟦どうり→どおり⟧長引いた。"),
        ("spelling", "彼は「⟦こんばんわ→こんばんは⟧」と言った。"),
        ("spelling", "そう⟦ゆう→いう⟧話は苦手だ。"),
        ("spelling", "私⟦わ→は⟧学生です。"),
        ("spelling", "駅⟦え→へ⟧向かった。"),
        ("spelling", "手紙⟦お→を⟧書きました。"),
        ("spelling", "今年の夏休みは⟦短か→短⟧い。"),
        ("spelling", "海で⟦泳よ→泳⟧ぐのが好きだ。"),
        ("spelling", "避難の⟦シュミ→シミュ⟧レーションを行う。"),
        ("spelling", "駅前で⟦シヨ→ショ⟧ッピングを楽しむ。"),
        ("spelling", "次の試合で汚名⟦挽回→返上⟧を狙う。"),
        ("conversion", "まさに⟦絶対→絶体⟧絶命だった。"),
        ("conversion", "期日までに税金を⟦収→納⟧める。"),
        ("conversion", "⟦専問→専門⟧の業者に頼む。"),
        ("substituted", "新しいコ⟦－→ー⟧スを走る。"),
        ("substituted", "チ⟦一→ー⟧ムで取り組む。"),
        ("substituted", "みんなで⟦ー→一⟧緒に行く。"),
        ("extra", "窓⟦ををを→を⟧開けて風を入れる。"),
        ("extra", "週末は実家⟦にににに→に⟧帰る。"),
        ("extra", "兄⟦ははは→は⟧医者です。"),
        ("extra", "駅⟦からからから→から⟧歩いた。"),
        ("extra", "手続きは窓口⟦ででで→でで⟧きます。"),
        ("extra", "明日は休み⟦ですですです→です⟧。"),
        ("extra", "来週は大阪⟦にへ→に⟧出張します。"),
        ("extra", "友達⟦にを→を⟧誘った。"),
        ("extra", "故障では⟦ないありません→ありません⟧。"),
        ("extra", "先週、荷物が届き⟦ますでした→ました⟧。"),
        ("extra", "会場はとても静か⟦だです→です⟧。"),
        ("extra", "これが結論⟦ですである→です⟧。"),
        ("punctuation", "明日は休みです⟦。。→。⟧"),
        ("punctuation", "資料は⟦、、→、⟧後で送ります。"),
        ("punctuation", "受付は終了しました⟦、。→。⟧"),
        ("punctuation", "会場は⟦（→⟧二階の大広間です。"),
        ("punctuation", "彼は「明日は休む⟦→」⟧と言った。"),
        ("punctuation", "受付は午前九時（日曜を除く⟦→）⟧。"),
        ("punctuation", "部長は、すぐに戻ります⟦」→⟧と言った。"),
        ("punctuation", "小説「雪の朝⟦』→」⟧を読んだ。"),
        ("usage", "朝は早く起き⟦→ら⟧れない。"),
        ("usage", "明日なら来⟦→ら⟧れます。"),
        ("usage", "この字なら読め⟦れ→⟧る。"),
        ("usage", "先に帰ら⟦さ→⟧せていただきます。"),
        ("usage", "資料を読ま⟦さ→⟧せてください。"),
        ("usage", "先生がお帰りに⟦なられ→なり⟧ました。"),
        ("usage", "どなたでも⟦ご→⟧利用できます。"),
        ("usage", "駅まで約二十分⟦ほど→⟧かかる。"),
        ("usage", "⟦一番→⟧最初に名前を書く。"),
    ],
)
def test_an_error_is_mended_by_the_first_suggestion(kind, marked):
    text = MARKED.sub(r"\1", marked)
    (flag,) = flags(text, kinds=list(TypoKind))
    assert flag.kind == kind
    assert text[: flag.start] + flag.suggestions[0] + text[flag.end :] == MARKED.sub(r"\2", marked)
    assert bool(flags(text)) == (kind in DEFAULT_KINDS)


@pytest.mark.parametrize(
    "text",
    [
        "チベットで寝袋を買い、アルファベットの下に線を引いた。",
        "ここまででできることと、送料とかかかる分を調べた。",
        "あははは、それは困る。彼はははと笑った。",
        "締め切りががが。",
        "道にへたり込み、てにをはを直す。",
        "返事はまだです。入場はただです。ですます調で書く。",
        "景気はますますです。もったいない、ありませんかと聞いた。",
        "お着きになりましたでしょうか。",
        "「づつ」は古い書き方だ。",
        "少しづつ歩いてゐるのであつた。",
        "パリ―ローマ間の列車と、データ一覧を調べた。",
        "どうしようかな。。。まあいいか！！",
        "行きたかったけど。。",
        "やっと終わった(^o^) 明日も頑張る(>_< ありがとう:)",
        "1) 手を洗う。2) 野菜を切る。ア）の場合は省く。",
        "寝坊しました（笑",
        "幅が違っても（このように)対になる。",
        "走れるし、帰れるし、やれることは全部やる。見ればわかる。",
        "部下に車を動かさせていただく。",
        "係の者がご案内します。いつもお世話になられている方です。",
    ],
)
def test_what_is_no_error(text):
    assert flags(text, kinds=list(TypoKind)) == []


@pytest.mark.parametrize("reopening", ["", "「"])
def test_a_quotation_may_run_over_paragraphs(reopening):
    paragraphs = [
        "祖母は語った。「昔は橋がなかった。",
        f"{reopening}舟で渡ったものだ。",
        f"{reopening}今は楽になった。」",
    ]
    assert flags(*paragraphs) == flags("\n\n".join(paragraphs)) == []
    assert [flag.text for flag in flags(*paragraphs, "そこは（昔の渡し場である。")] == [3]
    assert len(flags(paragraphs[0])) == 1


def test_doubled_stops_that_are_a_habit_are_an_ellipsis():
    assert len(flags("雨でした。。", "靴がぬれました。")) == 1
    assert flags("雨でした。。", "靴がぬれました。。", "風邪をひきました。。") == []


def test_repeating_a_misspelling_does_not_clear_it():
    assert len(flags(*(f"{number}日もバトミントンをした。" for number in range(1, 9)))) == 8


@pytest.mark.parametrize(
    ("text", "written", "suggestion", "variants"),
    [
        (
            "プリンターを買い、古いプリンタとプリンター台を捨てた。",
            "プリンタ",
            "プリンター",
            ("プリンタ", 1, "プリンター", 2),
        ),
        ("予約できる。変更もできる。取消しは出来ない。", "出来", "でき", ("出来る", 1, "できる", 2)),
        ("申し込みは今日から。申込みは窓口へ。", "申込み", "申し込み", ("申込み", 1, "申し込み", 1)),
        ("春は花、夏は海，秋は月、冬は雪で1，000円。", "，", "、", ("，", 1, "、", 2)),
    ],
)
def test_the_rarer_spelling_is_flagged_with_both_counts(text, written, suggestion, variants):
    (flag,) = flags(text, kinds=["inconsistent"])
    assert (text[flag.start : flag.end], flag.suggestions) == (written, [suggestion])
    assert flag.variants == Variants(*variants)


@pytest.mark.parametrize(
    "text",
    [
        "手を挙げる。棚に上げる。値を上げる。",
        "水を下さい。見てください。来てください。",
        "未来の話と未来の町。みらい館で会う。",
    ],
)
def test_different_words_are_not_inconsistent(text):
    assert flags(text, kinds=["inconsistent"]) == []


def test_a_place_has_one_flag():
    tokens = tokenize(["グッツが見れる。"])

    def kinds_beside_a_judged_flag(ruled, kinds):
        judged = ruled._replace(kind=TypoKind.SWAPPED)
        return [flag.kind for flag in with_rules([judged], tokens, kinds=kinds)]

    misspelt, nonstandard = with_rules([], tokens, kinds=list(TypoKind))
    assert kinds_beside_a_judged_flag(misspelt, None) == ["spelling"]
    assert kinds_beside_a_judged_flag(misspelt, ["swapped"]) == ["swapped"]
    assert kinds_beside_a_judged_flag(nonstandard, ["swapped", "usage"]) == ["swapped"]


def test_offsets_hold_after_spaces_and_in_later_texts():
    (flag,) = flags("", "一行目。", "𠮷田さん　と  グッツを\n買う。")
    assert flag == Typo(2, flag.first, flag.last, 8, 11, TypoKind.SPELLING, ["グッズ"], 0.9)
    assert with_rules([], tokenize(["グッツ"]), threshold=0.95) == with_rules([], tokenize([])) == []


def test_the_notation_of_a_row():
    def found(row, text):
        return [hit.replacements for hit in Table(row).find(Writing(tokenize([text])))]

    row = "{赤い|@連体詞|!あの}[花>鼻|端]が{$|咲}"
    assert found(row, "赤い花が咲く") == found(row, "この花が。") == [["鼻", "端"]]
    assert found(row, "あの花が咲く") == found(row, "赤い花が散る") == found(row, "白い花が咲く") == []


@pytest.mark.parametrize("name", sorted(file.stem for file in FOLDER.glob("*.txt")))
def test_every_row_is_well_formed_and_changes_something(name):
    rows = table(name).rows
    assert len(rows) == len(set(rows)) > (20 if name == "endings" else 100)
    for row in map(parse, rows):
        assert row.text[row.start : row.end] not in ["", *row.replacements], row


def test_an_open_bracket_can_be_closed_or_deleted_and_hides_no_flag_inside():
    [flag] = flags("母は「早く寝なさいと言った。")
    assert flag.suggestions == ["「早く寝なさい」", "早く寝なさい"]
    bracket, inside = flags("母は「少しづつ食べなさいと言った。")
    assert (bracket.suggestions, inside.kind) == ([""], "spelling")
