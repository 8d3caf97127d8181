"""Command `benchmark`: CPU time on one core, as ratios within one run."""

import compileall
import gc
import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from pkgutil import resolve_name
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from time import process_time
from typing import Annotated, Any, NamedTuple, TypeVar, cast
from unittest.mock import patch

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_newsense import lookup
from spacy_newsense.pipeline.component import NewSense
from spacy_newsense.store.folder import BUNDLED

from .data.corpus import read_documents
from .data.credits import SAMPLE
from .data.sources import role_of
from .evaluation.edit_speed import time_edits
from .evaluation.lof_speed import time_lof
from .evaluation.reading import model_in
from .evaluation.results import table, write_results

# The functions of each stage. What one of them spends in another counts for that other.
STAGES = {
    "Reading the Docs": ["pipeline.component.tokens_of"],
    "The context network": ["text.network.Network.read"],
    "Entries": ["entries.EntryFinder.find"],
    "Senses": [
        "annotations.reading.describe",
        "senses.encoder.UseEncoder.encode",
        "senses.classifier.SenseModel.choose",
        "annotations.annotator.chosen_senses",
    ],
    "New senses": ["novelty.judge.NoveltyModel.features", "novelty.judge.NoveltyModel.judge"],
    "Typos": ["annotations.annotator.Annotator.typos"],
    "Setting the attributes": ["pipeline.component.set_annotations"],
}
WHOLE, REST = "The component in `pipe`", "The rest"
_SETTINGS: dict[str, dict[str, Any]] = {
    "The component with `typos` off": {"typos": False},
    "The same with two `targets`": {"typos": False, "targets": ["時間", "かかる"]},
}
_LOOKUPS = 500
_SENTENCE = "空港まで二時間かかるので、早めに家を出た。"
_LONGEST = 12_000  # Characters of a paragraph. Sudachi refuses more than 49,149 bytes.
_BATCH = 1000  # As in `nlp.pipe`.
_GINZA_EVERY = 40  # It is too slow for all the text.
_TOKENIZER = "`ja_ginza`'s tokenizer"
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


class Cost(NamedTuple):
    """Of a whole process."""

    seconds: float
    megabytes: float  # At its peak.


class Stopwatch:
    """CPU seconds by name. The stages take turns, so a busy spell of the machine slows them all alike."""

    def __init__(self) -> None:
        self.seconds: Figures = defaultdict(float)

    def time(self, name: str, run: Callable[..., T], /, *arguments: Any, **options: Any) -> T:
        start, counted = process_time(), sum(self.seconds.values())
        result = run(*arguments, **options)
        nested = sum(self.seconds.values()) - counted
        self.seconds[name] += process_time() - start - nested
        return result

    def timed(self, name: str, run: Callable[..., T]) -> Callable[..., T]:
        return lambda *arguments, **options: self.time(name, run, *arguments, **options)

    def ratios(self) -> Figures:
        return {name: each / self.seconds[_TOKENIZER] for name, each in self.seconds.items()}


def main(
    data: Path,
    build: Path,
    all_sources: Annotated[bool, typer.Option(help="The reported sources too.")] = False,
    characters: Annotated[int | None, typer.Option(min=1, help="At most so many of a source.")] = None,
) -> None:
    """Times the model in the build folder, or else the bundled one, on evaluation/genres/."""
    model = model_in(build) or BUNDLED
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    compileall.compile_dir(BUNDLED.parent, quiet=1)  # As pip does, or each start would compile the package.
    documents = benchmark_documents(data, all_sources=all_sources, characters=characters)
    texts = [text for document in documents for text in document]
    print(f"Timing {sum(map(len, texts)):,} characters in {len(documents):,} documents.", flush=True)
    # Each in a new process, so that none finds the caches warmed by another.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        stages = pool.submit(time_stages, model, texts).result()
        for name, config in _SETTINGS.items():
            stages[name] = pool.submit(time_stages, model, texts, **config).result()[WHOLE]
        stages["All of `ja_ginza`"] = pool.submit(time_ginza, texts[::_GINZA_EVERY]).result()
        others = pool.submit(time_others, model, texts).result()
    others |= time_loading(model) | time_commands(model, documents)
    tables = [
        table(title, header, ([name, f"{each:.2f}"] for name, each in figures.items()))
        for title, header, figures in [
            ("Stages", ["Stage", "÷ tokenizer"], stages),
            ("Other measures", ["Measure", "Value"], others),
        ]
    ]
    write_results(build, "benchmark", {"ratios_to_tokenizer": stages, **others}, tables)


