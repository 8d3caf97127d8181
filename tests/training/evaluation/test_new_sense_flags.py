from training.evaluation.new_senses import Flag, drawn_evenly, flags_in
from training.novelty import labels


def flags(source, count):
    return [Flag((source, "document", number, 0), "語", "《語》") for number in range(count)]


def test_flags_are_drawn_from_each_source_in_turn_until_it_has_none():
    drawn = drawn_evenly([flags("blog", 50), flags("novel", 2), flags("notes", 50)], 10)
    assert sorted(flag.place[0] for flag in drawn) == ["blog"] * 4 + ["notes"] * 4 + ["novel"] * 2


def test_a_drawn_flag_is_drawn_again_when_others_go():
    all_flags = flags("blog", 50)
    assert set(drawn_evenly([all_flags], 10)) & set(all_flags[::2]) <= set(drawn_evenly([all_flags[::2]], 10))


def test_a_flag_is_shown_in_its_own_sentence(nlp):
    paragraph = labels.Paragraph("blog", "post", 3, "朝になった。外部のAPIを叩いて結果を保存する。昼は休む。")
    assert flags_in(nlp, [paragraph]) == [
        Flag(("blog", "post", 3, 13), "叩い", "外部のAPIを《叩い》て結果を保存する。")
    ]


def test_no_document_has_verdicts_for_both_tuning_and_reporting():
    tuning, reported = (
        {place[:2] for place in labels.read_verdicts(path)}
        for path in (labels.TUNING_VERDICTS, labels.REPORTED_VERDICTS)
    )
    assert tuning
    assert reported
    assert tuning.isdisjoint(reported)
