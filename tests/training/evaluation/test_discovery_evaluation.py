import json
import shutil
from pathlib import Path

import spacy_newsense
from training.evaluation.discovery import auc, main

PACKAGE = Path(spacy_newsense.__file__).parent
MANUAL = Path(__file__).parents[3] / "examples" / "manual.md"


def test_a_word_without_a_score_ranks_last():
    kinds = {"返す": "jargon", "親": "jargon", "説明": "plain"}
    cases = [{"word": word, "kind": kind, "half": "tuning"} for word, kind in kinds.items()]
    assert auc({"返す": 2, "説明": -5}, cases, "all") == 0.5


def test_the_top_words_are_counted_and_the_unjudged_ones_named(tmp_path):
    (tmp_path / "corpora" / "software").mkdir(parents=True)
    shutil.copy(MANUAL, tmp_path / "corpora" / "software")
    shutil.copytree(PACKAGE / "data", tmp_path / "model")
    main(tmp_path, tmp_path)
    figures = json.loads((tmp_path / "evaluation" / "discovery.json").read_text(encoding="utf-8"))["software"]
    assert figures["peculiar"] >= 4
    assert "下さる" in figures["unjudged"]
    assert figures["peculiar"] + figures["ordinary"] + len(figures["unjudged"]) == len(figures["top"])
