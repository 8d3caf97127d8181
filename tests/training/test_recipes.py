"""Weasel runs a step again exactly when something that it is made from has changed."""

import shlex
import shutil
from importlib import import_module
from pathlib import Path

import pytest
from typer.testing import CliRunner
from weasel.cli.run import project_run

from spacy_newsense.model import Card
from spacy_newsense.store.parts import save_part
from training import check_bundled, recipes
from training.modules import Modules

FILES = {
    "project.yml": """
vars: {data: data, build: build, k: 1}
reads: {first: [numbers/*, evaluation/genres/*]}
workflows: {train: [recipes, first, second]}
commands:
  - name: recipes
    script:
      - python -m training.recipes write ${vars.build} data=${vars.data} k=${vars.k}
  - name: first
    script:
      - &recipes python -m training.recipes write ${vars.build}
      - python -m training.first.step ${vars.data}
    deps: ["${vars.build}/recipes/first.txt"]
    outputs: ["${vars.build}/first"]
  - name: second
    script: [*recipes, "python -m training.second ${vars.k}"]
    deps: ["${vars.build}/recipes/second.txt", "${vars.build}/first"]
    outputs: ["${vars.build}/second"]
""",
    "training/__init__.py": "",
    "training/helper.py": "FACTOR = 2\n",
    "training/lazy.py": "",
    "training/hinted.py": "",
    "training/first/__init__.py": "",
    "training/first/table.tsv": "0\n",
    "training/first/step.py": """
from ..helper import FACTOR
if TYPE_CHECKING:
    from .. import hinted
FOLDER = __file__
def main():
    from .. import lazy
""",
    "training/second.py": "from .evaluation import cases\n",
    "training/evaluation/__init__.py": "",
    "training/evaluation/cases.py": "FOLDER = __file__\n",
    "data/numbers/a.txt": "3",
}


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a tiny project, which has been trained once, and gives the steps that ran."""
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        write(name, text)
    ran = []

    def run_commands(commands, **_):
        for _, _, module, *arguments in map(shlex.split, commands):
            if module == "training.recipes":
                CliRunner().invoke(recipes.app, arguments, catch_exceptions=False)
            else:
                ran.append(module.split(".")[1])
                write(f"build/{ran[-1]}", Path("data/numbers/a.txt").read_text())

    def run(command="train", *, force=False, **settings):
        ran.clear()
        project_run(
            Path(), command, overrides={f"vars.{name}": each for name, each in settings.items()}, force=force
        )
        return ran

    monkeypatch.setattr(import_module("weasel.cli.run"), "run_commands", run_commands)
    assert run() == ["first", "second"]
    return run


@pytest.mark.parametrize(
    ("name", "text", "ran"),
    [
        ("training/helper.py", "FACTOR = 10\n", ["first"]),  # The same bytes come out.
        ("training/lazy.py", "OTHER = 1\n", ["first"]),
        ("training/first/__init__.py", "OTHER = 1\n", ["first"]),
        ("training/first/table.tsv", "1", ["first"]),
        ("data/numbers/a.txt", "4", ["first", "second"]),
        ("data/numbers/b.txt", "", ["first"]),
        ("build/second", "cut short", ["second"]),
        ("training/helper.py", '"""A docstring."""\n\nFACTOR = (2)  # A comment.\n', []),
        ("training/evaluation/sets/a_tuning.tsv", "1", ["second"]),
        ("training/evaluation/sets/verdicts.tsv", "1", []),
        ("data/README.md", "", []),
        ("data/evaluation/genres/letters.jsonl", "", ["first"]),
        ("data/evaluation/genres/diary_family.jsonl", "", []),  # It is reported on.
        ("training/hinted.py", "OTHER = 1\n", []),
        ("training/first/__pycache__/step.pyc", "", []),
    ],
)
def test_a_change_runs_the_steps_that_it_reaches(run, name, text, ran):
    write(name, text)
    if ran:
        with pytest.raises(SystemExit, match=f"step {ran[0]} is out of date"):
            recipes.check("build")
    assert run() == ran
    recipes.check("build")


def test_an_experiment_that_was_run_alone_and_undone_is_not_kept(run):
    write("training/helper.py", "FACTOR = 10\n")
    assert run("first", force=True) == ["first"]
    write("training/helper.py", FILES["training/helper.py"])
    assert run() == ["first"]


def test_the_settings_for_the_card_are_those_that_the_steps_had(run):
    assert run(k=7) == ["second"]
    assert recipes.settings_of(Path("build")) == {"k": 7}
    run("recipes", k=8)
    recipes.check("build", before="second")
    with pytest.raises(SystemExit, match="step second is out of date"):
        recipes.check("build")


def test_a_step_that_was_run_alone_with_another_setting_is_out_of_date(run):
    assert run("second", k=7) == ["second"]
    with pytest.raises(SystemExit, match="step second is out of date"):
        recipes.check("build")


def test_another_build_folder_is_not_vouched_for(run):
    run("recipes", build="other")
    with pytest.raises(SystemExit, match="step first is out of date in other"):
        recipes.check("other")


def digests():
    return recipes.digests_of(Path("build"), recipes.settings_of(Path("build")))


@pytest.mark.parametrize(
    ("name", "text", "changed"),
    [
        ("training/helper.py", "FACTOR = 10\n", ["first recipe"]),
        ("training/first/table.tsv", "1\n", ["first recipe"]),
        ("data/numbers/b.txt", "", ["first data", "second data"]),
        ("data/unused/b.txt", "", []),
    ],
)
def test_a_change_shows_in_the_digests_that_it_reaches(run, name, text, changed):
    before = digests()
    write(name, text)
    after = digests()
    assert [
        f"{step} {kind}"
        for step in before
        for kind in before[step]
        if before[step][kind] != after[step][kind]
    ] == changed


def test_the_digests_are_the_same_at_another_path_and_with_windows_line_ends(run):
    before = digests()
    shutil.copytree("data", "elsewhere [1]/copy")
    for name in ("training/first/table.tsv", "training/first/step.py"):
        Path(name).write_bytes(FILES[name].replace("\n", "\r\n").encode())
    recipes.write(Path("build"), [f"data={Path('elsewhere [1]/copy').absolute()}", "k=1"])
    assert digests() == before


def test_a_modules_digest_is_the_same_under_every_python(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = '''
class Part:
    """Later versions give classes and functions more fields, and split f-strings otherwise."""

    def shown(self, *, width, end=None):
        return f"{self!r:>{width}}" "語\\U0001fae9" f"{end=}", {**{}, 0: ""}, [], 0.0
'''
    Path("part.py").write_text(code, encoding="utf-8")
    assert Modules().reached_from("part")["part.py"].startswith("00292dccdf55")


@pytest.fixture
def check_against(run, capsys):
    """Checks a model that was built from the tiny project as it first was."""
    save_part(Card([], "", {}, {"k": 1}, digests()), Path("model"), "model.card")
    shutil.rmtree("data")

    def check(version):
        write("pyproject.toml", f'[project]\nversion = "{version}"\n')
        capsys.readouterr()
        check_bundled.main(Path("model"))
        return capsys.readouterr().out

    return check


@pytest.mark.parametrize(
    ("name", "text", "step"),
    [
        ("training/helper.py", "FACTOR = 10\n", "first"),
        ("training/first/table.tsv", "1\n", "first"),
        ("project.yml", FILES["project.yml"].replace("k: 1", "k: 2"), "second"),
        (
            "project.yml",
            FILES["project.yml"].replace("second ${vars.k}", "second ${vars.k} --fast"),
            "second",
        ),
    ],
)
def test_a_recipe_that_has_moved_on_fails_a_release(check_against, name, text, step):
    assert "today's recipe" in check_against("1.0.0")
    write(name, text)
    assert check_against("1.0.0.dev0").endswith(f"was built: {step}.\n")
    with pytest.raises(SystemExit, match="is a release"):
        check_against("1.0.0")


def test_a_model_without_digests_is_behind_in_every_step(run):
    assert check_bundled.moved_on(Card([], "", {})) == ["first", "second"]
