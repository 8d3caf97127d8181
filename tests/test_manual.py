"""The examples of the README, the docs and examples/ run, and print what is shown.

A Python block's whole output is the text block after it. `...` stands for any text, as in doctest.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md")])


def blocks(pattern):
    """Each distinct block once, since the two READMEs share theirs."""
    found = {
        each: page.name for page in PAGES for each in re.findall(pattern, page.read_text("utf-8"), re.DOTALL)
    }
    assert found
    return [pytest.param(each, id=name) for each, name in found.items()]


@pytest.fixture
def shell(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "NO_COLOR": "1", "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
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
    commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    assert commands
    for command, shown in commands:
        is_flagged = re.search(r"^Found \d+ ", shown, re.MULTILINE)
        assert_shows(shell(command, stderr=subprocess.STDOUT), shown, exit_code=1 if is_flagged else 0)


@pytest.mark.parametrize("block", blocks(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?"))
def test_python_blocks(shell, block):
    run_python(shell, *block)


@pytest.mark.parametrize("block", blocks(r"```console\n(.*?)```"))
def test_console_blocks(shell, block):
    run_console(shell, block)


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
        for page in PAGES
        for file, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link[1].exists()] == []
    assert [(page, anchor) for page, file, anchor in links if anchor and anchor not in anchors(file)] == []
