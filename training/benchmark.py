"""Command `benchmark`: each stage's time on one core, as a ratio to spaCy's tokenizer in the same run."""

import gc
import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from timeit import repeat
from typing import Any, cast

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from threadpoolctl import threadpool_limits

from spacy_newsense.pipeline.component import NewSense
from spacy_newsense.pipeline.docs import tokens_of
from spacy_newsense.store.folder import BUNDLED
from spacy_newsense.text.context import Contexts

from .data.corpus import read_documents
from .data.credits import SAMPLE
from .evaluation.clean_sets import clean_sets
from .evaluation.edit_speed import time_edits
from .evaluation.lof_speed import time_lof
from .evaluation.results import table, write_results

_SENTENCE = "空港まで二時間かかるので、早めに家を出た。"
_CHARACTERS_A_SET = 60_000
_GINZA_EVERY = 40  # It is too slow for all the text.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_LOAD = """
import json, resource, sys, time, spacy
nlp = spacy.blank("ja")
nlp(sys.argv[2])
memory, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
nlp.add_pipe("newsense", config={"model_path": sys.argv[1]})
nlp(sys.argv[2])
grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory
print(json.dumps([time.perf_counter() - start, grown / (1e6 if sys.platform == "darwin" else 1e3)]))
"""


def main(data: Path, build: Path) -> None:
    """Times the model in the build folder, or else the bundled one."""
    model = build / "model" if (build / "model").exists() else BUNDLED
    # First, because a child's peak memory starts at its parent's.
    startup = time_startup(model)
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})
    component = cast(NewSense, nlp.add_pipe("newsense", config={"model_path": str(model)}))
    texts = benchmark_texts(data)
    with threadpool_limits(1):
        doc = nlp.make_doc(_SENTENCE)
        sentence = median(
            repeat(partial(component, doc), "gc.enable()", number=1, repeat=500, globals={"gc": gc})
        )
        stages, lof = time_stages(nlp, component, texts), time_lof()
        others = {
            "One short sentence (ms)": 1e3 * sentence,
            **startup,
            **time_growth(nlp, component, texts),
            **time_edits(texts, model),
            "Supervised LOF ÷ scikit-learn's LOF on copies": lof["ours"] / lof["scikit_learn"],
        }
    rows = (
        [name, f"{each:.1f}", f"{each / stages['Tokenizer, mode C']:.2f}"] for name, each in stages.items()
    )
    tables = [
        table("Stages", ["Stage", "µs a token", "÷ tokenizer"], rows),
        table(
            "Other measures", ["Measure", "Value"], ([name, f"{each:.2f}"] for name, each in others.items())
        ),
    ]
    write_results(build, "benchmark", {"microseconds_a_token": stages, **others}, tables)


def benchmark_texts(data: Path) -> list[str]:
    sets = list(clean_sets(data).values()) or [
        [text for _, texts in read_documents(path) for text in texts] for path in SAMPLE.glob("corpora/*/*")
    ]
    every = (max(sum(map(len, texts)) // _CHARACTERS_A_SET, 1) for texts in sets)
    return [text[:5000] for texts, step in zip(sets, every, strict=True) for text in texts[::step]]


def time_stages(nlp: Language, component: NewSense, texts: list[str]) -> dict[str, float]:
    """CPU microseconds a token. The component comes before its stages, so that it finds no warm caches."""
    docs: list[Doc] = []
    model, annotator, mode_a = component.annotator.model, component.annotator, spacy.blank("ja")
    seconds = {
        "Tokenizer, mode C": _seconds(lambda: docs.extend(map(nlp.make_doc, texts))),
        "Tokenizer, mode A": _seconds(lambda: list(map(mode_a.make_doc, texts))),
        "The component": _seconds(lambda: list(component.pipe(docs))),
    }
    batches: list[Contexts] = []
    seconds["- contexts"] = _seconds(
        lambda: batches.extend(Contexts(tokens_of(batch), model.lexicon) for batch in minibatch(docs, 1000))
    )
    seconds["- senses"] = _seconds(lambda: [model.senses.predict(each, each.targets) for each in batches])
    seconds["- new-sense scores"] = _seconds(
        lambda: [annotator.scores(each, each.targets) for each in batches]
    )
    seconds["- typos"] = _seconds(lambda: list(map(annotator.typos, batches)))
    stages = {name: 1e6 * each / sum(map(len, docs)) for name, each in seconds.items()}
    ginza = spacy.load("ja_ginza")
    whole = _seconds(lambda: list(ginza.pipe(texts[::_GINZA_EVERY])))
    return stages | {"All of ja_ginza": 1e6 * whole / sum(map(len, docs[::_GINZA_EVERY]))}


def time_growth(nlp: Language, component: NewSense, texts: list[str]) -> dict[str, float]:
    def seconds(docs: list[Doc]) -> float:
        return min(_seconds(lambda: list(component.pipe(docs))) for _ in range(3))

    docs = [nlp.make_doc(text) for text in texts[::20]]
    bare = [doc.copy() for doc in docs]
    for doc in bare:
        doc.user_data = {}  # Mode C's sub-tokens, which cannot be joined.
    as_one = [seconds([Doc.from_docs(bare * times)]) for times in (1, 10)]
    return {
        "Ten times the text, as many Docs (× time)": seconds([doc.copy() for doc in docs * 10])
        / seconds(docs),
        "Ten times the text, as one Doc (× time)": as_one[1] / as_one[0],
    }


def time_startup(model: Path) -> dict[str, float]:
    def run(*arguments: Any) -> bytes:
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, check=True, env=os.environ | _ONE_THREAD).stdout

    def process(*arguments: Any) -> float:
        return min(_seconds(partial(run, *arguments), perf_counter) for _ in range(3))

    seconds, megabytes = min(json.loads(run("-c", _LOAD, model, _SENTENCE)) for _ in range(3))
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "small.txt").write_text(f"{_SENTENCE}\n" * 20, encoding="utf-8")
        check = process("-m", "spacy_newsense", "check", "--model", model, file)
    return {
        "Loading the model, to the first result (s)": seconds,
        "Loading the model (MB)": megabytes,
        "`newsense check` ÷ loading a blank pipeline": check
        / process("-c", "import spacy; spacy.blank('ja')"),
    }


def _seconds(run: Callable[[], object], clock: Callable[[], float] = process_time) -> float:
    gc.collect()  # Or one stage would pay for another's garbage.
    start = clock()
    run()
    return clock() - start


if __name__ == "__main__":
    typer.run(main)
