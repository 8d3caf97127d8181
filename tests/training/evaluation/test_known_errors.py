from training.evaluation.known_errors import Flag, KnownError, found_share, written_errors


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


def test_a_written_error_gives_both_sentences(tmp_path):
    (tmp_path / "errors.txt").write_text("# {a|b}\n本{か|が}好き\n", encoding="utf-8")
    assert written_errors(tmp_path / "errors.txt") == [("本か好き", "本が好き", 1, 2, "written")]
