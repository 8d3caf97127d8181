import json
import random
from collections import Counter
from pathlib import Path

from spacy_newsense.store.folder import load_model, save_model
from training.evaluation import discovery, planted_changes
from training.evaluation.clean_sets import half_of

MANUAL = Path(__file__).parents[3] / "examples" / "manual.md"


def test_a_doubtful_word_counts_as_wrong_and_an_unjudged_one_is_named():
    judged = {"投げる": "own", "返す": "doubtful", "場合": "ordinary", "電車": "own"}
    figures = discovery.figures_of(["投げる", "返す", "場合", "親"], judged)
    assert (figures["own"], figures["other"], figures["unjudged"]) == (1, 2, ["親"])


def test_unjudged_words_are_written_with_examples_and_without_scores(tmp_path):
    (tmp_path / "evaluation" / "unseen").mkdir(parents=True)
    record = {"id": "manual", "text": MANUAL.read_text(encoding="utf-8")}
    (tmp_path / "evaluation" / "unseen" / "manual.jsonl").write_text(json.dumps(record))
    save_model(load_model(), tmp_path / "model")
    half = half_of("manual")
    discovery.main(tmp_path, tmp_path, half, top=5)
    sheet = (tmp_path / "evaluation" / "discovery_unjudged.tsv").read_text(encoding="utf-8").splitlines()
    rows = {word: examples for _, _, word, examples in (line.split("\t") for line in sheet[1:])}
    assert len(rows) == 5
    assert rows["投げる"].count("《投げ") == 6


def test_a_fifth_of_one_nouns_uses_go_to_another():
    documents = ["電車を待つ。大根を煮る。" * 10] * 5
    changed, (receiver,) = planted_changes.planted(documents, 10, random.Random(0))
    sentences = Counter("".join(changed).split("。")[:-1])
    kept, taken = ("大根を煮る", "電車を煮る") if receiver == "電車" else ("電車を待つ", "大根を待つ")
    assert (sentences[kept], sentences[taken], sentences.total()) == (40, 10, 100)


def test_data_without_unseen_text_plants_nothing(tmp_path):
    planted_changes.main(tmp_path, tmp_path)
    assert json.loads((tmp_path / "evaluation" / "planted_changes.json").read_text())["planted"] == 0
