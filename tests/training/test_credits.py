"""The notice credits whatever a model was trained on."""

from spacy_newsense.store.folder import BUNDLED, load_model
from training.data.credits import notice_for, sources_of


def test_each_corpus_and_each_repository_of_typos_is_named(tmp_path):
    for shard in ("fiction/scp_tales/0", "fiction/scp_articles/0", "general/mine/0"):
        (tmp_path / "tokens" / shard).mkdir(parents=True)
    (tmp_path / "evaluation" / "genres").mkdir(parents=True)
    for name in ("diary_abroad", "diary_family", "letters"):
        (tmp_path / "evaluation" / "genres" / f"{name}.jsonl").touch()
    (tmp_path / "evaluation" / "real_typos.jsonl").write_text('{"source": "b/c"}\n\n{"source": "a/b"}\n' * 2)
    notice = notice_for(sources_of(tmp_path, tmp_path))
    assert notice.count("The SCP-JP wiki") == 1
    assert "- The corpus general/mine\n" in notice
    assert "licence: a/b, b/c\n" in notice
    tuning = [line for line in notice.splitlines() if line.startswith("- For tuning: ")]
    assert [line.split()[3] for line in tuning] == ["text.hmsk.me,", "The"]
    assert "Aozora" not in notice


def test_the_bundled_notice_is_the_cards_and_knows_every_source():
    card = load_model().card
    assert (BUNDLED / "NOTICE.md").read_text(encoding="utf-8") == card.notice == notice_for(card.sources)
    assert [
        each for each in card.sources if each.startswith(("The corpus ", "For tuning: The source "))
    ] == []
