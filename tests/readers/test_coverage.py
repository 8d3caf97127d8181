import pytest

from spacy_newsense.errors import InputError, fail
from spacy_newsense.readers import Coverage, find_files, read_batches


@pytest.fixture
def covered(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def covered(files, *paths):
        for name, content in files.items():
            write(name, content)
        coverage = Coverage()
        found = find_files(paths or ".", excluded=lambda path: "drafts" in path.parts, coverage=coverage)
        list(read_batches(found, 100, pytest.fail, coverage=coverage))
        return coverage.is_nothing_read, list(coverage.notes())

    return covered


def test_japanese_files_need_no_note(covered):
    assert covered({"a.md": "本文。", ".gitignore": "b.md", "b.md": "本文。"}) == (False, [])


def test_an_english_file_is_read(covered):
    assert covered({"a.md": "English."}) == (False, ["No Japanese prose was found in: a.md"])


def test_a_folder_of_other_formats_is_not_read(covered):
    assert covered({"a.png": "", "b/c.PNG": "", "d.jpg": ""}) == (
        True,
        ["Not read, since these formats are skipped in folders: .png (2), .jpg (1)"],
    )


def test_an_unknown_format_counts_as_read_only_if_it_shows_japanese(covered):
    files = {"a.properties": "title=\\u984c", "b.log": "起動しました。"}
    nothing_read, [note] = covered(files, "a.properties")
    assert nothing_read and note.endswith("plain text: a.properties")
    assert covered(files, "b.log") == (False, [])


def test_files_that_git_ignores_are_named_when_nothing_else_is_there(covered):
    assert covered({".gitignore": "*.md", "a.md": "本文。"}) == (
        True,
        ["Not read, since .gitignore lists them: a.md"],
    )


def test_excluded_files_are_no_failure_but_an_empty_folder_is(covered):
    assert covered({}) == (True, [])
    assert covered({"drafts/a.md": "本文。", "drafts/b.png": ""}) == (False, [])


def test_a_long_list_is_cut(covered):
    _, [note] = covered({f"{number}.md": "" for number in range(8)})
    assert note.endswith("4.md and 3 more")


def test_a_corpus_survives_broken_markup_but_not_an_unreadable_file(write):
    with pytest.warns(UserWarning, match=r"a\.md: line 3: ``` is not closed"):
        [batch] = read_batches([write("a.md", "前。\n\n```\n例"), write("b.md", "後。")], 100, fail)
    assert [passage.text for passage in batch] == ["前。", "後。"]
    with pytest.raises(InputError, match="a binary file"):
        list(read_batches([write("c.md", b"\0")], 100, fail))
