import json
import random

import pytest

from spacy_newsense.discovery import discover
from spacy_newsense.errors import InputError

# Each field's nouns, and the words that stand before and after them.
FIELDS = [
    (
        "大根 人参 玉葱 白菜 胡瓜 茄子 南瓜 豆腐",
        "台所で 包丁で 鍋で 夕飯に 料理人が",
        "刻む 煮る 炒める 茹でる 食べる",
    ),
    (
        "電車 バス 列車 タクシー 飛行機 新幹線 地下鉄 船",
        "駅で 空港で 乗客が 終点で 旅行者が",
        "待つ 降りる 乗り継ぐ 予約する 見送る",
    ),
    (
        "小説 雑誌 新聞 論文 絵本 辞書 伝記 漫画",
        "図書館で 書店で 読者が 作家が 書斎で",
        "読む 借りる 執筆する 出版する 朗読する",
    ),
    ("犬 猫 馬 牛 羊 兎 山羊 鶏", "牧場で 小屋で 獣医が 飼い主が 草原で", "飼う 撫でる 育てる 放す 捕まえる"),
    (
        "帽子 上着 靴下 手袋 背広 浴衣 制服 下着",
        "衣装係が 箪笥から 洋服屋で 洗濯機で 試着室で",
        "脱ぐ 畳む 縫う 干す 試着する",
    ),
    (
        "ピアノ ギター 太鼓 笛 琴 オルガン ハープ 三味線",
        "舞台で 楽団が 演奏会で 音楽家が 伴奏者が",
        "奏でる 鳴らす 演奏する 調律する 習う",
    ),
    (
        "税金 家賃 給料 会費 運賃 罰金 利息 学費",
        "銀行で 現金で 経理が 口座から 月末に",
        "払う 振り込む 納める 請求する 滞納する",
    ),
    (
        "風邪 虫歯 肺炎 頭痛 骨折 喘息 腹痛 火傷",
        "病院で 医者が 薬で 患者が 手術で",
        "治す 診断する 治療する 予防する 患う",
    ),
    (
        "薔薇 菊 百合 桜 朝顔 椿 牡丹 紫陽花",
        "庭に 花壇に 鉢に 庭師が 温室で",
        "植える 摘む 咲かせる 栽培する 生ける",
    ),
    (
        "野球 テニス 卓球 柔道 相撲 水泳 ゴルフ 剣道",
        "体育館で 選手が 大会で 監督が 部員が",
        "観戦する 練習する 指導する 応援する 競う",
    ),
]
FIELDS = [[words.split() for words in field] for field in FIELDS]
USES = 25
# A noun of each field takes over a fifth of the uses of a noun of the next field.
PLANTED = {FIELDS[number][0][0]: FIELDS[number - 1][0][1] for number in range(len(FIELDS))}


