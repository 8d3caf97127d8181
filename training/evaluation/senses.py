"""Evaluates the senses: on human tags, on model-labelled plain uses, and their coverage of clean text."""

import csv
import gc
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import typer
from rich.progress import track
from threadpoolctl import threadpool_limits

from spacy_newsense.arrays import Ints, key_of
from spacy_newsense.senses.classifier import SenseModel
from spacy_newsense.store.parts import load_part
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.tokenizer import tokenize

from ..data.corpus import read_documents
from ..senses.labels.teacher import Teacher
from ..senses.tagged import human_tagged, sense_protocol
from .clean_sets import clean_sets
from .results import table, write_results
from .sense_folds import OURS, SVM_COSTS, svm_name, word_accuracies

CASES = Path(__file__).parent / "cases"
PLAIN_USES = {
    "reported": "plain_uses.tsv",
    "tuning": "plain_uses_tuning.tsv",
    "rare-word tuning": "rare_uses_tuning.tsv",
}
CONFIDENCE_EDGES = (0.6, 0.8, 0.9, 0.97)
PAPER_WORDS = (
    "相手 意味 関係 技術 経済 現場 子供 時間 市場 社会 情報 手 電話 場合 はじめ 場所 一 文化 ほか 前 もの "
    "会う あげる 与える 生きる 入れる 教える 考える 勧める する 出す 立つ 出る とる 乗る 始める 開く 見える "
    "認める 見る 持つ 求める やる 大きい 高い 強い 早い 良い"
).split()

Figures = dict[str, Any]


class PlainUse(NamedTuple):
    text: str
    start: int
    end: int
    senses: list[str]  # Model-labelled: all that fit, since JMdict's senses overlap.


def main(data: Path, build: Path, seed: int = 0) -> None:
    gc.disable()
    model = load_part(SenseModel, build / "senses", "senses")
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon")
    sets = clean_sets(data)
    texts = [text for name in ("news", "wikipedia", "chat") for text in sets.get(name, [])]
    with threadpool_limits(1):
        figures = {
            "human_tags": on_human_tags(data, build, seed),
            "plain_uses": {
                name: on_plain_uses(uses, model, lexicon)
                for name, file in PLAIN_USES.items()
                if (uses := list(read_plain_uses(CASES / file, data)))
            },
            "clean_text": {name: on_clean_text(each, model, lexicon) for name, each in sets.items()},
            "paper_words": paper_words(texts, model, lexicon),
        }
    write_results(build, "senses", figures, _sections(figures))


def on_human_tags(data: Path, build: Path, seed: int) -> Figures:
    teacher = Teacher.of(data, build)
    tagged = human_tagged(data, build)
    contexts = Contexts(tagged.tokens, teacher.lexicon)
    by_word = {
        word.word: word_accuracies(word, tagged, contexts, teacher, seed)
        for word in track(sense_protocol(tagged, seed=seed), "Senses in five folds")
    }
    if not by_word:
        return {}
    errors = {
        method: 1 - np.array([each[method] for each in by_word.values()])
        for method in next(iter(by_word.values()))
    }
    svm = min((errors[svm_name(cost)] for cost in SVM_COSTS), key=np.mean)
    resampled = np.random.default_rng(seed).integers(len(svm), size=(2000, len(svm)))
    savings = 1 - errors[OURS][resampled].sum(axis=1) / svm[resampled].sum(axis=1).clip(1e-9)
    return {
        "accuracy": {method: 1 - float(each.mean()) for method, each in errors.items()},
        "fewer_errors": 1 - float(errors[OURS].sum() / max(svm.sum(), 1e-9)),
        "fewer_errors_interval": np.quantile(savings, [0.025, 0.975]),
        "by_word": by_word,
    }


def read_plain_uses(path: Path, data: Path) -> Iterator[PlainUse]:
    """The uses whose documents the data folder has."""
    documents = {
        (file.name.partition(".")[0], name): texts
        for file in data.glob("evaluation/clean/*.jsonl*")
        for name, texts in read_documents(file)
    }
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if texts := documents.get((row["source"], row["document"])):
                text = texts[int(row["paragraph"])]
                yield PlainUse(text, int(row["start"]), int(row["end"]), row["senses"].split())


