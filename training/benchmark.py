"""Command `benchmark`: each stage's time on one core, as a ratio to spaCy's tokenizer in the same run."""

import gc
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any, TypeVar, cast

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_newsense.pipeline.component import NewSense
from spacy_newsense.pipeline.docs import tokens_of
from spacy_newsense.store.folder import BUNDLED
from spacy_newsense.typos.repeats import Repeats

from .data.corpus import read_documents
from .data.credits import SAMPLE
from .evaluation.clean_sets import clean_sets
from .evaluation.edit_speed import time_edits
from .evaluation.lof_speed import time_lof
from .evaluation.results import table, write_results

_SENTENCE = "空港まで二時間かかるので、早めに家を出た。"
_CHARACTERS_A_SET = 60_000
_BATCH = 1000  # As in `nlp.pipe`.
_GINZA_EVERY = 40  # It is too slow for all the text.
_TOKENIZER = "Tokenizer, mode C"
_LOAD = """
import json, sys, time, psutil, spacy
start = time.process_time()
nlp = spacy.blank("ja")
nlp(sys.argv[2])
blank, memory = time.process_time() - start, psutil.Process().memory_info().rss
nlp.add_pipe("newsense", config={"model_path": sys.argv[1]})
nlp(sys.argv[2])
grown = psutil.Process().memory_info().rss - memory
print(json.dumps([time.process_time() - start - blank, start + blank, grown / 1e6]))
"""

T = TypeVar("T")
Figures = dict[str, float]


class Stopwatch:
    """CPU seconds by name. The stages take turns, so a busy spell of the machine slows them all alike."""

    def __init__(self) -> None:
        self.seconds: Figures = defaultdict(float)

    def time(self, name: str, run: Callable[..., T], *arguments: Any) -> T:
        start = process_time()
        result = run(*arguments)
        self.seconds[name] += process_time() - start
        return result

    def ratios(self) -> Figures:
        return {name: each / self.seconds[_TOKENIZER] for name, each in self.seconds.items()}


def main(data: Path, build: Path) -> None:
    """Times the model in the build folder, or else the bundled one."""
    model = build / "model" if (build / "model").exists() else BUNDLED
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    texts = benchmark_texts(data)
    # Each in a new process, so that none finds the caches warmed by another.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        stages = {
            "The component in `pipe`": pool.submit(time_pipe, model, texts, typos=True).result(),
            "The same with `typos` off": pool.submit(time_pipe, model, texts, typos=False).result(),
            **pool.submit(time_stages, model, texts).result(),
            "All of `ja_ginza`": pool.submit(time_ginza, texts[::_GINZA_EVERY]).result(),
        }
        others = pool.submit(time_others, model, texts).result() | time_startup(model)
    tables = [
        table(title, header, ([name, f"{each:.2f}"] for name, each in figures.items()))
        for title, header, figures in [
            ("Stages", ["Stage", "÷ tokenizer"], stages),
            ("Other measures", ["Measure", "Value"], others),
        ]
    ]
    write_results(build, "benchmark", {"ratios_to_tokenizer": stages, **others}, tables)


def benchmark_texts(data: Path) -> list[str]:
    sets = list(clean_sets(data).values()) or [
        [text for _, texts in read_documents(path) for text in texts] for path in SAMPLE.glob("corpora/*/*")
    ]
    every = (max(sum(map(len, texts)) // _CHARACTERS_A_SET, 1) for texts in sets)
    return [text[:5000] for texts, step in zip(sets, every, strict=True) for text in texts[::step]]


def _loaded(model: Path, **config: Any) -> tuple[Language, NewSense]:
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})
    component = cast(NewSense, nlp.add_pipe("newsense", config={"model_path": str(model), **config}))
    nlp(_SENTENCE)
    return nlp, component


def time_pipe(model: Path, texts: list[str], *, typos: bool) -> float:
    (nlp, component), watch = _loaded(model, typos=typos), Stopwatch()
    for batch in minibatch(texts, _BATCH):
        docs: list[Doc] = watch.time(_TOKENIZER, list, map(nlp.make_doc, batch))
        watch.time("pipe", list, component.pipe(docs))
    return watch.ratios()["pipe"]


