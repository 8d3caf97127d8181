"""project.yml agrees with the code. CI also trains the sample through it."""

import bz2
import gzip
import shlex
import shutil
import tarfile
from pathlib import Path

import pytest
from weasel.util import load_project_config

from training.data.check import find_problems
from training.data.credits import SAMPLE

ROOT = Path(__file__).parents[2]

# They depend on the machine, or on a program outside Python, so no record could say that they are fresh.
ALWAYS_RUN = ("benchmark", "evaluate-textlint")


@pytest.fixture(scope="module")
def project():
    return load_project_config(ROOT)


def test_each_step_runs_a_module_that_exists_and_is_watched(project):
    for command in project["commands"]:
        # With outputs, Weasel would skip the step by its own, shorter, list of what matters.
        assert "outputs" not in command, command["name"]
        for words in map(shlex.split, command["script"]):
            assert words[:4] == ["python", "-m", "training.steps", "build"] or command["name"] in ALWAYS_RUN
            module = words[4] if words[2] == "training.steps" else words[2]
            assert ROOT.joinpath(*module.split(".")).with_suffix(".py").is_file()


def test_each_step_is_in_a_workflow(project):
    in_workflows = {name for names in project["workflows"].values() for name in names}
    assert {command["name"] for command in project["commands"]} - in_workflows == {
        "install-model",
        *ALWAYS_RUN,
    }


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
