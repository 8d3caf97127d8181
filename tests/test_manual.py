"""The examples of the README, the docs and examples/ run, and print what is shown."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md")]


def blocks(pattern):
    """Each distinct block once, since the two READMEs share theirs."""
    found = {
        each: page.name for page in PAGES for each in re.findall(pattern, page.read_text("utf-8"), re.DOTALL)
    }
    return [pytest.param(each, id=name) for each, name in found.items()]


@pytest.fixture
def shell(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "NO_COLOR": "1", "PYTHONUTF8": "1"}
    return lambda command, **options: subprocess.run(
        command, shell=True, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", **options
    )


@pytest.mark.parametrize("block", blocks(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?"))
def test_python_blocks(shell, block):
    code, shown = block
    result = shell("python -", input=code)
    assert result.returncode == 0, result.stderr
    assert shown in result.stdout


@pytest.mark.parametrize("block", blocks(r"```console\n(.*?)```"))
def test_console_blocks(shell, block):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        result = shell(command)
        assert result.returncode in (0, 1), result.stderr
        printed = [line.rstrip() for line in (result.stdout + result.stderr).splitlines()]
        assert [line for line in shown.splitlines() if line not in [*printed, ""]] == []


@pytest.mark.parametrize(
    ("script", "expected"), [("annotate.py", "Typo: 意外 → 以外"), ("teach.py", "投げます。 ['送出する']")]
)
def test_scripts(shell, script, expected):
    assert expected in shell(f"python examples/{script}").stdout


def test_links_lead_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
