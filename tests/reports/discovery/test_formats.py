import json
from dataclasses import replace

from spacy_newsense.reports.concordance import concordance_csv
from spacy_newsense.reports.discovery_text import json_lines, tables


def test_json_has_one_word_a_line_and_the_new_words_last(found):
    first, *others = map(json.loads, json_lines(found.discovery).splitlines())
    assert (first["word"], first["score"], first["uses"]) == ("投げる", 2.5, 10)
    (group,) = first["groups"]
    assert (group["size"], group["share"], group["documents"]) == (8, 0.8, 2)
    assert (group["context_words"], group["used_like"]) == (["例外", "関数"], ["返す", "送る"])
    assert group["senses"] == [{"sense": "投げる(なげる)#1", "gloss": "to throw", "probability": 0.9}]
    assert group["examples"][0].items() >= {"left": "関数が例外を", "path": "manual.md", "column": 7}.items()
    assert [each["known"] for each in others] == [True, True, True, False]


def test_the_csv_suits_japanese_excel_and_leaves_the_sense_empty(found, rows_of):
    sheet = concordance_csv(found.discovery)
    assert sheet.startswith("\ufeffleft,word,right,sense,path,line,column,headword,group,")
    assert sheet.count("\n") == sheet.count("\r\n") == 1 + 8 + 3 + 2 + 1
    assert (
        ",".join(rows_of(sheet)[0].values())
        == "関数が例外を,投げる,。あ,,manual.md,1,7,投げる,1,true,main,0.8,返す 送る,true,"
    )


def test_no_cell_of_the_csv_starts_a_formula(found, rows_of):
    rows = [row for row in rows_of(concordance_csv(found.discovery)) if row["word"] == "親"]
    assert [(row["left"], row["right"]) for row in rows] == [
        ("'=1+1の", "'+子"),
        ("''引用'と\"引用\"、,", "'@子"),
        ("'-1の", found.markup),
    ]


def test_new_words_have_a_table_of_their_own(found):
    known, new = tables(found.discovery).split("New word")
    assert "used like 返す 送る | 例外 関数 | in JMdict: to throw" in known
    assert ("デタッチ" in known, "端末を【デタッチ】" in new) == (False, True)


def test_every_format_says_whether_jmdict_has_a_groups_sense(found, rows_of, show):
    finding = found.discovery.findings[0]
    groups = [replace(finding.groups[0], in_dictionary=False), finding.groups[0]]
    discovery = replace(found.discovery, findings=[replace(finding, groups=groups)], new_words=[])
    assert [each["in_dictionary"] for each in json.loads(json_lines(discovery))["groups"]] == [False, True]
    assert [row["in_dictionary"] for row in rows_of(concordance_csv(discovery))] == ["false"] * 8 + [
        "true"
    ] * 8
    assert "| not in JMdict; nearest: to throw" in tables(discovery)
    notes = show(discovery).locator(".listing:visible").all_inner_texts()
    assert notes == ["JMdict seems to lack this sense.", "JMdict seems to have this sense."]


def test_a_table_shows_markup_and_escape_codes_as_text(found):
    finding = found.discovery.findings[0]
    use = replace(finding.ordinary[0], left="[red]\x1b[2J", right="[/x]")
    finding = replace(finding, groups=[replace(finding.groups[0], examples=[use])])
    text = tables(replace(found.discovery, findings=[finding]))
    assert r"[red]\x1b[2J【投げ】[/x]  manual.md:20:5" in text
    assert "\x1b" not in text


def test_a_comparison_has_both_sides_in_every_format(found, rows_of):
    record = json.loads(json_lines(found.comparison))
    against = record["groups"][0]["against"]
    assert (record["against_uses"], against["share"], against["examples"][0]["left"]) == (
        40,
        0.025,
        "ボールを",
    )
    rows = rows_of(concordance_csv(found.comparison))
    assert [(row["corpus"], row["share"]) for row in rows] == [("main", "0.8")] * 8 + [("against", "0.025")]
    ours, theirs = tables(found.comparison).splitlines()[2:4]
    assert ours.split()[3:] == ["A", "10", "A", "80%", "関数が例外を【投げる】。あ", "manual.md:1:7"]
    assert theirs.split() == ["B", "40", "B", "2%", "ボールを【投げ】た。", "news.txt:20:5"]
