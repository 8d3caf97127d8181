import gzip
import json
import math
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_newsense.cli import app
from spacy_newsense.discovery import discover
from spacy_newsense.discovery.describing import sentence_around
from spacy_newsense.errors import InputError
from spacy_newsense.reports.concordance import concordance_csv
from spacy_newsense.text.tokenizer import tokenize

MANUAL = Path(__file__).parents[2] / "examples" / "manual.md"
THROWERS = "関数 メソッド コンパイラ サーバー ライブラリ クライアント".split()
JARGON = [f"{who}が{what}を投げる。" for who in THROWERS for what in ("例外", "エラー", "クエリ")]
READERS = "先生 学生 子供 兄 姉 友人 母 父".split()
PLAIN = [f"{who}は{what}を読んだ。" for who in READERS for what in ("本", "新聞", "手紙", "小説", "雑誌")]
ALL = {"top": None, "new_words": None}


@pytest.fixture(scope="module")
def manual():
    return discover(MANUAL, **ALL)


@pytest.fixture
def corpus(tmp_path):
    def write(sentences):
        path = tmp_path / "corpus.txt"
        path.write_text("\n\n".join(sentences), encoding="utf-8")
        return path

    return write


def scores(discovery):
    return {finding.word: finding.score for finding in discovery.findings}


def test_the_jargon_of_a_small_manual_comes_first(manual):
    assert {"投げる", "返す", "渡す"} <= set(list(scores(manual))[:6])
    assert list(scores(manual).values()) == sorted(scores(manual).values(), reverse=True)


def test_top_only_cuts_the_list(manual):
    cut = discover([str(MANUAL)], top=3)
    assert cut.findings == manual.findings[:3]
    assert cut.scored == len(manual.findings)


def test_a_group_has_context_words_senses_and_examples_at_their_true_places(manual):
    group = next(finding for finding in manual.findings if finding.word == "投げる").groups[0]
    assert "例外" in group.context_words
    assert "投げる(なげる)#1" in [sense.sense for sense in group.senses]
    chances = [sense.probability for sense in group.senses]
    assert chances == sorted(chances, reverse=True)
    lines = MANUAL.read_text(encoding="utf-8").split("\n")
    for finding in manual.findings:
        assert sum(group.size for group in finding.groups) == finding.unusual <= finding.uses
        for use in (use for group in finding.groups for use in group.examples):
            assert lines[use.line - 1][use.column - 1 :].startswith(use.word)


def test_a_new_sense_beats_a_more_frequent_ordinary_word(corpus):
    found = scores(discover(corpus(JARGON + PLAIN)))
    assert next(iter(found)) == "投げる"
    assert found["読む"] < found["投げる"] / 2


def test_many_different_sentences_beat_one_sentence_many_times(corpus):
    varied = scores(discover(corpus(JARGON + PLAIN)))["投げる"]
    repeated = scores(discover(corpus(JARGON[:1] * 50 + PLAIN)))["投げる"]
    assert repeated < varied / 3


def test_a_word_that_the_model_lacks_is_listed_apart(corpus):
    found = discover(corpus([f"{who}がリシャーディングを試す。" for who in THROWERS]))
    assert list(scores(found)) == ["試す"]
    (new,) = found.new_words
    assert (new.word, new.known, new.known_points, new.unusual) == (
        "リシャーディング",
        False,
        [],
        len(THROWERS),
    )


def test_a_word_has_the_spelling_that_the_text_mostly_gives_it(corpus):
    text = ["店ができた。"] * 3 + ["橋が出来る。"] * 2 + ["皿を回せる。"] * 4 + ["皿を回す。"]
    found = {each.word: each for each in discover(corpus(text)).findings}
    assert (found["できる"].uses, found["できる"].reading, found["できる"].entry) == (5, "デキル", 1340450)
    assert "出来る" in found["できる"].spellings
    assert found["回す"].uses == 5


def test_words_with_one_normalised_form_are_filed_under_their_own_entries(corpus):
    path = corpus(["掲示板に新しいスレを立てた。"] * 3 + ["靴のかかとが擦れる。"] * 2)
    uses = {each.word: each.uses for each in discover(path, min_uses=2).findings}
    assert (uses["スレ"], uses["擦れる"]) == (3, 2)


