import bz2
import gzip
import lzma
import tarfile

import numpy as np
import pytest
import typer

from spacy_newsense.errors import InputError
from training.data import check as check_data
from training.data.jmdict import Sense, Spelling, read_jmdict
from training.data.tatoeba import IndexWord, locate_words, read_indexed
from training.evaluation import tagged

XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE JMdict [<!ENTITY v1 "Ichidan verb"><!ENTITY n "noun"><!ENTITY uk "usually kana">]>
<JMdict>
<entry><ent_seq>20</ent_seq>
<k_ele><keb>上げる</keb><ke_pri>ichi1</ke_pri></k_ele><k_ele><keb>揚げる</keb></k_ele>
<r_ele><reb>あげる</reb><re_restr>上げる</re_restr></r_ele>
<sense><pos>&v1;</pos><gloss>to lift</gloss><gloss xml:lang="eng">to pick &amp; raise</gloss></sense>
<sense><stagk>揚げる</stagk><misc>&uk;</misc><s_inf>in oil</s_inf><gloss>to fry</gloss></sense>
<sense><pos>&n;</pos><gloss xml:lang="ger">heben</gloss></sense>
</entry>
<entry><ent_seq>10</ent_seq><r_ele><reb>もう</reb></r_ele><sense><gloss>already</gloss></sense></entry>
<entry><ent_seq>30</ent_seq><r_ele><reb>ほう</reb></r_ele>
<sense><gloss xml:lang="fre">oh</gloss></sense></entry>
</JMdict>"""


@pytest.mark.parametrize(("name", "pack"), [("JMdict", bytes), ("JMdict_e.gz", gzip.compress)])
def test_jmdict_keeps_english_senses_and_carries_the_part_of_speech_over(tmp_path, name, pack):
    (tmp_path / "jmdict").mkdir()
    (tmp_path / "jmdict" / name).write_bytes(pack(XML.encode()))
    kana, verb = read_jmdict(tmp_path)
    assert (kana.name, verb.name) == ("もう", "上げる(あげる)")
    assert verb.spellings == (Spelling("上げる", ("ichi1",)), Spelling("揚げる"))
    assert verb.readings == (Spelling("あげる", only_spellings=("上げる",)),)
    assert verb.senses == (
        Sense(("to lift", "to pick & raise"), ("v1",)),
        Sense(("to fry",), ("v1",), ("uk",), note="in oil", only_spellings=("揚げる",), order=2),
    )


def test_index_words_are_found_in_order():
    index = "火(ひ) を|1 消す[03]{消し}~ ソース(#123)[01] を"
    assert locate_words(index, "火を消し、ソースを") == [
        IndexWord("火", "ひ", 0, 0, 0, 1),
        IndexWord("を", "", 0, 0, 1, 2),
        IndexWord("消す", "", 0, 3, 2, 4),
        IndexWord("ソース", "", 123, 1, 5, 8),
        IndexWord("を", "", 0, 0, 8, 9),
    ]
    assert locate_words(index, "火を止め、ソースを") == []


def compress(path, suffix, pack):
    path.with_name(path.name + suffix).write_bytes(pack(path.read_bytes()))
    path.unlink()


def test_tatoeba_reads_the_same_as_published(data, sample):
    folder = data / "tatoeba"
    with tarfile.open(folder / "jpn_indices.tar.bz2", "w:bz2") as archive:
        archive.add(folder / "jpn_indices.csv", "jpn_indices.csv")
    (folder / "jpn_indices.csv").unlink()
    compress(folder / "jpn_sentences.tsv", ".bz2", bz2.compress)
    compress(folder / "eng_sentences.tsv", ".xz", lzma.compress)
    sentences = list(read_indexed(data))
    assert sentences == list(read_indexed(sample))
    assert sentences[1][:3] == (2, "手紙を書く時間がほしい。", "I want time to write a letter.")


def test_human_tags_point_at_their_tokens(sample, build):
    usages = tagged.human_tagged(sample, build)
    assert [usages.tokens.form(position).norm for position in usages.positions] == usages.words
    hours = usages.positions[np.array(usages.senses) == "時間(じかん)#2"]
    assert len(hours) == 32
    assert {usages.tokens.form(position - 1).tag for position in hours} == {"名詞-数詞"}


def test_near_duplicates_share_a_group_and_so_a_fold(data, build):
    with (data / "tatoeba/jpn_sentences.tsv").open("a", encoding="utf-8") as file:
        file.write("900\tjpn\t彼は港まで船で九時間かかった。\n")
    with (data / "tatoeba/jpn_indices.csv").open("a", encoding="utf-8") as file:
        file.write("900\t-1\t時間[02]\n")
    usages = tagged.human_tagged(data, build)
    twins = np.flatnonzero(usages.groups == usages.groups[-1])
    assert [usages.tokens.form(usages.positions[each] - 1).surface for each in twins] == ["三", "九"]
    words = {word.word: word for word in tagged.sense_protocol(usages)}
    assert list(words) == ["時間", "見る", "高い"]
    time = words["時間"]
    assert {usages.senses[each] for each in time.usages} == {"時間(じかん)#1", "時間(じかん)#2"}
    assert len(set(time.folds[np.isin(time.usages, twins)])) == 1


def first_half(content):
    return content[: len(content) // 2]


def first_lines(content):
    return b"".join(content.splitlines(keepends=True)[:20])


def test_the_sample_is_complete(sample):
    assert list(check_data.find_problems(sample)) == []


@pytest.mark.parametrize(
    ("file", "suffix", "spoil", "message"),
    [
        ("jmdict/JMdict_e.xml", "", lambda content: b"", "is empty"),
        ("jmdict/JMdict_e.xml", "", first_lines, "cut short"),
        ("jmdict/JMdict_e.xml", "", lambda content: b"<html>Not found</html>", "no JMdict entries"),
        ("jmdict/JMdict_e.xml", ".gz", lambda content: first_half(gzip.compress(content)), "cut short"),
        ("tatoeba/jpn_indices.csv", ".tar.bz2", lambda content: b"Not found", "damaged"),
        ("tatoeba/jpn_sentences.tsv", ".bz2", lambda content: first_half(bz2.compress(content)), "cut short"),
        ("tatoeba/jpn_sentences.tsv", "", first_lines, "matches only 20 of"),
        ("tatoeba/eng_sentences.tsv", "", first_lines, "matches only 20 of"),
        ("tatoeba/eng_sentences.tsv", "", lambda content: b"Not found", "line 1"),
        (
            "corpora/chat/dialogues.jsonl",
            ".xz",
            lambda content: first_half(lzma.compress(content)),
            "cut short",
        ),
        ("corpora/chat/dialogues.jsonl", "", lambda content: b'{"id": 1}', "not JSON with"),
        ("corpora/chat/dialogues.jsonl", "", lambda content: b"", "is empty"),
    ],
)
def test_check_data_names_the_bad_file_and_fails(data, capsys, file, suffix, spoil, message):
    content = (data / file).read_bytes()
    (data / file).unlink()
    (data / (file + suffix)).write_bytes(spoil(content))
    with pytest.raises(typer.Exit) as stop:
        check_data.main(data)
    assert stop.value.exit_code == 1
    printed = capsys.readouterr().err
    assert str(data / file) in printed
    assert message in printed


def test_a_missing_file_says_how_to_get_it(tmp_path):
    with pytest.raises(InputError, match=r"There is no .*JMdict.*spacy project assets"):
        read_jmdict(tmp_path)
