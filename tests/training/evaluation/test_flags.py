import pytest
import typer

from training.data.sources import SourceDocument, role_of
from training.evaluation.flags import Group, precision_by_source, read_verdicts, spans_in, total
from training.evaluation.new_senses import are_flagged
from training.evaluation.places import CASES, Place, drawn_evenly, read_table
from training.evaluation.sheets import store, write_sheet


def places(source, count):
    return [Place(source, "a", start, start + 1) for start in range(count)]


def test_flags_are_drawn_from_each_source_in_turn_until_it_has_none():
    drawn = drawn_evenly([*places("blog", 50), *places("novel", 2), *places("notes", 50)], 10)
    assert sorted(flag.source for flag in drawn) == ["blog"] * 4 + ["notes"] * 4 + ["novel"] * 2


def test_a_drawn_flag_is_drawn_again_when_others_go():
    flags = places("blog", 50)
    assert set() < set(drawn_evenly(flags, 10)) & set(flags[::2]) <= set(drawn_evenly(flags[::2], 10))


def test_unjudged_flags_are_counted_and_never_guessed():
    documents = [SourceDocument(name, "a", "あ" * 20_000) for name in ("blog", "novel", "rules")]
    blog = places("blog", 8)
    verdicts = {blog[0]: True, blog[1]: False, blog[2]: False, blog[3]: False}
    by_source = precision_by_source(documents, blog + places("novel", 1), verdicts)
    assert by_source["blog"] == (20_000, 8, 1, 3, 4)
    assert [each.false_rate for each in by_source.values()] == [3, None, 0]
    assert (total(by_source).share_real, total(by_source).unjudged) == (0.25, 5)


def test_a_flag_keeps_its_offset_in_a_document_too_long_for_the_tokenizer(nlp):
    text = ("x" * 999 + "\n") * 50 + "これは私の本ををを読む話です。"
    flags = spans_in(nlp, [SourceDocument("blog", "a", text)], Group.TYPOS)
    assert flags
    assert all(text[place.start : place.end] == span.text for place, span in flags.items())


def test_a_marked_use_is_found_only_by_a_flag_on_it():
    marked = [Place("blog", "a", 0, 2), Place("blog", "a", 2, 4), Place("blog", "b", 0, 2)]
    assert are_flagged(marked, [Place("blog", "a", 1, 2)])["all"] == [True, False, False]


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "typos.tsv").write_text("source\tdocument\tstart\tend\tverdict\nblog\ta\t9\t10\twrong\n")
    documents = [SourceDocument("blog", "a", '"朝\t昼\n夜')]
    write_sheet(tmp_path / "sheet.tsv", Group.TYPOS, documents, [Place("blog", "a", 3, 4)])
    return tmp_path / "sheet.tsv"


def fill(sheet, verdict):
    sheet.write_text(sheet.read_text("utf-8").replace("\t\t", f"\t{verdict}\t"), "utf-8")


def test_a_sheet_shows_only_the_place_and_its_verdicts_join_the_stored_ones(sheet):
    (row,) = read_table(sheet)
    assert list(row.values()) == ["blog", "a", "3", "4", "", '"朝 ⟦昼⟧⏎夜']
    store(Group.TYPOS, sheet, sheet.parent)
    assert len(read_verdicts(Group.TYPOS, sheet.parent)) == 1
    fill(sheet, "real")
    store(Group.TYPOS, sheet, sheet.parent)
    assert read_verdicts(Group.TYPOS, sheet.parent) == {
        ("blog", "a", 3, 4): True,
        ("blog", "a", 9, 10): False,
    }


def test_a_mistyped_verdict_is_refused(sheet):
    fill(sheet, "raal")
    with pytest.raises(typer.BadParameter, match="'raal'"):
        store(Group.TYPOS, sheet, sheet.parent)


@pytest.mark.parametrize("name", ["marked_slang", *(f"verdicts/{group}" for group in Group)])
def test_reported_labels_are_on_reported_sources(name):
    assert {role_of(row["source"]) for row in read_table(CASES / f"{name}.tsv")} == {"reported"}