def test_a_word_inside_a_grammar_pattern_is_no_use_of_it(corpus):
    found = discover(corpus(["明日は雨が降るかもしれない。", "秘密が世間に知れる。"]), min_uses=1)
    assert [each.uses for each in found.listed if each.word in ("しれる", "知れる")] == [1]


def test_no_word_of_the_dictionary_is_new_however_rare_light_or_polite(corpus):
    found = discover(corpus(["ご自分で蹲踞の姿勢をとることができる。"] * 5))
    assert found.new_words == []
    assert "蹲踞" in scores(found)


def test_unlisted_keeps_the_uses_that_fit_no_sense_and_drops_listed_jargon(corpus):
    things = ("書類", "契約書", "請求書", "稟議書", "見積書", "議事録")
    made_up = [f"部長に{what}を茹でて、判子をもらった。" for what in things]
    listed = [
        f"メモリ不足で{what}が落ちた。" for what in ("サーバー", "アプリ", "ブラウザ", "パソコン", "システム")
    ]
    path = corpus(made_up + listed + ["鍋で卵を茹でた。", "麺を三分茹でる。"] + PLAIN)
    (group,) = next(each for each in discover(path).findings if each.word == "落ちる").groups
    assert group.in_dictionary
    found = discover(path, unlisted=True)
    assert found.findings[0].word == "茹でる"
    assert not {"落ちる", "読む"} & set(scores(found))
    assert {use.left[:3] for group in found.findings[0].groups for use in group.examples} == {"部長に"}
    assert all(each.groups and not any(group.in_dictionary for group in each.groups) for each in found.listed)


def test_groups_of_different_senses_are_used_like_different_words(corpus):
    drinks = [
        f"{who}が朝から{what}をキメた。" for who in READERS for what in ("コーヒー", "ビール", "栄養ドリンク")
    ]
    found = {each.word: each for each in discover(corpus(JARGON + drinks + PLAIN)).findings}
    thrown, drunk = (set(found[word].groups[0].used_like) for word in ("投げる", "キメる"))
    assert ("飲む" in drunk, thrown & drunk) == (True, set())


def test_uses_in_many_documents_count_for_more_than_as_many_in_one(tmp_path):
    def score(documents):
        path = tmp_path / "corpus.jsonl"
        path.write_text("\n".join(json.dumps({"text": text}) for text in documents + PLAIN), encoding="utf-8")
        return scores(discover(path))["投げる"]

    assert score(["\n".join(JARGON)]) < 0.7 * score(JARGON)


def test_a_corpus_about_one_topic_in_ordinary_words_scores_low(corpus):
    assert max(scores(discover(corpus(PLAIN))).values()) < 3 < scores(discover(corpus(JARGON)))["投げる"]


def test_the_uses_that_look_new_lead_although_others_are_more(corpus):
    balls = [f"{who}が{what}を投げた。" for who in READERS for what in ("ボール", "石", "変化球", "枕")]
    (finding,) = [each for each in discover(corpus(JARGON + balls)).findings if each.word == "投げる"]
    assert all(use.left + use.word + use.right in JARGON for use in finding.groups[0].examples[:5])


def test_a_group_is_used_like_words_of_its_own_part_of_speech(manual):
    used_like = next(each for each in manual.findings if each.word == "投げる").groups[0].used_like
    assert len(used_like) == 5
    assert {form.tag[:2] for form in tokenize(used_like).forms[1:]} == {"動詞"}
    assert "投げる" not in used_like


def test_unlike_uses_of_one_word_stay_in_different_groups(corpus):
    programs = [
        f"{what}が{how}落ちる。"
        for what in ("サーバー", "アプリ", "ブラウザ", "ルーター")
        for how in ("再起動で", "アクセスで")
    ]
    cooking = [
        f"{what}が{how}落ちる。"
        for what in ("味噌", "醤油", "豆腐", "昆布")
        for how in ("鍋の出汁に", "煮物の汁に")
    ]
    findings = discover([corpus(programs + cooking + PLAIN), MANUAL]).findings
    (finding,) = [each for each in findings if each.word == "落ちる"]
    kinds = [
        {use.left + use.word + use.right in programs for use in group.examples} for group in finding.groups
    ]
    assert {True} in kinds
    assert {True, False} not in kinds