def on_plain_uses(uses: list[PlainUse], model: SenseModel, lexicon: Lexicon) -> Figures:
    tokens = tokenize(use.text for use in uses)
    positions = np.array([tokens.overlapping(text, use.start, use.end)[0] for text, use in enumerate(uses)])
    senses, confidences = model.predict(Contexts(tokens, lexicon), positions)
    labels = [model.labels[sense] if sense >= 0 else "" for sense in senses]
    right = np.array([label in use.senses for label, use in zip(labels, uses, strict=True)])
    first = [f"{label.rpartition('#')[0]}#1" in use.senses for label, use in zip(labels, uses, strict=True)]
    bands = np.digitize(confidences, CONFIDENCE_EDGES)
    return {
        "uses": len(uses),
        "accuracy": right.mean(),
        "first_sense_of_the_same_entry": np.mean(first),
        "mean_confidence": confidences.mean(),
        "calibration": [
            (int(inside.sum()), confidences[inside].mean(), right[inside].mean())
            for inside in bands == np.unique(bands)[:, None]
        ],
    }


def on_clean_text(texts: list[str], model: SenseModel, lexicon: Lexicon) -> Figures:
    """Coverage, and how often mode A gives the same sense to the words that it does not split."""
    answers = []
    for mode in ("C", "A"):
        contexts = Contexts(tokenize(texts, mode), lexicon)
        positions = _common_words(contexts)
        tokens = contexts.tokens
        places = np.stack([tokens.text_of(positions), tokens.starts[positions]]).tolist()
        keys = zip(*places, contexts.surface[positions].tolist(), strict=True)
        answers.append(dict(zip(keys, model.predict(contexts, positions)[0].tolist(), strict=True)))
    whole, split = answers
    shared = [key for key, sense in whole.items() if sense >= 0 and key in split]
    with_sense = sum(sense >= 0 for sense in whole.values())
    return {
        "with a sense": with_sense / max(len(whole), 1),
        "with a sense in mode A": sum(sense >= 0 for sense in split.values()) / max(len(split), 1),
        "not split by mode A": len(shared) / max(with_sense, 1),
        "of those, the same sense": sum(whole[key] == split[key] for key in shared) / max(len(shared), 1),
    }


def _common_words(contexts: Contexts) -> Ints:
    return contexts.targets[contexts.has(Trait.NOUN | Trait.VERB | Trait.ADJECTIVE)[contexts.targets]]


def paper_words(texts: list[str], model: SenseModel, lexicon: Lexicon) -> dict[str, dict[str, int]]:
    """How often each of the paper's words gets each sense."""
    contexts = Contexts(tokenize(texts), lexicon)
    positions = np.union1d(contexts.targets, model.extra_targets(contexts))
    word_of = {key_of(word): word for word in PAPER_WORDS}
    positions = positions[np.isin(contexts.lemma[positions], np.array(list(word_of), dtype=np.uint64))]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for position, sense in zip(positions, model.predict(contexts, positions)[0], strict=True):
        name = f"{model.labels[sense]} {model.glosses[sense]}" if sense >= 0 else "none"
        counts[word_of[int(contexts.lemma[position])]][name] += 1
    return {word: dict(counts[word].most_common()) for word in PAPER_WORDS if word in counts}


def _sections(figures: Figures) -> Iterator[str]:
    if tags := figures["human_tags"]:
        title = f"Senses: human tags of {len(tags['by_word'])} words, in five folds"
        low, high = tags["fewer_errors_interval"]
        yield table(title, ["Method", "Mean accuracy per word"], tags["accuracy"].items())
        yield (
            f"Ours makes {tags['fewer_errors']:.1%} fewer errors than the best SVM "
            f"(95% interval over words: {low:.1%} to {high:.1%}).\n"
        )
    for name, plain in figures["plain_uses"].items():
        rows = [(key.replace("_", " "), value) for key, value in plain.items() if key != "calibration"]
        yield table(f"Senses: model-labelled plain uses, {name} set", ["Figure", "Value"], rows)
        yield table(f"Calibration, {name} set", ["Uses", "Mean confidence", "Right"], plain["calibration"])
    if clean := figures["clean_text"]:
        header = ["Set", *next(iter(clean.values()))]
        shares = [(name, *each.values()) for name, each in clean.items()]
        yield table("Senses: shares of common nouns, verbs and adjectives in clean text", header, shares)
    if words := figures["paper_words"]:
        commonest = [
            (
                word,
                sum(each.values()),
                "; ".join(f"{name} ({count})" for name, count in list(each.items())[:4]),
            )
            for word, each in words.items()
        ]
        yield table("The paper's words in clean text", ["Word", "Uses", "Commonest answers"], commonest)


if __name__ == "__main__":
    typer.run(main)
