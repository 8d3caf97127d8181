from pathlib import Path

import pytest

from spacy_newsense.readers import find_files


@pytest.fixture
def found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *paths, **options: [path.as_posix() for path in find_files(paths, **options)]


def test_a_folder_gives_its_documents_in_order(write, found):
    for name in ["b.MD", "a/c.jsonl.gz", "d.py", "e.tar.gz", "~$f.docx", ".git/g.txt", "node_modules/h.md"]:
        write(name)
    assert found(".") == ["a/c.jsonl.gz", "b.MD"]
    assert found(".", suffixes={".md"}) == ["b.MD"]
    assert found(".", excluded=lambda path: path == Path("b.MD")) == ["a/c.jsonl.gz"]


def test_named_files_are_kept_once_whatever_they_are(write, found):
    write(".gitignore", "*.md")
    write("a.md")
    assert found("a.md", "./a.md", "b.py", "-", ".") == ["a.md", "b.py", "-"]


def test_gitignore(write, found):
    write(".git/HEAD")
    write(".gitignore", "\ufeffbuild/\r\n/top.md\r\n*.txt\r\n!\r\n[z-a]\r\n下書き*\r\n")
    write("docs/.gitignore", "!keep.txt")
    for name in ["top.md", "build/a.md", "docs/top.md", "docs/keep.txt", "docs/drop.txt", "docs/下書き.md"]:
        write(name)
    assert found(".") == found("docs") == ["docs/keep.txt", "docs/top.md"]
    assert found("build") == ["build/a.md"]


def test_gitignore_stops_at_the_root_of_a_repository(write, found):
    write(".gitignore", "*.md")
    write("project/.git/HEAD")
    write("project/docs/a.md")
    assert found("project/docs") == ["project/docs/a.md"]


def test_a_gitignore_above_a_folder_in_no_repository_does_not_apply(write, found):
    write(".gitignore", "*")
    write("notes/.gitignore", "b.md")
    write("notes/a.md")
    write("notes/b.md")
    assert found("notes") == ["notes/a.md"]


def test_links_do_not_loop_and_a_broken_one_is_listed(write, found, tmp_path):
    write("a.md")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "b.md").symlink_to("nowhere")
    (tmp_path / "c.md").symlink_to("c.md")
    assert found(".") == ["a.md", "b.md", "c.md"]
