"""The examples of the README, the docs and examples/ run, and print what is shown.

A Python block's whole output is the text block after it. `...` stands for any text, as in doctest.
A tutorial's blocks build on each other. Any other block stands alone.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_newsense import discover

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")])
TUTORIALS = [page for page in PAGES if page.parent.name == "tutorials"]
PYTHON = r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?"
CONSOLE = r"```console\n(.*?)```"
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
# What the reader types after the prompt of `fix`.
ANSWER = re.compile(r"(?:(?<=q to quit:)|(?<=q で終了:)) (\w\n)")


def blocks_of(page, pattern):
    return re.findall(pattern, page.read_text("utf-8"), re.DOTALL)


def blocks(pattern):
    """Each distinct block once, since the two READMEs share their Python."""
    found = {each: page for page in PAGES if page not in TUTORIALS for each in blocks_of(page, pattern)}
    assert found
    return [pytest.param(page, each, id=page.name) for each, page in found.items()]


@pytest.fixture
def page():
    return ROOT / "README.md"


@pytest.fixture
def shell(tmp_path, page):
    """Runs a command beside a copy of examples/, in the page's language."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "NO_COLOR": "1", "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
    env["LANGUAGE"] = "ja" if ".ja" in page.suffixes else "en"
    return lambda command, **options: subprocess.run(
        command, shell=True, cwd=tmp_path, env=env, stdout=subprocess.PIPE, encoding="utf-8", **options
    )


def assert_shows(result, shown, exit_code=0):
    printed = re.sub(r" +$", "", result.stdout, flags=re.MULTILINE)
    assert result.returncode == exit_code, printed
    assert shown.replace("...", "").strip() or not printed, f"The manual does not show:\n{printed}"
    if not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
        assert printed == shown


def run_python(shell, code, shown):
    assert_shows(shell("python -", input=code), shown)


def run_console(shell, block):
    commands = COMMAND.findall(block)
    assert commands
    for command, shown in commands:
        is_flagged = re.search(r"^Found \d+ |\d件見つかりました", shown, re.MULTILINE)
        result = shell(command, stderr=subprocess.STDOUT, input="".join(ANSWER.findall(shown)))
        assert_shows(result, ANSWER.sub("\n", shown), exit_code=1 if is_flagged else 0)


@pytest.mark.parametrize(("page", "block"), blocks(PYTHON))
def test_python_blocks(shell, block):
    run_python(shell, *block)


@pytest.mark.parametrize(("page", "block"), blocks(CONSOLE))
def test_console_blocks(shell, block):
    run_console(shell, block)


@pytest.mark.parametrize("page", TUTORIALS, ids=lambda page: page.name)
def test_tutorials(shell, page):
    python, console = blocks_of(page, PYTHON), blocks_of(page, CONSOLE)
    assert python or console
    if python:
        code, shown = zip(*python, strict=True)
        run_python(shell, "print('---')\n".join(code), "---\n".join(shown))
    for block in console:
        run_console(shell, block)


def test_the_report_of_the_lexicographer_s_tutorial_has_its_word():
    found = discover(ROOT / "examples/manual.md", unlisted=True, workers=1)
    assert "投げる" in [each.word for each in found.findings]


@pytest.mark.parametrize("name", ["application", "editor", "lexicographer"])
def test_a_tutorial_has_the_same_steps_in_japanese(name):
    def steps(page):
        commands = [command for block in blocks_of(page, CONSOLE) for command, _ in COMMAND.findall(block)]
        return commands, blocks_of(page, PYTHON)

    assert steps(ROOT / f"docs/tutorials/{name}.md") == steps(ROOT / f"docs/tutorials/{name}.ja.md")


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("print(2)", ""),
        ("print(2)", "...\n"),
        ("print(12)", "2\n"),
        ("print(2); print(3)", "2\n"),
        ("print(2); raise SystemExit(1)", "2\n"),
    ],
)
def test_a_wrong_python_block_fails(shell, code, shown):
    run_python(shell, "print(2)", "2\n")
    with pytest.raises(AssertionError):
        run_python(shell, code, shown)


@pytest.mark.parametrize(
    "block",
    [
        "echo a\n",
        "$ echo a\n",
        "$ echo a; echo b\nb\na\n",
        "$ false\n",
        "$ echo Found 1 typo\nFound 1 typo\n",
    ],
)
def test_a_wrong_console_block_fails(shell, block):
    run_console(shell, "$ echo a; echo b\na\n...\n")
    with pytest.raises(AssertionError):
        run_console(shell, block)


SCRIPTS = {
    "annotate.py": "...Typo: 意外 → 以外\n",
    "teach.py": "...投げます。 ['送出する']\n...['投げる(なげる)#1']\n",
}


@pytest.mark.parametrize("script", sorted(path.name for path in ROOT.glob("examples/*.py")))
def test_scripts(shell, script):
    assert_shows(shell(f"python examples/{script}"), SCRIPTS[script])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    links = [
        (page.name, page.parent / (file or page.name), anchor)
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for file, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link[1].exists()] == []
    assert [(page, anchor) for page, file, anchor in links if anchor and anchor not in anchors(file)] == []


def test_a_name_that_links_to_a_module_is_defined_there():
    links = [
        (name, page.parent / file)
        for page in PAGES
        for name, file in re.findall(r"\[`(\w+)`\]\(([^)]*\.py)\)", page.read_text("utf-8"))
    ]
    assert links
    assert [
        (name, module.name)
        for name, module in links
        if not re.search(rf"^(?:(?:def|class) {name}\b|{name}[ :])", module.read_text("utf-8"), re.MULTILINE)
    ] == []
