import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

# Tests and their child processes read English, whatever the machine's locale.
for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
    os.environ.pop(name, None)
os.environ["LANG"] = "C.UTF-8"
# The reports that tests make are not for the job that runs them.
for name in ("GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"):
    os.environ.pop(name, None)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tiny_model():
    """A model of format 1, trained on the sample. Tests must not change it."""
    return Path(__file__).parent / "fixtures" / "model-format-1"


@pytest.fixture
def tiny_copy(tiny_model, tmp_path):
    return Path(shutil.copytree(tiny_model, tmp_path / "model"))


@pytest.fixture(scope="session")
def quick_base(tmp_path_factory):
    """The bundled model with few general words, with which a corpus is fused in a moment."""
    from spacy_newsense.store.folder import load_model, save_model

    model, folder = load_model(), tmp_path_factory.mktemp("quick") / "model"
    whole = model.background
    few = replace(whole, words=whole.words[:300], counts=whole.counts[:300], levels=whole.levels[:300])
    save_model(replace(model, background=few), folder)
    return folder


@pytest.fixture(scope="session")
def users_model(quick_base, tmp_path_factory):
    """Trained on the examples' manual and labels. Tests must not change it."""
    from spacy_newsense import train

    pytest.importorskip("gensim")
    examples, folder = Path(__file__).parents[1] / "examples", tmp_path_factory.mktemp("user") / "model"
    train(folder, corpus=examples / "manual.md", labels=examples / "labels.csv", model_path=quick_base)
    return folder


@pytest.fixture
def users_copy(users_model, tmp_path):
    return Path(shutil.copytree(users_model, tmp_path / "model"))


@pytest.fixture(scope="session")
def pipeline():
    """Makes a pipeline that splits as ja_ginza does, with the given settings."""

    def make(**config):
        nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})
        nlp.add_pipe("newsense", config={k: str(v) if isinstance(v, Path) else v for k, v in config.items()})
        return nlp

    return make


@pytest.fixture(scope="session")
def nlp(pipeline):
    return pipeline()


@pytest.fixture(scope="session")
def annotations():
    """Everything that the component sets on a Doc."""

    def of(doc):
        words = [
            (t.text, t._.sense, t._.sense_gloss, t._.sense_confidence, t._.new_sense_score, t._.is_new_sense)
            for t in doc
            if not t.is_space
        ]
        typos = [(span.text, span._.suggestions, span._.typo_score) for span in doc.spans["typos"]]
        return words, typos, [span.text for span in doc.spans["new_senses"]]

    return of


@pytest.fixture(scope="session")
def word():
    """The token of a sentence that starts at its `[`."""

    def of(nlp, marked):
        doc = nlp(marked.replace("[", "").replace("]", ""))
        return next(token for token in doc if token.idx == marked.index("["))

    return of


@pytest.fixture
def listed_typos(monkeypatch):
    """In place of the model's judgement, a few fixed typos. Returns the texts that were judged."""
    from spacy_newsense.annotations.annotator import Annotator, Typo
    from spacy_newsense.text.phrases import Phrases
    from spacy_newsense.typos.kinds import TypoKind

    listed = {
        "意外": (TypoKind.CONVERSION, ["以外", "遺骸"]),
        "移譲": (TypoKind.CONVERSION, ["委譲", "𠮟譲"]),
        "をを": (TypoKind.EXTRA, ["を"]),
        "無効なっ": (TypoKind.DROPPED, ["無効になっ"]),
    }
    judged = []

    def typos(self, contexts, documents):
        tokens, found = contexts.tokens, []
        surfaces = [tokens.form(position).surface or "\n" for position in range(1, len(tokens))]
        judged.extend("".join(surfaces).splitlines())
        allowed = Phrases(self.options.allow).cover(tokens)
        for first, last, written in Phrases(listed).find(tokens):
            text, (kind, suggestions) = int(tokens.text_of(first)), listed[written]
            is_meant = written == "移譲" and documents[text].count(written) >= 3
            if kind in self.options.typo_kinds and not is_meant and not allowed[first : last + 1].any():
                span = (text, first, last, int(tokens.starts[first]), tokens.end(last))
                found.append(Typo(*span, kind, suggestions, 0.9))
        return found

    monkeypatch.setattr(Annotator, "typos", typos)
    return judged


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty working folder, with the line ends given."""
    monkeypatch.chdir(tmp_path)

    def write(name, text, encoding="utf-8"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return Path(name)

    return write


@pytest.fixture
def newsense(write):
    """Runs the command in this process, in that folder."""
    from typer.testing import CliRunner

    from spacy_newsense.cli import app

    def run(*arguments, stdin=None):
        return CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False, prog_name="newsense")

    return run