def test_the_papers_rule_picks_out_a_lone_odd_use(corpus):
    path = corpus([*PLAIN, "プロセッサがキャッシュからレジスタを読むたびに配列の添字とポインタを検査する。"])
    (finding,) = [each for each in discover(path, method="paper").findings if each.word == "読む"]
    flagged = [use.left for group in finding.groups for use in group.examples]
    assert "プロセッサがキャッシュからレジスタを" in flagged
    assert len(flagged) <= 3
    assert finding.score > 101.1


def test_shards_and_workers_do_not_change_the_result(manual, monkeypatch):
    monkeypatch.setattr("spacy_newsense.discovery.search.SHARD_CHARACTERS", 200)
    assert discover(MANUAL, **ALL, workers=1) == manual
    assert discover(MANUAL, **ALL, workers=2) == manual


def test_shards_do_not_change_the_unlisted_uses(monkeypatch):
    whole = discover(MANUAL, unlisted=True)
    monkeypatch.setattr("spacy_newsense.discovery.search.SHARD_CHARACTERS", 200)
    assert discover(MANUAL, unlisted=True, workers=1) == whole


def test_a_dask_cluster_does_not_change_the_result(manual, monkeypatch):
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
    monkeypatch.setattr("spacy_newsense.discovery.search.SHARD_CHARACTERS", 200)
    options = {"n_workers": 1, "threads_per_worker": 2, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", protocol="tcp://", **options) as cluster:
        assert discover(MANUAL, **ALL, scheduler=cluster.scheduler_address) == manual


def test_compressed_json_lines_read_as_plain_text_does(corpus, tmp_path):
    packed = tmp_path / "corpus.jsonl.gz"
    packed.write_bytes(gzip.compress("\n".join(json.dumps({"text": text}) for text in JARGON).encode()))
    assert scores(discover(packed)) == scores(discover(corpus(JARGON))) != {}


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize("text", ["", "English only.", "ああ。", "本。", "本を読む。"])
def test_very_little_text_is_no_error(corpus, text, method):
    assert discover(corpus([text]), method=method).findings == []
    assert len(discover(corpus([text]), method=method, min_uses=1).listed) >= text.count("本")
    assert discover(corpus([text]), method=method, unlisted=True).listed == []


@pytest.mark.parametrize(
    ("options", "message"), [({"method": "best"}, "default or paper"), ({"top": 0}, "at least 1")]
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        discover(MANUAL, **options)


def test_an_unreadable_file_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"missing\.txt"):
        discover([MANUAL, tmp_path / "missing.txt"])


def test_an_example_is_its_own_sentence_without_control_characters():
    text = "「前の文。」 例外\x1bを投げる」と書く。次の文。"
    start = text.index("投げる")
    assert sentence_around(text, start, start + 3) == ("例外 を", "」と書く。")


def test_a_word_sinks_once_its_discovered_sense_is_taught(manual, tmp_path):
    sheet = concordance_csv(
        replace(manual, new_words=[], findings=[f for f in manual.findings if f.word == "投げる"])
    )
    (tmp_path / "labels.csv").write_bytes(sheet.replace(f",,{MANUAL},", f",送出,{MANUAL},").encode())
    trained = CliRunner().invoke(
        app, ["train", str(tmp_path / "model"), "--labels", str(tmp_path / "labels.csv")]
    )
    assert trained.exit_code == 0
    before, after = scores(manual), scores(discover(MANUAL, model_path=tmp_path / "model"))
    assert after["投げる"] < before["投げる"] / 2
    assert after["返す"] == pytest.approx(before["返す"], rel=0.2)


def test_scores_are_numbers_and_lower_after_training_on_a_corpus(manual, corpus, users_model):
    later = discover([MANUAL, corpus(PLAIN)], model_path=users_model, **ALL)
    assert all(math.isfinite(finding.score) for finding in later.listed)
    for word in ("返す", "渡す"):  # The second has no context that the manual repeats.
        assert scores(later)[word] < scores(manual)[word] / 2
