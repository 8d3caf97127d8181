import json
import random
from collections import Counter
from pathlib import Path

import pytest
import typer

from training.evaluation import discovery, discovery_sheets, planted_changes
from training.evaluation.discovery import RankedWord
from training.evaluation.places import read_table

MANUAL = Path(__file__).parents[3] / "examples" / "manual.md"


def test_an_unjudged_word_is_named_and_a_homograph_has_its_own_verdict():
    top = [RankedWord("a", "投げる", 1), RankedWord("a", "方", 2), RankedWord("a", "方", 3)]
    figures = discovery.figures_of(top, {top[0]: "own", top[1]: "ordinary", RankedWord("b", "方", 3): "own"})
    assert (figures["own"], figures["other"], figures["unjudged"]) == (1, 1, ["方"])


def test_a_blind_sheet_has_examples_and_its_verdicts_are_stored_without_them(tmp_path):
    (tmp_path / "evaluation" / "unseen").mkdir(parents=True)
    record = {"id": "manual", "text": MANUAL.read_text(encoding="utf-8")}
    (tmp_path / "evaluation" / "unseen" / "manual.jsonl").write_text(json.dumps(record))
    sheet, verdicts = tmp_path / "sheet.tsv", tmp_path / "verdicts.tsv"
    discovery_sheets.write(tmp_path, sheet, names=["manual"], top=8)
    rows = {row["word"]: row for row in read_table(sheet)}
    assert (len(rows), list(rows["投げる"])) == (8, ["source", "word", "entry", "verdict", "examples"])
    assert rows["投げる"]["examples"].count("⟦投げ") >= 6

    verdicts.write_text("source\tword\tentry\tverdict\n")
    blank, start = sheet.read_text(encoding="utf-8"), f"投げる\t{rows['投げる']['entry']}\t"
    sheet.write_text(blank.replace(start, f"{start}maybe"), encoding="utf-8")
    with pytest.raises(typer.BadParameter, match="maybe"):
        discovery_sheets.store(sheet, verdicts)
    sheet.write_text(blank.replace(start, f"{start}own"), encoding="utf-8")
    discovery_sheets.store(sheet, verdicts)
    assert discovery.read_verdicts(verdicts) == {RankedWord.of(rows["投げる"]): "own"}
    assert "⟦" not in verdicts.read_text(encoding="utf-8")


def test_a_fifth_of_one_nouns_uses_go_to_another():
    documents = ["電車を待つ。大根を煮る。" * 10] * 5
    changed, (receiver,) = planted_changes.planted(documents, 10, random.Random(0))
    sentences = Counter("".join(changed).split("。")[:-1])
    kept, taken = ("大根を煮る", "電車を煮る") if receiver == "電車" else ("電車を待つ", "大根を待つ")
    assert (sentences[kept], sentences[taken], sentences.total()) == (40, 10, 100)


def test_data_without_held_out_text_plants_nothing(tmp_path):
    planted_changes.main(tmp_path, tmp_path)
    assert json.loads((tmp_path / "evaluation" / "planted_changes.json").read_text())["planted"] == 0
