"""A SudachiDict that SudachiPy cannot read."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("arguments", [["check", "a.txt"], ["info", "時間"]])
def test_it_is_one_line_that_names_the_dictionary_to_install(write, tmp_path, arguments):
    write("packages/sudachidict_core/__init__.py", "")
    write("packages/sudachidict_core/resources/system.dic", b"\x01" * 1000)
    write("a.txt", "本を読む。")
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path / "packages"), str(ROOT)])}
    command = [sys.executable, "-m", "spacy_newsense", *arguments]
    result = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=120)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "cannot read its dictionary" in result.stderr
    required = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert result.stderr.split('"')[-2] in required
