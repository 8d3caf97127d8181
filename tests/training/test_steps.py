"""A step runs again exactly when something that it really used has changed."""

import shutil
from pathlib import Path

import pytest

from training.steps.__main__ import run_step

ROOT = Path(__file__).parents[2]
FILES = {
    "training/helper.py": "FACTOR = 2\n",
    "training/unrelated.py": "OTHER = 1\n",
    "training/lazy.py": "def offset(): return int(open('training/offset.txt').read())",
    "training/offset.txt": "0",
    "data/numbers/a.txt": "3",
    "training/first.py": """
import subprocess, sys
from pathlib import Path
from .helper import FACTOR
cache = Path("build/cache/sum")
if not cache.parent.exists():
    cache.parent.mkdir()
    cache.write_text(str(FACTOR * sum(int(each.read_text()) for each in Path("data/numbers").glob("*"))))
worker = [sys.executable, "-c", "from training.lazy import offset; print(offset())"]
Path("build/partial").write_text(str(int(cache.read_text()) + int(subprocess.check_output(worker))))
Path("build/partial").replace("build/first")
""",
    "training/second.py": """
from pathlib import Path
Path("build/second").write_text(Path("build/first").read_text() + "!")
""",
    "training/long.py": """
import sys
from pathlib import Path
checkpoint = Path("build/long.checkpoint")
checkpoint.write_text((checkpoint.read_text() if checkpoint.exists() else "") + sys.argv[1])
sys.exit(int(sys.argv[1]))
""",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Runs a step of a tiny project. Gives "ran", "skipped", or what a failure printed."""
    shutil.copytree(ROOT / "training" / "steps", tmp_path / "training" / "steps")
    shutil.copy(ROOT / "training" / "__init__.py", tmp_path / "training")
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        write(name, text)

    def run(step, *arguments, force=False):
        code = run_step(Path("build"), f"training.{step}", list(arguments or ["data"]), force=force)
        printed = capfd.readouterr()
        return printed.err if code else "skipped" if "Skipping" in printed.out else "ran"

    return run


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.mark.parametrize(
    ("name", "text", "result"),
    [
        ("training/helper.py", "FACTOR = 10\n", "30"),  # Which also shows that the cache is gone.
        ("training/offset.txt", "1", "7"),  # Only a worker reads it.
        ("data/numbers/a.txt", "4", "8"),
        ("data/numbers/b.txt", "1", "8"),
        ("build/first", "tampered", "6"),
    ],
)
def test_a_change_to_what_it_used_runs_it_again(run, name, text, result):
    run("first")
    write(name, text)
    assert (run("first"), Path("build/first").read_text()) == ("ran", result)


def test_other_code_and_comments_do_not(run):
    run("first")
    write("training/unrelated.py", "OTHER = 22\n")
    write("training/added.py", "")
    write("training/helper.py", '"""A docstring."""\n\nFACTOR = (2)  # A comment.\n')
    assert run("first") == "skipped"
    assert run("first", force=True) == "ran"
    assert run("first", "data", "--seed", "1") == "ran"


def test_nothing_is_made_from_an_output_that_is_out_of_date(run):
    assert [run("first"), run("second")] == ["ran", "ran"]
    write("training/helper.py", "FACTOR = 1 + 1\n")
    assert "training.first, which is out of date" in run("second")
    assert [run("first"), run("second")] == ["ran", "skipped"]  # The same bytes came out.
    write("training/helper.py", "FACTOR = 10\n")
    assert "training.first, which is out of date" in run("second", force=True)
    assert not Path("build/second").exists()
    assert [run("first"), run("second"), Path("build/second").read_text()] == ["ran", "ran", "30!"]


def test_only_an_unfinished_run_keeps_its_checkpoint(run):
    run("long", "1")
    run("long", "0")
    assert Path("build/long.checkpoint").read_text() == "10"
    run("long", "00")
    assert Path("build/long.checkpoint").read_text() == "00"