def benchmark_documents(data: Path, *, all_sources: bool, characters: int | None = None) -> list[list[str]]:
    """Each as its paragraphs. The sample's corpora stand in where the data has no such source."""
    paths = sorted(data.glob("evaluation/genres/*.jsonl*"))
    chosen = [path for path in paths if all_sources or role_of(path.name.partition(".")[0]) == "tuning"]
    documents = []
    for path in chosen or sorted(SAMPLE.glob("corpora/*/*")):
        left = characters or sys.maxsize
        for _, paragraphs in read_documents(path):
            kept = []
            for text in paragraphs:
                if left > 0:
                    kept.append(text[:_LONGEST])
                left -= len(text)
            documents.append(kept)
    return list(filter(None, documents))


def _loaded(model: Path, **config: Any) -> tuple[Language, NewSense]:
    """`ja_ginza` with only its tokenizer, and the component."""
    nlp = spacy.load("ja_ginza", exclude=spacy.info("ja_ginza")["components"])  # type: ignore[index]
    component = cast(NewSense, nlp.add_pipe("newsense", config={"model_path": str(model), **config}))
    nlp(_SENTENCE)
    return nlp, component


def time_stages(model: Path, texts: list[str], **config: Any) -> Figures:
    """Each paragraph is a Doc, and is read once."""
    (nlp, component), watch = _loaded(model, **config), Stopwatch()
    with ExitStack() as patches:
        for stage, names in STAGES.items():
            for name in (f"spacy_newsense.{each}" for each in names):
                patches.enter_context(patch(name, watch.timed(stage, resolve_name(name))))
        for batch in minibatch(texts, _BATCH):
            docs: list[Doc] = watch.time(_TOKENIZER, list, map(nlp.make_doc, batch))
            watch.time(REST, list, component.pipe(docs))
    ratios = watch.ratios()
    stages = {name: ratios.get(name, 0.0) for name in (*STAGES, REST)}
    return {WHOLE: sum(stages.values()), **stages}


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
    words = [token.text for each in map(nlp.make_doc, texts[:_LOOKUPS]) for token in each][:_LOOKUPS]
    looking_up = _seconds(lambda: [lookup(word, model_path=model) for word in words]) / len(words)
    return {
        "One short sentence ÷ its tokenizing": sentence / tokenizing,
        "One short sentence (ms)": 1e3 * sentence,
        "`lookup` of a word of running text (ms)": 1e3 * looking_up,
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


def time_loading(model: Path) -> Figures:
    command = [sys.executable, "-c", _LOAD, str(model), _SENTENCE]
    seconds, blank, megabytes = min(json.loads(subprocess.check_output(command)) for _ in range(3))
    return {
        "Loading the model ÷ starting spaCy with a blank pipeline": seconds / blank,
        "Loading the model, to the first result (s)": seconds,
        "Loading the model (MB)": megabytes,
    }


def time_commands(model: Path, documents: list[list[str]]) -> Figures:
    """Whole processes without workers, with each document a Markdown file."""

    def newsense(*arguments: str | Path) -> Cost:
        options = ["--model", str(model.absolute()), "--workers", "1"]
        return _cost_of([sys.executable, "-m", "spacy_newsense", *arguments, *options])

    with TemporaryDirectory() as temporary:
        small, folder = Path(temporary, "small.txt"), Path(temporary, "documents")
        small.write_text(f"{_SENTENCE}\n" * 20, encoding="utf-8")
        folder.mkdir()
        for number, paragraphs in enumerate(documents):
            (folder / f"{number}.md").write_text("\n\n".join(paragraphs), encoding="utf-8")
        blank = _cost_of([sys.executable, "-c", "import spacy; spacy.blank('ja')"]).seconds
        start, check = newsense("check", small).seconds, newsense("check", folder)
        figures = {
            "`check` on a small file ÷ starting spaCy with a blank pipeline": start / blank,
            "`check` on the documents (s)": check.seconds,
            "`check` on the documents, at its peak (MB)": check.megabytes,
        }
        if textlint := shutil.which("textlint"):
            theirs = _cost_of([textlint, "--no-textlintrc", "--preset", "japanese", folder])
            figures["`check` ÷ textlint's preset-japanese"] = check.seconds / theirs.seconds
        else:
            print("textlint is not on the PATH, so `check` is not timed beside it.")
        others = {
            "senses": newsense("senses", folder),
            "discover": newsense("discover", folder),
            "train --corpus": newsense("train", Path(temporary, "model"), "--corpus", folder),
        }
    return figures | {f"`{name}` ÷ `check`": cost.seconds / check.seconds for name, cost in others.items()}


def _cost_of(command: Sequence[str | Path]) -> Cost:
    """Both checkers exit with 1 when they have printed a flag."""
    with TemporaryFile() as output, TemporaryFile() as errors:
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = code = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        printed = output.read()
        if code not in (0, 1) or (code and (not printed or b"No rules found" in printed)):
            raise SystemExit(f"{command[0]} failed: {(errors.read() or printed).decode(errors='replace')}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def _seconds(run: Callable[[], object]) -> float:
    start = process_time()
    run()
    return process_time() - start


if __name__ == "__main__":
    typer.run(main)
