"""What the bundled model makes of words whose senses are far apart."""

import pytest


@pytest.mark.parametrize(
    ("marked", "gloss"),
    [
        ("棚のねじを[ドライバー]で外した。", "screwdriver"),
        ("トラックの[ドライバー]が高速道路で休憩した。", "driver (of a vehicle)"),
        ("無線の[マウス]でカーソルを動かす。", "(computer) mouse"),
        ("実験用の[マウス]に薬を注射した。", "mouse"),
        ("低気圧から[前線]が伸びて雨が降る。", "(weather) front"),
        ("部隊は[前線]で敵と交戦した。", "front line"),
        ("はがきを駅前の[ポスト]に入れた。", "postbox"),
        ("彼は大臣の[ポスト]に就任した。", "post"),
    ],
)
def test_the_topic_chooses_the_sense(nlp, word, marked, gloss):
    assert word(nlp, marked)._.sense_gloss.split(";")[0].startswith(gloss)


@pytest.mark.parametrize(
    ("marked", "entry"),
    [
        ("寺の庭で[ボタン]の花が満開だ。", "牡丹(ぼたん)"),
        ("シャツの[ボタン]が取れた。", "釦(ボタン)"),
        ("下痢で[便]がゆるい。", "便(べん)"),
        ("羽田行きの[便]が欠航した。", "便(びん)"),
        ("このカレーは唐辛子が多くて[辛い]。", "辛い(からい)"),
        ("毎日の残業が[辛い]。", "辛い(つらい)"),
        ("ご年配の[方]に席を譲る。", "方(かた)"),
        ("電車で行く[方]が早い。", "方(ほう)"),
        ("説明会は5月10日（[木]）に開く。", "木(もく)"),
        ("天井から大きな[クモ]が糸を垂らす。", "蜘蛛(くも)"),
        ("傘を[持っ]て出かける。", "持つ(もつ)"),
    ],
)
def test_the_context_chooses_the_entry(nlp, word, marked, entry):
    assert word(nlp, marked)._.sense.partition("#")[0] == entry


def test_a_word_in_kanji_does_not_get_its_homophone(nlp, word):
    assert word(nlp, "[乗用]の車両を借りる。")._.sense == "乗用(じょうよう)#1"
    assert word(nlp, "この薬を[常用]している。")._.sense == "常用(じょうよう)#1"


def test_the_paragraph_counts_and_the_next_one_does_not(nlp, word):
    def screwdriver(before):
        senses = nlp.get_pipe("newsense").explain(word(nlp, f"{before}[ドライバー]がない。"))["senses"]
        return next(each["probability"] for each in senses if each["gloss"] == "screwdriver")

    tools = "ねじとボルトを締めようと、工具箱からスパナやペンチを出した。"
    assert screwdriver(tools) > max(0.8, screwdriver("") + 0.1)
    assert screwdriver(f"{tools}\n\n") == screwdriver("")
