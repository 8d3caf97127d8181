import csv

from spacy_newsense.typos.repeats import Repeats
from training.evaluation.typo_flags import Flag, found_share, judged, real_share, write_unjudged
from training.typos.mistakes import KnownError
from training.typos.prose import Paragraph, read_verdicts


def test_a_flag_finds_the_error_that_it_touches_and_mends_it_with_the_right_suggestion():
    errors = [
        KnownError("本読む", "本を読む", 1, 1, "dropped"),
        KnownError("本か好き", "本が好き", 1, 2, "substituted"),
        KnownError("本か好き", "本が好き", 1, 2, "substituted"),
    ]
    flags = [Flag(0, 0, 1, "本を"), Flag(1, 1, 2, "を"), Flag(2, 2, 4, "すき")]
    shares = found_share(errors, flags)
    assert shares["all"] == {"errors": 3, "found": 2 / 3, "mended": 0.5}
    assert shares["substituted"] == {"errors": 2, "found": 0.5, "mended": 0}


def test_verdicts_are_reused_by_offset_and_the_other_flags_are_listed_without_scores(tmp_path):
    stored = tmp_path / "verdicts.tsv"
    stored.write_text(
        "source\tdocument\tstart\tend\tverdict\nblog\ta\t101\t103\terror\nblog\ta\t105\t106\tright\n"
    )
    prose = [Paragraph("blog", "a", 100, "本ををたくさん読むよ", Repeats())]
    flags = [Flag(0, 2, 3, ""), Flag(0, 3, 7, ""), Flag(0, 9, 10, "", 0.77)]
    verdicts = judged(prose, flags, read_verdicts(stored))
    assert real_share(prose, verdicts)["blog"] == {"flags": 3, "rate": 3000, "judged": 2, "real": 0.5}
    write_unjudged(tmp_path / "open.tsv", prose, verdicts)
    _, row = csv.reader((tmp_path / "open.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t")
    assert row == ["blog", "a", "109", "110", "本ををたくさん読む⟦よ⟧"]
