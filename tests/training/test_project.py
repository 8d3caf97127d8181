"""project.yml agrees with the code. CI also trains the sample through it."""

import bz2
import gzip
import json
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
from contextlib import chdir
from fnmatch import fnmatch
from pathlib import Path

import pytest
from weasel.util import load_project_config

from spacy_newsense.model import Card
from training.check_bundled import moved_on
from training.data.check import find_problems
from training.data.credits import SAMPLE
from training.recipes import recipe_digests
from training.recipes import recipes as recipes_for

ROOT = Path(__file__).parents[2]
LOADERS = {
    "shards_in(": "tokens",
    "load_dictionary(": "dictionary",
    "load_entries(": "dictionary",
    "Reader.of(": "lexicon network entries",
    "load_raw(": "raw_uses",
    "load_labelled(": "labelled_uses",
}


@pytest.fixture(scope="module")
def project():
    return load_project_config(ROOT)


@pytest.fixture(scope="module")
def steps(project):
    """Those that make a part, with the modules that each imports."""
    with chdir(ROOT):
        recipes = recipes_for(dict.fromkeys(project["vars"], ""))
    commands = {command["name"]: command for command in project["commands"]}
    return [
        commands[name] | {"modules": re.findall(r"^(\S+\.py) ", text, re.M)} for name, text in recipes.items()
    ]


def test_each_command_runs_a_module_that_exists(project):
    for command in project["commands"]:
        for words in map(shlex.split, command["script"]):
            assert ROOT.joinpath(*words[2].split(".")).with_suffix(".py").is_file()


def test_each_step_is_in_a_workflow(project):
    in_workflows = {name for names in project["workflows"].values() for name in names}
    alone = {command["name"] for command in project["commands"]} - in_workflows
    assert alone == {"install-model", "check-bundled", "benchmark", "evaluate-textlint"}


def test_each_step_depends_on_its_recipe_which_has_every_setting(project, steps):
    write = next(command["script"][0] for command in project["commands"] if command["name"] == "recipes")
    given = dict(word.split("=") for word in shlex.split(write)[5:])
    assert given == {name: str(value) for name, value in project["vars"].items() if name != "build"}
    assert project["workflows"]["train"] == ["check-data", "recipes", *(step["name"] for step in steps)]
    for step in steps:
        assert shlex.split(step["script"][0]) == shlex.split(write)[:5]
        assert step["deps"][0] == f"build/recipes/{step['name']}.txt"


def test_each_step_depends_on_the_parts_that_its_module_names(steps):
    made = set()
    for step in steps:
        module = ROOT.joinpath(*step["script"][-1].split()[2].split(".")).with_suffix(".py")
        code = module.read_text(encoding="utf-8")
        named = {f"build/{name}" for name in re.findall(r'build / "(\w+)"', code)}
        named |= {
            f"build/{name}" for call, names in LOADERS.items() if call in code for name in names.split()
        }
        parts = {each for each in step["deps"] if re.fullmatch(r"build/\w+", each)}
        assert named - set(step["outputs"]) <= parts <= made, step["name"]
        made.update(step["outputs"])


def test_a_recipe_has_every_module_that_python_imports(steps):
    pytest.importorskip("torch")
    code = """
import importlib, json, sys
for step in sys.argv[1:]:
    importlib.import_module(step)
    ours = [name for name in sys.modules if name.partition(".")[0] in ("training", "spacy_newsense")]
    print(json.dumps([sys.modules.pop(name).__file__ for name in ours]))
"""
    modules = [step["script"][-1].split()[2] for step in steps]
    lines = subprocess.check_output([sys.executable, "-c", code, *modules], cwd=ROOT).splitlines()
    for step, line in zip(steps, lines, strict=True):
        imported = {Path(file).relative_to(ROOT).as_posix() for file in json.loads(line)}
        assert set() < imported <= set(step["modules"]), step["name"]


def test_damaged_evaluation_data_is_named(tmp_path):
    data = Path(shutil.copytree(SAMPLE, tmp_path / "data"))
    (data / "evaluation" / "other").mkdir(parents=True)
    (data / "evaluation" / "other" / "blog.jsonl").write_text('{"id": 1}\n')
    (data / "evaluation" / "other.jsonl").write_text('{}\n{"wrong": ')
    blog, typos = find_problems(data)
    assert 'blog.jsonl has a line that is not JSON with "id" and "text"' in blog
    assert "other.jsonl, line 2, is not JSON" in typos


def test_the_assets_as_published_are_a_whole_data_folder(project, tmp_path):
    for asset in project["assets"]:
        file = tmp_path / asset["dest"]
        file.parent.mkdir(parents=True, exist_ok=True)
        (source,) = SAMPLE.glob(f"*/{file.name.partition('.')[0]}.*")
        assert asset["url"].endswith(file.name)
        assert list(find_problems(tmp_path / "assets"))
        if ".tar" in file.suffixes:
            with tarfile.open(file, "w:bz2") as archive:
                archive.add(source, source.name)
        else:
            file.write_bytes({".bz2": bz2, ".gz": gzip}[file.suffix].compress(source.read_bytes()))
    assert list(find_problems(tmp_path / "assets")) == []


def test_the_network_may_have_had_other_settings_than_the_defaults(project):
    settings = project["vars"] | {"rounds": 900, "network_top_blocks": 3, "topics": 7}
    with chdir(ROOT):
        digests = {step: {"recipe": each} for step, each in recipe_digests(settings).items()}
        assert moved_on(Card([], "", {}, settings, digests)) == ["thesaurus"]


def test_each_pattern_that_a_steps_module_looks_for_is_among_those_that_it_reads(project, steps):
    """Else a change to such a file would neither run the step again nor show in its digest."""
    found = 0
    for step in steps:
        module = ROOT.joinpath(*step["script"][-1].split()[2].split("."))
        own = [each for each in step["modules"] if (ROOT / each).parent == module.parent]
        code = "".join((ROOT / each).read_text(encoding="utf-8") for each in own)
        for pattern in re.findall(r'data\.glob\("([^"]+)"', code) if step["name"] in project["reads"] else ():
            found += 1
            assert any(fnmatch(pattern, each) for each in project["reads"][step["name"]]), step["name"]
    assert found > 5
