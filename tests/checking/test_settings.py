from pathlib import Path

import pytest

from spacy_newsense.checking.settings import Settings, SettingsFinder
from spacy_newsense.errors import InputError


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text, encoding="utf-8"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding=encoding)

    return write


def test_without_a_file_the_defaults_apply(write):
    write("pyproject.toml", "[tool.other\n")
    assert SettingsFinder().of(Path("a.md")) == Settings()


def test_the_nearest_file_wins(write):
    write("pyproject.toml", '[tool.newsense]\nallow = ["上"]')
    write("a/pyproject.toml", '[project]\ndependencies = ["spacy-newsense"]')
    write("b/pyproject.toml", '[tool.newsense]\nallow = ["中"]')
    write("b/newsense.toml", 'allow = ["下"]')
    allowed = [
        SettingsFinder().of(Path(file)).allow for file in ("x.md", "a/x.md", "b/c/x.md", "../x.md", "-")
    ]
    assert allowed == [("上",), ("上",), ("下",), ("上",), ("上",)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_options_win_and_add_to_the_allowed_words(write, tmp_path, encoding):
    write(
        "c/my.toml", 'allow = ["意外"]\ntypo-threshold = 0.5\nnew_senses = true\nmodel_path = "m"', encoding
    )
    finder = SettingsFinder(Path("c/my.toml"), allow=["一貫"], new_senses=False, typo_threshold=None)
    settings = finder.of(Path("a.md"))
    assert (settings.allow, settings.typo_threshold, settings.new_senses) == (("意外", "一貫"), 0.5, False)
    assert settings.model_path == tmp_path / "c/m"


def test_exclude_is_relative_to_its_file(write):
    write("docs/newsense.toml", 'exclude = ["/old/", "*.html"]')
    files = ["docs/old/a.md", "docs/new/a.html", "docs/new/old/a.md", "old/a.md"]
    assert [SettingsFinder().excludes(Path(file)) for file in files] == [True, True, False, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("alow = []", "unknown setting 'alow'; did you mean 'allow'"),
        ("zzz = 1", "the settings are allow, "),
        ('allow = "意外"', "allow must be a list of words"),
        ("new_sense_threshold = 99", "from 0 to 1, not 99"),
        ("typo_threshold = nan", "must be a number"),
        ("typo_threshold = true", "must be a number"),
        ("allow = [意外]", "not valid TOML.*line 1"),
        ("tool.newsense = 1", "must be a table"),
    ],
)
def test_mistakes_are_named(write, text, message):
    write("newsense.toml", text)
    with pytest.raises(InputError, match=rf"newsense\.toml: .*{message}"):
        SettingsFinder().of(Path("a.md"))