def write(path, seed, planted=None, fields=FIELDS):
    chance, records = random.Random(seed), []
    for nouns, before, after in fields:
        for noun in nouns:
            for number in range(USES):
                word = (planted or {}).get(noun, noun) if number < USES // 5 else noun
                text = f"{''.join(chance.sample(before, 2))}{word}を{chance.choice(after)}。"
                records.append(json.dumps({"text": text}))
    path.write_text("\n".join(records), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("periods")
    return discover(write(folder / "new.jsonl", 1, PLANTED), against=write(folder / "old.jsonl", 2), top=30)


@pytest.fixture
def small(tmp_path):
    """Only in the first is 列車 also cooked."""
    return (
        write(
            tmp_path / "new.jsonl",
            1,
            {"大根": "列車"},
            [[["大根"], *FIELDS[0][1:]], [["列車"], *FIELDS[1][1:]]],
        ),
        write(tmp_path / "old.jsonl", 2, None, [[["列車"], *FIELDS[1][1:]]]),
    )


def test_planted_changes_reach_the_top(changed):
    assert changed.scored > 150
    assert len({finding.word for finding in changed.findings} & set(PLANTED.values())) >= 7


def test_a_group_has_both_sides_shares_and_examples(small):
    found = discover(small[0], against=small[1])
    finding = next(each for each in found.findings if each.word == "列車")
    assert (finding.uses, finding.against_uses) == (USES + 5, USES)
    gained = finding.groups[0]
    assert (gained.size, gained.share, gained.against.size) == (5, 0.167, 0)
    assert all(use.right[1:-1] in FIELDS[0][2] and use.path == str(small[0]) for use in gained.examples)
    assert sum(group.size for group in finding.groups) == finding.uses
    assert sum(group.against.size for group in finding.groups) == finding.against_uses
    assert {use.path for use in finding.groups[-1].against.examples} == {str(small[1])}
    assert {each.word: each.against_uses for each in found.new_words}["大根"] == 0


def test_a_sense_that_only_the_other_corpus_has_is_shown_too(small):
    (finding,) = [each for each in discover(small[1], against=small[0]).findings if each.word == "列車"]
    assert (0, 5) in [(group.size, group.against.size) for group in finding.groups]


def test_jargon_that_one_side_lacks_comes_first_whichever_side_that_is(tmp_path):
    def corpus(name, throwers, things):
        path = write(tmp_path / name, name, None, FIELDS[:2])
        lines = (json.dumps({"text": f"{who}が{what}を投げる。"}) for who in throwers for what in things)
        path.write_text("\n".join([path.read_text(), *lines]))
        return path

    manual = corpus("a.jsonl", ["関数", "メソッド", "サーバー", "ライブラリ"], ["例外", "エラー", "クエリ"])
    stories = corpus("b.jsonl", ["少年", "投手", "子供", "兄"], ["ボール", "石", "雪玉"])
    for ours, theirs in ((manual, stories), (stories, manual)):
        assert discover(ours, against=theirs, top=1, new_words=0).findings[0].word == "投げる"


def test_unlisted_compares_only_the_uses_that_fit_no_sense(small):
    for method in ("default", "paper"):
        found = discover(small[0], against=small[1], unlisted=True, method=method)
        groups = [group for each in found.findings if each.word == "列車" for group in each.groups]
        assert {use.right[1:-1] for group in groups for use in group.examples} <= set(FIELDS[0][2])
        assert not any(group.in_dictionary for each in found.listed for group in each.groups)


def test_the_papers_rule_takes_the_other_corpus_as_its_labelled_uses(small):
    found = discover(small[0], against=small[1], method="paper")
    finding = next(each for each in found.findings if each.word == "列車")
    flagged = [use.right[1:-1] for group in finding.groups[:-1] for use in group.examples]
    assert flagged
    assert set(flagged) <= set(FIELDS[0][2])


def test_shards_and_a_dask_cluster_do_not_change_the_result(small, monkeypatch):
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
    whole = discover(small[0], against=small[1], top=3, new_words=1)
    monkeypatch.setattr("spacy_newsense.discovery.search.SHARD_CHARACTERS", 200)
    options = {"n_workers": 1, "threads_per_worker": 2, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", protocol="tcp://", **options) as cluster:
        address = cluster.scheduler_address
        assert discover(small[0], against=small[1], top=3, new_words=1, scheduler=address) == whole


def test_a_corpus_within_the_other_is_compared_with_the_rest(small, tmp_path):
    def sizes(path, against):
        found = discover(path, against=against, min_uses=99)
        return found.characters, found.against_characters

    assert sizes(small[0], tmp_path) == sizes(*small) == sizes(tmp_path, small[1])


def test_a_comparison_needs_another_corpus_with_text(small, tmp_path):
    (tmp_path / "empty.txt").write_text("Hello.")
    with pytest.raises(InputError, match="same files"):
        discover(small[0], against=small[0])
    with pytest.raises(InputError, match="no Japanese"):
        discover(small[0], against=tmp_path / "empty.txt")
