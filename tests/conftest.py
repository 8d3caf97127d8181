import os
import shutil
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

# Tests and their child processes read English, whatever the machine's locale.
for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
    os.environ.pop(name, None)
os.environ["LANG"] = "C.UTF-8"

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
