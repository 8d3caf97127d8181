import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from spacy_newsense.checking.allowing import allow
from spacy_newsense.checking.settings import Settings, SettingsFinder
from spacy_newsense.errors import InputError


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


@pytest.mark.parametrize(("pattern", "name"), [("NFC", "NFD"), ("NFD", "NFC"), ("NFD", "NFD")])
def test_patterns_match_a_name_composed_or_not(write, newsense, listed_typos, pattern, name):
    settings = 'exclude = ["ガイド/"]\nper_file_ignores = {"ボタン.md" = ["conversion"]}'
    write("newsense.toml", unicodedata.normalize(pattern, settings))
    write(".gitignore", unicodedata.normalize(pattern, "ログ/"))
    for file in ("ガイド/a.md", "ボタン.md", "ログ/a.md"):
        write(unicodedata.normalize(name, file), "関係者意外は禁止です。")
    assert newsense("check").stderr.endswith("Found no typos in 1 file.\n")


def test_kinds_are_turned_off_by_path(write):
    write(
        "newsense.toml",
        'typo_kinds = ["conversion", "dropped", "extra"]\n'
        '[per-file-ignores]\n"chat/" = ["dropped"]\n"*.srt" = ["extra", "swapped"]',
    )
    kinds = [SettingsFinder().of(Path(file)).typo_kinds for file in ("a.md", "chat/a.md", "chat/x/a.srt")]
    assert kinds == [("conversion", "dropped", "extra"), ("conversion", "extra"), ("conversion",)]
    assert SettingsFinder(typo_kinds=["dropped", "swapped"]).of(Path("chat/a.md")).typo_kinds == ("swapped",)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("newsense.toml", "", 'allow = ["意外"]\n'),
        ("newsense.toml", 'allow = ["上"]  # 理由\n', 'allow = ["上", "意外"]  # 理由\n'),
        ("newsense.toml", "#\r\n#\nallow = []\n#\r\n#\n", '#\r\n#\nallow = ["意外"]\n#\r\n#\n'),
        ("newsense.toml", 'allow = ["意外"]', 'allow = ["意外"]'),
        ("newsense.toml", "\ufeffnew_senses = true\r\n", '\ufeffnew_senses = true\r\nallow = ["意外"]\r\n'),
        ("newsense.toml", "[per-file-ignores]\n", 'allow = ["意外"]\n\n[per-file-ignores]\n'),
        (
            "pyproject.toml",
            '[tool.newsense]\nallow = [\n  "上",\n]\n\n[tool.ruff]\n',
            '[tool.newsense]\nallow = [\n  "上",\n  "意外",\n]\n\n[tool.ruff]\n',
        ),
    ],
)
def test_allowing_a_word_leaves_the_rest_of_the_file(write, name, before, after):
    file = write(name, before)
    allow("意外", SettingsFinder().of(Path("a.md")), Path())
    assert file.read_bytes().decode() == after


@pytest.mark.parametrize(
    "text",
    [
        "[tool.newsense.per-file-ignores]\n'a' = []\n",
        "[tool]\nnewsense.new_senses = true\n",
        "[tool]\nnewsense = { new_senses = true }\n",
        "[tool.ruff]\n[project]\n[tool.newsense]\nnew_senses = true",
    ],
)
def test_a_word_is_allowed_however_the_table_is_written(write, text):
    write("pyproject.toml", text)
    before = SettingsFinder().of(Path("a.md"))
    allow("意外", before, Path())
    assert SettingsFinder().of(Path("a.md")) == replace(before, allow=("意外",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("alow = []", "unknown setting 'alow'; did you mean 'allow'"),
        ("zzz = 1", "the settings are allow, "),
        ('allow = "意外"', "allow must be a list of words"),
        ("new_sense_threshold = 99", "from 0 to 1, not 99"),
        ("typo_threshold = 70", "from 0 to 1, not 70"),
        ("typo_threshold = -0.1", "from 0 to 1, not -0.1"),
        ("typo_threshold = inf", "from 0 to 1, not inf"),
        ('typo_kinds = ["droped"]', "list of kinds .conversion, dropped"),
        ('typo_kinds = "dropped"', "list of kinds"),
        ('per-file-ignores = ["dropped"]', "per-file-ignores must be a table"),
        ('[per-file-ignores]\na.md = ["extra"]', "quoted patterns"),
        ('baseline = ""', "must be a path"),
        ('allow = ["意外"]\n[tool.newsense]', "unknown setting 'tool'"),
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
