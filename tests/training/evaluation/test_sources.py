import json

from training.data.sources import documents, real_typos, sources


def write_rows(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def test_only_the_named_sources_are_reported_and_any_other_tunes(tmp_path):
    for name in ("genres/diary_family", "genres/recipes", "unseen/novel", "clean/news"):
        write_rows(tmp_path / f"evaluation/{name}.jsonl", {"id": 7, "text": "朝。\n昼。"})
    assert [source.name for source in sources(tmp_path, "tuning")] == ["novel", "recipes"]
    assert list(documents(tmp_path, "reported")) == [("diary_family", "7", "朝。\n昼。")]


def test_real_typos_are_split_by_repository(tmp_path):
    reported, other = {"source": "zembutsu/docs.docker.jp"}, {"source": "someone/manual"}
    write_rows(tmp_path / "evaluation/real_typos.jsonl", reported, other)
    assert (real_typos(tmp_path, "reported"), real_typos(tmp_path, "tuning")) == ([reported], [other])


def test_a_folder_without_held_out_text_gives_none(tmp_path):
    assert sources(tmp_path, "tuning") == real_typos(tmp_path, "reported") == []
