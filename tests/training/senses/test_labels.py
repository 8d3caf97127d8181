"""The labelled uses that the senses are learnt from."""

import re
from collections import Counter

import pytest

from spacy_newsense.senses.keys import entry_of, is_listed, sense_key
from spacy_newsense.store.folder import load_model
from training.dictionary.built import load_dictionary, load_entries
from training.entries.index import split_of
from training.senses import labelled_uses
from training.senses.labels import tatoeba
from training.senses.labels.label import Label, SenseNames
from training.senses.labels.model_tags import TAGS, model_tags
from training.senses.labels.written import TABLES, unmarked, written_senses
from training.senses.sample import Reader

HOUR, LESSON = sense_key(1, 2), sense_key(1, 3)  # Of the sample's 時間.


@pytest.fixture(scope="module")
def names():
    return SenseNames(load_model().dictionary)


@pytest.fixture(scope="module")
def rows():
    lines = (line for path in sorted(TABLES.glob("*.tsv")) for line in path.read_text("utf-8").splitlines())
    return [line.split("\t") for line in lines if line and not line.startswith("= ")]


def test_each_written_line_has_a_name_a_kind_and_a_share(rows):
    pattern = re.compile(
        r"\S+#((0|4[89]|[56]\d) \S.*|[1-9]|[1-3]\d)\t(ordinary|marked|familiar)\t(100|\d\d?(\.\d+)?)"
    )
    assert len(rows) > 5000
    assert [row for row in rows if not pattern.fullmatch("\t".join(row[:3]))] == []


def test_each_written_name_is_a_live_sense_and_is_read(rows, names):
    assert [row[0] for row in rows if not names.key_of(row[0].split()[0])] == []
    assert len({row[0].split()[0] for row in rows}) == len(rows)
    assert [len(sense.labels) for sense in written_senses(names)] == [len(row) - 3 for row in rows]


def test_each_written_sentence_marks_one_word(rows):
    pattern = re.compile("[^【】]*【[^【】]+】[^【】]*")
    assert [text for row in rows for text in row[3:] if not pattern.fullmatch(text)] == []


def test_a_written_sentence_loses_its_marks_and_gains_a_full_stop():
    assert unmarked("雨が【降っ】た") == ("雨が降った。", 2, 4)
    assert unmarked("【雨】だ！") == ("雨だ！", 0, 1)


def test_each_labelled_real_use_has_a_live_sense(names):
    senses = {line.split("\t")[5] for line in TAGS.read_text("utf-8").splitlines()[1:]}
    assert len(senses) > 1000
    assert [each for each in senses if not names.keys_of(each.split())] == []


def test_a_label_of_a_reported_source_is_never_read(tmp_path, names):
    lines = ["header"]
    for source in ("diary_abroad", "diary_family"):
        (tmp_path / "evaluation/genres").mkdir(parents=True, exist_ok=True)
        content = f'{{"id": "a", "text": "題\\n{source[-6:]}の時間"}}'
        (tmp_path / f"evaluation/genres/{source}.jsonl").write_text(content, "utf-8")
        lines.append(f"{source}\ta\t1\t7\t時間\t時間(じかん)#1")
    (tmp_path / "tags.tsv").write_text("\n".join(lines), "utf-8")
    (label,) = model_tags(tmp_path, names, tmp_path / "tags.tsv")
    assert label == Label("abroadの時間", 7, 8, (names.key_of("時間(じかん)#1"),))


def test_each_renumbered_tag_leads_to_a_live_sense(names):
    lines = tatoeba.RENUMBERED.read_text("utf-8").splitlines()
    pairs = [line.split("\t") for line in lines if not line.startswith("#")]
    assert [stale for stale, _ in pairs if not load_model().dictionary.named(stale)] == []
    assert [meant for _, meant in pairs if meant != "-" and not names.key_of(meant)] == []


@pytest.mark.parametrize(
    ("row", "expected"),
    [("# None", (32, 4)), ("時間(じかん)#3\t時間(じかん)#2", (36, 0)), ("時間(じかん)#3\t-", (32, 0))],
)
def test_stale_tags_are_renumbered_or_dropped(sample, build, tmp_path, monkeypatch, row, expected):
    monkeypatch.setattr(tatoeba, "RENUMBERED", tmp_path / "renumbered.tsv")
    tatoeba.RENUMBERED.write_text(row, encoding="utf-8")
    tags = tatoeba.human_tags(sample, build, load_dictionary(build), load_entries(build))
    counts = Counter(label.senses[0] for label in tags)
    assert (counts[HOUR], counts[LESSON]) == expected


def test_held_out_sentences_of_tatoeba_are_never_learnt_from(sample, build, monkeypatch):
    tagged = {
        each.text for each in tatoeba.human_tags(sample, build, load_dictionary(build), load_entries(build))
    }
    held_out, read, tokenize = (
        {text for text in tagged if split_of(text) == "reported"},
        set(),
        labelled_uses.tokenize,
    )
    monkeypatch.setattr(labelled_uses, "tokenize", lambda texts: read.update(texts) or tokenize(texts))
    labelled_uses.main(sample, build)
    assert held_out
    assert tagged - read == held_out
    assert len(labelled_uses.load_labelled(build, "tatoeba")) >= len(tagged - held_out) > 100


def test_a_label_is_left_out_where_its_entry_cannot_stand(build):
    labels = [Label("駅まで二時間かかる。", start, start + 1, (HOUR,)) for start in (0, 4)]
    described = labelled_uses.described(Reader.of(build), labels)
    assert (described.labels.tolist(), described.likeliest_entries.tolist()) == ([[HOUR, 0, 0]], [1])


def test_a_words_unlisted_senses_stay_apart(tmp_path, names):
    lines = [
        "= 壁",
        "壁(かべ)#1\tordinary\t90\t【壁】を塗る",
        "壁(かべ)#0 tank in a game\tmarked\t6\t騎士を【壁】にする",
        "壁(かべ)#48 big order\tmarked\t4\t売りの【壁】が厚い",
    ]
    (tmp_path / "ka.tsv").write_text("\n".join(lines), "utf-8")
    senses = list(written_senses(names, tmp_path))
    assert [(bool(is_listed(each.key)), each.gloss) for each in senses] == [
        (True, ""),
        (False, "tank in a game"),
        (False, "big order"),
    ]
    assert len({each.labels[0].senses for each in senses}) == 3
    assert len({entry_of(each.key) for each in senses}) == 1