def time_stages(model: Path, texts: list[str]) -> Figures:
    """The contexts keep what the network and the expressions give, so each is counted once."""
    (nlp, component), mode_a, watch = _loaded(model), spacy.blank("ja"), Stopwatch()
    annotator, parts = component.annotator, component.annotator.model
    for batch in minibatch(texts, _BATCH):
        docs: list[Doc] = watch.time(_TOKENIZER, list, map(nlp.make_doc, batch))
        watch.time("Tokenizer, mode A", list, map(mode_a.make_doc, batch))
        contexts = watch.time("Contexts", annotator.contexts, watch.time("Contexts", tokens_of, docs))
        positions = watch.time("Contexts", annotator.positions, contexts)
        watch.time("The context network", getattr, contexts, "expectations")
        watch.time("Expressions", parts.expressions.find, contexts)
        watch.time("Senses", parts.senses.predict, contexts, positions)
        watch.time("New-sense scores", annotator.scores, contexts, positions)
        watch.time("Typos", annotator.typos, contexts, [Repeats.of([text]) for text in batch])
    return watch.ratios()


def time_ginza(texts: list[str]) -> float:
    ginza, watch = spacy.load("ja_ginza"), Stopwatch()
    list(ginza.pipe([_SENTENCE, *texts[:1]]))
    list(map(ginza.make_doc, texts))  # On so little text, reading the dictionary from disk would count.
    watch.time(_TOKENIZER, list, map(ginza.make_doc, texts))
    watch.time("all", list, ginza.pipe(texts))
    return watch.ratios()["all"]


def time_others(model: Path, texts: list[str]) -> Figures:
    nlp, component = _loaded(model)
    doc, lof = nlp.make_doc(_SENTENCE), time_lof()
    tokenizing, sentence = (
        median(_seconds(run) for _ in range(500))
        for run in (partial(nlp.make_doc, _SENTENCE), partial(component, doc))
    )
    return {
        "One short sentence ÷ its tokenizing": sentence / tokenizing,
        "One short sentence (ms)": 1e3 * sentence,
        **time_growth(nlp, component, texts),
        **time_edits(texts, model),
        "Supervised LOF ÷ scikit-learn's LOF on copies": lof["ours"] / lof["scikit_learn"],
    }


def time_growth(nlp: Language, component: NewSense, texts: list[str]) -> Figures:
    def seconds(docs: list[Doc]) -> float:
        gc.collect()  # Or the first would pay for the copies' garbage.
        return min(_seconds(lambda: list(component.pipe(docs))) for _ in range(2))

    docs = [nlp.make_doc(text) for text in texts[::40]]
    for doc in docs:
        doc.user_data = {}  # Mode C's sub-tokens, which cannot be joined.
    as_one = [seconds([Doc.from_docs(docs * times)]) for times in (1, 10)]
    as_many = [seconds([doc.copy() for doc in docs * times]) for times in (1, 10)]
    return {
        "Ten times the text, as many Docs (× time)": as_many[1] / as_many[0],
        "Ten times the text, as one Doc (× time)": as_one[1] / as_one[0],
    }


def time_startup(model: Path) -> Figures:
    def run(*arguments: Any) -> bytes:
        return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=True).stdout

    def process(*arguments: Any) -> float:
        return min(_seconds(partial(run, *arguments), perf_counter) for _ in range(3))

    seconds, blank, megabytes = min(json.loads(run("-c", _LOAD, model, _SENTENCE)) for _ in range(3))
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "small.txt").write_text(f"{_SENTENCE}\n" * 20, encoding="utf-8")
        check = process("-m", "spacy_newsense", "check", "--model", model, file)
    return {
        "Loading the model ÷ starting spaCy with a blank pipeline": seconds / blank,
        "Loading the model, to the first result (s)": seconds,
        "Loading the model (MB)": megabytes,
        "`newsense check` on a small file ÷ starting spaCy with a blank pipeline": check
        / process("-c", "import spacy; spacy.blank('ja')"),
    }


def _seconds(run: Callable[[], object], clock: Callable[[], float] = process_time) -> float:
    start = clock()
    run()
    return clock() - start


if __name__ == "__main__":
    typer.run(main)
